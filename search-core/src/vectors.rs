//! Vectors that are built under a budget, and whose allocation may fail.

use crate::budget::Budget;
use crate::error::Outcome;
use crate::store::{Link, Parent};

impl Budget<'_> {
    /// For work that no limit covers. It still turns the allocator's refusal into an error.
    pub fn unlimited() -> Self {
        let mut budget = Self::DEFAULT;
        budget.max_memory = u64::MAX;
        budget
    }

    /// A vector of `len` copies of `item`. Unlike `zeroed`, it writes them all at once.
    pub fn filled<T: Clone>(&mut self, item: T, len: usize) -> Outcome<Vec<T>> {
        self.collected(std::iter::repeat_n(item, len))
    }

    /// A vector of these items.
    pub fn collected<T>(&mut self, items: impl IntoIterator<Item = T>) -> Outcome<Vec<T>> {
        let (mut items, mut vector) = (items.into_iter(), Vec::new());
        let known = items.size_hint().0;
        self.reserve(&mut vector, known)?;
        vector.extend(items.by_ref().take(known));
        items.try_for_each(|item| self.push(&mut vector, item))?;
        Ok(vector)
    }

    /// The states of a trail from a start to `link`, each as `keep` gives it.
    pub fn trace<'t, S, T>(
        &mut self,
        trail: &'t [(S, impl Parent)],
        mut link: Link,
        keep: impl Fn(&'t S) -> T,
    ) -> Outcome<Vec<T>> {
        let mut route = Vec::new();
        while let Some((state, before)) = trail.get(link as usize) {
            self.push(&mut route, keep(state))?;
            link = before.link();
        }
        route.reverse();
        Ok(route)
    }
}
