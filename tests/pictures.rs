//! The pictures, read back by an XML parser and a PNG decoder.

use std::collections::HashMap;

use base64::prelude::*;
use roxmltree::Document;
use search_core::{CustomCost, GridPicture, prelude::*};

use crate::programs::assert_has;

const AWKWARD: &str = "\"벽\" \\N <b>&lt;]]>\r\n\0\t\u{FFFF}\\";

/// Endless. A bus leaves stop 2 for stop 9 at time 2 alone.
#[derive(SearchSpace, Clone, Copy, Debug, PartialEq, Eq, Hash)]
struct Stop(u64);

#[moves]
impl Stop {
    #[step(cost = 1)]
    fn walk(&self) -> Self {
        Self(self.0 + 1)
    }

    #[step(cost = 5)]
    fn taxi(&self) -> Option<Self> {
        (self.0 == 0).then_some(Self(2))
    }

    #[step(cost = 0)]
    fn bus(&self, #[elapsed] now: u64) -> Option<Self> {
        (self.0 == 2 && now <= 2).then_some(Self(9))
    }
}

fn dot(search: Search<Stop>, goal: u64, states: usize) -> Result<String, SearchError> {
    search.to(Stop(goal)).draw_dot(states, |stop| format!("s{}", stop.0))
}

/// Each edge as `from label to`, with its styles.
fn edges(dot: &str) -> Vec<String> {
    let (mut names, mut edges) = (HashMap::new(), Vec::new());
    for (head, rest) in dot.lines().filter_map(|line| line.trim().split_once(r#" [label=""#)) {
        let label = rest.split(['"', '\\']).next().unwrap();
        if let Some((from, to)) = head.split_once(" -> ") {
            let (from, to) = if rest.contains("dir=back") { (to, from) } else { (from, to) };
            let [bold, dashed] = [("penwidth", " bold"), ("dashed", " dashed")]
                .map(|(sign, style)| if rest.contains(sign) { style } else { "" });
            edges.push(format!("{} {label} {}{bold}{dashed}", names[from], names[to]));
        } else {
            names.insert(head, label);
        }
    }
    edges
}

#[test]
fn the_graph_has_the_path_and_its_nearest_states_and_counts_the_rest() {
    let dot = dot(Stop(0).search(), 9, 5).unwrap();
    let expected =
        ["s0 Walk (1) s1 bold", "s0 Taxi (5) s2", "s1 Walk (1) s2 bold", "s2 Walk (1) s3"];
    assert_eq!(edges(&dot), [&expected[..], &["s2 Bus s9 bold dashed"]].concat());
    assert_has(&dot, r"s9\ncost 2\n+1 move");
    assert_has(&dot, "at least 4 states.");
    assert_has(&dot, "from the states shown, 2 moves.");
}

#[test]
fn moves_off_the_path_see_the_least_cost_of_their_state() {
    // Stop 2 is drawn first for the taxi, which misses the bus.
    let dot = dot(Stop(0).search(), 0, 6).unwrap();
    assert!(edges(&dot).contains(&"s2 Bus s9 dashed".to_owned()), "{dot}");
}

#[test]
fn a_move_to_an_earlier_node_keeps_its_direction() {
    let dot = dot(Search::new([Stop(11), Stop(10)]), 11, 2).unwrap();
    assert_eq!(edges(&dot), ["s10 Walk (1) s11"]);
}

#[test]
fn a_path_longer_than_the_picture_is_cut() {
    assert_has(&dot(Stop(10).search(), 20, 4).unwrap(), "the path's last 7 states.");
    assert_has(&dot(Stop(10).search(), 20, 0).unwrap(), "the path's last 11 states.");
}

#[test]
fn the_graph_keeps_to_the_limits() {
    let near = dot(Stop(0).search().max_cost(1), 9, 50).unwrap();
    assert_eq!(edges(&near), ["s0 Walk (1) s1"]);
    assert_has(&near, "No path");
    assert_has(&near, "Every reachable state is shown.");

    let endless = |search| dot(search, 0, 5).unwrap_err();
    assert!(matches!(endless(Stop(1).search().max_states(99)), SearchError::StateLimit { .. }));
    assert!(matches!(
        endless(Stop(1).search().max_memory(1 << 20)),
        SearchError::MemoryLimit { .. }
    ));
}

#[test]
fn text_stays_text() {
    let dot = Stop(0).search().to(Stop(0)).draw_dot(1, |_| AWKWARD.to_owned()).unwrap();
    assert_has(&dot, r#"[label="\"벽\" \\N <b>&amp;lt;]]>\n\\u{0}\\t\\u{ffff}\\\ncost 0"#);

    let svg = picture("..").title(AWKWARD).to_svg();
    assert_eq!(texts(&svg)[..2], [r#""벽" \N <b>&lt;]]>"#, r"\u{0}\t\u{ffff}\"]);
}

fn picture(rows: &str) -> GridPicture {
    GridPicture::new(&Grid::parse(rows).unwrap(), |&cell| cell == b'#')
}

fn texts(svg: &str) -> Vec<String> {
    let document = Document::parse(svg).unwrap();
    let texts = document.descendants().filter(|node| node.has_tag_name("text"));
    texts.map(|node| node.text().unwrap_or_default().to_owned()).collect()
}

fn cells<const N: usize>(cells: [(i32, i32); N]) -> [Pos; N] {
    cells.map(|(row, col)| Pos::new(row, col))
}

#[test]
fn jumps_are_told_from_steps() {
    let route = cells([(0, 0), (0, 1), (0, 1), (1, 2), (0, 3), (0, 5), (1, 4), (2, 4)]);
    let picture = picture("....#.\n......\n......").route(route);
    assert_eq!(picture.to_text(), "S\\.*#*\n../.v.\n....E.\n");

    let svg = picture.to_svg();
    let document = Document::parse(&svg).unwrap();
    let outline = |class| {
        let group = document.descendants().find(|it| it.attribute("class") == Some(class));
        group.unwrap().descendants().find_map(|it| it.attribute("d")).unwrap()
    };
    assert_eq!(outline("steps"), "m0 0h1l1 1l1 -1m1 1v1");
    assert_eq!(outline("jumps").matches('a').count(), 2);
}

#[test]
fn a_cell_shows_its_least_cost() {
    let svg = |costs: &[u64]| {
        picture("..").heat_map(costs.iter().map(|&it| (Pos::new(0, 1), it))).to_svg()
    };
    assert_eq!(svg(&[9, 3, 7]), svg(&[3]));
    assert_eq!(texts(&svg(&[3])).last().unwrap(), "3");
}

#[test]
fn what_is_off_the_grid_or_no_cost_is_left_out() {
    let outside = cells([(i32::MIN, i32::MAX), (i32::MAX, i32::MIN), (0, 2), (-1, 0)]);
    let faulty = [f64::NAN, f64::INFINITY, -1.0].map(|cost| (Pos::new(0, 0), cost));
    let costs = outside.map(|pos| (pos, 1.0)).into_iter().chain(faulty);
    let drawn = picture(".#").heat_map(costs).route(outside);
    assert_eq!(drawn.to_text(), ".#\n");
    assert_eq!(drawn.to_svg(), picture(".#").heat_map::<u64>([]).to_svg());

    let empty = GridPicture::new(&Grid::from_fn(0, 0, |_| false), |&wall| wall);
    assert!(texts(&empty.route(outside).to_svg()).contains(&"wall".to_owned()));
}

#[test]
fn a_million_noisy_cells_and_a_route_through_them_all_fit_in_five_mebibytes() {
    let mut random = fastrand::Rng::with_seed(7);
    let walls = Grid::from_fn(1000, 1000, |_| random.bool());
    let costs = walls
        .positions()
        .filter(|&pos| !walls[pos])
        .map(|pos| (pos, pos.manhattan(Pos::new(0, 0))));
    let snake = walls
        .positions()
        .map(|it| if it.row % 2 == 0 { it } else { Pos::new(it.row, 999 - it.col) });
    let svg = GridPicture::new(&walls, |&wall| wall).heat_map(costs).route(snake).to_svg();
    assert!(svg.len() < 5 << 20, "{} bytes", svg.len());

    let document = Document::parse(&svg).unwrap();
    let image = document.descendants().find(|node| node.has_tag_name("image")).unwrap();
    let data = image.attribute("href").unwrap().strip_prefix("data:image/png;base64,").unwrap();
    let mut decoder =
        png::Decoder::new(std::io::Cursor::new(BASE64_STANDARD.decode(data).unwrap()));
    decoder.set_transformations(png::Transformations::EXPAND);
    decoder.ignore_checksums(false);
    let mut colours = vec![0; 3_000_000];
    let frame = decoder.read_info().unwrap().next_frame(&mut colours).unwrap();
    assert_eq!((frame.width, frame.height), (1000, 1000));

    // Walls are darkest, and dearer cells are greener, which is most of lightness.
    let green = Grid::from_rows(
        colours.chunks(3000).map(|row| row.chunks(3).map(|it| it[1]).collect()).collect(),
    )
    .unwrap();
    assert!(walls.positions().all(|pos| walls[pos] == (green[pos] < 0x20)));
    let diagonal = (0..1000).map(|it| Pos::new(it, it)).filter(|&pos| !walls[pos]);
    let greens: Vec<_> = diagonal.map(|pos| green[pos]).collect();
    assert!(greens.is_sorted() && greens[0] < 0x40 && greens[greens.len() - 1] > 0xE0);
}

#[test]
fn no_attribute_is_too_long_for_libxml2() {
    // It refuses 10 MB. The image and the route would each take more than the 2 MB allowed here.
    let (height, width) = (1100, 2100);
    let grid = Grid::from_fn(height, width, |pos| (pos.row + pos.col) % 7 == 0);
    let zigzag = (0..400_000).map(|at| Pos::new(at % 1000, at % 2 * 2000));
    let svg = GridPicture::new(&grid, |&wall| wall).route(zigzag).to_svg();
    let document = Document::parse(&svg).unwrap();
    let attributes = document.descendants().flat_map(|node| node.attributes());
    assert!(attributes.map(|it| it.value().len()).max() < Some(2_000_000));

    let images = document.descendants().filter(|node| node.has_tag_name("image"));
    let area = |image: roxmltree::Node| -> usize {
        ["width", "height"]
            .map(|it| image.attribute(it).unwrap().parse::<usize>().unwrap())
            .iter()
            .product()
    };
    assert_eq!(images.map(area).sum::<usize>(), height * width);
}

#[test]
fn no_string_is_too_long_for_graphviz() {
    let label = "\u{FFFF}é".repeat(20_000);
    let dot = Stop(0).search().to(Stop(0)).draw_dot(1, |_| label.clone()).unwrap();
    assert!(dot.split('"').all(|piece| piece.len() < 16_384));
    assert_has(&dot.replace(r#"" + ""#, ""), &r"\\u{ffff}é".repeat(20_000));
}

#[test]
fn a_custom_cost_stays_text() {
    #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
    struct Inches(u32);

    impl CustomCost for Inches {
        const ZERO: Self = Self(0);

        fn extend(self, step: Self) -> Option<Self> {
            self.0.checked_add(step.0).map(Self)
        }
    }

    impl std::fmt::Display for Inches {
        fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
            write!(f, "{}\"", self.0)
        }
    }

    #[derive(SearchSpace, Clone, PartialEq, Eq, Hash)]
    struct Mark(bool);

    #[moves(cost_type = Inches)]
    impl Mark {
        #[step(cost = Inches(7))]
        fn cut(&self, #[each(['"'])] with: char) -> Option<Self> {
            (!self.0).then_some(Self(with == '"'))
        }
    }

    let dot = Mark(false).search().to(Mark(true)).draw_dot(2, |_| String::new()).unwrap();
    for text in [r#"costs 7\". "#, r#"\ncost 7\"""#, r#"Cut { with: '\"' } (7\")""#] {
        assert_has(&dot, text);
    }
    for line in dot.lines() {
        assert_eq!(line.replace(r#"\""#, "").matches('"').count() % 2, 0, "{line}");
    }
}
