//! Expands `#[api]` on an enum with data, which JSON holds as an object with the fields of one variant.

use proc_macro2::TokenStream;
use quote::{format_ident, quote};
use syn::{DeriveInput, Fields, FieldsNamed, Ident, ItemEnum, parse_quote};

use super::{
    docs::describe,
    object::Properties,
    options::Options,
    serde_attributes::{Owner, SerdeAttributes},
    structure,
};
use crate::{names::lower_camel_case, private::private};

/// One variant, with the type of the value that it carries.
struct Variant {
    /// The variant's key, or the value of the tag that picks it.
    spelling: String,
    description: Option<TokenStream>,
    payload_type: TokenStream,
    /// The variant with a local variable for each field. It serves as a pattern and as an expression.
    with_variables: TokenStream,
    /// A pattern that moves the payload into those variables.
    payload_pattern: TokenStream,
    /// An expression for a reference to the payload, given references in those variables.
    payload: TokenStream,
    /// The declaration of `payload_type`, if the macro makes that type up.
    declaration: Option<TokenStream>,
}

pub(super) fn expand(options: &Options, item: DeriveInput) -> syn::Result<TokenStream> {
    let mut item: ItemEnum = parse_quote!(#item);
    let tag = SerdeAttributes::take_from(&mut item.attrs, Owner::Enum)?.tag;
    if tag.is_none() && item.variants.iter().all(|variant| matches!(variant.fields, Fields::Unit)) {
        return Err(syn::Error::new_spanned(
            &item.ident,
            "an enum without data is a string; declare it with `open_enum!`",
        ));
    }
    if !item.generics.params.is_empty() {
        return Err(syn::Error::new_spanned(&item.generics, "an API enum cannot be generic"));
    }
    let variants = item.variants.iter_mut().map(|variant| Variant::take_from(variant, tag.is_some()));
    let variants = variants.collect::<syn::Result<Vec<_>>>()?;

    let (private, name) = (private(), &item.ident);
    item.variants.push(parse_quote! {
        /// A variant that this release does not know. The default is `null`, which stands for unset.
        Other(capikit_meta::Json)
    });
    let layout = tag.as_ref().map_or(quote!(Keyed), |tag| quote!(Tagged(#tag)));
    let (description, keywords) = (describe(&item.attrs), options.keyword_calls());
    let declarations = variants.iter().map(|variant| &variant.declaration);
    let spellings = Vec::from_iter(variants.iter().map(|variant| &variant.spelling));
    let with_variables = Vec::from_iter(variants.iter().map(|variant| &variant.with_variables));
    let payloads = Vec::from_iter(variants.iter().map(|variant| &variant.payload));
    let payload_types = Vec::from_iter(variants.iter().map(|variant| &variant.payload_type));
    let payload_patterns = variants.iter().map(|variant| &variant.payload_pattern);
    let descriptions = variants.iter().map(|variant| &variant.description);
    // Beside a tag, the payload must have fields of its own.
    let schema =
        if tag.is_some() { quote!(#private::union::schema_of_object) } else { quote!(#private::union::schema_of) };
    Ok(quote! {
        #[derive(Clone, Debug, PartialEq)]
        #item

        const _: () = {
            #(#declarations)*

            const LAYOUT: #private::union::Layout = #private::union::Layout::#layout;

            impl Default for #name {
                fn default() -> Self {
                    Self::Other(Default::default())
                }
            }

            impl #private::serde::Serialize for #name {
                fn serialize<S: #private::serde::Serializer>(&self, __output: S) -> ::std::result::Result<S::Ok, S::Error> {
                    match self {
                        #(#with_variables => LAYOUT.write(#spellings, #payloads, __output),)*
                        Self::Other(json) => #private::serde::Serialize::serialize(json, __output),
                    }
                }
            }

            #[diagnostic::do_not_recommend]
            impl #private::Field for #name {
                fn is_blank(&self) -> bool {
                    matches!(self, Self::Other(json) if #private::Field::is_blank(json))
                }

                fn is_omitted(&self) -> bool {
                    #private::Field::is_blank(self)
                }

                fn check_fields(&self, __checker: &mut #private::Checker<'_>) {
                    match self {
                        #(#with_variables => #private::Field::check_fields(#payloads, __checker),)*
                        Self::Other(json) => __checker.add(#private::union::check_unknown(json, &[#(#spellings),*])),
                    }
                }

                fn read<'de, D: #private::serde::Deserializer<'de>>(&mut self, input: D) -> ::std::result::Result<(), D::Error> {
                    *self = LAYOUT.read(input, Self::Other, |spelling, payload| match spelling {
                        #(#spellings => Some(payload.decode::<#payload_types>().map(|#payload_patterns| #with_variables)),)*
                        _ => None,
                    })?;
                    Ok(())
                }

                fn schema() -> #private::Node {
                    LAYOUT.schema([#((#spellings, #schema::<#payload_types>() #descriptions)),*]) #description #keywords
                }
            }

            #private::impl_deserialize_and_schema!([] #name);
            #private::impl_validate!([] #name);
        };
    })
}

impl Variant {
    /// Reads a variant, and removes the attributes that are ours.
    fn take_from(variant: &mut syn::Variant, has_tag: bool) -> syn::Result<Self> {
        let name = variant.ident.clone();
        if name == "Other" {
            let message =
                "`Other` is added for unknown variants; call this one otherwise, and give it a `#[serde(rename)]`";
            return Err(syn::Error::new_spanned(name, message));
        }
        let rename = SerdeAttributes::take_from(&mut variant.attrs, Owner::Variant)?.rename;
        let usual = || if has_tag { name.to_string() } else { lower_camel_case(&name) };
        let (spelling, description) = (rename.map_or_else(usual, |text| text.value()), describe(&variant.attrs));

        let fields: FieldsNamed = match &variant.fields {
            Fields::Named(fields) => fields.clone(),
            Fields::Unit => parse_quote!({}),
            Fields::Unnamed(fields) => {
                let only = fields.unnamed.first().filter(|field| fields.unnamed.len() == 1 && field.attrs.is_empty());
                let message = "give these fields names: only a single field without attributes can do without";
                let ty = &only.ok_or_else(|| syn::Error::new_spanned(fields, message))?.ty;
                return Ok(Self {
                    spelling,
                    description,
                    payload_type: quote!(#ty),
                    with_variables: quote!(Self::#name(payload)),
                    payload_pattern: quote!(payload),
                    payload: quote!(payload),
                    declaration: None,
                });
            }
        };
        // Named fields become a hidden API struct, so that they can have every option that a struct's fields have.
        let hidden = format_ident!("__{name}Fields");
        let declaration = structure::expand(&Options::default(), parse_quote!(struct #hidden #fields))?;
        let names: Vec<Ident> =
            Properties::take_from(&mut variant.fields)?.0.into_iter().map(|field| field.name).collect();
        Ok(Self {
            spelling,
            description,
            payload_type: quote!(#hidden),
            with_variables: quote!(Self::#name { #(#names),* }),
            payload_pattern: quote!(#hidden { #(#names),* }),
            payload: quote!(&#hidden { #(#names: ::std::clone::Clone::clone(#names)),* }),
            declaration: Some(declaration),
        })
    }
}
