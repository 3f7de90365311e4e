//! Reaches into nested structs, optional or not, without leaving empty ones behind.
//!
//! A line of `mapping!` such as `a => b.c.d` passes through the blocks `b` and `c` in this way.

use crate::field::{Field, Object};

/// Runs `change` on an optional value, which is created for that if need be, and removed if it ends up blank.
pub fn within<T: Field, R>(block: &mut Option<T>, change: impl FnOnce(&mut T) -> R) -> R {
    let result = change(open(block));
    remove_if_blank(block);
    result
}

/// Like [`within`], but a struct that was there and blank stays, if it is one that gets written.
///
/// This is for a block that the spoke does not have as such. Only the annotation can then tell it from a missing one.
pub fn within_keeping_blank<T: Field, R>(block: &mut Option<T>, change: impl FnOnce(&mut T) -> R) -> R {
    let was_blank = T::IS_STRUCT && block.as_ref().is_some_and(is_blank_and_written);
    let result = change(open(block));
    if !was_blank {
        remove_if_blank(block);
    }
    result
}

// The next three functions stay out of line, or each line of a mapping would get its own copy of them.

#[inline(never)]
fn is_blank_and_written<T: Field>(block: &T) -> bool {
    block.is_blank() && !block.is_omitted()
}

#[inline(never)]
fn open<T: Field>(block: &mut Option<T>) -> &mut T {
    block.get_or_insert_default()
}

#[inline(never)]
fn remove_if_blank<T: Field>(block: &mut Option<T>) {
    if block.as_ref().is_some_and(T::is_blank) {
        *block = None;
    }
}

/// A struct on a dotted path of `mapping!`, optional or not.
#[diagnostic::on_unimplemented(
    message = "a path cannot lead into `{Self}`",
    label = "before a dot, name an `#[api]` struct or an `Option` of one; give a list's items a mapping of their own"
)]
pub trait Block {
    /// The struct itself.
    type Inner: Field;

    /// The struct, if it is there.
    fn existing(&mut self) -> Option<&mut Self::Inner>;

    /// The struct, created if need be.
    fn open(&mut self) -> &mut Self::Inner;

    /// Runs `change` on the struct, and leaves no blank one behind.
    fn within<R>(&mut self, change: impl FnOnce(&mut Self::Inner) -> R) -> R {
        change(self.open())
    }
}

impl<T: Object> Block for T {
    type Inner = T;

    fn existing(&mut self) -> Option<&mut T> {
        Some(self)
    }

    fn open(&mut self) -> &mut T {
        self
    }
}

impl<T: Object> Block for Option<T> {
    type Inner = T;

    fn existing(&mut self) -> Option<&mut T> {
        self.as_mut()
    }

    fn open(&mut self) -> &mut T {
        open(self)
    }

    fn within<R>(&mut self, change: impl FnOnce(&mut T) -> R) -> R {
        within_keeping_blank(self, change)
    }
}
