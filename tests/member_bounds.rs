//! Bounds for each member of a tuple, an array or a foreign vector, and the arithmetic of `Pos`.

use std::collections::HashSet;

use glam::IVec2;
use search_core::prelude::*;

use crate::support::*;

/// Each move raises one number, so a search from the least state meets all of them.
#[derive(SearchSpace, Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[search(world = i32)]
struct Mixed {
    #[within((-1..*world, 3..=4))]
    tuple: (i32, u8),
    #[within([0..2, 5..8, 1..2])]
    array: [usize; 3],
    #[within([-2..*world, 0..2], as = [i32; 2])]
    vector: IVec2,
}

#[moves]
impl Mixed {
    #[step(cost = 1)]
    fn raise(mut self, #[each(0..7)] member: usize) -> Self {
        match member {
            0 => self.tuple.0 += 1,
            1 => self.tuple.1 += 1,
            2..5 => self.array[member - 2] += 1,
            _ => self.vector[member - 5] += 1,
        }
        self
    }
}

#[test]
fn each_member_has_bounds_of_its_own() {
    const { assert!(Mixed::BOUNDED) };
    let least = Mixed { tuple: (-1, 3), array: [0, 5, 1], vector: IVec2::new(-2, 0) };
    let (distances, report) = report::distances(least.search_in(&2));
    let distances = distances.unwrap();
    assert_eq!((distances.len(), report.table), ((3 * 2) * (2 * 3) * (4 * 2), report::FLAT));
    assert_eq!(
        distances.iter().map(|(state, _)| state).collect::<HashSet<_>>().len(),
        distances.len()
    );
    for (Mixed { tuple, array, vector }, cost) in distances.iter() {
        let sum = tuple.0 + i32::from(tuple.1) + vector.x + vector.y;
        assert_eq!(u64::try_from(sum).unwrap() + array.iter().sum::<usize>() as u64, cost + 6);
    }
    let outside = Mixed { vector: IVec2::new(0, 2), ..least };
    assert_mentions(
        &outside.search_in(&2).distances().unwrap_err(),
        &["`vector`", "2 is not in 0..=1"],
    );
}

#[test]
fn positions_subtract_and_convert_without_overflow() {
    let mut at = Pos::from((2, 3));
    at += Direction::Down;
    at += Offset::new(1, 1);
    at -= Offset::new(0, 2);
    assert_eq!([at, at - Direction::Left], [Pos::new(4, 2), Pos::new(4, 3)]);
    assert_eq!(at - Pos::new(5, i32::MIN), Offset::new(-1, i32::MAX));
    assert_eq!(Pos::from((1_usize, usize::MAX)), Pos::new(1, i32::MAX));
    assert_eq!(Pos::new(i32::MIN, 0).chebyshev(Pos::new(i32::MAX, 7)), u64::from(u32::MAX));
    assert!(Offset::DIAGONAL.iter().eq(Offset::AROUND.iter().filter(|it| it.rows * it.cols != 0)));
    for signs in ["URDL", "NESW", "^>v<"] {
        assert!(signs.chars().map(Direction::from_char).eq(Direction::ALL.map(Some)));
    }
    assert_eq!(Direction::from_char('x'), None);
}
