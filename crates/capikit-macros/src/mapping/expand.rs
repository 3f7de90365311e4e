//! Generates the implementations of `Step` and `Spoke` from the syntax tree of `mapping!`.

use proc_macro2::{Span, TokenStream};
use quote::{format_ident, quote, quote_spanned};
use syn::{Ident, Path, ext::IdentExt};

use super::syntax::{Head, Line, Link, Mapping, Mappings, Target};
use crate::names::json_key;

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
                quote!(#(#steps)* #(#kind)*)
            }
            Head::Named { docs, visibility, name, spoke, hub } => {
                let (take, put) = if hub.is_some() { self.pair_bodies(spoke, false) } else { self.shared_bodies() };
                let step = self.step(&quote!(#name), spoke, hub.as_ref().unwrap_or(spoke), &take, &put);
                quote!(#(#docs)* #[derive(Debug)] #visibility struct #name; #step)
            }
        }
    }

    fn links(&self) -> impl DoubleEndedIterator<Item = (&Line, &Link)> {
        self.lines
            .iter()
            .filter_map(|line| if let Target::Hub(link) = &line.target { Some((line, &**link)) } else { None })
    }

    fn step(&self, name: &TokenStream, spoke: &Path, hub: &Path, take: &TokenStream, put: &TokenStream) -> TokenStream {
        let private = quote!(capikit_meta::__private);
        let completions = self.links().filter(|(line, _)| line.below.is_empty()).flat_map(|(line, link)| {
            let field = &line.field;
            // The keys of list items are copied first, because `put` finds the saved items by those keys.
            let copy = link.saved.then(|| line.call(link, "put", quote!(spoke.#field.clone(),)));
            [line.call(link, "complete_annotation", quote!(&spoke.#field,))].into_iter().chain(copy)
        });
        let keys = self.links().filter(|(_, link)| link.key).map(|(Line { field, .. }, Link { path, step, .. })| {
            quote!(<#step as #private::FieldStep<_, _, _>>::same_item(&spoke.#field, &hub #(.#path)*))
        });
        let keys: Vec<_> = keys.collect();
        let keyed = !keys.is_empty();
        quote! {
            #[allow(unused_mut, unused_variables)]
            impl #private::Step<#spoke, #hub> for #name {
                const KEYED: bool = #keyed;

                fn take(hub: &mut #hub, cx: &#private::Context<'_>) -> #spoke { #take }

                fn put(mut spoke: #spoke, hub: &mut #hub, cx: &#private::Context<'_>) { #put }

                fn complete_annotation(spoke: &#spoke, hub: &mut #hub, cx: &#private::Context<'_>) { #(#completions;)* }

                fn same_item(spoke: &#spoke, hub: &#hub) -> bool { true #(&& #keys)* }
            }
        }
    }

    /// The bodies of `take` and `put`. Both name every field of the spoke, so a field without a line does not compile.
    fn pair_bodies(&self, spoke: &Path, is_kind: bool) -> (TokenStream, TokenStream) {
        let (own, reaching): (Vec<_>, Vec<_>) = self.lines.iter().partition(|line| line.below.is_empty());
        let fields: Vec<_> = own.iter().map(|line| &line.field).collect();
        let values: Vec<_> = own.iter().map(|line| line.value()).collect();
        let metadata = Vec::from_iter(is_kind.then(|| quote!(metadata)));

        // Taking undoes putting, so it runs backwards.
        let takes = self.lines.iter().rev().map(Line::take);
        let move_in = reaching.iter().map(|line| line.move_in(quote!(spoke)));
        let take = quote! {
            #(#takes)*
            let mut spoke = #spoke { #(#metadata: Default::default(),)* #(#fields: #values),* };
            #(#move_in)*
            spoke
        };

        let move_out = reaching.iter().map(|line| line.move_out(quote!(spoke)));
        let puts = self.lines.iter().map(Line::put);
        (take, quote!(#(#move_out)* let #spoke { #(#metadata: _,)* #(#fields: #values),* } = spoke; #(#puts)*))
    }

    /// The bodies for a type that both versions share. The whole value is moved, and then the listed fields are moved
    /// back to go through their steps.
    fn shared_bodies(&self) -> (TokenStream, TokenStream) {
        let take = self.lines.iter().flat_map(|line| {
            [line.move_out(quote!(spoke)), line.move_in(quote!(hub)), line.take(), line.move_in(quote!(spoke))]
        });
        let swap = self.lines.iter().map(|line| {
            let (own, saved, restore) =
                (line.move_out(quote!(spoke)), line.move_out(quote!(hub)), line.move_in(quote!(spoke)));
            quote!(#own { #saved #restore })
        });
        let puts = self.lines.iter().map(Line::put);
        (quote!(let mut spoke = ::std::mem::take(hub); #(#take)* spoke), quote!(#(#swap)* *hub = spoke; #(#puts)*))
    }
}

fn kind(spoke: &Path, hub: &Path, earlier_hubs: &[Path]) -> TokenStream {
    let private = quote!(capikit_meta::__private);
    quote! {
        impl capikit_meta::convert::Spoke for #spoke {
            type Hub = #hub;
            type Step = #private::Auto;
            const EARLIER_HUBS: &'static [#private::EarlierHub<#hub>] = &[#(#private::EarlierHub::of::<#earlier_hubs>()),*];
        }
    }
}

impl Line {
    /// The local variable that holds the spoke's value.
    fn value(&self) -> Ident {
        format_ident!("{}_value", self.below.last().unwrap_or(&self.field).unraw(), span = Span::call_site())
    }

    /// Moves the value at the line's own path out of `object`, creating no block on the way.
    fn move_out(&self, object: TokenStream) -> TokenStream {
        let (value, field, below) = (self.value(), &self.field, &self.below);
        quote! {
            let #value = Some(&mut #object.#field)
                #(.and_then(capikit_meta::__private::Block::existing).map(|block| &mut block.#below))*
                .map(::std::mem::take)
                .unwrap_or_default();
        }
    }

    /// Undoes [`Self::move_out`].
    fn move_in(&self, object: TokenStream) -> TokenStream {
        let (private, value, field) = (quote!(capikit_meta::__private), self.value(), &self.field);
        let open = |block, next| quote!(#private::Block::open(&mut #block).#next);
        let place = self.below.iter().fold(quote!(#object.#field), open);
        quote!(if !#private::Field::is_omitted(&#value) { #place = #value; })
    }

    fn take(&self) -> TokenStream {
        let value = self.value();
        let taken = match &self.target {
            Target::Hub(link) => self.call(link, "take", quote!()),
            Target::Lost { .. } | Target::Enclosing => quote!(Default::default()),
        };
        quote!(let #value = #taken;)
    }

    fn put(&self) -> TokenStream {
        let (value, key) = (self.value(), json_key(&self.field));
        let put = match &self.target {
            Target::Hub(link) => self.call(link, "put", quote!(#value,)),
            Target::Lost { reason, secret: false } => quote!(cx.at(&[#key], &[]).lose(&#value, #reason)),
            Target::Lost { reason, secret: true } => quote!(cx.at(&[#key], &[]).lose_secret(&#value, #reason)),
            Target::Enclosing => quote!(),
        };
        quote!(#put;)
    }

    /// Calls a method of the line's step on its place in the hub, inside the optional blocks on the way there.
    fn call(&self, Link { path, step, .. }: &Link, method: &str, spoke: TokenStream) -> TokenStream {
        let private = quote!(capikit_meta::__private);
        let method = format_ident!("{method}");
        let spoke_keys = [&self.field].into_iter().chain(&self.below).map(json_key);
        let hub_keys = path.iter().map(json_key);
        let (blocks, last) = path.split_at(path.len().saturating_sub(1));
        let arguments = quote!(#spoke &mut (*hub) #(.#last)*, &cx.at(&[#(#spoke_keys),*], &[#(#hub_keys),*]));
        let call = quote_spanned!(self.field.span()=> <#step as #private::FieldStep<_, _, _>>::#method(#arguments));
        blocks.iter().rfold(call, |inner, block| quote!(#private::Block::within(&mut hub.#block, |hub| #inner)))
    }
}
