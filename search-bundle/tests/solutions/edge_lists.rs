//! Graphs, negative and custom costs, and starts with costs.

use search_core::{Graph, Lex, prelude::*};

#[derive(SearchSpace, Clone, Copy, PartialEq, Eq, Hash)]
#[search(world = Graph<u8>)]
struct Town(#[within(world)] usize);

#[moves(cost_type = Lex<u8, i8>)]
impl Town {
    #[step(cost = ..)]
    fn fly(&self, flights: &Graph<u8>) -> Vec<(Self, Lex<u8, i8>)> {
        flights.arcs(self.0).map(|(to, price)| (Self(to), Lex(price, -1))).collect()
    }
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let flights = Graph::directed(3, [(0, 2, 2), (0, 1, 1), (1, 2, 1)])?;
    print!("{:?}", Town(0).search_in(&flights).to(Town(2)).cost()?);

    let tunnels = Graph::directed(3, [(0, 1, 2_i64), (0, 2, 5), (2, 1, -4)])?;
    print!(" {:?}", tunnels.search(0).distances()?.get(&tunnels.node(1)));

    let chain = Graph::directed(4, [(0, 1, ()), (1, 2, ()), (2, 3, ())])?;
    let starts = [(chain.node(1), 9), (chain.node(0), 4), (chain.node(2), 6)];
    let path = Search::with_costs_in(starts, &chain).to(chain.node(3)).path()?;
    print!(" {:?}", path.map(|path| (path.cost(), path.len())));
    Ok(())
}
