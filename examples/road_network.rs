//! Routes on a road network, in the format of the 9th DIMACS Challenge.
//!
//! One-way roads of known lengths join numbered nodes. How far is every node from one of them,
//! and which is the shortest way to another?

mod common;

use common::{Flag, Line, Options, Output, Problem, Result, Source, explain, progress, quoted};
use search_core::prelude::*;

const MAX_NODES: usize = 50_000_000;

struct Network {
    nodes: usize,
    /// The roads that leave each node, with their lengths. It ends at the last node that has any.
    roads: Vec<Vec<(Node, u32)>>,
}

#[derive(SearchSpace, Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[search(world = Network)]
struct Node(#[within(1..=world.nodes)] usize);

#[moves]
impl Node {
    #[step(cost = 0..)]
    fn drive(&self, network: &Network) -> impl Iterator<Item = (Self, u32)> {
        network.roads.get(self.0).into_iter().flatten().copied()
    }
}

const _: () = assert!(matches!(Node::ALGORITHM, Algorithm::Dijkstra));

fn solve(options: &Options, output: &mut Output) -> Result {
    let network = read(PROBLEM.source(options, output)?)?;
    let from = node(options, &FROM, network.nodes)?.unwrap_or(Node(1));
    let to = node(options, &TO, network.nodes)?.unwrap_or(Node(network.nodes));
    let trips = options.get(&TRIPS).map(|file| read_trips(file, network.nodes)).transpose()?;

    let starts =
        trips.as_deref().unwrap_or(&[(from, to)]).iter().map(|trip| trip.0).collect::<Vec<_>>();
    let search = Search::new_in(starts, &network);
    let prepare = |_| search.on_progress(progress::preparing()).prepare();
    let prepared = options.get(&PREPARE).map(prepare).transpose()?;
    let mut router = prepared.as_ref().map(|it| it.router());

    if let Some(trips) = trips {
        for (from, to) in trips {
            let distance = match &mut router {
                Some(router) => router.cost(&from, &to)?,
                None => from.search_in(&network).to(to).cost()?,
            };
            output.cost(distance, b'\n');
        }
        return Ok(());
    }

    let (distances, route) = if let Some(router) = &mut router {
        let costs = (1..=network.nodes).filter_map(|to| router.cost(&from, &Node(to)).transpose());
        (costs.collect::<std::result::Result<Vec<_>, _>>()?, router.path_in(&from, &to, &network)?)
    } else {
        let distances = from.search_in(&network).distances()?.iter().map(|it| it.1).collect();
        (distances, from.search_in(&network).to(to).path()?)
    };
    writeln!(output, "nodes reached from {}: {}", from.0, distances.len());
    writeln!(
        output,
        "sum of distances: {}",
        distances.iter().map(|&it| u128::from(it)).sum::<u128>()
    );
    writeln!(output, "farthest: {}", distances.iter().max().unwrap_or(&0));
    match &route {
        Some(route) => {
            write!(output, "distance to {}: {}\nroute:", to.0, route.cost());
            route.states().for_each(|node| write!(output, " {}", node.0));
            writeln!(output);
        }
        None => writeln!(output, "no route to {}", to.0),
    }

    if output.explains {
        match router {
            Some(_) => explain::method(output, "a prepared network"),
            None => _ = explain::search(output, from.search_in(&network), |it| it.to(to).path())?,
        }
        explain::moves(output, route.as_ref(), |node| format!("node {}", node.0));
    }
    Ok(())
}

/// Reads a line at a time, because the largest networks are over a gigabyte of text.
fn read(source: Source) -> Result<Network> {
    let (mut header, mut roads, mut arcs) = (None, Vec::new(), 0);
    let end = source.for_each_line(|mut line| {
        match header {
            _ if line.rest().starts_with('c') => return Ok(()),
            None => {
                line.keyword("p")?;
                line.keyword("sp")?;
                let nodes = line.number("the number of nodes", 1..=MAX_NODES)?;
                header = Some((nodes, line.number("the number of arcs", 0..=u32::MAX)?));
            }
            Some((_, all)) if arcs == all => {
                return Err(
                    line.error(format_args!("extra {} after {arcs} arcs", quoted(line.rest())))
                );
            }
            Some((nodes, _)) => {
                line.keyword("a")?;
                let from = line.number("the arc's start", 1..=nodes)?;
                let to = line.number("the arc's end", 1..=nodes)?;
                roads.resize_with(roads.len().max(from + 1), Vec::new);
                roads[from].push((Node(to), line.number("the arc's length", 0..=u32::MAX)?));
                arcs += 1;
            }
        }
        line.end()
    })?;
    match header {
        Some((nodes, all)) if arcs == all => Ok(Network { nodes, roads }),
        Some((_, all)) => Err(end.missing(format_args!("arc {} of {all}", arcs + 1))),
        None => Err(end.missing("`p sp NODES ARCS`")),
    }
}

/// Also takes the challenge's `.p2p` files, which have a `p` line and put `q` before each trip.
fn read_trips(file: &str, nodes: usize) -> Result<Vec<(Node, Node)>> {
    let (mut trips, mut announced, mut first) = (Vec::new(), None, 1);
    let read = Source::open(file.as_ref())?.for_each_line(|mut line| {
        if line.rest().starts_with('c') {
            return Ok(());
        } else if line.rest().starts_with('p') {
            let count;
            (first, count) = read_trips_header(line)?;
            // Files that were joined have a `p` line each.
            announced = Some(count.saturating_add(announced.unwrap_or(trips.len())));
            return Ok(());
        } else if line.rest().starts_with('q') {
            line.keyword("q")?;
        }
        let mut node = |what| line.number(what, first..=nodes - 1 + first).map(|it| it + 1 - first);
        trips.push((Node(node("the trip's start")?), Node(node("the trip's end")?)));
        line.end()
    });
    read.map_err(|cause| format!("in `{file}`, {cause}"))?;
    match announced {
        Some(all) if all != trips.len() => {
            Err(format!("`{file}` announces {all} trips and has {}", trips.len()).into())
        }
        _ => Ok(trips),
    }
}

/// The number of the first node, and how many trips follow.
fn read_trips_header(mut line: Line<'_>) -> Result<(usize, usize)> {
    ["p", "aux", "sp"].into_iter().try_for_each(|keyword| line.keyword(keyword))?;
    let first = match line.word("`p2p`")? {
        "p2p" => 1,
        "p2p-zero" => 0,
        kind => {
            let kind = quoted(kind);
            return Err(line.error(format_args!("found {kind}; expected `p2p` or `p2p-zero`")));
        }
    };
    let count = line.number("the number of trips", 0..=usize::MAX)?;
    line.end().map(|()| (first, count))
}

fn node(options: &Options, flag: &Flag, nodes: usize) -> Result<Option<Node>> {
    let Some(text) = options.get(flag) else { return Ok(None) };
    match text.parse() {
        Ok(number) if (1..=nodes).contains(&number) => Ok(Some(Node(number))),
        _ => Err(format!("`{}` is {}; expected a node from 1 to {nodes}", flag.name, quoted(text))
            .into()),
    }
}

const PROBLEM: Problem = Problem {
    name: "road_network",
    about: "Prints how many nodes one node reaches and how far they are, and its shortest route to\n\
            another.\n\n\
            Input: a DIMACS `.gr` or `.gr.gz` file: `p sp NODES ARCS`, then `a FROM TO LENGTH` for each\n\
            one-way arc. Nodes count from 1, and a line that starts with `c` is a comment.",
    sample: "c The direct road is not the shortest.\n\
             p sp 5 7\n\
             a 1 5 900\n\
             a 1 2 200\n\
             a 1 3 450\n\
             a 2 3 150\n\
             a 3 4 100\n\
             a 3 5 400\n\
             a 4 5 250\n",
};

const FROM: Flag = Flag { name: "--from", value: Some("NODE"), about: "The start; by default, 1." };
const TO: Flag = Flag {
    name: "--to",
    value: Some("NODE"),
    about: "The route's end; by default, the last node.",
};
const TRIPS: Flag = Flag {
    name: "--trips",
    value: Some("FILE"),
    about: "Instead, print the distance of each `FROM TO` line in this file, or -1.",
};
const PREPARE: Flag = Flag {
    name: "--prepare",
    value: None,
    about: "Prepare the roads first, which pays from about a hundred trips.",
};

fn main() -> std::process::ExitCode {
    PROBLEM.run_with(&[FROM, TO, TRIPS, PREPARE], solve)
}
