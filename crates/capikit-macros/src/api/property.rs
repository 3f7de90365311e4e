//! Reads one field of an `#[api]` struct, and generates its serde attribute, its garde rules and its schema.

use proc_macro2::TokenStream;
use quote::quote;
use syn::{Attribute, Field, GenericArgument, Ident, PathArguments, Token, Type, parse_quote, punctuated::Punctuated};

use super::attributes::{Options, as_call, description, has};
use crate::{bounds::Bound, names::json_key};

const CONTAINERS: [&str; 4] = ["Option", "Vec", "BTreeMap", "Box"];

/// Types with nothing inside for garde to check. Every other type gets garde's `dive`, so that no check is forgotten.
const LEAVES: [&str; 15] = [
    "bool",
    "i32",
    "i64",
    "String",
    "Base64",
    "Duration",
    "Json",
    "Time",
    "Affinity",
    "IntOrString",
    "LabelSelector",
    "ObjectReference",
    "OwnerReference",
    "Quantity",
    "TopologySpreadConstraint",
];

#[derive(PartialEq)]
enum Presence {
    Required,
    Optional,
    /// A list or map that is unset when it is empty.
    UnlessEmpty,
}

/// One field of an API struct, which is one property of its schema.
pub(super) struct Property {
    pub(super) name: Ident,
    pub(super) key: String,
    ty: Type,
    description: String,
    presence: Presence,
    bounds: Vec<Bound>,
    list_keys: Vec<Ident>,
    options: Options,
}

impl Property {
    /// Reads a field and removes the attributes that [`Self::attributes`] replaces.
    pub(super) fn take_from(field: &mut Field) -> syn::Result<Self> {
        let name = field.ident.clone().ok_or_else(|| syn::Error::new_spanned(&field, "API fields need names"))?;
        let (mut bounds, mut options, mut list_keys) = (Vec::new(), Options::new(), Vec::new());
        for attribute in field.attrs.extract_if(.., |attribute| attribute.path().is_ident("garde")) {
            bounds.extend(Bound::parse_all(attribute.meta.require_list()?)?);
        }
        for attribute in field.attrs.extract_if(.., |attribute| attribute.path().is_ident("api")) {
            options.extend(attribute.parse_args_with(Options::parse_terminated)?);
        }
        for keys in options.iter().filter(|option| option.path().is_ident("keys")) {
            list_keys.extend(keys.require_list()?.parse_args_with(Punctuated::<Ident, Token![,]>::parse_terminated)?);
        }
        let presence = match outermost(&field.ty) {
            _ if has(&options, "required") => Presence::Required,
            Some((name, _)) if name == "Option" => Presence::Optional,
            Some((name, _)) if name == "Vec" || name == "BTreeMap" => Presence::UnlessEmpty,
            _ => Presence::Required,
        };
        let (key, ty, description) = (json_key(&name), field.ty.clone(), description(&field.attrs));
        Ok(Self { name, key, ty, description, presence, bounds, list_keys, options })
    }

    pub(super) fn is_required(&self) -> bool {
        self.presence == Presence::Required
    }

    /// The test for leaving the field out of the JSON. A zero that the schema would refuse is left out too.
    fn omit_if(&self) -> TokenStream {
        if self.presence == Presence::UnlessEmpty || self.bounds.iter().any(Bound::refuses_zero) {
            quote!(capikit_meta::__private::Field::is_blank)
        } else {
            quote!(capikit_meta::__private::Field::is_omitted)
        }
    }

    /// An expression: whether the field is left out of the JSON.
    pub(super) fn is_omitted(&self) -> TokenStream {
        let (name, test) = (&self.name, self.omit_if());
        quote!(#test(&self.#name))
    }

    /// An expression: whether the field lets its struct count as blank.
    pub(super) fn is_blank(&self) -> TokenStream {
        let name = &self.name;
        if self.is_required() {
            quote!(capikit_meta::__private::Field::is_blank(&self.#name))
        } else {
            self.is_omitted()
        }
    }

    /// The attributes for the serde and garde derives.
    pub(super) fn attributes(&self) -> Vec<Attribute> {
        let (key, omit_if) = (&self.key, self.omit_if().to_string());
        let rules = self.garde_rules();
        let serde = parse_quote!(#[serde(rename = #key, skip_serializing_if = #omit_if)]);
        [serde].into_iter().chain((!rules.is_empty()).then(|| parse_quote!(#[garde(#(#rules),*)]))).collect()
    }

    fn garde_rules(&self) -> Vec<TokenStream> {
        let shared = quote!(capikit_meta::__private::rules);
        let may_be_empty = self.presence == Presence::UnlessEmpty;
        let mut rules: Vec<_> = self.bounds.iter().filter_map(|bound| bound.for_garde(may_be_empty)).collect();
        if self.is_required() && self.bounds.is_empty() {
            rules.push(quote!(custom(#shared::present)));
        }
        if let keys @ [_, ..] = self.list_keys.as_slice() {
            let ty = &self.ty;
            rules.push(quote!(custom(|list: &#ty, _| #shared::unique(list, |a, b| #(a.#keys == b.#keys)&&*))));
        }
        rules.extend(
            self.options
                .iter()
                .filter(|option| option.path().is_ident("except"))
                .map(|rule| quote!(custom(#shared::#rule))),
        );
        if !is_leaf(&self.ty) && !has(&self.options, "unbounded") && !has(&self.options, "any_value") {
            rules.push(quote!(dive));
        }
        rules
    }

    /// The call that adds the field to the schema of its struct.
    pub(super) fn schema(&self) -> TokenStream {
        let Self { key, ty, description, .. } = self;
        // A CRD cannot state a recursive type, so it leaves the value unchecked.
        let node = if has(&self.options, "recursive") {
            let hint = match outermost(ty) {
                Some((name, _)) if name == "Vec" => quote!(NestedList),
                Some((name, _)) if name == "BTreeMap" => quote!(NestedMap),
                _ => quote!(Nested),
            };
            quote!(capikit_meta::__private::Node::free_form().hint(capikit_meta::__private::Hint::#hint))
        } else {
            quote!(<#ty as capikit_meta::__private::Field>::schema())
        };
        let handled = ["required", "keys", "recursive"];
        let keywords = self.options.iter().filter(|option| !handled.iter().any(|name| option.path().is_ident(name)));
        let keywords = keywords.map(as_call);
        let bounds = self.bounds.iter().map(Bound::for_schema);
        let list_keys = self.list_keys.iter().map(json_key);
        let keyed = (!self.list_keys.is_empty()).then(|| quote!(.keyed_by(&[#(#list_keys),*])));
        let add = if self.is_required() { quote!(required) } else { quote!(optional) };
        quote!(.#add(#key, #node.describe(#description) #(#keywords)* #(#bounds)* #keyed))
    }
}

/// The name of a type and its last type argument.
fn outermost(ty: &Type) -> Option<(&Ident, Option<&Type>)> {
    let Type::Path(path) = ty else { return None };
    let segment = path.path.segments.last()?;
    let argument = match &segment.arguments {
        PathArguments::AngleBracketed(arguments) => arguments.args.last(),
        _ => None,
    };
    Some((&segment.ident, if let Some(GenericArgument::Type(inner)) = argument { Some(inner) } else { None }))
}

fn is_leaf(ty: &Type) -> bool {
    match outermost(ty) {
        Some((name, Some(inner))) if CONTAINERS.iter().any(|container| name == container) => is_leaf(inner),
        Some((name, _)) => LEAVES.iter().any(|leaf| name == leaf),
        None => false,
    }
}
