//! Expands `mapping!`. One line for each field comes in, and both directions of a conversion go out.

mod expand;
mod line;
mod parse;
mod syntax;

pub(crate) use self::syntax::Mappings;
