//! What the compiler's errors say that a shaken library lacks.

use std::collections::HashSet;

use super::outline::{Id, Outline};
use super::reach::Kept;

#[derive(Default)]
pub struct Missed {
    impls: HashSet<Id>,
    /// Each type with each trait that an error names beside it.
    derives: HashSet<(String, String)>,
    names: HashSet<String>,
}

/// A test of the name of an `impl`'s type, and of that type in full.
type Test<'a> = &'a dyn Fn(&str, &str) -> bool;

fn split(text: &str) -> impl Iterator<Item = &str> {
    text.split(|it: char| !it.is_alphanumeric() && it != '_').filter(|it| !it.is_empty())
}

impl Missed {
    pub fn implements(&self, id: Id) -> bool {
        self.impls.contains(&id)
    }

    pub fn derives(&self, owner: &str, name: &str) -> bool {
        self.derives.contains(&(owner.into(), name.into()))
    }

    pub fn names(&self, name: &str) -> bool {
        self.names.contains(name)
    }

    /// Brings back the least that may mend these errors, and says whether there is anything.
    pub fn learn(&mut self, outline: &Outline, kept: &Kept, errors: &[String]) -> bool {
        let mut has_learnt = false;
        let before = self.impls.clone();
        for error in errors.iter().collect::<HashSet<_>>() {
            let quoted: Vec<_> = error.split('`').skip(1).step_by(2).collect();
            // Of a bound such as `Type<A>: Trait<B>`, the arguments are not at fault.
            let bounds = quoted.iter().filter_map(|it| it.rsplit_once(": "));
            let bounds: Vec<_> = bounds.flat_map(|(of, bound)| [of, bound]).collect();
            let quoted = if bounds.is_empty() { quoted } else { bounds };
            let heads = quoted.iter().filter_map(|it| it.split('<').next());
            let comparisons = ["PartialEq", "PartialOrd"]
                .into_iter()
                .filter(|_| error.contains("compare") || error.contains("=="));
            let words: HashSet<_> = heads.flat_map(split).chain(comparisons).collect();
            let dropped = (0..outline.nodes.len())
                .filter(|&id| kept.items[id].is_none() && !before.contains(&id));
            let dropped = dropped.filter_map(|id| Some((id, outline.nodes[id].header.as_ref()?)));
            let of_trait: Vec<_> = dropped.filter(|it| words.contains(&*it.1.trait_name)).collect();

            // An `impl` for the very type is likelier than one for its shape, or for any type.
            let shape =
                |text: &str| (text.chars().next(), text.matches(',').count(), text.len() == 2);
            let is_shaped = |target: &str| {
                target.starts_with(['(', '[', '&'])
                    && quoted.iter().any(|it| shape(it) == shape(target))
            };
            let tests: [Test<'_>; 3] = [
                &|owner, target| words.contains(owner) || is_shaped(target),
                &|owner, target| owner.is_empty() && !target.starts_with(['(', '[']),
                &|_, _| true,
            ];
            let mut likely = tests.iter().map(|test| {
                of_trait
                    .iter()
                    .filter(|it| test(&it.1.owner, &it.1.target))
                    .map(|it| it.0)
                    .collect::<Vec<_>>()
            });
            let mut found = likely.next().unwrap_or_default();
            let mut derives = false;
            for node in words.iter().filter_map(|it| outline.item(it)).map(|id| &outline.nodes[id])
            {
                for name in node.derives().into_iter().filter(|it| words.contains(&**it)) {
                    derives = true;
                    has_learnt |= self.derives.insert((node.name.clone(), name));
                }
            }
            if found.is_empty() && !derives {
                found = likely.find(|it| !it.is_empty()).unwrap_or_default();
            }
            has_learnt |= !found.is_empty();
            self.impls.extend(found);
        }
        // Other errors may only follow from a missing `impl`.
        if !has_learnt {
            for word in
                errors.iter().flat_map(|it| it.split('`').skip(1).step_by(2)).flat_map(split)
            {
                has_learnt |= self.names.insert(word.into());
            }
        }
        // No `impl` helps where dropped code was what fixed a type.
        if !has_learnt && !errors.iter().any(|it| it.contains("annotations needed")) {
            let all = (0..outline.nodes.len()).filter(|&id| outline.nodes[id].header.is_some());
            all.for_each(|id| has_learnt |= self.impls.insert(id));
            for node in &outline.nodes {
                self.derives.extend(node.derives().into_iter().map(|it| (node.name.clone(), it)));
            }
        }
        has_learnt
    }
}
