//! Turns a doc comment into the description of a schema.

use proc_macro2::TokenStream;
use quote::quote;
use syn::{Attribute, Expr, ExprLit, Lit, Meta};

/// The call that describes a schema node with the first paragraph of the doc comment, if there is one.
pub(crate) fn describe(attributes: &[Attribute]) -> Option<TokenStream> {
    let lines = attributes.iter().filter_map(|attribute| match &attribute.meta {
        Meta::NameValue(doc) if doc.path.is_ident("doc") => text(&doc.value),
        _ => None,
    });
    let paragraph = Vec::from_iter(lines.take_while(|line| !line.is_empty())).join(" ");
    (!paragraph.is_empty()).then(|| quote!(.describe(#paragraph)))
}

fn text(line: &Expr) -> Option<String> {
    match line {
        Expr::Lit(ExprLit { lit: Lit::Str(line), .. }) => Some(line.value().trim().to_owned()),
        // A `macro_rules!` macro wraps the literals that it passes on.
        Expr::Group(group) => text(&group.expr),
        _ => None,
    }
}
