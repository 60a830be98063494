//! The map and road examples as programs, on good and bad input.

use std::io::Read;

use flate2::{Compression, read::GzEncoder};

use super::{assert_has, assert_refuses, example, file};

const GAME: &str = "game_map";
const ROADS: &str = "road_network";

/// The last column is cut off.
const MAP: &str = "type octile\nheight 3\nwidth 5\nmap\n...@.\n.T.O.\nG..@.\n";
/// It has parallel arcs, a free one, a loop, and a node that nothing reaches.
const NETWORK: &str = "c roads\np sp 4 5\na 1 2 9\na 1 2 4\nc more\na 2 3 0\na 3 3 1\na 4 1 2\nc\n";

#[test]
fn each_solves_its_sample_and_gives_help() {
    for (name, answer, help) in
        [(GAME, "1 of 1 lengths match", "--map FILE"), (ROADS, "route: 1 2 3 4 5\n", "--from NODE")]
    {
        assert_has(&example(name).answer(""), answer);
        assert_has(&example(name).arg("--help").answer(""), help);
    }
}

#[test]
fn maps_are_found_beside_the_scenario_and_corners_are_not_cut() {
    file("ring.map", MAP);
    file("open.map", "type octile\r\nheight 2\r\nwidth 3\r\nmap\r\n...\r\n...");
    let scenario = "version 1\n\
                    0\tmaps/ring.map\t5\t3\t0\t2\t2\t0\t4\n\
                    0\topen.map\t3\t2\t0\t0\t2\t1\t2.41421\n\
                    0\topen.map\t3\t2\t1\t1\t1\t1\t0\n";
    let answer = example(GAME).arg(&file("two_maps.scen", scenario)).answer("");
    assert_eq!(answer, "4.00000\n2.41421\n0.00000\n3 of 3 lengths match\n");
}

#[test]
fn trips_on_a_map_are_searched_by_jump_points() {
    assert_has(&example(GAME).answer(""), "jump point search");
}

#[test]
fn older_scenarios_have_two_decimals() {
    let answer = example(GAME).answer("version 1.0\n0 built-in 12 5 0 0 1 1 1.41\n");
    assert_eq!(answer, "1.41421\n1 of 1 lengths match\n");
}

#[test]
fn a_wrong_length_or_a_missing_path_fails() {
    let program = example(GAME).arg("--map").arg(&file("wrong_lengths.map", MAP));
    let output =
        program.run("version 1\n0 m 5 3 0 0 2 0 2.001\n0 m 5 3 0 0 4 0 4\n0 m 5 3 0 0 1 0 1");
    let report = "2.00000, but the file says 2.001\nno path, but the file says 4\n1.00000\n";
    assert_eq!((output.status.code(), &output.stdout[..]), (Some(1), report.as_bytes()));
    assert_eq!(output.stderr, b"error: 2 of 3 lengths differ from the file's\n");
}

#[test]
fn swamp_is_passable_and_a_length_of_zero_means_no_path() {
    let map = file("swamp.map", "type octile\nheight 1\nwidth 5\nmap\n.S.W.\n");
    let answer = example(GAME)
        .arg("--map")
        .arg(&map)
        .answer("version 1\n0 m 5 1 0 0 2 0 2\n0 m 5 1 0 0 4 0 0");
    assert_eq!(answer, "2.00000\nno path\n2 of 2 lengths match\n");
}

#[test]
fn a_trip_on_an_obstacle_fails_alone() {
    let trips = ["4 0 0 0 4", "0 0 4 0 4", "0 0 1 0 1"].map(|it| format!("0 built-in 12 5 {it}\n"));
    let output = example(GAME).run(format!("version 1\n{}", trips.concat()));
    let report = "the start is on an obstacle, but the file says 4\n\
                  the goal is on an obstacle, but the file says 4\n1.00000\n";
    assert_eq!((output.status.code(), &output.stdout[..]), (Some(1), report.as_bytes()));
}

#[test]
fn a_network_may_be_compressed_or_saved_in_any_usual_way() {
    let answer = example(ROADS).answer(NETWORK);
    let mut packed = Vec::new();
    GzEncoder::new(NETWORK.as_bytes(), Compression::fast()).read_to_end(&mut packed).unwrap();
    assert_eq!(example(ROADS).arg(&file("roads.gr.gz", &packed)).answer(""), answer);
    let cut_short = file("cut.gr.gz", &packed[..packed.len() - 4]);
    assert_has(&example(ROADS).arg(&cut_short).refusal(""), "cannot read");

    let utf_16 = format!("\u{FEFF}{NETWORK}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    let latin_1 = [b"c Citt\xE0\n", NETWORK.as_bytes()].concat();
    let line_ends = ["\r\n", "\r", "\n\n"].map(|end| NETWORK.replace('\n', end).into_bytes());
    for saved in line_ends.into_iter().chain([utf_16, latin_1]) {
        assert_eq!(example(ROADS).answer(saved), answer);
    }
}

#[test]
fn bad_scenarios_are_refused() {
    assert_refuses(
        GAME,
        &[
            (MAP, "line 1: found `type`; expected `version`"),
            ("version 1", "line 2: the input ends before the first trip"),
            ("version 1\n0 absent.map 1 1 0 0 0 0 0", "line 2: cannot read `absent.map`"),
            ("version 1\n0 built-in 5 12 0 0 0 0 0", "line 2: the map is 12x5, not 5x12"),
            ("version 1\n0 built-in 12 5 0 5 0 0 0", "line 2: the start's y is `5`"),
            ("version 1\n0 built-in 12 5 0 0 1 0 NaN", "line 2: the length is `NaN`"),
        ],
    );
}

#[test]
fn bad_maps_are_refused() {
    for (good, bad, message) in [
        ("octile", "hex", "line 1: found `hex`; expected `octile`"),
        ("height 3", "height 4", "line 8: the input ends before row 4 of 4"),
        ("height 3", "height 2", "line 7: extra `G..@.`"),
        ("height 3", "height 50000000", "over the limit"),
        ("T", "?", "line 6: unknown cell `?` in column 2"),
    ] {
        let program = example(GAME).arg("--map").arg(&file("bad.map", MAP.replace(good, bad)));
        assert_has(&program.refusal("version 1\n0 m 5 3 0 0 0 0 0"), message);
    }
}

#[test]
fn roads_are_one_way() {
    assert_eq!(
        example(ROADS).answer(NETWORK),
        "nodes reached from 1: 3\nsum of distances: 8\nfarthest: 4\nno route to 4\n"
    );
    assert_eq!(
        example(ROADS).arg("--from").arg("4").arg("--to").arg("3").answer(NETWORK),
        "nodes reached from 4: 4\nsum of distances: 14\nfarthest: 6\n\
         distance to 3: 6\nroute: 4 1 2 3\n"
    );
}

#[test]
fn a_route_may_be_longer_than_any_arc_can_be() {
    let answer = example(ROADS).answer("p sp 3 2\na 1 2 4294967295\na 2 3 4294967295");
    assert_has(&answer, "distance to 3: 8589934590\n");
}

#[test]
fn bad_networks_are_refused() {
    assert_refuses(
        ROADS,
        &[
            ("c nothing", "line 2: the input ends before `p sp NODES ARCS`"),
            ("a 1 2 3", "line 1: found `a`; expected `p`"),
            ("p max 2 0", "line 1: found `max`; expected `sp`"),
            ("p sp 2 2\na 1 2 3", "line 3: the input ends before arc 2 of 2"),
            ("p sp 2 0\na 1 2 3", "line 2: extra `a 1 2 3` after 0 arcs"),
            ("\np sp 2 1\n\na 0 1 3", "line 4: the arc's start is `0`"),
            ("p sp 2 1\na 1 2 -3", "line 2: the arc's length is `-3`"),
        ],
    );
    let refusal = example(ROADS).arg("--to").arg("5").refusal(NETWORK);
    assert_eq!(refusal, "`--to` is `5`; expected a node from 1 to 4");
}

#[test]
fn each_monster_of_the_dungeon_keeps_to_its_ways() {
    let program = example("dungeon").arg("-");
    let totals =
        |steps, near| format!("frames: 40\nsteps: {steps}\nmonsters beside the hero: {near}\n");
    assert_eq!(program.answer("r.+.@c..\n"), format!("../r@..c\n{}", totals(5, 1)));
    assert_eq!(program.answer("f~~.@.+g\r\n"), format!("~~f.@g/.\n{}", totals(4, 1)));
    // The door closes on the rat, which walks on. The ghost is walled in.
    assert_eq!(program.answer("r......./..@#g\n"), format!("........+.r@#g\n{}", totals(10, 1)));
    assert_eq!(program.answer("r....../...@\n"), format!(".......+..r@\n{}", totals(10, 1)));
    assert_has(&program.refusal("r..\n"), "hero");
    assert_has(&example("dungeon").answer(""), "monsters beside the hero: ");
}

#[test]
fn preparing_changes_no_answer() {
    let trips = file("trips.p2p", "c three trips\r\np aux sp p2p 3\r\nq 4 3\r\n\r\n1 4\r\n2 2");
    let many = || example(ROADS).arg("--trips").arg(&trips);
    assert_eq!([many(), many().arg("--prepare")].map(|it| it.answer(NETWORK)), ["6\n-1\n0\n"; 2]);
    assert_has(&many().refusal("p sp 3 0"), "trips.p2p`, line 3: the trip's start is `4`");

    let one = || example(ROADS).arg("--from").arg("4").arg("--to").arg("3");
    assert_eq!(one().arg("--prepare").answer(NETWORK), one().answer(NETWORK));
    let scenario = "version 1\n0 built-in 12 5 0 0 11 4 18.0711\n";
    assert_eq!(example(GAME).arg("--prepare").answer(scenario), example(GAME).answer(scenario));
}

#[test]
fn the_p_line_of_a_trips_file_is_obeyed() {
    let trips = |text| example(ROADS).arg("--trips").arg(&file("header.p2p", text));
    assert_eq!(trips("p aux sp p2p-zero 2\nq 3 2\nq 0 3").answer(NETWORK), "6\n-1\n");
    assert_eq!(trips("p aux sp p2p 1\nq 4 3\np aux sp p2p 1\nq 2 2").answer(NETWORK), "6\n0\n");
    for (text, cause) in [
        ("p aux sp p2p 4\nq 4 3\nq 1 2", "announces 4 trips and has 2"),
        ("p aux sp p2p 0\nq 4 3", "announces 0 trips and has 1"),
        ("p aux sp p2p-zero 1\nq 4 3", "line 2: the trip's start is `4`"),
        ("p aux sp ss 1\ns 4", "line 1: found `ss`; expected `p2p`"),
    ] {
        assert_has(&trips(text).refusal(NETWORK), cause);
    }
}
