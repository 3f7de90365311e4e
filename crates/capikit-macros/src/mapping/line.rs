//! Generates the statements for one line of `mapping!`.
//!
//! They use the variables `hub` and `cx`, and one variable for the value of the line's field in the spoke.

use proc_macro2::{Span, TokenStream};
use quote::{format_ident, quote, quote_spanned};
use syn::{Ident, Path, ext::IdentExt};

use super::syntax::{Line, Link, Target};
use crate::{
    names::json_key,
    private::{private, private_at},
};

/// A method of `FieldStep` that a line calls. Two of them get the spoke's value, or a reference to it.
pub(super) enum StepMethod {
    Take,
    Put(TokenStream),
    CompleteAnnotation(TokenStream),
}

impl Line {
    /// The local variable that holds the spoke's value.
    pub(super) fn value(&self) -> Ident {
        format_ident!("{}_value", self.below.last().unwrap_or(&self.field).unraw(), span = self.span())
    }

    /// The position of the line, where the compiler points if the line's types do not fit.
    fn span(&self) -> Span {
        Span::call_site().located_at(self.field.span())
    }

    /// Moves the value at the line's own path out of `object`, creating no block on the way.
    pub(super) fn move_out(&self, object: TokenStream) -> TokenStream {
        let (private, value, field, below) = (private(), self.value(), &self.field, &self.below);
        quote! {
            let #value = Some(&mut #object.#field)
                #(.and_then(#private::Block::existing).map(|block| &mut block.#below))*
                .map(::std::mem::take)
                .unwrap_or_default();
        }
    }

    /// Undoes [`Self::move_out`].
    pub(super) fn move_in(&self, object: TokenStream) -> TokenStream {
        let (private, value) = (private(), self.value());
        let place = self.place(object, &self.below);
        quote!(if !#private::Field::is_omitted(&#value) { #place = #value; })
    }

    /// The place that these steps lead to from the line's field in `object`. Blocks on the way are created.
    fn place(&self, object: TokenStream, below: &[Ident]) -> TokenStream {
        let (private, field) = (private(), &self.field);
        below.iter().fold(quote!(#object.#field), |block, next| quote!(#private::Block::open(&mut #block).#next))
    }

    pub(super) fn take(&self, spoke: &Path) -> TokenStream {
        let value = self.value();
        let taken = match &self.target {
            Target::Hub(link) => self.call(spoke, link, StepMethod::Take),
            Target::Lost { .. } | Target::Enclosing => quote!(Default::default()),
        };
        quote!(let #value = #taken;)
    }

    pub(super) fn put(&self, spoke: &Path) -> TokenStream {
        let (private, value) = (private(), self.value());
        let put = match &self.target {
            Target::Hub(link) => self.call(spoke, link, StepMethod::Put(quote!(#value))),
            Target::Lost { reason, secret } => {
                let (keys, visibility) = (self.spoke_keys(spoke), if *secret { quote!(Secret) } else { quote!(Shown) });
                quote!({
                    #[allow(unused_imports)]
                    use #private::lost::ForeignValue as _;
                    let visibility = #private::lost::Visibility::#visibility;
                    #private::lost::Lost(&#value).report(&#private::at_fields(cx, &[#(#keys),*], &[]), visibility, #reason)
                })
            }
            Target::Enclosing => quote!(),
        };
        quote!(#put;)
    }

    /// An expression for each JSON key on the line's path in the spoke. Only the types know of renamed fields.
    fn spoke_keys(&self, spoke: &Path) -> Vec<TokenStream> {
        let (private, first) = (private(), json_key(&self.field));
        let below = self.below.iter().enumerate().map(|(depth, field)| {
            let (block, key) = (self.place(quote!(spoke), &self.below[..depth]), json_key(field));
            quote!(#private::key_in_block(|spoke: &mut #spoke| &mut #block, #key))
        });
        [quote!(<#spoke as #private::Field>::json_key_of(#first))].into_iter().chain(below).collect()
    }

    /// Calls a method of the line's step on its place in the hub, inside the optional blocks on the way there.
    pub(super) fn call(&self, spoke: &Path, link: &Link, method: StepMethod) -> TokenStream {
        let (span, Link { path, step, .. }) = (self.span(), link);
        let (method, spoke_argument, at_fields) = match method {
            StepMethod::Take => ("take", quote!(), "at_untraced_fields"),
            StepMethod::Put(value) => ("put", quote!(#value,), "at_fields"),
            StepMethod::CompleteAnnotation(value) => ("complete_annotation", quote!(#value,), "at_untraced_fields"),
        };
        let (private, method, at_fields) = (private_at(span), Ident::new(method, span), Ident::new(at_fields, span));
        let spoke_keys = self.spoke_keys(spoke);
        let hub_keys = Vec::from_iter((0..path.len()).map(|depth| format_ident!("hub_key_{depth}")));
        let last = path.last().into_iter();
        let call = quote_spanned! {span=>
            <#step as #private::FieldStep<_, _, _>>::#method(
                #spoke_argument
                &mut (*hub) #(.#last)*,
                &#private::#at_fields(cx, &[#(#spoke_keys),*], &[#(#hub_keys),*]),
            )
        };
        path.iter().zip(&hub_keys).enumerate().rfold(call, |inner, (depth, (field, variable))| {
            let (key, is_block) = (json_key(field), depth + 1 < path.len());
            let inner = if is_block { quote!(#private::Block::within(&mut hub.#field, |hub| #inner)) } else { inner };
            quote!({ let #variable = #private::key_in(&*hub, #key); #inner })
        })
    }
}
