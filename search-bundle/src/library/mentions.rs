//! The names that a piece of code mentions, told apart by the tokens around them.

use proc_macro2::{Delimiter, TokenStream, TokenTree};
use syn::UseTree;

use crate::tokens::{ends_with, is_punct, is_word, list, starts_with, words};

const COLONS: [char; 2] = [':', ':'];

#[derive(Default)]
pub struct Mentions {
    /// Each path without its generic arguments. A local variable looks like a path too.
    pub paths: Vec<Vec<String>>,
    pub calls: Vec<Call>,
    /// The members of types that have no plain name, as in `<T>::new` and `$t::new`.
    pub members: Vec<String>,
    /// The functions and constants that it defines, which a trait may have to declare.
    pub definitions: Vec<String>,
    pub imports: Vec<Import>,
    /// The macros that it calls.
    pub macros: Vec<String>,
    /// The words that it passes to them.
    pub macro_arguments: Vec<String>,
    /// Whether a macro makes a member's name of an argument, as in `query.$question()`.
    pub pastes_members: bool,
}

/// A call of a method.
pub struct Call {
    pub name: String,
    pub is_on_self: bool,
    /// `None` where a macro's variable may stand for any number of them.
    pub has_arguments: Option<bool>,
}

/// One leaf of a `use`.
#[derive(Clone)]
pub struct Import {
    pub path: Vec<String>,
    /// The name that it binds, or `*`.
    pub name: String,
}

impl Import {
    pub fn leaves(tree: &UseTree, before: &[String]) -> Vec<Self> {
        let then = |name: &syn::Ident| {
            let is_parent = name == "self" && !before.is_empty();
            before.iter().cloned().chain((!is_parent).then(|| name.to_string())).collect::<Vec<_>>()
        };
        match tree {
            UseTree::Path(it) => Self::leaves(&it.tree, &then(&it.ident)),
            UseTree::Group(it) => it.items.iter().flat_map(|it| Self::leaves(it, before)).collect(),
            UseTree::Glob(_) => vec![Self { path: before.into(), name: "*".into() }],
            UseTree::Rename(it) => {
                vec![Self { path: then(&it.ident), name: it.rename.to_string() }]
            }
            UseTree::Name(it) => {
                let path = then(&it.ident);
                vec![Self { name: path[path.len() - 1].clone(), path }]
            }
        }
    }
}

pub fn is_capitalised(name: &str) -> bool {
    name.starts_with(char::is_uppercase)
}

impl Mentions {
    pub fn of(tokens: TokenStream) -> Self {
        let mut mentions = Self::default();
        mentions.scan(&list(tokens));
        mentions
    }

    fn scan(&mut self, tokens: &[TokenTree]) {
        let mut at = 0;
        while let Some(token) = tokens.get(at) {
            let (before, mut after) = (&tokens[..at], &tokens[at + 1..]);
            match token {
                TokenTree::Group(group) => self.scan(&list(group.stream())),
                TokenTree::Literal(text) => self.format_string(&text.to_string()),
                TokenTree::Ident(name) => after = self.name(before, &name.to_string(), after),
                TokenTree::Punct(mark) => {
                    self.pastes_members |= mark.as_char() == '$'
                        && (ends_with_dot(before) || ends_with(before, COLONS));
                }
            }
            at = tokens.len() - after.len();
        }
    }

    /// Notes what starts with this name, and gives the tokens that are still to be scanned.
    fn name<'a>(
        &mut self,
        before: &[TokenTree],
        name: &str,
        after: &'a [TokenTree],
    ) -> &'a [TokenTree] {
        let name = name.trim_start_matches("r#");
        if name == "use"
            && let Some(rest) = self.import(after)
        {
            return rest;
        }
        if ends_with_dot(before) {
            let rest = self.turbofish(after);
            if let Some(TokenTree::Group(arguments)) = rest.first()
                && arguments.delimiter() == Delimiter::Parenthesis
            {
                let receiver = &before[..before.len() - 1];
                let is_on_self = is_word(receiver.last(), "self");
                let first = arguments.stream().into_iter().next();
                let has_arguments = (!is_punct(first.as_ref(), '$')).then_some(first.is_some());
                self.calls.push(Call { name: name.into(), is_on_self, has_arguments });
            }
            return rest;
        }
        let is_function = is_word(before.last(), "fn");
        if is_function || is_word(before.last(), "const") {
            self.definitions.push(name.into());
        }
        let is_label = is_punct(after.first(), ':') && !starts_with(after, COLONS);
        if is_function || is_punct(before.last(), '\'') || (is_label && !is_capitalised(name)) {
            return after;
        }
        self.path(before, name, after)
    }

    fn path<'a>(
        &mut self,
        before: &[TokenTree],
        name: &str,
        after: &'a [TokenTree],
    ) -> &'a [TokenTree] {
        let (mut path, mut rest) = (vec![name.to_owned()], self.turbofish(after));
        while let (true, Some(TokenTree::Ident(next))) = (starts_with(rest, COLONS), rest.get(2)) {
            path.push(next.to_string().trim_start_matches("r#").into());
            rest = self.turbofish(&rest[3..]);
        }
        if let [bang, TokenTree::Group(arguments), ..] = rest
            && is_punct(Some(bang), '!')
        {
            self.macros.extend(path.last().cloned());
            self.macro_arguments.extend(words(arguments.stream()));
        }
        if is_punct(before.last(), '$') && name != "crate" {
            self.members.extend(path.drain(1..));
        } else {
            if ends_with(before, COLONS) {
                self.members.extend(path.iter().cloned());
            }
            self.paths.push(path);
        }
        rest
    }

    /// Scans the `::<...>` that the tokens may start with, and gives what follows it.
    fn turbofish<'a>(&mut self, tokens: &'a [TokenTree]) -> &'a [TokenTree] {
        if starts_with(tokens, COLONS) && is_punct(tokens.get(2), '<') {
            let length = angle_brackets(&tokens[2..]);
            self.scan(&tokens[2..2 + length]);
            return &tokens[2 + length..];
        }
        tokens
    }

    /// Reads what follows `use`, unless a macro's variables make it unreadable.
    fn import<'a>(&mut self, tokens: &'a [TokenTree]) -> Option<&'a [TokenTree]> {
        let end = tokens.iter().position(|token| is_punct(Some(token), ';'))?;
        let tree = tokens[..end].iter().skip_while(|token| matches!(token, TokenTree::Punct(_)));
        for import in Import::leaves(&syn::parse2(tree.cloned().collect()).ok()?, &[]) {
            self.paths.push(import.path.clone());
            self.imports.push(import);
        }
        Some(&tokens[end..])
    }

    /// Notes the names in a literal such as `"{LIMIT}"`.
    fn format_string(&mut self, literal: &str) {
        let captures = literal.split('{').skip(1).filter_map(|rest| rest.split([':', '}']).next());
        self.paths.extend(captures.filter(|it| is_capitalised(it)).map(|it| vec![it.into()]));
    }
}

fn ends_with_dot(tokens: &[TokenTree]) -> bool {
    is_punct(tokens.last(), '.') && !ends_with(tokens, ['.', '.'])
}

/// The length of the `<...>` that the tokens start with, or 0.
pub fn angle_brackets(tokens: &[TokenTree]) -> usize {
    let mut depth = 0;
    for (at, token) in tokens.iter().enumerate() {
        depth += i32::from(is_punct(Some(token), '<'));
        depth -= i32::from(is_punct(Some(token), '>') && !ends_with(&tokens[..=at], ['-', '>']));
        if depth <= 0 {
            return if at == 0 { 0 } else { at + 1 };
        }
    }
    0
}
