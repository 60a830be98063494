//! The copy of `search-core` that goes into a bundle.
//!
//! Nothing here knows a name of the library but the ending of its switches. Its source is
//! configured, moved into one module and cut into an outline. What is printed is the part of that
//! outline which the solution reaches.

mod abbreviate;
mod client;
mod conditions;
mod configure;
mod data;
mod flatten;
mod generated;
mod idle;
mod impls;
mod macros;
mod mentions;
mod missed;
mod options;
mod outline;
mod print;
mod probe;
mod reach;
mod scopes;
mod shorten;
mod source;
mod syntax;
mod tidy;

use anyhow::Result;
use proc_macro2::TokenStream;
use quote::quote;

pub use missed::Missed;
pub use outline::SWITCH;
pub use probe::Usage;
pub use reach::{Kept, Plan, Style};
pub use source::{Files, SOURCES};

use crate::minify::minify;
use crate::solution::Solution;
use client::Client;
use generated::Compactor;
use outline::{Id, Outline};
use print::Printer;

/// The workspace pins the library to the command's own version.
pub const VERSION: &str = env!("CARGO_PKG_VERSION");
/// The name of the library's crate, and of the module that stands for it in a bundle.
pub const NAME: &str = "search_core";

/// The names of methods that std has too, and that run no search.
const COMMON: &str =
    "collect count end find get get_mut is_empty iter len map new next parse start";

/// The library as one solution sees it.
pub struct Library<'a> {
    files: Files<'a>,
    solution: &'a Solution,
    outline: Outline,
    client: Client,
}

/// What is to follow a solution in a probe, and the node on each of its lines.
pub struct Probe {
    pub text: String,
    pub lines: Vec<Option<Id>>,
}

fn parse(tokens: TokenStream) -> Result<Vec<syn::Item>> {
    let mut file = configure::configure(tokens)?;
    macros::expand(&mut file)?;
    configure::remove_disabled(&mut file);
    Ok(file.items)
}

fn header() -> String {
    let (licence, hash) = (env!("CARGO_PKG_LICENSE"), &env!("LIBRARY_HASH")[..12]);
    format!(
        "\n// search-core {VERSION}, a shortest-path library: the parts that this program uses.\n\
         // Licence: {licence}. Source hash: {hash}.\n\
         #[allow(warnings, unused, rust_2018_idioms, clippy::all, clippy::pedantic)]\n"
    )
}

impl<'a> Library<'a> {
    pub fn new(files: Files<'a>, solution: &'a Solution) -> Result<Self> {
        let outline = Outline::new(flatten::flatten(parse(source::load(files, &[])?)?));
        Ok(Self { client: Client::new(&outline, solution), files, solution, outline })
    }

    /// The kernels' switches, the worthiest first.
    pub fn switches(&self) -> &[String] {
        &self.outline.switches
    }

    /// Whether the declarations have constants that the judge's machine may change.
    pub fn has_variable_declarations(&self) -> bool {
        self.client.is_variable
    }

    /// Whether a solution can use an item or a member by this name.
    fn offers(&self, name: &str) -> bool {
        let is_public = |&id: &Id| self.outline.is_offered(id);
        self.outline.exports.iter().any(|it| it.name == name)
            || self.outline.members(name).iter().any(is_public)
    }

    /// The same, or a field or a variant.
    fn is_public(&self, name: &str) -> bool {
        let is_named = |it: &syn::Field| it.ident.as_ref().is_some_and(|it| it == name);
        let has_part = |it: &outline::Node| match &it.item {
            syn::Item::Struct(it) => it.fields.iter().any(is_named),
            syn::Item::Enum(it) => {
                it.variants.iter().any(|it| it.ident == name || it.fields.iter().any(is_named))
            }
            _ => false,
        };
        self.offers(name) || self.outline.nodes.iter().any(|it| it.is_public && has_part(it))
    }

    /// Whether a word of a solution is likelier to mean something of the library than of std.
    pub fn is_own(&self, word: &str) -> bool {
        self.offers(word) && !COMMON.split(' ').any(|it| it == word)
    }

    /// A bundle with all of the library as it is written, and with the attributes that word the
    /// compiler's errors.
    pub fn whole(&self) -> Result<String> {
        let (name, items) =
            (syntax::ident(NAME), parse(source::load(self.files, &["diagnostic"])?)?);
        let items = print::qualify_macros(print::relocate(quote!(#(#items)*)), &|_| true);
        Ok(format!("{}{}{}", self.solution.text, header(), minify(quote!(mod #name { #items }))))
    }

    pub fn shake(&self, plan: Plan<'_>) -> Kept {
        reach::reach(&self.outline, &self.client, plan)
    }

    pub fn uses_switch(&self, kept: &Kept, switch: &str) -> bool {
        self.outline.item(switch).is_some_and(|id| kept.items[id].is_some())
    }

    pub fn learn(&self, missed: &mut Missed, kept: &Kept, errors: &[String]) -> bool {
        missed.learn(&self.outline, kept, errors)
    }

    pub fn probe(&self, kept: &Kept, plan: Plan<'_>) -> Probe {
        let mut probe = Probe { text: String::new(), lines: Vec::new() };
        for (id, line) in self.printer(kept, plan).probe(plan.off) {
            probe.lines.extend(line.lines().map(|_| id));
            probe.text += &(line + "\n");
        }
        probe
    }

    pub fn bundle(&self, kept: &Kept, plan: Plan<'_>) -> Result<String> {
        let compactor = Compactor { outline: &self.outline, client: &self.client, kept };
        let mut text = self.solution.text.to_string();
        for code in &self.solution.generated {
            text = text
                .replace(code, compactor.compact(code, plan.style != Style::Cautious)?.trim_end());
        }
        let mut module = self.printer(kept, plan).module();
        if plan.style == Style::ShortNames {
            let shown = self.outline.shown_names();
            let must_stay = |name: &str| {
                (self.client.words.contains(name) && self.is_public(name))
                    || kept.foreign.contains(name)
                    || shown.contains(name)
            };
            module = shorten::shorten(module, &must_stay)?;
        }
        if plan.style != Style::Cautious {
            module = abbreviate::abbreviate(module)?;
        }
        Ok(text + &header() + &minify(module))
    }

    fn printer<'b>(&'b self, kept: &'b Kept, plan: Plan<'b>) -> Printer<'b> {
        Printer { outline: &self.outline, client: &self.client, kept, plan }
    }
}
