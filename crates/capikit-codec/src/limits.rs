//! The types that garde's rules `length`, `range` and `pattern` suit.
//!
//! The macros call these rules through the traits here, and not through garde's own, so that a rule on a field of
//! another type gets a compile error that says what to write instead.

use garde::rules::{length, pattern, range};
use serde::Serialize;

use crate::schema::TypedNode;

/// A type that `length` suits.
#[diagnostic::on_unimplemented(
    message = "`{Self}` has no length",
    label = "`length` needs a string, a list or a map; limit a number with `range`"
)]
pub trait Length {
    /// Checks the number of bytes, items or entries.
    fn check_length(&self, limits: (usize, usize)) -> garde::Result;
}

#[diagnostic::do_not_recommend]
impl<T: length::simple::Simple> Length for T {
    fn check_length(&self, limits: (usize, usize)) -> garde::Result {
        length::simple::apply(self, limits)
    }
}

/// A type that `length(chars)` suits.
#[diagnostic::on_unimplemented(
    message = "`{Self}` has no characters to count",
    label = "`chars` needs a string; remove it to count items, or reach the items with `inner(...)`"
)]
pub trait Characters {
    /// Checks the number of characters.
    fn check_characters(&self, limits: (usize, usize)) -> garde::Result;
}

#[diagnostic::do_not_recommend]
impl<T: length::chars::Chars> Characters for T {
    fn check_characters(&self, limits: (usize, usize)) -> garde::Result {
        length::chars::apply(self, limits)
    }
}

/// A type that `pattern` suits.
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a string",
    label = "`pattern` needs a string; reach the items of a list or a map with `inner(...)`"
)]
pub trait Text {
    /// Checks that the text matches.
    fn check_pattern(&self, pattern: &impl pattern::Matcher) -> garde::Result;
}

#[diagnostic::do_not_recommend]
impl<T: pattern::Pattern> Text for T {
    fn check_pattern(&self, pattern: &impl pattern::Matcher) -> garde::Result {
        pattern::apply(self, (pattern,))
    }
}

/// A type that `range` suits.
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a number",
    label = "`range` needs a number; limit a string, a list or a map with `length`"
)]
pub trait Number: Sized {
    /// The type of its limits.
    type Limit;

    /// Checks that the number is within the limits.
    fn check_range(&self, min: Option<Self::Limit>, max: Option<Self::Limit>) -> garde::Result;

    /// Adds the limits to the number's schema.
    fn describe_range(node: TypedNode<Self>, min: Option<Self::Limit>, max: Option<Self::Limit>) -> TypedNode<Self>;
}

#[diagnostic::do_not_recommend]
impl<T: range::Bounds<Size: Serialize>> Number for T {
    type Limit = T::Size;

    fn check_range(&self, min: Option<T::Size>, max: Option<T::Size>) -> garde::Result {
        range::apply(self, (min, max))
    }

    fn describe_range(node: TypedNode<T>, min: Option<T::Size>, max: Option<T::Size>) -> TypedNode<T> {
        node.range(min, max)
    }
}
