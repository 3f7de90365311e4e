//! Reads optional fields as Cluster API's Go types do.

/// The value of a field, unless it is empty. Older API versions allow an empty value, and it means the same as none.
pub fn non_empty<T: Default + PartialEq>(field: &Option<T>) -> Option<&T> {
    field.as_ref().filter(|value| **value != T::default())
}
