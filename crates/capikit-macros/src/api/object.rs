//! Generates what an `#[api]` struct and the root struct of a kind have in common, from their fields.

use proc_macro2::TokenStream;
use quote::{quote, quote_spanned};
use syn::{Fields, ext::IdentExt};

use super::property::Property;
use crate::{names::json_key, private::private};

/// The fields of a struct.
pub(crate) struct Properties(pub(crate) Vec<Property>);

impl Properties {
    /// Reads the fields, and removes the attributes that are ours. No two fields may have the same key.
    pub(crate) fn take_from(fields: &mut Fields) -> syn::Result<Self> {
        let mut properties = Self(Vec::new());
        for field in fields {
            let property = Property::take_from(field)?;
            if let Some(other) = properties.keyed().find(|other| other.key == property.key && !property.is_flattened())
            {
                let message = format!("`{}` has the JSON key `{}` too; rename one of them", other.name, other.key);
                return Err(syn::Error::new_spanned(&property.name, message));
            }
            properties.0.push(property);
        }
        Ok(properties)
    }

    fn keyed(&self) -> impl Iterator<Item = &Property> {
        self.0.iter().filter(|property| !property.is_flattened())
    }

    /// The items of `Field` that tell `mapping!` the names of the fields and their keys.
    pub(crate) fn names(&self) -> TokenStream {
        let names = self.0.iter().map(|property| property.name.unraw().to_string());
        let unusual = Vec::from_iter(self.0.iter().filter_map(|property| {
            let (derived, key) = (json_key(&property.name), &property.key);
            match property.is_flattened() {
                true => Some(quote!(#derived => None,)),
                false => (derived != *key).then(|| quote!(#derived => Some(#key),)),
            }
        }));
        let json_key_of = (!unusual.is_empty()).then(|| {
            quote! {
                #[inline]
                fn json_key_of(derived: &'static str) -> Option<&'static str> {
                    match derived { #(#unusual)* _ => Some(derived) }
                }
            }
        });
        quote!(const FIELD_NAMES: &'static [&'static str] = &[#(#names),*]; #json_key_of)
    }

    /// The method `check_fields` of `Field`. It goes through the fields by name, as garde's derive does.
    pub(crate) fn check_fields(&self, first: Option<TokenStream>) -> TokenStream {
        let private = private();
        let mut sorted = Vec::from_iter(&self.0);
        sorted.sort_by_key(|property| &property.name);
        let checks = sorted.iter().map(|property| property.check());
        quote! {
            #[inline]
            #[allow(unused_variables)]
            fn check_fields(&self, checker: &mut #private::Checker<'_>) { #first #(#checks)* }
        }
    }

    /// The items of `Object`. A root struct has more keys than fields, and gives their names and their `match` arms.
    pub(crate) fn object_items(&self, more_keys: &[&str], more_arms: &TokenStream) -> TokenStream {
        let private = private();
        let keys = Vec::from_iter(more_keys.iter().copied().chain(self.keyed().map(|property| &*property.key)));
        let mut flattened = Vec::from_iter(self.0.iter().filter(|property| property.is_flattened()));
        flattened.sort_by_key(|property| property.is_catch_all());

        let arms = self.keyed().chain(flattened.iter().copied()).map(Property::read_arm);
        let known_keys = if flattened.is_empty() {
            quote!(const KEYS: Option<&'static [&'static str]> = Some(&[#(#keys),*]);)
        } else {
            let inner = flattened.iter().map(|property| {
                let ty = &property.ty;
                quote_spanned!(property.type_span()=> <#ty as #private::Object>)
            });
            quote!(fn has_key(key: &str) -> bool { #(key == #keys ||)* #(#inner::has_key(key))||* })
        };
        quote! {
            #known_keys

            fn read_entry<'de, A: #private::serde::de::MapAccess<'de>>(
                &mut self,
                key: &str,
                map: &mut A,
            ) -> ::std::result::Result<(), A::Error> {
                match key { #more_arms #(#arms)* _ => #private::read::skip(map) }
            }
        }
    }
}
