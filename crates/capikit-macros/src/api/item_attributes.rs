//! Refuses the attributes of a type that would have no effect, or that would clash with the generated code.

use syn::{Attribute, Path, Token, punctuated::Punctuated};

/// The traits that the macros implement themselves.
const IMPLEMENTED: [&str; 8] =
    ["Clone", "Debug", "Default", "Deserialize", "JsonSchema", "PartialEq", "Serialize", "Validate"];

/// Checks the attributes of a struct or an enum.
pub(crate) fn check(attributes: &[Attribute]) -> syn::Result<()> {
    for attribute in attributes {
        if attribute.path().is_ident("garde") {
            let message =
                "a garde rule on a whole type cannot reach the schema; write it in CEL, as `#[api(rule(...))]`";
            return Err(syn::Error::new_spanned(attribute, message));
        }
        if attribute.path().is_ident("derive") {
            let derived = attribute.parse_args_with(Punctuated::<Path, Token![,]>::parse_terminated)?;
            let mut names = derived.iter().filter_map(|path| path.segments.last()).map(|last| &last.ident);
            if let Some(name) = names.find(|name| IMPLEMENTED.iter().any(|implemented| name == implemented)) {
                return Err(syn::Error::new_spanned(name, format!("capikit implements `{name}` already; remove it")));
            }
        }
    }
    Ok(())
}
