//! Reports the value of a line `field => _ "reason"` of `mapping!`, whether its type is an API type or a foreign one.

use capikit_codec::Field;
use serde::Serialize;

use super::context::Context;
use crate::{foreign, value::Json};

/// A value of the spoke that the hub has no place for.
///
/// The macro cannot know the value's type, so it leaves the choice to Rust: the inherent method `report` is taken if the
/// type is an API type, and that of [`ForeignValue`] otherwise.
#[derive(Debug)]
pub struct Lost<'a, T>(pub &'a T);

/// Whether the report of a loss may have the value.
#[derive(Clone, Copy, Debug)]
pub enum Visibility {
    /// It has the value.
    Shown,
    /// It has only the path and the reason.
    Secret,
}

impl<T: Field> Lost<'_, T> {
    /// Reports the value, unless it is blank.
    pub fn report(self, cx: &Context<'_>, visibility: Visibility, reason: &str) {
        match visibility {
            Visibility::Shown => cx.lose(self.0, reason),
            Visibility::Secret => cx.lose_secret(self.0, reason),
        }
    }
}

/// A lost value of a foreign type.
pub trait ForeignValue {
    /// Reports the value, unless it is the default one.
    fn report(self, cx: &Context<'_>, visibility: Visibility, reason: &str);
}

impl<T: Default + PartialEq + Serialize> ForeignValue for Lost<'_, T> {
    fn report(self, cx: &Context<'_>, visibility: Visibility, reason: &str) {
        if !foreign::is_blank(self.0) {
            match Json::new(self.0) {
                Ok(json) => Lost(&json).report(cx, visibility, reason),
                Err(error) => cx.refuse(error.to_string()),
            }
        }
    }
}
