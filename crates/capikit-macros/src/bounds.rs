//! Parses the garde rules of a field once, and generates from them both the check and the keywords of the schema.

use proc_macro2::TokenStream;
use quote::quote;
use syn::{Expr, ExprLit, Ident, Lit, Meta, MetaList, Token, punctuated::Punctuated};

/// One rule inside `#[garde(...)]`.
pub(crate) enum Bound {
    Length(Limits),
    Range(Limits),
    Pattern(Expr),
    Inner(Vec<Bound>),
}

#[derive(Default)]
pub(crate) struct Limits {
    /// Whether a length counts characters, as a schema does, and not bytes.
    chars: bool,
    min: Option<Expr>,
    max: Option<Expr>,
}

fn arguments(list: &MetaList) -> syn::Result<Punctuated<Meta, Token![,]>> {
    list.parse_args_with(Punctuated::parse_terminated)
}

impl Bound {
    pub(crate) fn parse_all(list: &MetaList) -> syn::Result<Vec<Self>> {
        arguments(list)?.iter().map(|rule| Self::parse(rule.require_list()?)).collect()
    }

    fn parse(rule: &MetaList) -> syn::Result<Self> {
        match rule.path.require_ident()?.to_string().as_str() {
            "length" => Limits::parse(rule).map(Self::Length),
            "range" => Limits::parse(rule).map(Self::Range),
            "pattern" => rule.parse_args().map(Self::Pattern),
            "inner" => Self::parse_all(rule).map(Self::Inner),
            _ => Err(syn::Error::new_spanned(rule, "a schema can only state `length`, `range`, `pattern` and `inner`")),
        }
    }

    /// Whether the rule shuts out `""`, `0` or `[]`.
    pub(crate) fn refuses_zero(&self) -> bool {
        let (Self::Length(limits) | Self::Range(limits)) = self else { return false };
        matches!(&limits.min, Some(Expr::Lit(ExprLit { lit: Lit::Int(min), .. })) if min.base10_digits() != "0")
    }

    /// The rule as garde takes it. An empty collection that means "unset" is excused from its minimum.
    pub(crate) fn for_garde(&self, may_be_empty: bool) -> Option<TokenStream> {
        let limited = |name: TokenStream, Limits { chars, min, max }: &Limits| {
            let chars = chars.then(|| quote!(chars,));
            let (min, max) = (min.iter().filter(|_| !may_be_empty).collect::<Vec<_>>(), max.as_slice());
            (min.len() + max.len() > 0).then(|| quote!(#name(#chars #(min = #min,)* #(max = #max)*)))
        };
        match self {
            Self::Length(limits) => limited(quote!(length), limits),
            Self::Range(limits) => limited(quote!(range), limits),
            Self::Pattern(pattern) => Some(quote!(pattern(#pattern))),
            Self::Inner(bounds) => {
                let bounds = bounds.iter().filter_map(|bound| bound.for_garde(false));
                Some(quote!(inner(#(#bounds),*)))
            }
        }
    }

    /// The rule as calls on a schema node.
    pub(crate) fn for_schema(&self) -> TokenStream {
        match self {
            Self::Length(Limits { min, max, .. }) | Self::Range(Limits { min, max, .. }) => {
                let (min, max) = (min.iter(), max.iter());
                quote!(#(.at_least(#min))* #(.at_most(#max))*)
            }
            Self::Pattern(pattern) => quote!(.pattern(&#pattern)),
            Self::Inner(bounds) => {
                let calls = bounds.iter().map(Self::for_schema);
                quote!(.each(|item| item #(#calls)*))
            }
        }
    }
}

impl Limits {
    fn parse(rule: &MetaList) -> syn::Result<Self> {
        let mut limits = Self::default();
        for argument in arguments(rule)? {
            match (argument.path().get_ident().map(Ident::to_string).as_deref(), &argument) {
                (Some("chars"), Meta::Path(_)) => limits.chars = true,
                (Some("min"), Meta::NameValue(limit)) => limits.min = Some(limit.value.clone()),
                (Some("max"), Meta::NameValue(limit)) => limits.max = Some(limit.value.clone()),
                _ => return Err(syn::Error::new_spanned(argument, "expected `chars`, `min = ...` or `max = ...`")),
            }
        }
        Ok(limits)
    }
}
