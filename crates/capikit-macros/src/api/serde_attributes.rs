//! Reads the `#[serde(...)]` attributes of an API type.
//!
//! Reading, writing and the schema must agree, so an attribute is either honoured by all three or refused.

use syn::{Attribute, LitStr, Path, Token};

/// What the attributes are attached to.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Owner {
    Struct,
    Field,
    Enum,
    Variant,
}

/// The attributes that are honoured.
#[derive(Default)]
pub(super) struct SerdeAttributes {
    pub(super) rename: Option<LitStr>,
    pub(super) tag: Option<LitStr>,
    pub(super) flatten: Option<Path>,
    /// Whether there is `rename_all = "camelCase"`, which holds anyway for all keys without an acronym.
    pub(super) is_camel_case: bool,
}

impl SerdeAttributes {
    /// Reads the serde attributes, and removes them from the list.
    pub(super) fn take_from(attributes: &mut Vec<Attribute>, owner: Owner) -> syn::Result<Self> {
        let mut found = Self::default();
        for attribute in attributes.extract_if(.., |attribute| attribute.path().is_ident("serde")) {
            attribute.parse_nested_meta(|meta| {
                let name = meta.path.get_ident().map(ToString::to_string).unwrap_or_default();
                match (&*name, owner, meta.input.peek(Token![=])) {
                    ("rename", Owner::Field | Owner::Variant, true) => found.rename = Some(meta.value()?.parse()?),
                    ("tag", Owner::Enum, true) => found.tag = Some(meta.value()?.parse()?),
                    ("flatten", Owner::Field, false) => found.flatten = Some(meta.path),
                    // A missing field always gets its default value.
                    ("default", Owner::Struct | Owner::Field, false) => {}
                    ("rename_all", Owner::Struct, true) if meta.value()?.parse::<LitStr>()?.value() == "camelCase" => {
                        found.is_camel_case = true;
                    }
                    _ => {
                        let message = format!("`#[api]` cannot honour serde's `{name}` here; {}", remedy(&name));
                        return Err(syn::Error::new_spanned(&meta.path, message));
                    }
                }
                Ok(())
            })?;
        }
        Ok(found)
    }
}

fn remedy(attribute: &str) -> &'static str {
    match attribute {
        "rename" => "write `rename = \"key\"` on a field or a variant",
        "rename_all" | "rename_all_fields" => "remove it: keys are camel case, and `rename` on a field gives any other",
        "skip_serializing_if" => "remove it: `None` and empty lists and maps are left out already",
        "default" => "let the API server fill in the default, with `#[api(default_value(...))]`",
        "alias" => "remove it: the API server would drop a key that the schema lacks",
        "deny_unknown_fields" => "remove it: the API server drops unknown fields, and reading skips them",
        _ => "remove it, or declare this type with plain serde and hold it in a field marked `#[api(foreign)]`",
    }
}
