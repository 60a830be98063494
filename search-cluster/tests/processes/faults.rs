//! Peers that are absent, different, stopped or dead, limits in one process, and strangers.

use std::error::Error;
use std::hash::{Hash, Hasher};
use std::io::Write;
use std::net::{SocketAddr, TcpListener, TcpStream};
use std::ops::ControlFlow;
use std::panic::{self, AssertUnwindSafe};
use std::sync::Once;
use std::time::Duration;

use search_cluster::{Cluster, ClusterError};
use search_core::Census;
use search_core::prelude::*;
use serde::{Deserialize, Serialize};

use crate::harness::{Member, free_address, in_processes};
use crate::{Even, Maze, Uneven};

const SHORT: Duration = Duration::from_secs(3);

fn show<S: Moves>(census: Result<Census<S>, ClusterError>) -> String {
    census.map_or_else(|error| error.to_string(), |census| format!("{} states", census.total()))
}

#[track_caller]
fn assert_lines(lines: &[String], parts: &[&str]) {
    let all_match = lines.iter().zip(parts).all(|(line, part)| line.contains(part));
    assert!(lines.len() == parts.len() && all_match, "{lines:#?}\nshould have {parts:#?}");
}

/// A census in which the last process calls `mishap` once, in the middle of its moves.
fn with_mishap(member: &Member, mishap: fn()) -> Vec<String> {
    let (mut maze, once) = (Maze::random(1, 5000), Once::new());
    if member.index + 1 == member.addresses.len() {
        maze.hook = Box::new(move |node| {
            if node % 100 == 7 {
                once.call_once_force(|_| mishap());
            }
        });
    }
    vec![show(member.cluster().patience(SHORT).threads(2).census(Even(0).search_in(&maze)))]
}

#[test]
fn a_peer_that_never_starts_is_named() {
    let answers = in_processes(3, false, |member| {
        if member.index == 1 { Vec::new() } else { with_mishap(member, || {}) }
    });
    for index in [0, 2] {
        assert_lines(&answers[index], &["#1 did not join within 3s"]);
    }
}

#[test]
fn a_peer_that_dies_is_named() {
    for lines in
        &in_processes(3, false, |member| with_mishap(member, || std::process::exit(1)))[..2]
    {
        assert_lines(lines, &["#2 has failed: it has ended"]);
    }
}

#[test]
#[cfg(unix)]
fn a_peer_that_is_stopped_is_named() {
    fn stop() {
        let command = format!("kill -STOP {}", std::process::id());
        let mut shell = std::process::Command::new("sh");
        shell.args(["-c", &command]).status().unwrap();
    }
    for lines in &in_processes(3, true, |member| with_mishap(member, stop))[..2] {
        assert_lines(lines, &["#2 has been silent for 3s"]);
    }
}

#[test]
fn a_peer_that_is_busy_is_not_silent() {
    let expected = show(Ok(Even(0).search_in(&Maze::random(1, 5000)).census().unwrap()));
    for lines in
        in_processes(2, false, |member| with_mishap(member, || std::thread::sleep(SHORT * 3 / 2)))
    {
        assert_lines(&lines, &[&expected]);
    }
}

#[test]
fn a_panic_reaches_its_own_caller_and_ends_the_others() {
    let answers = in_processes(2, false, |member| {
        let mishap = || panic::resume_unwind(Box::new("a trap"));
        let caught = panic::catch_unwind(AssertUnwindSafe(|| with_mishap(member, mishap)));
        caught.unwrap_or_else(|panic| vec![format!("caught {:?}", panic.downcast_ref::<&str>())])
    });
    assert_lines(
        &answers.concat(),
        &["#1 has failed: it panicked: a trap", "caught Some(\"a trap\")"],
    );
}

#[test]
fn a_limit_in_one_process_ends_all_with_that_cause() {
    let answers = in_processes(3, false, |member| {
        let maze = Maze::random(2, 20_000);
        let limits: [for<'w> fn(Search<'w, 'static, Uneven>) -> Search<'w, 'static, Uneven>; 3] = [
            |search| search.max_states(1000),
            |search| search.max_memory(30_000),
            |search| {
                search.on_progress(|it| {
                    if it.strategy.is_empty() {
                        ControlFlow::Continue(())
                    } else {
                        ControlFlow::Break(())
                    }
                })
            },
        ];
        let ask =
            |limit: &for<'w> fn(Search<'w, 'static, Uneven>) -> Search<'w, 'static, Uneven>| {
                let search = Uneven("0".into()).search_in(&maze);
                let search = if member.index == 1 { limit(search) } else { search };
                format!("{:?}", member.cluster().census(search).unwrap_err())
            };
        limits.iter().map(ask).collect()
    });
    assert_eq!(answers, [&answers[0][..]; 3]);
    assert_lines(
        &answers[0],
        &[
            "Search(StateLimit { limit: 1000",
            "Search(MemoryLimit { limit: 30000",
            "Search(Cancelled",
        ],
    );
}

#[test]
fn a_timeout_ends_the_wait_for_a_peer() {
    let answers = in_processes(2, false, |member| {
        let maze = Maze::random(0, 9);
        let search = Even(0).search_in(&maze).timeout(Duration::from_millis(50));
        (member.index == 0).then(|| show(member.cluster().census(search))).into_iter().collect()
    });
    assert_lines(&answers[0], &["timed out after 50ms"]);
}

#[test]
fn processes_that_would_run_different_searches_refuse_to() {
    let answers = in_processes(2, false, |member| {
        let (index, maze, cluster) = (member.index, Maze::random(0, 9), member.cluster());
        let search = || Even(0).search_in(&maze);
        let path = |goal| cluster.path(search().to(Even(goal))).unwrap_err().to_string();
        vec![
            show(cluster.clone().world_id(index as u64).census(search())),
            show(cluster.clone().threads(1 + index).census(search())),
            show(cluster.census(Even(0).search_in(&Maze::random(0, 9 + index)))),
            show(cluster.census(Even(index).search_in(&maze))),
            show(cluster.census(search().max_cost(index as u64))),
            if index == 0 { show(cluster.census(search())) } else { path(1) },
            path(1 + index),
            if index == 0 {
                show(cluster.census(search()))
            } else {
                show(cluster.census(Uneven("0".into()).search_in(&maze)))
            },
        ]
    });
    let facts = [
        "`world_id`",
        "number of threads",
        "bounds",
        "starts",
        "`max_cost`",
        "question",
        "goal",
        "type of state",
    ];
    for (lines, peer) in answers.iter().zip([1, 0]) {
        let parts = facts.map(|fact| format!("#{peer} differs in its {fact}"));
        assert_lines(lines, &parts.each_ref().map(String::as_str));
    }
}

#[test]
fn strangers_are_dropped_and_the_run_goes_on() {
    let answers = in_processes(2, false, |member| {
        let (maze, mut lines, mut strangers) = (Maze::random(0, 9), Vec::new(), Vec::new());
        let census = |cluster: Cluster| show(cluster.census(Even(0).search_in(&maze)));
        if member.index == 1 {
            lines.push(census(member.cluster().secret("guess").patience(SHORT)));
            for bytes in [&b""[..], b"GET / HTTP/1.1\r\n\r\n", &[0xFF; 5000]] {
                strangers.push(TcpStream::connect(member.addresses[0]).unwrap());
                strangers.last().unwrap().write_all(bytes).unwrap();
            }
        }
        lines.push(census(member.cluster().secret("sesame")));
        lines
    });
    assert_lines(&answers.concat(), &[" states", "#0 did not join", " states"]);
}

#[test]
fn settings_that_make_no_sense_are_refused_before_anything_is_opened() {
    let cluster = |list: &[&str], index| {
        Cluster::new(list.iter().map(|it| it.parse().unwrap()).collect(), index)
    };
    let (maze, local) = (Maze::random(0, 9), "127.0.0.1:9");
    let refusals = [
        // The second address is reserved for examples, and a first process dials nobody.
        cluster(&[local, "192.0.2.1:9"], 0),
        cluster(&[local], 1),
        cluster(&[local], 0).threads(0),
        cluster(&[local], 0).patience(Duration::ZERO),
        cluster(&[local, local], 0),
        cluster(&[local, "127.0.0.1:0"], 0),
    ];
    let lines = refusals.map(|cluster| show(cluster.census(Even(0).search_in(&maze))));
    let causes = [
        "needs a `secret`",
        "the index is 1",
        "`threads` is 0",
        "`patience` is zero",
        "listed twice",
        "name a host and a port",
    ];
    assert_lines(&lines, &causes);
}

/// Its row is lost on the way, and is 0 until the last column.
#[derive(SearchSpace, Clone, PartialEq, Eq, Hash, Serialize, Deserialize)]
struct Forgetful {
    column: u8,
    #[serde(skip)]
    row: u8,
}

#[moves]
impl Forgetful {
    #[step(cost = 1)]
    fn go(&self) -> Option<Self> {
        let Self { column, row } = *self;
        if column < 40 {
            Some(Self { column: column + 1, row })
        } else {
            (row < 40).then(|| Self { column, row: row + 1 })
        }
    }
}

#[test]
fn a_late_state_that_changes_on_the_way_is_an_error() {
    let answers = in_processes(2, false, |member| {
        let search = || Forgetful { column: 0, row: 0 }.search();
        let path = member.cluster().path(search().until(|it| it.row == 40));
        vec![
            path.err().unwrap().to_string(),
            show(member.cluster().census(search())),
            show(member.cluster().census(search().max_cost(40))),
        ]
    });
    let lost = "a state does not survive serialisation";
    for lines in answers {
        assert_lines(&lines, &[lost, lost, "41 states"]);
    }
}

/// From 50 on each process hashes it in its own way, as two builds might.
#[derive(SearchSpace, Clone, PartialEq, Eq, Serialize, Deserialize)]
struct Disputed(u8);

impl Hash for Disputed {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        (self.0, (self.0 >= 50).then(|| std::env::var("INDEX").ok())).hash(hasher);
    }
}

#[moves]
impl Disputed {
    #[step(cost = 1)]
    fn go(&self) -> Option<Self> {
        (self.0 < 100).then(|| Self(self.0 + 1))
    }
}

#[test]
fn builds_that_would_choose_other_owners_are_a_mismatch() {
    let answers = in_processes(2, false, |member| {
        [50, 0].map(|start| show(member.cluster().census(Disputed(start).search()))).into()
    });
    for (lines, peer) in answers.iter().zip([1, 0]) {
        assert_lines(lines, &[&*format!("#{peer} differs in its platform or build"); 2]);
    }
}

#[test]
fn no_process_dials_from_a_port_of_the_cluster() {
    let first = TcpListener::bind("127.0.0.1:0").unwrap();
    first.set_nonblocking(true).unwrap();
    let mut addresses = vec![first.local_addr().unwrap(), free_address()];
    // Later processes are only awaited. These have a ninth of the ports for outgoing connections.
    let later = (32_768..=u16::MAX).step_by(9).map(|it| SocketAddr::from(([127, 0, 0, 1], it)));
    addresses.extend(later.filter(|it| *it != first.local_addr().unwrap()));

    let cluster = Cluster::new(addresses.clone(), 1).patience(SHORT);
    let second = std::thread::spawn(move || show(cluster.census(Disputed(0).search())));
    let mut callers = Vec::new();
    while !second.is_finished() {
        callers.extend(first.accept().map(|(_, caller)| caller));
        std::thread::sleep(Duration::from_millis(1));
    }
    assert_lines(&[second.join().unwrap()], &["did not join"]);
    assert!(!callers.is_empty());
    assert_eq!(callers.iter().find(|it| addresses.contains(it)), None);
}

#[test]
fn a_search_error_with_its_sources_gives_the_cause_once() {
    let cause = Disputed(0).search().max_states(1).census().err().unwrap();
    let error = ClusterError::from(cause.clone());
    let chain = std::iter::successors(Some(&error as &dyn Error), |&it| it.source());
    assert_eq!(chain.map(ToString::to_string).collect::<Vec<_>>(), [cause.to_string()]);
}

#[test]
fn a_timeout_interrupts_slow_goal_tests() {
    let (maze, mut tests) = (Maze::random(0, 5000), 0);
    let search = Search::new_in((0..5000).map(Even), &maze).timeout(Duration::from_millis(200));
    let path = Cluster::new(vec![free_address()], 0).path(search.until(|_| {
        tests += 1;
        std::thread::sleep(Duration::from_millis(1));
        false
    }));
    assert!(matches!(path, Err(ClusterError::Search(SearchError::TimedOut { .. }))));
    assert!(tests <= 250, "{tests}");
}
