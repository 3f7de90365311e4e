//! Reads the attributes of an API struct or field: the options in `#[api(...)]`, and the doc comment.

use proc_macro2::TokenStream;
use quote::quote;
use syn::{Attribute, Expr, ExprLit, Lit, Meta, Token, punctuated::Punctuated};

/// The arguments of `#[api(...)]`.
pub(crate) type Options = Punctuated<Meta, Token![,]>;

pub(super) fn has(options: &Options, name: &str) -> bool {
    options.iter().any(|option| option.path().is_ident(name))
}

/// Options that the macro does not know itself are methods of the schema node: `atomic` is `.atomic()`.
pub(super) fn as_call(option: &Meta) -> TokenStream {
    match option {
        Meta::Path(method) => quote!(.#method()),
        call => quote!(.#call),
    }
}

/// The first paragraph of a doc comment, on one line.
pub(super) fn description(attributes: &[Attribute]) -> String {
    let lines = attributes.iter().filter_map(|attribute| match &attribute.meta {
        Meta::NameValue(doc) if doc.path.is_ident("doc") => match &doc.value {
            Expr::Lit(ExprLit { lit: Lit::Str(line), .. }) => Some(line.value().trim().to_owned()),
            _ => None,
        },
        _ => None,
    });
    lines.take_while(|line| !line.is_empty()).collect::<Vec<_>>().join(" ")
}
