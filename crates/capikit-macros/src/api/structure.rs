//! Expands `#[api]` on a struct.

use proc_macro2::TokenStream;
use quote::quote;
use syn::{DeriveInput, Fields, ItemStruct, parse_quote};

use super::{
    docs::describe,
    object::Properties,
    options::Options,
    property::Property,
    serde_attributes::{Owner, SerdeAttributes},
};
use crate::private::private;

pub(super) fn expand(options: &Options, item: DeriveInput) -> syn::Result<TokenStream> {
    let mut item: ItemStruct = parse_quote!(#item);
    if matches!(item.fields, Fields::Unit) {
        return Err(syn::Error::new_spanned(&item.ident, "an API struct is a JSON object; write `{}` after its name"));
    }
    let SerdeAttributes { is_camel_case, .. } = SerdeAttributes::take_from(&mut item.attrs, Owner::Struct)?;
    let properties = Properties::take_from(&mut item.fields)?;
    if is_camel_case && let Some(Property { name, key, .. }) = properties.0.iter().find(|field| field.is_respelled) {
        let message = format!("its key would be `{key}`, which `rename_all` does not give; say which with `rename`");
        return Err(syn::Error::new_spanned(name, message));
    }
    for (field, property) in item.fields.iter_mut().zip(&properties.0) {
        field.attrs.push(property.serde_attribute());
    }

    let (names, check_fields) = (properties.names(), properties.check_fields(None));
    let object_items = properties.object_items(&[], &TokenStream::new());
    let blankness = blankness(&properties.0, options);
    let (description, keywords) = (describe(&item.attrs), options.keyword_calls());
    let schemas = properties.0.iter().map(Property::add_to_schema);

    let (private, name, parameters) = (private(), &item.ident, &item.generics.params);
    let (generics, arguments, _) = item.generics.split_for_impl();
    Ok(quote! {
        #[derive(Clone, Debug, Default, PartialEq, #private::serde::Serialize)]
        #[serde(crate = "capikit_meta::__private::serde")]
        #item

        #[diagnostic::do_not_recommend]
        impl #generics #private::Field for #name #arguments {
            #names
            #blankness
            #check_fields

            fn read<'de, D: #private::serde::Deserializer<'de>>(&mut self, input: D) -> ::std::result::Result<(), D::Error> {
                #private::read::object(self, input)
            }

            fn schema() -> #private::Node {
                #private::Node::of_type("object") #description #keywords #(#schemas)*
            }
        }

        #[diagnostic::do_not_recommend]
        impl #generics #private::Object for #name #arguments { #object_items }

        #private::impl_deserialize_and_schema!([#parameters] #name #arguments, read_with: owned_object);
        #private::impl_validate!([#parameters] #name #arguments);
    })
}

/// The methods of `Field` that say whether the struct is blank, and whether it is written all the same.
fn blankness(properties: &[Property], options: &Options) -> TokenStream {
    let private = private();
    let blank = properties.iter().map(Property::is_blank);
    let required_omitted =
        Vec::from_iter(properties.iter().filter(|property| property.is_required()).map(Property::is_omitted));
    let required_zeros =
        properties.iter().filter(|property| property.is_required()).map(|field| field.call("shows_a_zero"));
    let flattened = properties.iter().filter(|property| property.is_flattened());
    let flattened_zeros = flattened.map(|property| property.call("holds_only_zeros"));
    let omit_empty = options.has("omit_empty") || options.has("non_empty");
    quote! {
        const IS_STRUCT: bool = true;

        fn is_blank(&self) -> bool {
            true #(&& #blank)*
        }

        #[inline]
        fn holds_only_zeros(&self) -> bool {
            (false #(|| !#required_omitted && #required_zeros)* #(|| #flattened_zeros)*) && #private::Field::is_blank(self)
        }

        #[inline]
        fn is_omitted(&self) -> bool {
            (#omit_empty && !#private::Field::holds_only_zeros(self) #(|| #required_omitted)*)
                && #private::Field::is_blank(self)
        }
    }
}
