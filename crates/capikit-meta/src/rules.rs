//! Custom garde rules, for the keywords of a schema that garde has no rule for. The macros attach them to fields.

use std::fmt::Display;

use capikit_codec::Field;

/// Refuses a required field that is missing.
pub fn required(is_missing: bool) -> garde::Result {
    if is_missing { Err(garde::Error::new("is required")) } else { Ok(()) }
}

/// The limits of a length, as garde's rule takes them.
pub fn length_limits(min: Option<usize>, max: Option<usize>) -> (usize, usize) {
    (min.unwrap_or(0), max.unwrap_or(usize::MAX))
}

/// The error for a value that is none of an enum's.
pub fn not_one_of(known: &[&str]) -> garde::Error {
    garde::Error::new(format!("is not one of {}", known.join(", ")))
}

/// Refuses one value of an enum, which only a later version has.
pub fn except<T: PartialEq + Display>(later: T) -> impl FnOnce(&Option<T>) -> garde::Result {
    move |value| match value {
        Some(value) if *value == later => Err(garde::Error::new(format!("cannot be {value} in this API version"))),
        _ => Ok(()),
    }
}

/// A list, optional or not.
#[diagnostic::on_unimplemented(message = "`{Self}` is not a list", label = "`keys(...)` needs a `Vec` of structs")]
pub trait List {
    /// What it holds.
    type Item;

    /// Its items.
    fn items(&self) -> &[Self::Item];
}

impl<T> List for Vec<T> {
    type Item = T;

    fn items(&self) -> &[T] {
        self
    }
}

impl<T> List for Option<Vec<T>> {
    type Item = T;

    fn items(&self) -> &[T] {
        self.as_deref().unwrap_or_default()
    }
}

/// Checks that no two items of a list have the same `x-kubernetes-list-map-keys`.
pub fn unique<L: List>(list: &L, same_key: impl Fn(&L::Item, &L::Item) -> bool) -> garde::Result {
    let items = list.items();
    for (later, item) in items.iter().enumerate() {
        if let Some(earlier) = items[..later].iter().position(|other| same_key(item, other)) {
            return Err(garde::Error::new(format!("items {earlier} and {later} have the same key")));
        }
    }
    Ok(())
}

/// The JSON key of a field of a list's items, given the key that the field's name would suggest.
pub fn item_key<L: List<Item: Field>>(derived: &'static str) -> &'static str {
    L::Item::json_key_of(derived).unwrap_or(derived)
}
