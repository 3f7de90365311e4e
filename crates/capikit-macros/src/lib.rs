//! The procedural macros of capikit. `capikit::kit` re-exports them, and shows them at work.

mod api;
mod bounds;
mod mapping;
mod names;

use proc_macro::TokenStream;
use syn::parse_macro_input;

/// Makes a plain struct an API type.
#[proc_macro_attribute]
pub fn api(options: TokenStream, item: TokenStream) -> TokenStream {
    let options = parse_macro_input!(options with api::Options::parse_terminated);
    api::expand(options, parse_macro_input!(item)).unwrap_or_else(syn::Error::into_compile_error).into()
}

/// States where each field of an older struct lives in the hub.
#[proc_macro]
pub fn mapping(input: TokenStream) -> TokenStream {
    parse_macro_input!(input as mapping::Mappings).expand().into()
}
