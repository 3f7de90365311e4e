//! Expands `#[api]`. A plain struct comes in, and goes out with its schema and code to read, write and validate it.

mod attributes;
mod property;

use proc_macro2::TokenStream;
use quote::quote;
use syn::ItemStruct;

pub(crate) use self::attributes::Options;
use self::{
    attributes::{as_call, description, has},
    property::Property,
};

pub(crate) fn expand(options: Options, mut item: ItemStruct) -> syn::Result<TokenStream> {
    let properties = item.fields.iter_mut().map(Property::take_from).collect::<syn::Result<Vec<_>>>()?;
    for (field, property) in item.fields.iter_mut().zip(&properties) {
        field.attrs.extend(property.attributes());
    }

    let omit_empty = has(&options, "omit_empty") || has(&options, "non_empty");
    let incomplete = properties.iter().filter(|property| property.is_required()).map(Property::is_omitted);
    let keywords = options.iter().filter(|option| !option.path().is_ident("omit_empty")).map(as_call);
    let description = description(&item.attrs);
    let blank = properties.iter().map(Property::is_blank);
    let schemas = properties.iter().map(Property::schema);
    let (names, keys): (Vec<_>, Vec<_>) = properties.iter().map(|property| (&property.name, &property.key)).unzip();

    let name = &item.ident;
    let parameters = &item.generics.params;
    let (generics, arguments, _) = item.generics.split_for_impl();
    let private = quote!(capikit_meta::__private);
    Ok(quote! {
        #[derive(Clone, Debug, Default, PartialEq, #private::serde::Serialize, ::garde::Validate)]
        #[garde(allow_unvalidated)]
        #[serde(crate = "capikit_meta::__private::serde")]
        #item

        impl #generics #private::Field for #name #arguments {
            fn is_blank(&self) -> bool {
                true #(&& #blank)*
            }

            fn is_omitted(&self) -> bool {
                (#omit_empty #(|| #incomplete)*) && #private::Field::is_blank(self)
            }

            fn read<'de, D: #private::serde::Deserializer<'de>>(&mut self, input: D) -> Result<(), D::Error> {
                #private::read::object(self, input)
            }

            fn schema() -> #private::Node {
                #private::Node::of_type("object").describe(#description) #(#keywords)* #(#schemas)*
            }
        }

        impl #generics #private::Object for #name #arguments {
            fn read_entry<'de, A: #private::serde::de::MapAccess<'de>>(&mut self, key: &str, map: &mut A) -> Result<(), A::Error> {
                match key {
                    #(#keys => #private::read::value(&mut self.#names, map),)*
                    _ => #private::read::skip(map),
                }
            }
        }

        #private::impl_deserialize_and_schema!([#parameters] #name #arguments);
    })
}
