//! Generates the implementations of `Step` and `Spoke` from the syntax tree of `mapping!`.

use proc_macro2::{Span, TokenStream};
use quote::{quote, quote_spanned};
use syn::{Path, ext::IdentExt, spanned::Spanned};

use super::{
    line::StepMethod,
    syntax::{Head, Line, Link, Mapping, Mappings, Target},
};
use crate::private::{private, private_at};

impl Mappings {
    pub(crate) fn expand(&self) -> TokenStream {
        self.0.iter().map(Mapping::expand).collect()
    }
}

impl Mapping {
    fn expand(&self) -> TokenStream {
        match &self.head {
            Head::Pair { spoke, hubs, earlier_hubs } => {
                let (take, put) = self.pair_bodies(spoke, earlier_hubs.is_some());
                let auto = quote!(capikit_meta::__private::Auto);
                let steps = hubs.iter().map(|hub| self.step(&auto, spoke, hub, &take, &put));
                let kind = earlier_hubs.iter().flat_map(|earlier| hubs.iter().map(|hub| kind(spoke, hub, earlier)));
                let every_field = self.require_every_field(spoke);
                quote!(#every_field #(#steps)* #(#kind)*)
            }
            Head::Named { docs, visibility, name, spoke, hub } => {
                let (take, put) =
                    if hub.is_some() { self.pair_bodies(spoke, false) } else { self.shared_bodies(spoke) };
                let every_field = hub.is_some().then(|| self.require_every_field(spoke));
                let step = self.step(&quote!(#name), spoke, hub.as_ref().unwrap_or(spoke), &take, &put);
                quote!(#(#docs)* #[derive(Debug)] #visibility struct #name; #every_field #step)
            }
        }
    }

    fn links(&self) -> impl DoubleEndedIterator<Item = (&Line, &Link)> {
        self.lines
            .iter()
            .filter_map(|line| if let Target::Hub(link) = &line.target { Some((line, &**link)) } else { None })
    }

    fn step(&self, name: &TokenStream, spoke: &Path, hub: &Path, take: &TokenStream, put: &TokenStream) -> TokenStream {
        let private = private();
        let completions = self.links().filter(|(line, _)| line.below.is_empty()).flat_map(|(line, link)| {
            // With `(*spoke)`, a field that does not exist gets the same error as in `put`, which is then shown once.
            let field = &line.field;
            // The keys of list items are copied first, because `put` finds the saved items by those keys.
            let copy = link.saved.then(|| line.call(spoke, link, StepMethod::Put(quote!((*spoke).#field.clone()))));
            [line.call(spoke, link, StepMethod::CompleteAnnotation(quote!(&(*spoke).#field)))].into_iter().chain(copy)
        });
        let keys = self.links().filter(|(_, link)| link.key).map(|(Line { field, .. }, Link { path, step, .. })| {
            quote!(<#step as #private::FieldStep<_, _, _>>::same_item(&(*spoke).#field, &(*hub) #(.#path)*))
        });
        let keys: Vec<_> = keys.collect();
        let keyed = !keys.is_empty();
        quote! {
            #[allow(unused_mut, unused_variables)]
            #[diagnostic::do_not_recommend]
            impl #private::Step<#spoke, #hub> for #name {
                const KEYED: bool = #keyed;

                fn take(hub: &mut #hub, cx: &#private::Context<'_>) -> #spoke { #take }

                fn put(mut spoke: #spoke, hub: &mut #hub, cx: &#private::Context<'_>) { #put }

                fn complete_annotation(spoke: &#spoke, hub: &mut #hub, cx: &#private::Context<'_>) { #(#completions;)* }

                fn same_item(spoke: &#spoke, hub: &#hub) -> bool { true #(&& #keys)* }
            }
        }
    }

    /// A constant that fails to compile if a field of the spoke has no line, with a message that shows such a line.
    fn require_every_field(&self, spoke: &Path) -> TokenStream {
        let fields = self.lines.iter().filter(|line| line.below.is_empty()).map(|line| line.field.unraw().to_string());
        let private = private_at(spoke.span());
        quote_spanned! {spoke.span()=>
            const _: () = if let Some(advice) = #private::missing_line::<#spoke>(&[#(#fields),*]) {
                panic!("{}", advice.as_str())
            };
        }
    }

    /// The bodies of `take` and `put`. `take` names every field of the spoke, so none can be forgotten.
    fn pair_bodies(&self, spoke: &Path, is_kind: bool) -> (TokenStream, TokenStream) {
        let (own, reaching): (Vec<_>, Vec<_>) = self.lines.iter().partition(|line| line.below.is_empty());
        let fields: Vec<_> = own.iter().map(|line| &line.field).collect();
        let values: Vec<_> = own.iter().map(|line| line.value()).collect();
        let metadata = Vec::from_iter(is_kind.then(|| quote!(metadata)));

        // Taking undoes putting, so it runs backwards.
        let takes = self.lines.iter().rev().map(|line| line.take(spoke));
        let move_in = reaching.iter().map(|line| line.move_in(quote!(spoke)));
        let literal = quote_spanned! {Span::call_site().located_at(spoke.span())=>
            #spoke { #(#metadata: Default::default(),)* #(#fields: #values),* }
        };
        let take = quote! {
            #(#takes)*
            let mut spoke = #literal;
            #(#move_in)*
            spoke
        };

        let move_out = reaching.iter().map(|line| line.move_out(quote!(spoke)));
        let puts = self.lines.iter().map(|line| line.put(spoke));
        (take, quote!(#(#move_out)* #(let #values = spoke.#fields;)* #(#puts)*))
    }

    /// The bodies for a type that both versions share. The whole value is moved, and then the listed fields are moved
    /// back to go through their steps.
    fn shared_bodies(&self, spoke: &Path) -> (TokenStream, TokenStream) {
        let take = self.lines.iter().flat_map(|line| {
            [line.move_out(quote!(spoke)), line.move_in(quote!(hub)), line.take(spoke), line.move_in(quote!(spoke))]
        });
        let swap = self.lines.iter().map(|line| {
            let (own, saved, restore) =
                (line.move_out(quote!(spoke)), line.move_out(quote!(hub)), line.move_in(quote!(spoke)));
            quote!(#own { #saved #restore })
        });
        let puts = self.lines.iter().map(|line| line.put(spoke));
        (quote!(let mut spoke = ::std::mem::take(hub); #(#take)* spoke), quote!(#(#swap)* *hub = spoke; #(#puts)*))
    }
}

fn kind(spoke: &Path, hub: &Path, earlier_hubs: &[Path]) -> TokenStream {
    let private = private();
    quote! {
        impl capikit_meta::convert::Spoke for #spoke {
            type Hub = #hub;
            type Step = #private::Auto;
            const EARLIER_HUBS: &'static [#private::EarlierHub<#hub>] = &[#(#private::EarlierHub::of::<#earlier_hubs>()),*];
        }
    }
}
