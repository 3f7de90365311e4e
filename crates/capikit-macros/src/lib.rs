//! The procedural macros of capikit. `capikit::kit` re-exports them, and shows them at work.

mod api;
mod kind;
mod mapping;
mod names;
mod private;

use proc_macro::TokenStream;
use syn::parse_macro_input;

/// Makes an API type of a plain struct, or of an enum with data.
#[proc_macro_attribute]
pub fn api(options: TokenStream, item: TokenStream) -> TokenStream {
    api::expand(options.into(), parse_macro_input!(item)).unwrap_or_else(syn::Error::into_compile_error).into()
}

/// What `kind!` expands to. Its input starts with the path of capikit-meta.
#[doc(hidden)]
#[proc_macro]
pub fn expand_kind(input: TokenStream) -> TokenStream {
    parse_macro_input!(input as kind::Declaration).expand().unwrap_or_else(syn::Error::into_compile_error).into()
}

/// States where each field of an older struct lives in the hub.
#[proc_macro]
pub fn mapping(input: TokenStream) -> TokenStream {
    parse_macro_input!(input as mapping::Mappings).expand().into()
}
