//! What a solution asks of the library, going by its words.

use std::collections::{HashMap, HashSet};

use proc_macro2::TokenStream;
use quote::ToTokens;
use syn::Item;

use super::generated::{self, member_name};
use super::mentions::{Mention, mentions};
use super::outline::{Outline, depending_on_machine, is_variable};
use crate::solution::Solution;
use crate::tokens::words;

#[derive(Default)]
pub struct Client {
    /// All its words, those of the generated code included.
    pub words: HashSet<String>,
    /// The words that the user wrote, in order.
    pub own: Vec<String>,
    /// The library's items and members that it mentions. A generated member of a trait has its own
    /// entry, since it goes if nothing calls it.
    mentions: HashMap<Option<String>, Vec<Mention>>,
    /// All that the generated code mentions as it was written.
    pub whole: Vec<Mention>,
    /// The words of the generated code.
    generated: HashSet<String>,
    /// Each keyword with each name that follows it in the user's code.
    definitions: HashSet<(String, String)>,
    /// Whether its declarations have constants that the judge's machine may change.
    pub is_variable: bool,
}

impl Client {
    pub fn new(outline: &Outline, solution: &Solution) -> Self {
        let text = solution
            .generated
            .iter()
            .fold(solution.text.to_string(), |text, it| text.replace(it, ""));
        let own = words(text.parse().unwrap_or_default());
        let mut client =
            Self { words: solution.words.iter().cloned().collect(), ..Self::default() };
        client.definitions = own.windows(2).map(|it| (it[0].clone(), it[1].clone())).collect();

        // A macro may make a member's name of any word.
        let mut found: Vec<_> = own.iter().map(|it| Mention::Member(None, it.clone())).collect();
        let is_seen = |module: &str| module.is_empty() || own.iter().any(|it| it == module);
        let seen =
            outline.exports.iter().filter(|it| is_seen(&it.module) && own.contains(&it.name));
        found.extend(seen.map(|it| Mention::Name(it.item.clone())));
        client.mentions.insert(None, found);

        let mut declarations = Vec::new();
        for code in &solution.generated {
            let mut file: syn::File = syn::parse_str(code).unwrap_or_else(|_| syn::parse_quote!());
            declarations.extend(words(file.to_token_stream()));
            client.whole.extend(resolved(outline, file.to_token_stream()));
            generated::edit(&mut file, &mut |item| match item {
                Item::Impl(block) if block.trait_.is_some() => block.items.retain(|member| {
                    let name = member_name(member).filter(|it| !outline.members(it).is_empty());
                    name.inspect(|it| client.note(outline, Some(it), member.to_token_stream()))
                        .is_none()
                }),
                Item::Use(_) => *item = Item::Verbatim(TokenStream::new()),
                _ => {}
            });
            client.note(outline, None, file.to_token_stream());
        }

        let constants =
            own.iter().enumerate().filter(|it| it.1 == "const").filter_map(|(at, _)| {
                let is_function = own.get(at + 1)? == "fn";
                let (name, rest) = own[at + 1 + usize::from(is_function)..].split_first()?;
                let code = rest.iter().take_while(|it| *it != if is_function { "fn" } else { ";" });
                Some((&**name, code.cloned().collect()))
            });
        let names = depending_on_machine(&constants.collect::<Vec<_>>(), HashSet::new());
        client.is_variable = is_variable(&declarations, &names);
        client.generated = declarations.into_iter().collect();
        Self { own, ..client }
    }

    fn note(&mut self, outline: &Outline, member: Option<&String>, code: TokenStream) {
        self.mentions.entry(member.cloned()).or_default().extend(resolved(outline, code));
    }

    pub fn mentions(&self, member: Option<&str>) -> impl Iterator<Item = &Mention> {
        self.mentions.get(&member.map(String::from)).into_iter().flatten()
    }

    pub fn has(&self, keywords: &[&str], name: &str) -> bool {
        keywords.iter().any(|it| self.definitions.contains(&((*it).into(), name.into())))
    }

    /// Whether the user has a type of this name, which the generated code need not have.
    pub fn defines(&self, name: &str) -> bool {
        self.has(&["struct", "enum", "type", "trait"], name) && !self.generated.contains(name)
    }

    /// Whether the user may implement a trait's member of this name.
    pub fn implements(&self, name: &str) -> bool {
        self.has(&["fn", "const"], name)
    }

    /// Whether the user names a type, and does not just import it.
    pub fn works_with(&self, name: &str) -> bool {
        self.own.iter().filter(|it| *it == name).count() > usize::from(self.hides(name))
    }

    /// Whether a declaration has this word.
    pub fn declares_with(&self, word: &str) -> bool {
        self.generated.contains(word)
    }

    /// Whether a macro of the solution may hide std's of this name in the code after it.
    pub fn hides_macro(&self, name: &str) -> bool {
        self.words.contains("macro_use") || self.has(&["!"], name)
    }

    /// Whether a name of std's prelude, or a primitive type, may mean something else in it.
    pub fn hides(&self, name: &str) -> bool {
        let imports = self.own.split(|it| it == "use").skip(1);
        let mut imported = imports.flat_map(|it| it.iter().take_while(|it| *it != ";"));
        self.has(&["struct", "enum", "type", "trait", "mod", "fn", "const", "static"], name)
            || self.words.contains("no_implicit_prelude")
            || imported.any(|it| it == name)
    }
}

/// The library's members and exports that generated code mentions.
fn resolved(outline: &Outline, code: TokenStream) -> Vec<Mention> {
    let mut found = Vec::new();
    mentions(code, "", &mut found);
    let names = found.iter().filter_map(|it| match it {
        Mention::Name(name) | Mention::Member(_, name) => Some(name),
        Mention::Field(_) => None,
    });
    let exports = names.flat_map(|name| outline.exports.iter().filter(move |it| it.name == *name));
    let exports: Vec<_> = exports.map(|it| Mention::Name(it.item.clone())).collect();
    found.retain(|it| matches!(it, Mention::Member(..)));
    [found, exports].concat()
}
