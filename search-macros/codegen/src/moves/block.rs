//! An `impl` block whose method bodies are left unparsed, so that a half-typed one harms nothing.

use proc_macro2::{Delimiter, Group, Ident, TokenStream, TokenTree};
use quote::{ToTokens, quote};
use syn::parse::discouraged::Speculative;
use syn::parse::{Parse, ParseStream, Parser};
use syn::{Attribute, FnArg, ImplItem, ItemImpl, Signature, Visibility};

use crate::support::{generated, keep_precedence, mentions};

pub struct Block {
    /// The block without its items.
    pub header: ItemImpl,
    inner_attrs: Vec<Attribute>,
    pub items: Vec<Item>,
}

pub enum Item {
    Method(Box<Method>),
    Other(Vec<Attribute>, TokenStream),
}

pub struct Method {
    pub attrs: Vec<Attribute>,
    vis: Visibility,
    pub sig: Signature,
    body: Group,
}

impl Method {
    /// Removes the attributes that only `#[moves]` understands from the parameters.
    pub fn strip_parameters(&mut self) {
        for input in &mut self.sig.inputs {
            let attrs = match input {
                FnArg::Receiver(receiver) => &mut receiver.attrs,
                FnArg::Typed(typed) => &mut typed.attrs,
            };
            attrs.retain(|attr| !attr.path().is_ident("each") && !attr.path().is_ident("elapsed"));
        }
    }

    /// Lets an engine in another crate inline it, unless the user has a say on that.
    pub fn offer_inlining(&mut self) {
        let has =
            |word| self.attrs.iter().any(|it| !mentions(&it.to_token_stream(), word).is_empty());
        if !["inline", "cold", "no_mangle", "export_name"].into_iter().any(has) {
            self.attrs.push(syn::parse_quote!(#[inline]));
        }
    }

    /// Makes the body use these parameters, which may be there for `#[each]` alone.
    pub fn mark_used(&mut self, names: &[Ident]) {
        if names.is_empty() {
            return;
        }
        let (span, mut body) = (self.body.span(), self.body.clone());
        body.set_span(generated(span));
        self.body = Group::new(Delimiter::Brace, quote!(#(let _ = &#names;)* #body));
        self.body.set_span(span);
    }
}

impl Parse for Block {
    fn parse(input: ParseStream<'_>) -> syn::Result<Self> {
        let mut tokens: Vec<_> = input.parse::<TokenStream>()?.into_iter().collect();
        let misplaced = || {
            let message = "`#[moves]` belongs on the `impl` block that holds a state's moves";
            syn::Error::new(proc_macro2::Span::call_site(), message)
        };
        let Some(TokenTree::Group(body)) = tokens.pop() else { return Err(misplaced()) };
        if body.delimiter() == Delimiter::None && tokens.is_empty() {
            return syn::parse2(body.stream());
        }
        let mut empty = Group::new(body.delimiter(), TokenStream::new());
        empty.set_span(body.span());
        let header = syn::parse2(quote!(#(#tokens)* #empty)).map_err(|_| misplaced())?;

        let items = |input: ParseStream<'_>| {
            let inner_attrs = Attribute::parse_inner(input)?;
            let mut items = Vec::new();
            while !input.is_empty() {
                items.push(input.parse()?);
            }
            Ok(Self { header, inner_attrs, items })
        };
        items.parse2(body.stream())
    }
}

impl Parse for Item {
    fn parse(input: ParseStream<'_>) -> syn::Result<Self> {
        let attrs = Attribute::parse_outer(input)?;
        let ahead = input.fork();
        if let Ok((vis, sig, body)) = method(&ahead) {
            input.advance_to(&ahead);
            return Ok(Self::Method(Box::new(Method { attrs, vis, sig, body })));
        }
        let ahead = input.fork();
        if let Ok(item) = ahead.parse::<ImplItem>() {
            input.advance_to(&ahead);
            return Ok(Self::Other(attrs, item.into_token_stream()));
        }
        Ok(Self::Other(attrs, half_typed(input)?))
    }
}

/// The tokens up to the next item. They stay in the block, and the compiler says what is wrong.
fn half_typed(input: ParseStream<'_>) -> syn::Result<TokenStream> {
    let mut tokens = TokenStream::new();
    while !input.is_empty() {
        tokens.extend([input.parse::<TokenTree>()?]);
        if input.peek(syn::Token![#]) || input.fork().parse::<ImplItem>().is_ok() {
            break;
        }
    }
    // Without a body, the compiler would blame the rest of the block too.
    Ok(quote!(#tokens {}))
}

fn method(input: ParseStream<'_>) -> syn::Result<(Visibility, Signature, Group)> {
    let (vis, sig) = (input.parse()?, input.parse()?);
    match input.parse()? {
        TokenTree::Group(body) => Ok((vis, sig, body)),
        _ => Err(input.error("expected a body")),
    }
}

impl ToTokens for Method {
    fn to_tokens(&self, tokens: &mut TokenStream) {
        let Self { attrs, vis, sig, body } = self;
        let body = keep_precedence(body.to_token_stream());
        tokens.extend(quote!(#(#attrs)* #vis #sig #body));
    }
}

impl ToTokens for Block {
    fn to_tokens(&self, tokens: &mut TokenStream) {
        let mut header: Vec<_> = self.header.to_token_stream().into_iter().collect();
        header.pop();
        tokens.extend(header);
        self.header.brace_token.surround(tokens, |tokens| {
            tokens.extend(self.inner_attrs.iter().map(ToTokens::to_token_stream));
            for item in &self.items {
                match item {
                    Item::Method(method) => method.to_tokens(tokens),
                    Item::Other(attrs, rest) => {
                        let rest = keep_precedence(rest.clone());
                        tokens.extend(quote!(#(#attrs)* #rest));
                    }
                }
            }
        });
    }
}
