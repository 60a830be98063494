//! Two declarations: the cheapest way over a grid of tolls, and the hops to each node of a graph.

use search_core::prelude::*;

#[derive(SearchSpace, Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[search(world = Grid<u64>)]
struct Driver(#[within(world)] Pos);

#[moves]
impl Driver {
    #[step(cost = ..)]
    fn drive(
        &self,
        tolls: &Grid<u64>,
        #[each(Direction::ALL)] toward: Direction,
    ) -> Option<(Self, u64)> {
        Some((Self(self.0 + toward), *tolls.get(self.0 + toward)?))
    }
}

type Links = Vec<Vec<usize>>;

#[derive(SearchSpace, Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[search(world = Links)]
struct Node(#[within(0..world.len())] usize);

#[moves]
impl Node {
    #[step(cost = 1)]
    fn hop<'a>(&self, links: &'a Links) -> impl Iterator<Item = Self> + 'a {
        links[self.0].iter().map(|&to| Self(to))
    }
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let input = std::io::read_to_string(std::io::stdin())?;
    let row = |line: &str| line.split_whitespace().map(|word| word.parse().unwrap()).collect();
    let tolls: Grid<u64> = Grid::from_rows(input.lines().map(row).collect())?;
    let last = Pos::new(tolls.height() as i32 - 1, tolls.width() as i32 - 1);
    let path = Driver(Pos::new(0, 0)).search_in(&tolls).to(Driver(last)).path()?.ok_or("no way")?;
    println!("{}", path.cost());

    let links: Links = (0..1000).map(|node| vec![(node + 1) % 1000, node * 7 % 1000]).collect();
    let hops = Node(1).search_in(&links).distances()?;
    println!("{}", hops.iter().map(|(node, hops)| node.0 as u64 * hops).sum::<u64>());
    Ok(())
}
