//! Resolves paths to the nodes that they name. Where it cannot tell which, it gives them all.

use std::collections::{BTreeSet, HashMap};

use super::outline::{Id, Kind, Outline, ROOT, SOLUTION};

pub struct Scopes<'a> {
    outline: &'a Outline,
    /// What each module binds to each name. Its globs are under `*`.
    bindings: HashMap<(Id, &'a str), Vec<Id>>,
    /// The items that each node stands for: itself, or what it imports from the library.
    targets: Vec<BTreeSet<Id>>,
}

#[derive(Default)]
pub struct Resolution {
    /// The items and imports without which the path does not resolve.
    pub route: Vec<Id>,
    /// Each item that it leads to, and how many segments are left to name members of that item.
    pub ends: Vec<(Id, usize)>,
}

impl<'a> Scopes<'a> {
    pub fn new(outline: &'a Outline) -> Self {
        let mut scopes = Self { outline, bindings: HashMap::new(), targets: Vec::new() };
        let mut imports = Vec::new();
        for (id, node) in outline.nodes.iter().enumerate() {
            if node.parent == node.module && node.parent != id {
                scopes.bindings.entry((node.module, &node.name)).or_default().push(id);
            }
            if let Kind::Import { import, .. } = &node.kind {
                imports.push((id, node.module, &import.path));
                scopes.targets.push(BTreeSet::new());
            } else {
                scopes.targets.push([id].into());
            }
        }
        // An import can lead through others, in any order.
        let mut is_growing = true;
        while std::mem::take(&mut is_growing) {
            for &(id, module, path) in &imports {
                for (target, left) in scopes.resolve(module, path).ends {
                    is_growing |= left == 0 && scopes.targets[id].insert(target);
                }
            }
        }
        scopes
    }

    /// Empty for an import from another crate.
    pub fn targets(&self, node: Id) -> &BTreeSet<Id> {
        &self.targets[node]
    }

    pub fn resolve(&self, module: Id, path: &[String]) -> Resolution {
        let mut resolution = Resolution::default();
        if module != SOLUTION || path == ["crate"] {
            self.walk(module, path, &mut resolution);
            return resolution;
        }
        // The solution's own modules are not modelled, so the library may begin at any segment.
        for (start, name) in path.iter().enumerate() {
            if !["crate", "self", "super"].contains(&&**name) {
                self.walk(module, &path[start..], &mut resolution);
            }
        }
        resolution
    }

    fn walk(&self, from: Id, path: &[String], resolution: &mut Resolution) {
        let nodes = &self.outline.nodes;
        let ([name, rest @ ..], Kind::Module) = (path, &nodes[from].kind) else {
            return resolution.ends.push((from, path.len()));
        };
        match &**name {
            "crate" => return self.walk(ROOT, rest, resolution),
            "super" => return self.walk(nodes[from].parent, rest, resolution),
            "self" => return self.walk(from, rest, resolution),
            _ => {}
        }
        for (binding, globs) in self.lookup(from, Some(name)) {
            // In `shift::Cell`, a function named `shift` is not meant.
            let fits = |id: &&Id| rest.is_empty() || !matches!(nodes[**id].kind, Kind::Value);
            let targets = &self.targets[binding];
            if targets.is_empty() || targets.iter().any(|it| fits(&it)) {
                resolution.route.extend(globs.into_iter().chain([binding]));
            }
            for &target in targets.iter().filter(fits) {
                self.walk(target, rest, resolution);
            }
        }
    }

    /// The bindings of one name in a module, or of all names, each with the globs that bring it.
    pub fn lookup(&self, module: Id, name: Option<&str>) -> Vec<(Id, Vec<Id>)> {
        let bound = |module, name| self.bindings.get(&(module, name)).map_or(&[][..], |it| it);
        let (mut found, mut modules, mut at) = (Vec::new(), vec![(module, Vec::new())], 0);
        while let Some((source, globs)) = modules.get(at).cloned() {
            let is_open = |id: &&Id| globs.is_empty() || self.outline.is_visible(**id, module);
            let all = &self.outline.nodes[source].children[..];
            let bindings = name.map_or(all, |name| bound(source, name));
            found.extend(bindings.iter().filter(is_open).map(|&id| (id, globs.clone())));
            for &glob in bound(source, "*").iter().filter(is_open) {
                for &target in &self.targets[glob] {
                    if modules.iter().all(|it| it.0 != target) {
                        modules.push((target, [&globs[..], &[glob]].concat()));
                    }
                }
            }
            at += 1;
        }
        found
    }

    /// The definitions that `name!` can mean in a module.
    pub fn macros(&self, module: Id, name: &str) -> Vec<Id> {
        let nodes = &self.outline.nodes;
        let mut all: Vec<_> = (0..nodes.len())
            .filter(|&id| matches!(nodes[id].kind, Kind::MacroRules) && nodes[id].name == name)
            .collect();
        if all.iter().any(|&id| nodes[id].module == module) {
            all.retain(|&id| nodes[id].module == module);
        }
        all
    }
}
