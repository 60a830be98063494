//! Counts the states of a sliding puzzle at each depth, across processes.

use std::error::Error;
use std::io::Write;
use std::net::{SocketAddr, TcpListener};
use std::process::{Command, ExitCode, Stdio};

use lexopt::prelude::*;
use search_cluster::Cluster;
use search_core::prelude::*;
use serde::{Deserialize, Serialize};

const CELLS: u8 = 12;

struct Frame {
    /// A smaller board leaves the first cells out, and their tiles stay put. Its blank is this
    /// tile.
    first: u8,
    width: u8,
}

#[derive(SearchSpace, Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[search(world = Frame)]
struct Board(#[within(Permutations)] [u8; CELLS as usize]);

#[moves]
impl Board {
    #[step(cost = 1)]
    fn slide(self, frame: &Frame) -> impl Iterator<Item = Self> {
        let (first, width) = (usize::from(frame.first), usize::from(frame.width));
        let blank = self.0.iter().position(|&tile| tile == frame.first).unwrap_or(first);
        let column = (blank - first) % width;
        let beside = [
            (blank >= first + width).then(|| blank - width),
            (column > 0).then(|| blank - 1),
            (column + 1 < width).then_some(blank + 1),
            (blank + width < self.0.len()).then_some(blank + width),
        ];
        beside.into_iter().flatten().map(move |cell| {
            let mut next = self;
            next.0.swap(blank, cell);
            next
        })
    }
}

const HELP: &str = "Counts the states of a sliding puzzle at each depth, across processes.

Usage: count_puzzle [SIZE] [--processes COUNT] [--threads COUNT]
       count_puzzle [SIZE] --addresses LIST --index INDEX [--threads COUNT]

  SIZE         A board of at most 12 cells; by default, 3x3.
  --processes  Start so many processes on this machine, from 1 to 64; by default, 2.
  --threads    The threads of each process; by default, 1.
  --addresses  Instead, be one process of a cluster. LIST is like 10.0.0.1:7000,10.0.0.2:7000.
  --index      Which of those this process is, from 0.

Addresses other than loopback ones need a secret, in the variable CLUSTER_SECRET.";

type Result<T = ()> = std::result::Result<T, Box<dyn Error>>;

fn run() -> Result {
    let (mut size, mut processes, mut threads) = (String::from("3x3"), 2, 1);
    let (mut addresses, mut index) = (None, None);
    let mut parser = lexopt::Parser::from_env();
    while let Some(argument) = parser.next()? {
        match argument {
            Value(value) => size = value.string()?,
            Long("processes") => processes = parser.value()?.parse()?,
            Long("threads") => threads = parser.value()?.parse()?,
            Long("index") => index = Some(parser.value()?.parse()?),
            Long("addresses") => {
                let list = |text: &str| text.split(',').map(|it| it.trim().parse()).collect();
                addresses = Some(
                    parser
                        .value()?
                        .parse_with::<_, Vec<SocketAddr>, std::net::AddrParseError>(list)?,
                );
            }
            Long("help") | Short('h') => return print(HELP),
            other => return Err(other.unexpected().into()),
        }
    }
    let frame = frame(&size).ok_or_else(|| {
        format!("cannot count `{size}`; expected a size such as 3x3, with sides of 2 or more and at most {CELLS} cells")
    })?;
    match (addresses, index) {
        (Some(addresses), Some(index)) => {
            count(&frame, Cluster::new(addresses, index).threads(threads))
        }
        (None, None) if (1..=64).contains(&processes) => {
            count_locally(&frame, &size, processes, threads)
        }
        (None, None) => Err(format!("`--processes` is {processes}; expected 1 to 64").into()),
        _ => Err("`--addresses` and `--index` go together; see --help".into()),
    }
}

fn frame(size: &str) -> Option<Frame> {
    let (height, width) = size.split_once(['x', 'X', '×'])?;
    let (height, width): (u8, u8) = (height.parse().ok()?, width.parse().ok()?);
    let first = CELLS.checked_sub(height.checked_mul(width)?)?;
    (height.min(width) >= 2).then_some(Frame { first, width })
}

fn count(frame: &Frame, cluster: Cluster) -> Result {
    let secret = std::env::var_os("CLUSTER_SECRET").unwrap_or_default();
    let world_id = u16::from_le_bytes([frame.first, frame.width]).into();
    let cluster = cluster.secret(secret.as_encoded_bytes()).world_id(world_id);
    let solved = Board([0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11]);
    let census = cluster.census(solved.search_in(frame))?;
    let rows: Vec<_> =
        census.layers().iter().map(|(depth, states)| format!("{depth} {states}")).collect();
    print(&format!("{}\ntotal {}", rows.join("\n"), census.total()))
}

/// Becomes the first process, and starts the others as copies of this program.
fn count_locally(frame: &Frame, size: &str, processes: usize, threads: usize) -> Result {
    let ports = (0..processes)
        .map(|_| TcpListener::bind("127.0.0.1:0"))
        .collect::<std::io::Result<Vec<_>>>()?;
    let addresses =
        ports.into_iter().map(|it| it.local_addr()).collect::<std::io::Result<Vec<_>>>()?;
    let list = addresses.iter().map(SocketAddr::to_string).collect::<Vec<_>>().join(",");
    let start = |index: usize| {
        let arguments = [
            size,
            "--addresses",
            &list,
            "--index",
            &index.to_string(),
            "--threads",
            &threads.to_string(),
        ];
        Command::new(std::env::current_exe()?)
            .args(arguments)
            .stdout(Stdio::null())
            .stderr(Stdio::null())
            .spawn()
    };
    let others = (1..processes).map(start).collect::<std::io::Result<Vec<_>>>()?;
    let counted = count(frame, Cluster::new(addresses, 0).threads(threads));
    for mut other in others {
        if counted.is_err() {
            other.kill()?;
        }
        other.wait()?;
    }
    counted
}

/// A reader that closes the pipe, as `head` does, has all that it wants.
fn print(text: &str) -> Result {
    match writeln!(std::io::stdout(), "{text}") {
        Err(error) if error.kind() != std::io::ErrorKind::BrokenPipe => Err(error.into()),
        _ => Ok(()),
    }
}

fn main() -> ExitCode {
    run().map_or_else(
        |error| {
            eprintln!("error: {error}");
            ExitCode::FAILURE
        },
        |()| ExitCode::SUCCESS,
    )
}
