//! Expands the two macros: their attributes go, and what they generate follows the item.

use proc_macro2::{Delimiter, Span, TokenStream, TokenTree};
use quote::ToTokens;
use search_codegen::Expansion;
use syn::punctuated::Punctuated;
use syn::spanned::Spanned;
use syn::visit::{self, Visit};
use syn::{Attribute, Item, Macro, Meta, Path, Token};

use super::{Reader, SourceFile, Text, conditions, imports};
use crate::library::NAME;
use crate::minify::{minify, strip};

pub fn expand(reader: &mut Reader, file: &mut SourceFile, syntax: &syn::File) {
    Expander { reader, file, helpers: &[] }.visit_file(syntax);
}

struct Expander<'a> {
    reader: &'a mut Reader,
    file: &'a mut SourceFile,
    /// The attributes that the macro on the item being visited consumes.
    helpers: &'static [&'static str],
}

fn last(path: &Path) -> String {
    path.segments.last().map(|segment| segment.ident.to_string()).unwrap_or_default()
}

impl Visit<'_> for Expander<'_> {
    fn visit_item(&mut self, item: &Item) {
        let attrs = match item {
            Item::Struct(it) => &it.attrs[..],
            Item::Enum(it) => &it.attrs,
            Item::Union(it) => &it.attrs,
            Item::Impl(it) => &it.attrs,
            _ => &[],
        };
        let mut helpers: &[_] = &[];
        for attr in attrs {
            let expansion = if self.reader.moves.contains(&last(attr.path())) {
                helpers = &["step", "valid", "each", "elapsed"];
                self.file.remove(attr.span());
                let options = attr.meta.require_list().map(|list| list.tokens.clone());
                search_codegen::moves(options.unwrap_or_default(), item.to_token_stream())
            } else if self.take_derive(attr) {
                helpers = &["search", "within"];
                self.refuse_conditional_fields(item);
                search_codegen::derive_search_space(item.to_token_stream())
            } else {
                continue;
            };
            self.append(expansion, item, attrs, attr.span());
        }
        let outer = std::mem::replace(&mut self.helpers, helpers);
        visit::visit_item(self, item);
        self.helpers = outer;
    }

    fn visit_attribute(&mut self, attr: &Attribute) {
        let name = last(attr.path());
        if self.helpers.contains(&&*name) {
            self.file.remove(attr.span());
        } else if name == "forbid" {
            // The code that is added must be able to allow its own lints.
            let at = attr.path().span();
            self.file.replace(at.byte_range(), Text::at(&self.file.place(at), "deny"));
        } else if name == "step" {
            self.report(search_codegen::stray_step(TokenStream::new()).error, attr.span());
        } else if name == "cfg_attr" && self.declares(attr.meta.to_token_stream()) {
            let cause = "a declaration inside `#[cfg_attr]` cannot be expanded; write it plainly";
            self.file.mistake(attr.span(), cause);
        }
    }

    fn visit_macro(&mut self, call: &Macro) {
        if let Some(at) = self.declaration_in(call.tokens.clone()) {
            let cause = "a declaration inside a macro cannot be expanded; write it out";
            self.file.mistake(at, format!("{cause}, outside `{}!`", last(&call.path)));
        }
    }
}

impl Expander<'_> {
    /// Removes our derive from a `#[derive(...)]`, and says whether it was there.
    fn take_derive(&mut self, attr: &Attribute) -> bool {
        let parser = Punctuated::<Path, Token![,]>::parse_terminated;
        let Meta::List(list) = &attr.meta else { return false };
        let derives = list.parse_args_with(parser).unwrap_or_default();
        let ours = derives.pairs().find(|it| self.reader.derives.contains(&last(it.value())));
        let Some(ours) = ours.filter(|_| list.path.is_ident("derive")) else { return false };
        self.file.remove(if derives.len() == 1 { attr.span() } else { ours.span() });
        true
    }

    /// The compiler settles these before a derive runs, and only the judge's compiler could.
    fn refuse_conditional_fields(&mut self, item: &Item) {
        let attrs: Vec<_> = match item {
            Item::Struct(it) => it.fields.iter().flat_map(|field| &field.attrs).collect(),
            Item::Enum(it) => (it.variants.iter())
                .flat_map(|it| it.attrs.iter().chain(it.fields.iter().flat_map(|it| &it.attrs)))
                .collect(),
            _ => Vec::new(),
        };
        for attr in attrs.into_iter().filter(|attr| attr.path().is_ident("cfg")) {
            let cause = "`#[cfg]` inside a state cannot be expanded; put it on the whole type";
            self.file.mistake(attr.span(), cause);
        }
    }

    fn append(&mut self, expansion: Expansion, item: &Item, attrs: &[Attribute], at: Span) {
        self.reader.used.insert(NAME.into());
        self.report(expansion.error, at);
        let generated = imports::redirect(self.reader, expansion.generated);
        let Ok(generated) = syn::parse2::<syn::File>(generated) else { return };

        let conditions = conditions::attributes(&conditions::of(attrs));
        let mut text = String::new();
        for item in generated.items {
            text += "#[allow(warnings, unused)]";
            text += &conditions;
            text += &minify(strip(item.into_token_stream(), &[]));
        }
        let text = text.trim_end();
        self.reader.generated.extend((!text.is_empty()).then(|| text.into()));
        let text = format!("\n// Generated from the declaration above.\n{text}");
        self.file.insert(item.span().byte_range().end, at, &text);
    }

    /// An error without tokens of its own shows at `fallback`.
    fn report(&mut self, errors: Option<syn::Error>, fallback: Span) {
        for error in errors.into_iter().flatten() {
            let at = if error.span().byte_range().is_empty() { fallback } else { error.span() };
            self.file.mistake(at, error);
        }
    }

    /// Whether the tokens of an attribute name one of our macros or their helpers.
    fn declares(&self, tokens: TokenStream) -> bool {
        tokens.into_iter().any(|token| match token {
            TokenTree::Group(group) => self.declares(group.stream()),
            TokenTree::Ident(name) => {
                let name = name.to_string();
                self.reader.moves.contains(&name)
                    || self.reader.derives.contains(&name)
                    || ["search", "within"].contains(&&*name)
            }
            _ => false,
        })
    }

    fn declaration_in(&self, tokens: TokenStream) -> Option<Span> {
        let mut after_hash = false;
        tokens.into_iter().find_map(|token| {
            let is_hash = matches!(&token, TokenTree::Punct(it) if it.as_char() == '#');
            let is_attribute = std::mem::replace(&mut after_hash, is_hash);
            let TokenTree::Group(group) = token else { return None };
            if is_attribute && group.delimiter() == Delimiter::Bracket {
                return self.declares(group.stream()).then(|| group.span());
            }
            self.declaration_in(group.stream())
        })
    }
}
