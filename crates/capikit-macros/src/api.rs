//! Expands `#[api]`. A plain type comes in, and goes out with its schema and code to read, write and validate it.

mod bounds;
pub(crate) mod docs;
mod enumeration;
pub(crate) mod item_attributes;
pub(crate) mod object;
pub(crate) mod options;
pub(crate) mod property;
mod serde_attributes;
mod structure;

use proc_macro2::TokenStream;
use syn::{Data, DeriveInput};

use self::options::{Options, Position};

pub(crate) fn expand(options: TokenStream, mut item: DeriveInput) -> syn::Result<TokenStream> {
    let mut options = Options::parse(options, Position::Type)?;
    // A further `#[api]` on the same type only adds options. Left in place, it would expand our output again.
    options.extend(Options::take_from(&mut item.attrs, Position::Type)?);
    item_attributes::check(&item.attrs)?;
    match &item.data {
        Data::Struct(_) => structure::expand(&options, item),
        Data::Enum(_) => enumeration::expand(&options, item),
        Data::Union(union) => Err(syn::Error::new_spanned(union.union_token, "`#[api]` needs a struct or an enum")),
    }
}
