//! Each form of the queue against a list that is searched for its least item.

use super::Queue;
use crate::cost::{CostSet, Declared, Key};
use crate::error::Outcome;
use crate::limits::Budget;
use crate::problem::{Adapter, Deadline};
use crate::{Node, declare::Declaration};

/// A problem whose moves cost up to `MOST`. Only that is asked of it.
struct Costs<const MOST: Key>(Declaration<'static, Node<u64>>);

impl<const MOST: Key> Adapter for Costs<MOST> {
    type Inner = Declaration<'static, Node<u64>>;
    type Cost = u64;

    const COSTS: CostSet = CostSet::of::<u64>(&[Declared::between("", 0, MOST)]);

    fn inner(&self) -> &Self::Inner {
        &self.0
    }

    fn adapted<D: Deadline>(
        &self,
        _: &Node<u64>,
        _: u64,
        _: Option<u64>,
        _: &mut D,
        _: impl FnMut(Node<u64>, u64, &mut D) -> Outcome,
    ) -> Outcome {
        Ok(())
    }
}

/// Pushes keys up to `spread` above the last one popped, and below it too if keys may `fall`.
fn check<const MOST: Key>(queue: &mut Queue<u64, usize>, spread: Key, falls: bool) {
    let (budget, mut list, mut floor, mut seed) = (&mut Budget::unlimited(), Vec::new(), 0, spread);
    let mut random = |limit: Key| {
        seed = seed.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1);
        (seed >> 8) % limit
    };
    for turn in 0..9000 {
        // The queue grows and drains by turns.
        if random(10) < if turn % 3000 < 1000 { 8 } else { 3 } {
            let key =
                (floor + random(spread)).saturating_sub(if falls { random(spread) / 4 } else { 0 });
            let pushed = if falls {
                queue.push_any::<Costs<MOST>>([key, 0], turn, budget)
            } else {
                queue.push::<Costs<MOST>>(key, turn, budget)
            };
            assert!(pushed.is_ok());
            list.push((key, turn));
            continue;
        }
        let popped = if falls {
            queue.pop_any::<Costs<MOST>>(budget)
        } else {
            queue.pop::<Costs<MOST>>(budget)
        };
        let popped = popped.ok().expect("there is no limit");
        assert_eq!(popped.map(|it| it.0), list.iter().map(|it| it.0).min());
        if let Some(popped) = popped {
            floor = list.swap_remove(list.iter().position(|it| *it == popped).expect("pushed")).0;
        }
    }
    assert_eq!(queue.unordered().count(), list.len());
    queue.clear();
}

#[test]
fn the_least_key_comes_first() {
    let queue = &mut Queue::new();
    for (spread, falls) in
        [1, 3, 200, 700, 100_000, 1 << 45].map(|it| [(it, false), (it, true)]).concat()
    {
        check::<9>(queue, spread, falls);
        check::<{ Key::MAX }>(queue, spread, falls);
    }
}
