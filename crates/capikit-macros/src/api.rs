//! `#[api]`: reading, writing, validation and the schema of a struct, from one declaration.

mod property;

use proc_macro2::TokenStream;
use quote::quote;
use syn::{Attribute, Expr, ExprLit, ItemStruct, Lit, Meta, Token, punctuated::Punctuated};

use self::property::Property;

/// The arguments of `#[api(...)]`.
pub(crate) type Options = Punctuated<Meta, Token![,]>;

pub(crate) fn expand(options: Options, mut item: ItemStruct) -> syn::Result<TokenStream> {
    let properties = item.fields.iter_mut().map(Property::take_from).collect::<syn::Result<Vec<_>>>()?;
    for (field, property) in item.fields.iter_mut().zip(&properties) {
        field.attrs.extend(property.attributes());
    }

    let omit_empty = has(&options, "omit_empty") || has(&options, "non_empty");
    let incomplete = properties.iter().filter(|property| property.is_required()).map(Property::is_omitted);
    let keywords = options.iter().filter(|option| !option.path().is_ident("omit_empty")).map(as_call);
    let description = description(&item.attrs);
    let blank = properties.iter().map(Property::says_nothing);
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

        capikit_meta::__field_impls!([#parameters] #name #arguments);
    })
}

fn has(options: &Options, name: &str) -> bool {
    options.iter().any(|option| option.path().is_ident(name))
}

/// Options that the macro does not know itself are methods of the schema node: `atomic` is `.atomic()`.
fn as_call(option: &Meta) -> TokenStream {
    match option {
        Meta::Path(method) => quote!(.#method()),
        call => quote!(.#call),
    }
}

/// The first paragraph of a doc comment, on one line.
fn description(attributes: &[Attribute]) -> String {
    let lines = attributes.iter().filter_map(|attribute| match &attribute.meta {
        Meta::NameValue(doc) if doc.path.is_ident("doc") => match &doc.value {
            Expr::Lit(ExprLit { lit: Lit::Str(line), .. }) => Some(line.value().trim().to_owned()),
            _ => None,
        },
        _ => None,
    });
    lines.take_while(|line| !line.is_empty()).collect::<Vec<_>>().join(" ")
}
