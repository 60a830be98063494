//! Finds the nodes that a solution can reach, and what is left of each.
//!
//! By names alone it keeps whatever the compiler could choose, which is far too much. With a
//! [`Usage`] it keeps what the compiler did choose. Bounds may then lack an `impl` whose code never
//! runs, which the compiler's errors name and [`Missed`] brings back.

use std::collections::{HashMap, HashSet};

use quote::ToTokens;
use syn::Item;
use syn::visit_mut::VisitMut;

use super::client::Client;
use super::conditions::{fold, for_each_constant, guarded};
use super::data::{Shrinker, variant};
use super::idle::Idle;
use super::impls::Header;
use super::mentions::{Mention, mentions};
use super::missed::Missed;
use super::outline::{Id, Node, Outline};
use super::probe::{Usage, is_off};
use super::syntax::unreachable;
use super::tidy::tidy;
use crate::tokens::words;

const PRIMITIVES: &str = "bool char f32 f64 i8 i16 i32 i64 i128 isize u8 u16 u32 u64 u128 usize";
/// The derives that bounds seldom ask for unless their code runs.
const RARE_DERIVES: [&str; 7] =
    ["Debug", "Default", "Eq", "Hash", "Ord", "PartialEq", "PartialOrd"];

/// How much of the library to keep.
#[derive(Clone, Copy)]
pub struct Plan<'a> {
    /// The switches of the kernels that stay out.
    pub off: &'a [String],
    pub usage: Option<&'a Usage>,
    pub missed: &'a Missed,
    /// Whether a dropped branch keeps its test, because the solution's constants may have other
    /// values on the judge's machine.
    pub is_guarded: bool,
    pub style: Style,
}

/// How far a bundle's text is shortened.
#[derive(Clone, Copy, PartialEq)]
pub enum Style {
    /// Only whole functions and branches go, and the generated code keeps its full paths.
    Cautious,
    Compact,
    ShortNames,
}

/// The code of each node that stays.
pub struct Kept {
    pub items: Vec<Option<Item>>,
    pub mentioned: HashSet<Mention>,
    /// The names of members that some code means of another crate's type.
    pub foreign: HashSet<String>,
}

struct Reach<'a> {
    outline: &'a Outline,
    client: &'a Client,
    plan: Plan<'a>,
    idle: &'a Idle,
    kept: Kept,
    /// The members that something refers to.
    wanted: Vec<bool>,
    /// The functions that keep their bodies although nothing instantiates them here.
    spared: Vec<bool>,
    /// The nodes to edit anew if something is mentioned.
    waiting: HashMap<Mention, Vec<Id>>,
    /// What each type cannot do without.
    missed: Vec<Option<Mention>>,
    pending: Vec<Id>,
    /// The `impl`s of traits.
    impls: Vec<(Id, &'a Header)>,
}

pub fn reach(outline: &Outline, client: &Client, plan: Plan<'_>) -> Kept {
    let kept = reach_without(&Idle::default(), outline, client, plan);
    let usage = plan.usage.filter(|_| plan.style != Style::Cautious && !plan.is_guarded);
    match usage.map(|usage| Idle::new(outline, client, &kept, usage)) {
        Some(idle) if !idle.is_empty() => reach_without(&idle, outline, client, plan),
        _ => kept,
    }
}

fn reach_without(idle: &Idle, outline: &Outline, client: &Client, plan: Plan<'_>) -> Kept {
    let count = outline.nodes.len();
    let headers = (0..count).filter_map(|id| Some((id, outline.nodes[id].header.as_ref()?)));
    let mut reach = Reach {
        kept: Kept { items: vec![None; count], mentioned: HashSet::new(), foreign: HashSet::new() },
        wanted: vec![false; count],
        // The std of another compiler or machine may call other methods of its traits.
        spared: (0..count)
            .map(|id| outline.header_around(id).is_some_and(Header::serves_std))
            .collect(),
        waiting: HashMap::new(),
        missed: vec![None; count],
        pending: Vec::new(),
        impls: headers.filter(|it| !it.1.is_inherent()).collect(),
        outline,
        client,
        plan,
        idle,
    };
    reach.start();
    // A guess is made only when all that is certain is known.
    while reach.grow(Reach::is_needed)
        || reach.grow(Reach::may_be_needed)
        || reach.complete_a_type()
    {}
    reach.kept
}

impl Reach<'_> {
    fn start(&mut self) {
        let (outline, client) = (self.outline, self.client);
        client.mentions(None).for_each(|it| self.mention(None, it));
        // A probe has the generated code as it was written.
        if self.plan.usage.is_none() {
            client.whole.iter().for_each(|it| self.mention(None, it));
        }
        let is_named = |name: &syn::Ident, is_public: bool| {
            let name = name.to_string();
            (is_public && client.words.contains(&name)) || self.plan.missed.names(&name)
        };
        let mut parts = Vec::new();
        for node in &outline.nodes {
            match &node.item {
                Item::Enum(it) => {
                    let named = it.variants.iter().filter(|it| is_named(&it.ident, node.is_public));
                    parts.extend(named.map(|named| variant(&it.ident, &named.ident)));
                }
                Item::Struct(it) => parts.extend(it.fields.iter().filter_map(|field| {
                    let is_public =
                        node.is_public && matches!(field.vis, syn::Visibility::Public(_));
                    let name = field.ident.as_ref().filter(|it| is_named(it, is_public))?;
                    Some(Mention::Field(name.to_string()))
                })),
                _ => {}
            }
        }
        self.kept.mentioned.extend(parts);
    }

    fn is_kept(&self, id: Id) -> bool {
        self.kept.items[id].is_some()
    }

    /// Keeps each node that passes a test, and says whether there was any.
    fn grow(&mut self, test: fn(&Self, Id) -> bool) -> bool {
        let mut has_grown = !self.pending.is_empty();
        for id in 0..self.outline.nodes.len() {
            while let Some(id) = self.pending.pop() {
                self.keep(id);
            }
            if !self.is_kept(id) && test(self, id) {
                self.keep(id);
                has_grown = true;
            }
        }
        has_grown
    }

    fn complete_a_type(&mut self) -> bool {
        let missed = self.missed.iter_mut().find_map(Option::take);
        missed.inspect(|it| self.note(it)).is_some()
    }

    fn keep(&mut self, id: Id) {
        let (outline, node) = (self.outline, &self.outline.nodes[id]);
        let header = node.header.as_ref().or(outline.header_around(id));
        let owner = header.map_or("", |it| &it.owner);
        let (mut item, mut found) = (node.item.clone(), Vec::new());
        if let Some(usage) = self.plan.usage {
            self.prune(id, &mut item, usage);
        }
        if self.plan.usage.is_some() && self.plan.style != Style::Cautious {
            { self.idle }.visit_item_mut(&mut item);
            let (mentioned, assumed, fields) = (&self.kept.mentioned, Vec::new(), Vec::new());
            let mut shrinker =
                Shrinker { outline, mentioned, owner, assumed, fields, missed: None };
            shrinker.visit_item_mut(&mut item);
            let Shrinker { assumed, fields, missed, .. } = shrinker;
            (found, self.missed[id]) = (fields, missed);
            for part in assumed {
                self.waiting.entry(part).or_default().push(id);
            }
            if let Item::Fn(function) = &mut item {
                fold(&mut function.block);
            }
            tidy(&mut item, !self.plan.is_guarded);
        }
        let mut declaration = None;
        // The name of a variant does not mention a type of that name.
        if let Item::Enum(it) = &item {
            let (generics, fields) = (&it.generics, it.variants.iter().map(|it| &it.fields));
            declaration = Some(quote::quote!(#generics #(#fields)*));
        }
        mentions(declaration.unwrap_or_else(|| item.to_token_stream()), owner, &mut found);
        if let Item::Fn(function) = &item {
            let parameters = function.sig.generics.type_params();
            let parameters: Vec<_> =
                parameters.map(|it| Mention::Name(it.ident.to_string())).collect();
            found.retain(|it| !parameters.contains(it));
        }
        self.kept.items[id] = Some(item);
        for mention in &found {
            self.mention(Some(id), mention);
        }
        if let Some(parent) = node.parent {
            self.want(parent);
            if outline.nodes[parent].header.is_none() {
                self.client.mentions(Some(&node.name)).for_each(|it| self.mention(None, it));
            }
        }
    }

    /// Drops the code that the solution does not instantiate.
    fn prune(&self, id: Id, item: &mut Item, usage: &Usage) {
        let node = &self.outline.nodes[id];
        match item {
            Item::Fn(function)
                if node.is_traceable()
                    && !usage.instantiates(id)
                    && !self.spared[id]
                    && !is_opaque(&function.sig) =>
            {
                let never = unreachable();
                (function.attrs, *function.block) = (Vec::new(), syn::parse_quote!({ #never }));
            }
            Item::Fn(function) => {
                let mut constant = 0;
                for_each_constant(&mut function.block, |expr| {
                    match usage.value(id, constant) {
                        _ if is_off(self.outline, expr, self.plan.off) => {
                            *expr = syn::parse_quote!(false);
                        }
                        Some(value) if self.plan.is_guarded => *expr = guarded(expr, value),
                        Some(value) => *expr = syn::parse_quote!(#value),
                        None => {}
                    }
                    constant += 1;
                });
                fold(&mut function.block);
            }
            Item::Struct(syn::ItemStruct { attrs, .. })
            | Item::Enum(syn::ItemEnum { attrs, .. }) => {
                let is_named = node.is_public && self.client.works_with(&node.name);
                let is_used = |name: &str| {
                    usage.derives(&node.name, name) || self.plan.missed.derives(&node.name, name)
                };
                let stays = |name: &String| match &**name {
                    _ if is_named || !RARE_DERIVES.contains(&&**name) => true,
                    "Eq" | "Ord" | "PartialEq" | "PartialOrd" => {
                        ["Eq", "Ord", "PartialEq", "PartialOrd"].into_iter().any(is_used)
                    }
                    "Debug"
                        if self
                            .impls
                            .iter()
                            .any(|it| it.1.owner == node.name && it.1.trait_name == "Error") =>
                    {
                        true
                    }
                    name => is_used(name),
                };
                attrs.retain_mut(|attr| {
                    let syn::Meta::List(list) = &mut attr.meta else { return true };
                    if list.path.is_ident("derive") {
                        let names = words(list.tokens.clone()).into_iter().filter(|it| it != ",");
                        let names = names.filter(stays).map(|it| super::syntax::ident(&it));
                        list.tokens = quote::quote!(#(#names),*);
                    }
                    !list.tokens.is_empty()
                });
            }
            _ => {}
        }
    }

    /// Wants what `from` calls. If that keeps a body that does not run here, so must its callees.
    fn call(&mut self, from: Option<Id>, id: Id) {
        let is_idle = |id| self.plan.usage.is_some_and(|it| !it.instantiates(id));
        if from.is_some_and(|it| self.spared[it] && is_idle(it)) && is_idle(id) && !self.spared[id]
        {
            self.spared[id] = true;
            self.pending.push(id);
        }
        self.want(id);
    }

    fn want(&mut self, id: Id) {
        let is_certain = self.outline.header_around(id).is_none() || self.plan.usage.is_some();
        if !std::mem::replace(&mut self.wanted[id], true) && is_certain && !self.is_kept(id) {
            self.pending.push(id);
        }
    }

    fn note(&mut self, mention: &Mention) {
        if !self.kept.mentioned.contains(mention) {
            self.kept.mentioned.insert(mention.clone());
            let mut stale = self.waiting.remove(mention).unwrap_or_default();
            stale.retain(|id| !self.pending.contains(id));
            stale.dedup();
            self.pending.splice(..0, stale);
        }
    }

    /// Follows a mention in a node, or else in the solution.
    fn mention(&mut self, from: Option<Id>, mention: &Mention) {
        let (outline, plan) = (self.outline, self.plan);
        let refers = |id: Id| {
            matches!(outline.nodes[id].item, Item::Static(_))
                || plan.usage.is_none_or(|it| it.references(from, id) > 0)
                || plan.missed.names(&outline.nodes[id].name)
        };
        match mention {
            Mention::Name(name) => {
                let is_own = from.is_none() && plan.usage.is_some() && self.client.defines(name);
                let id = outline.item(name).filter(|_| !is_own || plan.missed.names(name));
                id.filter(|&id| outline.nodes[id].is_type() || refers(id))
                    .inspect(|&id| self.call(from, id));
            }
            Mention::Member(owner, name) => {
                let owner =
                    owner.as_ref().filter(|_| from.is_some()).and_then(|it| outline.item(it));
                let owner = owner.map(|id| &outline.nodes[id]);
                let owner = owner.filter(|it| matches!(it.item, Item::Struct(_) | Item::Enum(_)));
                let is_own = matches!(owner, Some(Node { item: Item::Enum(it), .. })
                    if it.variants.iter().any(|it| it.ident == name));
                if from.is_some() && !is_own && !outline.members(name).iter().any(|&id| refers(id))
                {
                    self.kept.foreign.insert(name.clone());
                }
                for &id in outline.members(name) {
                    let fits = outline.header_around(id).is_none_or(|header| {
                        plan.usage.is_some() || owner.is_none_or(|it| it.name == header.owner)
                    });
                    let fits = fits && (from.is_some() || outline.is_offered(id));
                    if fits && outline.is_callee(id) && refers(id) {
                        self.call(from, id);
                    }
                }
            }
            Mention::Field(_) => {}
        }
        if from.is_some() {
            self.note(mention);
        }
    }

    fn has_types(&self, header: &Header) -> bool {
        header.own_trait.iter().chain(&header.types).all(|&id| self.is_kept(id))
    }

    fn applies(&self, header: &Header) -> bool {
        let is_implemented = |&bound: &Id| {
            let has_types = |it: &Header| it.types.iter().all(|&id| self.is_kept(id));
            self.is_kept(bound)
                || self.impls.iter().any(|it| it.1.own_trait == Some(bound) && has_types(it.1))
        };
        self.has_types(header) && header.bounds.iter().all(is_implemented)
    }

    /// Whether a node must stay although no path leads to it.
    fn is_needed(&self, id: Id) -> bool {
        let (outline, node) = (self.outline, &self.outline.nodes[id]);
        let Some(parent) = node.parent else {
            let Some(header) = node.header.as_ref().filter(|it| !it.is_inherent()) else {
                return false;
            };
            let Some(usage) = self.plan.usage else { return self.applies(header) };
            let runs = |&id: &Id| usage.instantiates(id) && self.is_declared(id);
            let is_supertrait =
                || self.impls.iter().any(|it| self.is_kept(it.0) && it.1.rests_on(header));
            return self.has_types(header)
                && (node.members.iter().any(runs)
                    || self.plan.missed.implements(id)
                    || is_supertrait());
        };
        match &outline.nodes[parent].header {
            Some(header) if header.is_inherent() => self.wanted[id] && self.applies(header),
            _ if !self.is_kept(parent) => false,
            Some(header) => {
                // The trait's default can stand in for code that never runs.
                let declared = header.own_trait.and_then(|it| outline.member(it, &node.name));
                let is_idle = self.plan.usage.is_some_and(|it| !it.instantiates(id));
                let has_default = declared.is_some_and(|it| outline.nodes[it].is_traceable());
                self.is_declared(id) && !(is_idle && has_default && !self.plan.is_guarded)
            }
            None => {
                node.name.is_empty()
                    || self.client.implements(&node.name)
                    || (self.plan.usage.is_none() && self.client.declares_with(&node.name))
            }
        }
    }

    /// Whether the trait of an `impl` has this member. Those of std have all theirs.
    fn is_declared(&self, member: Id) -> bool {
        let of_trait = self.outline.header_around(member).and_then(|it| it.own_trait);
        let name = &self.outline.nodes[member].name;
        name.is_empty()
            || of_trait
                .and_then(|it| self.outline.member(it, name))
                .is_none_or(|it| self.is_kept(it))
    }

    /// Whether a call could resolve to a trait's member in silence, were this `impl` missing.
    fn decides_a_call(&self, header: &Header) -> bool {
        let outline = self.outline;
        let is_bounded = |it: &&Node| {
            it.header.as_ref().is_some_and(|it| {
                it.is_inherent() && it.bounds.iter().any(|&id| Some(id) == header.own_trait)
            })
        };
        let members = outline
            .nodes
            .iter()
            .filter(|it| it.members.iter().any(|&id| self.is_kept(id)))
            .filter(is_bounded);
        let has_fallback = |&member: &Id| {
            let owner = outline.header_around(member).map(|it| &it.owner);
            outline.members(&outline.nodes[member].name).iter().any(|&id| {
                let serves = |it: &(Id, &Header)| {
                    it.1.own_trait == outline.nodes[id].parent && Some(&it.1.owner) == owner
                };
                self.is_kept(id) && self.impls.iter().any(serves)
            })
        };
        members.flat_map(|it| &it.members).filter(|&&id| self.is_kept(id)).any(has_fallback)
    }

    /// Whether the user reads a trait's constant, which may depend on `impl`s that run no code.
    fn reads_constants(&self) -> bool {
        self.outline.nodes.iter().enumerate().any(|(id, node)| {
            let is_of_trait = node.parent.is_some() && self.outline.header_around(id).is_none();
            self.is_kept(id)
                && is_of_trait
                && matches!(node.item, Item::Const(_))
                && self.client.own.contains(&node.name)
        })
    }

    /// Whether an `impl` of which no code runs is likely to be needed for a bound.
    fn may_be_needed(&self, id: Id) -> bool {
        let (node, Some(usage)) = (&self.outline.nodes[id], self.plan.usage) else { return false };
        let Some(header) = node.header.as_ref().filter(|it| !it.is_inherent()) else {
            return false;
        };
        if !self.has_types(header) {
            return false;
        }
        let functions = || node.members.iter().filter(|&&id| self.outline.nodes[id].is_traceable());
        let is_unseen = functions().next().is_none() || self.reads_constants();
        if functions().any(|&id| usage.instantiates(id))
            || (is_unseen && self.decides_a_call(header))
        {
            return true;
        }
        let is_blanket = header.owner.is_empty() && !header.target.starts_with(['(', '[', '&']);
        // A type without data is named only for its `impl`s.
        let owner = self.outline.item(&header.owner).map(|id| &self.outline.nodes[id].item);
        let is_unit = header.own_trait.is_some()
            && matches!(owner, Some(Item::Struct(it)) if it.fields.is_empty());
        let is_marker = is_unit
            || functions().all(|&id| (is_blanket || owner.is_some()) && !self.is_declared(id));
        let is_in_play = |name: &String| {
            !PRIMITIVES.split(' ').any(|it| it == name) || self.client.declares_with(name)
        };
        let mut supertraits = self.impls.iter().filter(|it| header.rests_on(it.1)).peekable();
        // A literal falls back to these types, and must not be inferred as another.
        let is_grounded = supertraits.peek().is_some() || ["i32", "f64"].contains(&&*header.owner);
        is_marker
            && header.bounds.iter().all(|&id| self.is_kept(id))
            && header.arguments.iter().all(is_in_play)
            && (is_grounded || is_in_play(&header.owner))
            && supertraits.all(|it| self.is_kept(it.0))
    }
}

/// Whether a function's type is known only from its body.
fn is_opaque(signature: &syn::Signature) -> bool {
    words(signature.output.to_token_stream()).contains(&"impl".into())
}
