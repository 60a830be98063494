//! Finds the nodes that a solution can reach.
//!
//! It goes by names and knows no expression's type, so it may keep too much. It must never drop
//! what the compiler would choose, because the compiler may then choose something else in silence:
//! a trait's method for an inherent one, say. So an `impl` stays wherever its trait and its types
//! do, and a member wherever code that can see it has its name.

use std::collections::{HashMap, HashSet};

use super::impls::{Header, headers};
use super::mentions::is_capitalised;
use super::outline::{Id, Kind, Outline, SOLUTION};
use super::scopes::Scopes;

/// The traits outside std's prelude that code imports for their methods, and then need not name.
const METHOD_TRAITS: [&str; 9] =
    ["Any", "Borrow", "BuildHasher", "Error", "FromStr", "Hash", "Hasher", "RangeBounds", "Write"];

#[derive(Clone, Copy, PartialEq)]
pub enum Shaking {
    Tight,
    /// Takes any word that the solution passes to a macro for a member, and keeps all imports
    /// from std.
    Loose,
    Off,
}

/// A mention of a member's name.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Use {
    module: Id,
    owner: Owner,
    /// For a call of a method, whether it has arguments.
    call: Option<bool>,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Owner {
    Any,
    Type(Id),
    /// A parameter or a type of std, to which the library adds members only through traits.
    Foreign,
}

struct Reach<'a> {
    outline: &'a Outline,
    scopes: Scopes<'a>,
    headers: Vec<Vec<Header>>,
    shaking: Shaking,
    is_live: Vec<bool>,
    uses: HashMap<&'a str, HashSet<Use>>,
    /// Each macro that has been followed, with the node that calls it.
    expanded: HashSet<(Id, Id)>,
}

/// Whether each node stays.
pub fn reach(outline: &Outline, shaking: Shaking) -> Vec<bool> {
    let all = 0..outline.nodes.len();
    if shaking == Shaking::Off {
        return vec![true; all.len()];
    }
    let scopes = Scopes::new(outline);
    let mut reach = Reach {
        headers: all.clone().map(|id| headers(outline, &scopes, id)).collect(),
        is_live: vec![false; all.len()],
        uses: HashMap::new(),
        expanded: HashSet::new(),
        outline,
        scopes,
        shaking,
    };
    reach.keep(SOLUTION);
    let traits = reach.traits_in_scope();
    let mut is_growing = true;
    while std::mem::take(&mut is_growing) {
        for id in all.clone() {
            is_growing |= !reach.is_live[id] && reach.is_needed(id) && reach.keep(id);
        }
        // A call needs a trait in scope, and its import, without naming either.
        for (module, of_trait, route) in &traits {
            let mut members = outline.nodes[*of_trait].children.iter();
            if members.any(|&member| reach.uses_of(member).any(|it| it.module == *module)) {
                for &id in route {
                    is_growing |= reach.keep(id);
                }
            }
        }
    }
    reach.is_live
}

impl<'a> Reach<'a> {
    /// Each module with each trait that it sees, and the bindings through which it does.
    fn traits_in_scope(&self) -> Vec<(Id, Id, Vec<Id>)> {
        let nodes = &self.outline.nodes;
        let mut traits = Vec::new();
        for module in (0..nodes.len()).filter(|&id| matches!(nodes[id].kind, Kind::Module)) {
            for (binding, globs) in self.scopes.lookup(module, None) {
                for &target in self.scopes.targets(binding) {
                    if matches!(nodes[target].kind, Kind::Trait) {
                        traits.push((module, target, [&globs[..], &[binding]].concat()));
                    }
                }
            }
        }
        traits
    }

    /// Keeps a node and what it mentions, and says whether that is news.
    fn keep(&mut self, id: Id) -> bool {
        let is_new = !std::mem::replace(&mut self.is_live[id], true);
        if is_new {
            self.keep(self.outline.nodes[id].parent);
            // A macro's names mean what they do where it is called.
            if !matches!(self.outline.nodes[id].kind, Kind::MacroRules) {
                self.follow(id, id);
            }
        }
        is_new
    }

    /// Follows the mentions of `source`, as if they stood in `site`.
    fn follow(&mut self, source: Id, site: Id) {
        let outline = self.outline;
        let (mentions, module) = (&outline.nodes[source].mentions, outline.nodes[site].module);
        let own_type = outline.ancestors(site).find_map(|id| self.header(id)?.owner);
        for path in &mentions.paths {
            self.follow_path(path, module, own_type);
        }
        for call in &mentions.calls {
            let owner = own_type.filter(|&it| call.is_on_self && self.has_inherent(it, &call.name));
            let owner = owner.map_or(Owner::Any, Owner::Type);
            self.note(&call.name, Use { module, owner, call: call.has_arguments });
        }
        self.note_all(&mentions.members, module, Owner::Any);
        // The members of these `impl`s cannot be dropped, so their traits must declare them.
        if source != site || matches!(outline.nodes[site].kind, Kind::Module | Kind::MacroCall) {
            self.note_all(&mentions.definitions, module, Owner::Foreign);
        }
        if mentions.pastes_members || (site == SOLUTION && self.shaking == Shaking::Loose) {
            self.note_all(&outline.nodes[site].mentions.macro_arguments, module, Owner::Any);
        }
        for name in mentions.macros.iter().filter(|_| site != SOLUTION) {
            for rules in self.scopes.macros(module, name) {
                if self.expanded.insert((rules, site)) {
                    self.keep(rules);
                    self.follow(rules, site);
                }
            }
        }
    }

    fn follow_path(&mut self, path: &'a [String], module: Id, own_type: Option<Id>) {
        let resolution = self.scopes.resolve(module, path);
        for id in resolution.route {
            self.keep(id);
        }
        let mut members: Vec<_> = (resolution.ends.iter())
            .map(|&(id, left)| match self.outline.nodes[id].kind {
                Kind::Alias => (Owner::Any, &path[path.len() - left..]),
                _ => (Owner::Type(id), &path[path.len() - left..]),
            })
            .collect();
        match path {
            // A glob may have imported a variant.
            [name] if is_capitalised(name) && members.is_empty() => {
                members.push((Owner::Any, path));
            }
            // The solution may have given any type any name.
            [_, rest @ ..] if module == SOLUTION => members.push((Owner::Any, rest)),
            [first, rest @ ..] if first == "Self" => {
                members.push((own_type.map_or(Owner::Any, Owner::Type), rest));
            }
            [_, rest @ ..] if members.is_empty() => members.push((Owner::Foreign, rest)),
            _ => {}
        }
        for (owner, names) in members {
            let (first, later) = names.split_at(names.len().min(1));
            self.note_all(first, module, owner);
            // An associated type may be any type.
            self.note_all(later, module, if path[0] == "std" { owner } else { Owner::Any });
        }
    }

    fn note(&mut self, name: &'a str, mention: Use) {
        self.uses.entry(name).or_default().insert(mention);
    }

    fn note_all(&mut self, names: &'a [String], module: Id, owner: Owner) {
        for name in names {
            self.note(name, Use { module, owner, call: None });
        }
    }

    /// Whether a node must stay although no path leads to it.
    fn is_needed(&self, id: Id) -> bool {
        let (outline, node) = (self.outline, &self.outline.nodes[id]);
        let parent_is_live = self.is_live[node.parent];
        match &node.kind {
            Kind::Fixed => parent_is_live,
            Kind::Impl => self.header(id).is_some_and(|it| !it.is_inherent && self.applies(it)),
            Kind::MacroCall => {
                self.headers[id].is_empty() || self.headers[id].iter().any(|it| self.applies(it))
            }
            Kind::Variant => parent_is_live && self.is_used_on(id, Some(node.parent)),
            Kind::Arm => {
                let owner = outline.ancestors(id).find_map(|id| self.header(id)?.owner);
                let variant = owner.and_then(|owner| outline.child(owner, &node.name));
                parent_is_live && variant.is_none_or(|it| self.is_live[it])
            }
            Kind::Member { .. } => match self.header(node.parent) {
                None => parent_is_live && self.uses_of(id).next().is_some(),
                Some(it) if it.is_inherent => self.applies(it) && self.is_used_on(id, it.owner),
                // The standard library calls the methods of its own traits unseen.
                Some(it) => {
                    let declared = it.of_trait.and_then(|it| outline.child(it, &node.name));
                    parent_is_live && declared.is_none_or(|it| self.is_live[it])
                }
            },
            Kind::Import { import, .. } => {
                let is_module = |id: &Id| matches!(outline.nodes[*id].kind, Kind::Module);
                let may_serve_unnamed = self.shaking == Shaking::Loose
                    || ["*", "_"].contains(&&*import.name)
                    || METHOD_TRAITS.contains(&&*import.name);
                let targets = self.scopes.targets(id);
                let is_modelled = if import.name == "*" {
                    targets.iter().any(is_module)
                } else {
                    !targets.is_empty()
                };
                parent_is_live && may_serve_unnamed && !is_modelled
            }
            _ => false,
        }
    }

    fn header(&self, id: Id) -> Option<&Header> {
        self.headers[id].first().filter(|_| matches!(self.outline.nodes[id].kind, Kind::Impl))
    }

    fn applies(&self, header: &Header) -> bool {
        let are_live = |types: &[Id]| types.iter().all(|&id| self.is_live[id]);
        let is_implemented = |&bound: &Id| {
            let mut all = self.headers.iter().flatten();
            self.is_live[bound] || all.any(|it| it.of_trait == Some(bound) && are_live(&it.types))
        };
        are_live(header.of_trait.as_slice())
            && are_live(&header.types)
            && header.bounds.iter().all(is_implemented)
    }

    fn has_inherent(&self, owner: Id, name: &str) -> bool {
        (0..self.headers.len()).any(|id| {
            self.header(id).is_some_and(|it| it.is_inherent && it.owner == Some(owner))
                && self.outline.child(id, name).is_some()
        })
    }

    /// The mentions that have a member's name and fit its parameters.
    fn uses_of(&self, member: Id) -> impl Iterator<Item = &Use> {
        let node = &self.outline.nodes[member];
        let method = if let Kind::Member { method } = node.kind { method } else { None };
        let uses = self.uses.get(&*node.name).into_iter().flatten();
        uses.filter(move |it| it.call.is_none() || it.call == method)
    }

    /// Whether code that can see a type's own member may mean it.
    fn is_used_on(&self, member: Id, owner: Option<Id>) -> bool {
        self.uses_of(member).any(|it| {
            let fits = match it.owner {
                Owner::Any => true,
                Owner::Type(named) => owner.is_none_or(|owner| owner == named),
                Owner::Foreign => false,
            };
            fits && owner
                .into_iter()
                .chain([member])
                .all(|id| self.outline.is_visible(id, it.module))
        })
    }
}
