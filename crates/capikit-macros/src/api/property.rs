//! Reads one field of an API struct, and generates the code that reads, writes, checks and describes that field.

use proc_macro2::{Span, TokenStream};
use quote::{ToTokens, quote, quote_spanned};
use syn::{Attribute, Field, Ident, Token, Type, parse_quote, punctuated::Punctuated, spanned::Spanned};

use super::{
    bounds::Bound,
    docs::describe,
    options::{Options, Position},
    serde_attributes::{Owner, SerdeAttributes},
};
use crate::{
    names::{has_plain_key, json_key},
    private::{private, private_at},
};

#[derive(PartialEq)]
enum Presence {
    Required,
    Optional,
    /// A list or map that is unset when it is empty.
    UnlessEmpty,
    /// `#[serde(flatten)]`: the field has no key, and its entries stand among those of its struct.
    Flattened,
}

/// One field of an API struct, which is one property of its schema.
pub(crate) struct Property {
    pub(crate) name: Ident,
    pub(crate) key: String,
    /// Whether the key is spelled as Kubernetes does, which is not plain camel case, although nobody wrote it out.
    pub(super) is_respelled: bool,
    pub(super) ty: Type,
    description: Option<TokenStream>,
    presence: Presence,
    bounds: Vec<Bound>,
    list_keys: Vec<Ident>,
    options: Options,
}

impl Property {
    /// Reads a field, and removes its `api`, `garde` and `serde` attributes.
    pub(crate) fn take_from(field: &mut Field) -> syn::Result<Self> {
        let unnamed = "each field needs a name, which gives its JSON key";
        let name = field.ident.clone().ok_or_else(|| syn::Error::new_spanned(&field, unnamed))?;
        let options = Options::take_from(&mut field.attrs, Position::Field)?;
        let SerdeAttributes { rename, flatten, .. } = SerdeAttributes::take_from(&mut field.attrs, Owner::Field)?;
        let (mut bounds, mut list_keys) = (Vec::new(), Vec::new());
        for attribute in field.attrs.extract_if(.., |attribute| attribute.path().is_ident("garde")) {
            bounds.extend(Bound::parse_all(attribute.meta.require_list()?)?);
        }
        for keys in options.named("keys") {
            list_keys.extend(keys.require_list()?.parse_args_with(Punctuated::<Ident, Token![,]>::parse_terminated)?);
        }
        if let Some(flatten) = &flatten
            && (rename.is_some() || !bounds.is_empty() || !options.is_empty())
        {
            let message = "a flattened field has no key and no schema of its own; remove its other options and rules";
            return Err(syn::Error::new_spanned(flatten, message));
        }
        let presence = match container(&field.ty) {
            _ if flatten.is_some() => Presence::Flattened,
            _ if options.has("required") => Presence::Required,
            Some(Container::Option) => Presence::Optional,
            Some(Container::List | Container::Map) => Presence::UnlessEmpty,
            None => Presence::Required,
        };
        let is_respelled = rename.is_none() && flatten.is_none() && !has_plain_key(&name);
        let key = rename.map_or_else(|| json_key(&name), |key| key.value());
        let (ty, description) = (field.ty.clone(), describe(&field.attrs));
        Ok(Self { name, key, is_respelled, ty, description, presence, bounds, list_keys, options })
    }

    pub(super) fn is_required(&self) -> bool {
        self.presence == Presence::Required
    }

    /// Lets the field be missing, whatever its type.
    pub(crate) fn make_optional(&mut self) {
        self.presence = Presence::Optional;
    }

    pub(crate) fn is_flattened(&self) -> bool {
        self.presence == Presence::Flattened
    }

    /// Whether the field is a flattened map, which gets every key that no other field has.
    pub(super) fn is_catch_all(&self) -> bool {
        self.is_flattened() && container(&self.ty) == Some(Container::Map)
    }

    fn is_foreign(&self) -> bool {
        self.options.has("foreign")
    }

    /// The position of the field's type. If the type does not suit a generated call, the compiler points there.
    pub(super) fn type_span(&self) -> Span {
        Span::call_site().located_at(self.ty.span())
    }

    /// The path of one of the functions of `Field`, for the field's type.
    fn function(&self, name: &str) -> TokenStream {
        let (span, ty) = (self.type_span(), &self.ty);
        let (private, name) = (private_at(span), Ident::new(name, span));
        match self.is_foreign() {
            true => quote_spanned!(span=> #private::foreign::#name::<#ty>),
            false => quote_spanned!(span=> <#ty as #private::Field>::#name),
        }
    }

    /// The name of the test for leaving the field out of the JSON. A zero that the schema would refuse is left out too.
    fn omit_test(&self) -> &'static str {
        match self.presence {
            Presence::Flattened => "writes_nothing",
            Presence::UnlessEmpty => "is_blank",
            Presence::Optional if self.is_foreign() => "is_blank",
            _ if self.bounds.iter().any(Bound::refuses_zero) => "is_blank",
            _ => "is_omitted",
        }
    }

    /// An expression that calls one of the functions of `Field` on the field.
    pub(crate) fn call(&self, function: &str) -> TokenStream {
        let (function, name) = (self.function(function), &self.name);
        quote!(#function(&self.#name))
    }

    /// An expression: whether the field is left out of the JSON.
    pub(crate) fn is_omitted(&self) -> TokenStream {
        self.call(self.omit_test())
    }

    /// An expression: whether the field lets its struct count as blank.
    pub(crate) fn is_blank(&self) -> TokenStream {
        if self.is_required() || self.is_flattened() { self.call("is_blank") } else { self.is_omitted() }
    }

    /// The attribute for serde's derive of `Serialize`.
    pub(super) fn serde_attribute(&self) -> Attribute {
        let (private, key, test) = (private(), &self.key, self.omit_test());
        if self.is_flattened() {
            parse_quote!(#[serde(flatten)])
        } else if self.is_foreign() {
            let (omit_if, write) = (format!("{private}::foreign::{test}"), format!("{private}::foreign::write"));
            parse_quote!(#[serde(rename = #key, skip_serializing_if = #omit_if, serialize_with = #write)])
        } else {
            let omit_if = syn::LitStr::new(&format!("{private}::Field::{test}"), self.type_span());
            parse_quote!(#[serde(rename = #key, skip_serializing_if = #omit_if)])
        }
    }

    /// An expression that writes the field as an entry of `map`.
    pub(crate) fn write_entry(&self) -> TokenStream {
        let (private, key, name) = (private(), &self.key, &self.name);
        let value =
            if self.is_foreign() { quote!(#private::foreign::to_json(&self.#name)?) } else { quote!(self.#name) };
        quote!(#private::serde::ser::SerializeMap::serialize_entry(map, #key, &#value))
    }

    /// The arm of a `match` on `key` that reads the field from `map`.
    pub(super) fn read_arm(&self) -> TokenStream {
        let (span, Self { key, name, ty, .. }) = (self.type_span(), self);
        let private = private_at(span);
        if self.is_flattened() {
            let object = quote_spanned!(span=> <#ty as #private::Object>);
            quote!(_ if #object::has_key(key) => #object::read_entry(&mut self.#name, key, map),)
        } else if self.is_foreign() {
            quote!(#key => #private::foreign::read::<#ty, _>(&mut self.#name, map),)
        } else {
            quote!(#key => #private::read::value::<#ty, _>(&mut self.#name, map),)
        }
    }

    /// A statement that checks the field and tells `checker`.
    pub(crate) fn check(&self) -> TokenStream {
        let (private, name, check_fields) = (private(), &self.name, self.function("check_fields"));
        if self.is_flattened() {
            return quote!(#check_fields(&self.#name, checker););
        }
        let mut checks = Vec::new();
        // These two options loosen the schema of a nested type, so the type's own checks would be too strict.
        if !self.is_foreign() && !self.options.has("unbounded") && !self.options.has("any_value") {
            checks.push(quote!(#check_fields(value, checker);));
        }
        if self.is_required() && self.bounds.is_empty() {
            let is_omitted = self.is_omitted();
            checks.push(quote!(checker.add(#private::rules::required(#is_omitted));));
        }
        if let keys @ [_, ..] = self.list_keys.as_slice() {
            checks.push(quote!(checker.add(#private::rules::unique(value, |a, b| #(a.#keys == b.#keys)&&*));));
        }
        checks.extend(self.options.named("except").map(|rule| quote!(checker.add(#private::rules::#rule(value));)));
        checks.extend(self.bounds.iter().map(|bound| bound.check(self.presence == Presence::UnlessEmpty)));
        let label = name.to_string();
        quote!(checker.at(#label, &mut |checker| { let value = &self.#name; #(#checks)* });)
    }

    /// The call that adds the field to the schema of its struct.
    pub(crate) fn add_to_schema(&self) -> TokenStream {
        let (key, schema) = (&self.key, self.schema());
        match self.presence {
            Presence::Flattened => quote!(.flatten(#schema)),
            Presence::Required => quote!(.required(#key, #schema)),
            Presence::Optional | Presence::UnlessEmpty => quote!(.optional(#key, #schema)),
        }
    }

    /// An expression for the schema of the field.
    fn schema(&self) -> TokenStream {
        let (private, Self { ty, description, .. }) = (private(), self);
        // A CRD cannot state a recursive type, so it leaves the value unchecked.
        let mut node = if self.options.has("recursive") {
            let hint = match container(ty) {
                Some(Container::List) => quote!(NestedList),
                Some(Container::Map) => quote!(NestedMap),
                _ => quote!(Nested),
            };
            quote!(#private::Node::free_form().hint(#private::Hint::#hint))
        } else {
            let schema = self.function("schema");
            quote!(#schema())
        };
        node.extend([description.to_token_stream(), self.options.keyword_calls().clone()]);
        if !self.bounds.is_empty() {
            let bounded = Bound::add_all(&self.bounds, quote!(#private::TypedNode::<#ty>::new(#node)));
            node = quote!(#bounded.into_node());
        }
        if !self.list_keys.is_empty() {
            let keys = self.list_keys.iter().map(json_key).map(|key| match self.is_foreign() {
                true => quote!(#key),
                false => quote!(#private::rules::item_key::<#ty>(#key)),
            });
            node.extend(quote!(.keyed_by(&[#(#keys),*])));
        }
        node
    }
}

/// The types of the standard library that decide whether a field may be missing.
#[derive(PartialEq)]
enum Container {
    Option,
    List,
    Map,
}

fn container(ty: &Type) -> Option<Container> {
    match ty {
        Type::Path(path) => match path.path.segments.last()?.ident.to_string().as_str() {
            "Option" => Some(Container::Option),
            "Vec" => Some(Container::List),
            "BTreeMap" => Some(Container::Map),
            _ => None,
        },
        // A `macro_rules!` macro wraps the types that it passes on.
        Type::Group(group) => container(&group.elem),
        _ => None,
    }
}
