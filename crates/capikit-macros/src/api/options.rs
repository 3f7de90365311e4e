//! Parses the options in `#[api(...)]`, and turns those that are keywords into calls on a schema node.

use proc_macro2::TokenStream;
use quote::quote;
use syn::{Attribute, Meta, Token, parse::Parser, punctuated::Punctuated};

/// Where an option stands.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Position {
    Type,
    Field,
    /// Inside `items(...)`.
    Items,
}

/// The options that are methods of the schema node, as the user writes them. They may stand anywhere.
const KEYWORDS: [&str; 23] = [
    "allow_empty",
    "allowed([\"a\", \"b\"])",
    "any_value",
    "any_width",
    "atomic",
    "default_value(value)",
    "embedded_resource",
    "example(value)",
    "exclusive_maximum",
    "exclusive_minimum",
    "format(\"uuid\")",
    "granular",
    "items(options)",
    "max_properties(1)",
    "min_properties(1)",
    "multiple_of(2)",
    "non_empty",
    "nullable",
    "rule(RULE)",
    "set",
    "unbounded",
    "with(\"keyword\", value)",
    "without(\"keyword\")",
];

impl Position {
    /// The options that the macros act on themselves, and that may stand only here.
    fn own_options(self) -> &'static [&'static str] {
        match self {
            Self::Type => &["omit_empty"],
            Self::Field => &["except(Variant)", "foreign", "keys(a, b)", "recursive", "required"],
            Self::Items => &[],
        }
    }
}

/// The arguments of all `#[api(...)]` attributes of one type or field.
#[derive(Default)]
pub(crate) struct Options {
    all: Vec<Meta>,
    keyword_calls: TokenStream,
}

impl Options {
    /// Reads the `#[api]` attributes, and removes them from the list.
    pub(crate) fn take_from(attributes: &mut Vec<Attribute>, position: Position) -> syn::Result<Self> {
        let mut options = Self::default();
        for attribute in attributes.extract_if(.., |attribute| attribute.path().is_ident("api")) {
            options.extend(Self::parse(attribute.meta.require_list()?.tokens.clone(), position)?);
        }
        Ok(options)
    }

    pub(super) fn extend(&mut self, more: Self) {
        self.all.extend(more.all);
        self.keyword_calls.extend(more.keyword_calls);
    }

    pub(crate) fn parse(tokens: TokenStream, position: Position) -> syn::Result<Self> {
        let all = Vec::from_iter(Punctuated::<Meta, Token![,]>::parse_terminated.parse2(tokens)?);
        let mut keyword_calls = TokenStream::new();
        for option in &all {
            check(option, position)?;
            // `except` is both a keyword and a check.
            if KEYWORDS.iter().chain(&["except"]).any(|usage| option.path().is_ident(name_in(usage))) {
                keyword_calls.extend(as_call(option)?);
            }
        }
        Ok(Self { all, keyword_calls })
    }

    pub(super) fn named(&self, name: &str) -> impl Iterator<Item = &Meta> {
        self.all.iter().filter(move |option| option.path().is_ident(name))
    }

    pub(super) fn has(&self, name: &str) -> bool {
        self.named(name).next().is_some()
    }

    pub(super) fn is_empty(&self) -> bool {
        self.all.is_empty()
    }

    /// The calls on a schema node: `atomic` is `.atomic()`.
    pub(crate) fn keyword_calls(&self) -> &TokenStream {
        &self.keyword_calls
    }
}

fn name_in(usage: &str) -> &str {
    usage.split_once('(').map_or(usage, |(name, _)| name)
}

fn check(option: &Meta, position: Position) -> syn::Result<()> {
    let find = |usages: &[&'static str]| usages.iter().copied().find(|usage| option.path().is_ident(name_in(usage)));
    let message = match (find(&KEYWORDS).or(find(position.own_options())), option) {
        (Some(usage), Meta::List(list)) if usage.contains('(') && !list.tokens.is_empty() => return Ok(()),
        (Some(usage), Meta::Path(_)) if !usage.contains('(') => return Ok(()),
        (Some(usage), _) => format!("write this option as `{usage}`"),
        _ if find(Position::Type.own_options()).is_some() => "this option belongs on the struct".to_owned(),
        _ if find(Position::Field.own_options()).is_some() => "this option belongs on a field".to_owned(),
        _ if find(&["rename", "flatten", "tag"]).is_some() => "write this option in `#[serde(...)]`".to_owned(),
        _ if find(&["length", "range", "pattern"]).is_some() => "write this option in `#[garde(...)]`".to_owned(),
        _ if find(&["preserve_unknown_fields"]).is_some() => {
            "to keep unknown fields, give the struct a field `#[serde(flatten)] rest: BTreeMap<String, Json>`"
                .to_owned()
        }
        _ => {
            let mut names = Vec::from_iter(KEYWORDS.iter().chain(position.own_options()).map(|usage| name_in(usage)));
            names.sort_unstable();
            format!("unknown option; use one of {}", names.join(", "))
        }
    };
    Err(syn::Error::new_spanned(option.path(), message))
}

fn as_call(option: &Meta) -> syn::Result<TokenStream> {
    Ok(match option {
        Meta::List(list) if list.path.is_ident("items") => {
            let calls = Options::parse(list.tokens.clone(), Position::Items)?.keyword_calls;
            quote!(.items(|item| item #calls))
        }
        Meta::Path(method) => quote!(.#method()),
        call => quote!(.#call),
    })
}
