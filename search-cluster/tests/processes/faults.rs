//! Peers that are absent, different, stopped or dead, limits in one process, and strangers.

use std::io::Write;
use std::net::TcpStream;
use std::ops::ControlFlow;
use std::panic::{self, AssertUnwindSafe};
use std::sync::Once;
use std::time::Duration;

use search_cluster::{Cluster, ClusterError};
use search_core::Census;
use search_core::prelude::*;

use crate::harness::{Member, in_processes};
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
