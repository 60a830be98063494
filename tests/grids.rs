//! Reading grids, and their edges.

use search_core::prelude::*;

use crate::support::*;

#[test]
fn a_byte_order_mark_and_line_ends_change_nothing() {
    let clean = "1 2\n3 4\n";
    for text in
        ["\u{FEFF}1 2\n3 4\n", "1 2\r\n3 4\r\n", "1 2\n3 4", "\u{FEFF}\r\n\n1 2\n3 4\n\r\n\n"]
    {
        assert_eq!(Grid::parse(text), Grid::from_rows(vec![b"1 2".into(), b"3 4".into()]));
        assert_eq!(Grid::parse_chars(text).unwrap(), Grid::parse_chars(clean).unwrap());
        assert_eq!(Grid::parse_tokens(text), Grid::from_rows(vec![vec![1, 2], vec![3, 4]]));
    }
}

#[test]
fn spaces_are_cells() {
    assert_eq!(Grid::parse(" #\n# \n"), Grid::from_rows(vec![b" #".into(), b"# ".into()]));
    assert_eq!(Grid::parse("  \n##\n  \n").unwrap().height(), 3);
    assert_eq!(Grid::parse_chars("  \n##\n  \n").unwrap().height(), 3);
}

#[test]
fn a_ragged_row_is_an_error_with_the_line_and_both_widths() {
    for (text, parts) in [
        ("...\n.....\n", ["line 2", "width 5", "width 3"]),
        ("...\n\n...\n", ["line 2", "width 0", "width 3"]),
        ("\n\n...\n...\n.", ["line 5", "width 1", "width 3"]),
    ] {
        assert_mentions(&Grid::parse(text).unwrap_err(), &parts);
        assert_mentions(&Grid::parse_chars(text).unwrap_err(), &parts);
        assert_mentions(&Grid::<u8>::parse_tokens(&text.replace('.', "7 ")).unwrap_err(), &parts);
    }
}

#[test]
fn a_cell_beyond_ascii_points_to_parse_chars() {
    let text = "...\n..█\n";
    assert_mentions(&Grid::parse(text).unwrap_err(), &["line 2", "column 3", "parse_chars"]);
    assert_eq!(Grid::parse_chars(text).unwrap()[Pos::new(1, 2)], '█');
}

#[test]
fn no_text_is_an_empty_grid() {
    let grid = Grid::parse("").unwrap();
    assert_eq!((grid.height(), grid.width()), (0, 0));
    assert_eq!((grid.rows().count(), grid.positions().count()), (0, 0));
}

#[test]
fn an_index_off_the_grid_panics_with_the_position_and_the_size() {
    let (mut grid, pos) = (open_grid(4, 7), Pos::new(1, -1));
    assert_eq!(grid.get(pos), None);
    assert_eq!(grid.get_mut(pos), None);
    assert_mentions(&panic_message(|| grid[pos]), &["1, ", "-1", "4", "7"]);
    assert_eq!(panic_message(|| grid[pos] = b'#'), panic_message(|| grid[pos]));
}

#[test]
fn a_huge_offset_leads_off_the_grid() {
    let (grid, pos, far) = (open_grid(3, 3), Pos::new(2, 2), Offset::new(i32::MAX, 0));
    for off in
        [pos + far, pos + far + far, pos + far * 2, pos + far * -2, pos + far + Direction::Down]
    {
        assert_eq!(grid.get(off), None, "{off:?}");
    }
}

#[test]
fn a_shift_never_wraps_into_another_row() {
    #[derive(SearchSpace, Clone, Copy, Debug, PartialEq, Eq, Hash)]
    #[search(world = Grid<u8>)]
    struct Rook(#[within(world)] Pos);

    #[moves]
    impl Rook {
        #[step(cost = 1)]
        fn slide(#[each((-20..=20).chain([i32::MIN, 1_000_000, i32::MAX]))] cols: i32) -> Offset {
            Offset::new(0, cols)
        }
    }

    for width in 1..=9 {
        // Each even row has a start, so that the kernel takes over.
        let (rows, grid) = (report::KERNEL_STARTS, open_grid(2 * report::KERNEL_STARTS, width));
        let starts = || (0..).step_by(2).take(rows).map(|row| Rook(Pos::new(row, 0)));
        let search = || Search::new_in(starts(), &grid);
        let (distances, report) = report::distances(search());
        assert_eq!((distances.unwrap().len(), report.engine), (rows * width, report::KERNEL));
        assert_eq!(search().distances().unwrap().len(), rows * width);
        assert_eq!(search().until(|rook| rook.0.row % 2 == 1).cost(), Ok(None));
    }
}

#[test]
fn sides_and_tuples_agree_with_directions_and_offsets_at_the_ends_of_i32() {
    let ends = [i32::MIN, i32::MIN + 1, -1, 0, 1, i32::MAX - 1, i32::MAX];
    let all = || ends.into_iter().flat_map(|row| ends.map(|col| Pos::new(row, col)));
    for pos in all() {
        assert_eq!(pos.sides(), Direction::ALL.map(|toward| pos + toward));
        for other in all() {
            assert_eq!(pos + (other.row, other.col), pos + Offset::new(other.row, other.col));
            let step = Direction::ALL.into_iter().find(|&it| pos + it == other && pos != other);
            assert_eq!(pos.toward(other), step, "{pos} to {other}");
        }
    }
    assert_eq!(String::from_iter(Direction::ALL.map(Direction::to_char)), "URDL");
}

#[test]
fn cells_are_listed_once_in_reading_order_on_grids_of_every_shape() {
    for (height, width) in (0..5).flat_map(|height| (0..5).map(move |width| (height, width))) {
        let grid = Grid::from_fn(height, width, |pos| (pos.row + pos.col) % 3);
        let those = |test: &dyn Fn(Pos) -> bool| -> Vec<Pos> {
            grid.positions().filter(|&pos| test(pos)).collect()
        };
        assert_eq!(
            grid.border().collect::<Vec<_>>(),
            those(&|pos| grid.neighbors(pos).count() < 4)
        );
        assert_eq!(grid.find_all(&1).collect::<Vec<_>>(), those(&|pos| grid[pos] == 1));
        assert!(grid.iter().eq(grid.positions().map(|pos| (pos, &grid[pos]))));
        assert_eq!(grid.get(grid.last_pos()).map(|_| grid.last_pos()), grid.positions().last());
        assert_eq!(Grid::filled(height, width, 7), grid.map(|_| 7));
    }
}

#[test]
fn a_side_may_be_as_long_as_a_position_can_count() {
    let most = i32::MAX as usize;
    let empty = Grid::filled(most, 0, 0);
    assert_eq!((empty.border().count(), empty.iter().count()), (0, 0));
    assert_eq!(Grid::filled(1, most, ()).last_pos(), Pos::new(0, i32::MAX - 1));
    assert_mentions(&panic_message(|| Grid::filled(most + 1, 1, 0)), &["too large"]);
}

#[test]
fn found_cells_borrow_neither_the_grid_nor_the_value() {
    let mut grid = Grid::parse("a.b\n..a").unwrap();
    let letters = (b'a'..=b'b').flat_map(|letter| grid.find_all(&letter));
    assert!(letters.eq([(0, 0), (1, 2), (0, 2)].map(Pos::from)));
    for pos in grid.find_all(&b'.') {
        grid[pos] = b'#';
    }
    assert_eq!(grid.to_string(), "a#b\n##a");
}

#[test]
fn a_grid_prints_a_character_for_each_cell() {
    for text in ["", "#", " .\n# ", "a\nb\nc"] {
        assert_eq!(Grid::parse(text).unwrap().to_string(), text);
    }
    assert_eq!(Grid::parse_chars("·█\n█·").unwrap().to_string(), "·█\n█·");
    assert_eq!(Grid::from_rows(vec![vec![0xC3_u8, 0xA9, b'.']]).unwrap().to_string(), "Ã©.");
    assert_eq!(Pos::new(-1, 20).to_string(), "(-1, 20)");
}
