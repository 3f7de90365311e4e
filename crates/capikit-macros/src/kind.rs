//! Expands `kind!`. The fields below `metadata` and a `Definition` come in, and the root struct of a kind goes out.

use proc_macro2::{TokenStream, TokenTree};
use quote::quote;
use syn::{
    Expr, Fields, Ident, ItemStruct, Token, Type, Visibility,
    parse::{Parse, ParseStream},
    parse_quote,
};

use crate::{
    api::{
        docs::describe,
        item_attributes,
        object::Properties,
        options::{Options, Position},
        property::Property,
    },
    private::private,
};

/// The keys of every object, which have no field in the declaration.
const STANDARD_KEYS: [&str; 3] = ["apiVersion", "kind", "metadata"];

/// The input of `kind!`.
pub(crate) struct Declaration {
    /// The path of capikit-meta, as `$crate` gives it.
    meta_crate: TokenTree,
    item: ItemStruct,
    definition: Expr,
}

impl Parse for Declaration {
    fn parse(input: ParseStream) -> syn::Result<Self> {
        let (meta_crate, item): (_, ItemStruct) = (input.parse()?, input.parse()?);
        let usage =
            "after the struct, write `const DEFINITION = Definition::new(\"group/version\", \"Kind\", \"plural\");`";
        if input.is_empty() {
            return Err(syn::Error::new_spanned(&item.ident, usage));
        }
        let with_usage = |error: syn::Error| syn::Error::new(error.span(), usage);
        input.parse::<Token![const]>().map_err(with_usage)?;
        let name: Ident = input.parse().map_err(with_usage)?;
        if name != "DEFINITION" {
            return Err(syn::Error::new_spanned(name, usage));
        }
        input.parse::<Token![=]>().map_err(with_usage)?;
        let (definition, _) = (input.parse()?, input.parse::<Token![;]>()?);
        if !input.is_empty() {
            return Err(input.error("each kind needs a `kind!` of its own"));
        }
        Ok(Self { meta_crate, item, definition })
    }
}

impl Declaration {
    pub(crate) fn expand(self) -> syn::Result<TokenStream> {
        let Self { meta_crate, mut item, definition } = self;
        check_shape(&item)?;
        let options = Options::take_from(&mut item.attrs, Position::Type)?;
        let spec_type = item.fields.iter().find(|field| is_named(field, "spec")).map(|spec| spec.ty.clone());
        for field in item.fields.iter_mut().filter(|field| is_named(field, "status")) {
            let ty = &field.ty;
            field.ty = parse_quote!(Option<#ty>);
        }
        let mut properties = Properties::take_from(&mut item.fields)?;
        // Whether the spec is required is for the definition to say.
        properties.0.iter_mut().filter(|field| field.key == "spec").for_each(Property::make_optional);
        if let Some(odd) =
            properties.0.iter().find(|field| field.is_flattened() || STANDARD_KEYS.contains(&&*field.key))
        {
            let message =
                "remove this field: `kind!` adds `metadata`, writes `apiVersion` and `kind`, and flattens nothing";
            return Err(syn::Error::new_spanned(&odd.name, message));
        }
        let implementations = Root { item: &item, properties, options, spec_type, definition }.implementations();
        complete_struct(&mut item, &meta_crate);
        Ok(quote! {
            #[derive(Clone, Debug, Default, PartialEq)]
            #item

            const _: () = {
                use #meta_crate as capikit_meta;
                #implementations
            };
        })
    }
}

fn is_named(field: &syn::Field, name: &str) -> bool {
    field.ident.as_ref().is_some_and(|ident| ident == name)
}

fn check_shape(item: &ItemStruct) -> syn::Result<()> {
    item_attributes::check(&item.attrs)?;
    if let Some(serde) = item.attrs.iter().find(|attribute| attribute.path().is_ident("serde")) {
        return Err(syn::Error::new_spanned(
            serde,
            "`kind!` cannot honour serde's attributes on the struct; remove this",
        ));
    }
    if !matches!(item.fields, Fields::Named(_)) || !item.generics.params.is_empty() {
        return Err(syn::Error::new_spanned(
            &item.ident,
            "write a kind as `pub struct Name { spec: Spec, status: Status }`",
        ));
    }
    Ok(())
}

/// Adds `metadata`, makes every field public, and gives `spec` and `status` their usual docs.
fn complete_struct(item: &mut ItemStruct, meta_crate: &TokenTree) {
    let Fields::Named(fields) = &mut item.fields else { return };
    for field in &mut fields.named {
        field.vis = Visibility::Public(Default::default());
        match describe(&field.attrs) {
            None if is_named(field, "spec") => field.attrs.push(parse_quote!(#[doc = "What the object should be."])),
            None if is_named(field, "status") => {
                field.attrs.push(parse_quote!(#[doc = "What its controller last saw."]))
            }
            _ => {}
        }
    }
    fields.named.insert(
        0,
        parse_quote! {
            /// The name, labels and other standard metadata.
            pub metadata: #meta_crate::__private::ObjectMeta
        },
    );
}

/// A declaration that has been checked and taken apart.
struct Root<'a> {
    item: &'a ItemStruct,
    properties: Properties,
    options: Options,
    spec_type: Option<Type>,
    definition: Expr,
}

impl Root<'_> {
    fn implementations(&self) -> TokenStream {
        let (private, name, definition) = (private(), &self.item.ident, &self.definition);
        let fields = &self.properties.0;
        let (blank, writes) = (fields.iter().map(is_blank), fields.iter().map(write));
        let schemas = fields.iter().map(Property::add_to_schema);
        let (description, keywords) = (describe(&self.item.attrs), self.options.keyword_calls());
        let (spec_type, spec) = match &self.spec_type {
            Some(ty) => (quote!(#ty), quote!(spec,)),
            None => (quote!(()), quote!()),
        };
        let (names, check_fields) = (self.properties.names(), self.check_fields());
        let object_items = self.properties.object_items(
            &STANDARD_KEYS,
            &quote! {
                "apiVersion" => #private::read::check_header(<Self as capikit_meta::Kind>::DEFINITION.api_version, map),
                "kind" => #private::read::check_header(<Self as capikit_meta::Kind>::DEFINITION.kind, map),
                "metadata" => #private::read::value(&mut self.metadata, map),
            },
        );
        quote! {
            // In scope for the definition, which may start from that of another version.
            #[allow(unused_imports)]
            use capikit_meta::Kind;

            impl Kind for #name {
                const DEFINITION: capikit_meta::kind::Definition = #definition;

                type Spec = #spec_type;

                #[allow(unused_variables, clippy::needless_update)]
                fn new(name: impl Into<String>, spec: #spec_type) -> Self {
                    let metadata = #private::ObjectMeta { name: Some(name.into()), ..Default::default() };
                    Self { metadata, #spec ..Default::default() }
                }
            }

            impl #private::Root for #name {
                #[allow(unused_variables)]
                fn write_body<M: #private::serde::ser::SerializeMap>(
                    &self,
                    map: &mut M,
                    blank_spec: #private::BlankSpec,
                ) -> ::std::result::Result<(), M::Error> {
                    #(#writes)*
                    Ok(())
                }
            }

            #[diagnostic::do_not_recommend]
            impl #private::Field for #name {
                #names
                #check_fields

                fn is_blank(&self) -> bool {
                    true #(&& #blank)*
                }

                fn read<'de, D: #private::serde::Deserializer<'de>>(&mut self, input: D) -> ::std::result::Result<(), D::Error> {
                    #private::read::object(self, input)
                }

                fn schema() -> #private::Node {
                    #private::root::schema::<Self>(|root| root #description #keywords #(#schemas)*)
                }
            }

            #[diagnostic::do_not_recommend]
            impl #private::Object for #name { #object_items }

            #private::impl_resource!(#name);
        }
    }

    fn check_fields(&self) -> TokenStream {
        let private = private();
        let spec_is_there = self.spec_type.as_ref().map(|_| {
            quote!(checker.at("spec", &mut |checker| checker.add(#private::root::check_spec::<Self, _>(&self.spec)));)
        });
        self.properties.check_fields(spec_is_there)
    }
}

/// An expression: whether a field leaves nothing for the conversion annotation to save.
fn is_blank(field: &Property) -> TokenStream {
    match &*field.key {
        "spec" => field.call("is_blank"),
        "status" => field.call("writes_nothing"),
        _ => field.is_blank(),
    }
}

/// A statement that writes a field, unless it is left out.
fn write(field: &Property) -> TokenStream {
    let (private, write_entry) = (private(), field.write_entry());
    let is_omitted = match &*field.key {
        "spec" => quote!(#private::root::omits_spec::<Self, _>(&self.spec, blank_spec)),
        "status" => field.call("writes_nothing"),
        _ => field.is_omitted(),
    };
    quote!(if !#is_omitted { #write_entry?; })
}
