//! The path under which generated code finds everything that it calls.

use proc_macro2::{Span, TokenStream};
use quote::quote_spanned;

/// The path itself.
pub(crate) fn private() -> TokenStream {
    private_at(Span::call_site())
}

/// The path with the position of a token of the user's, at which the compiler then reports a call that does not fit.
pub(crate) fn private_at(token: Span) -> TokenStream {
    quote_spanned!(Span::call_site().located_at(token)=> capikit_meta::__private)
}
