//! Custom garde rules, for the keywords of a schema that garde has no rule for. The macros attach them to fields.

use std::fmt::Display;

use capikit_codec::Field;

use crate::kind::Kind;

/// Checks that a required field is set.
pub fn present<T: Field>(value: &T, (): &()) -> garde::Result {
    if value.is_omitted() { Err(garde::Error::new("is required")) } else { Ok(()) }
}

/// Checks that the spec is set, if the kind requires one.
pub fn spec<K: Kind, T: Field>(spec: &T, (): &()) -> garde::Result {
    if spec.is_blank() && K::DEFINITION.required.contains(&"spec") {
        Err(garde::Error::new("is required"))
    } else {
        Ok(())
    }
}

/// Checks that no two items of a list have the same `x-kubernetes-list-map-keys`.
pub fn unique<T>(items: &[T], same_key: impl Fn(&T, &T) -> bool) -> garde::Result {
    for (later, item) in items.iter().enumerate() {
        if let Some(earlier) = items[..later].iter().position(|other| same_key(item, other)) {
            return Err(garde::Error::new(format!("items {earlier} and {later} have the same key")));
        }
    }
    Ok(())
}

/// Refuses one value of an enum, which only a later version has.
pub fn except<T: PartialEq + Display>(later: T) -> impl FnOnce(&Option<T>, &()) -> garde::Result {
    move |value, ()| match value {
        Some(value) if *value == later => Err(garde::Error::new(format!("cannot be {value} in this API version"))),
        _ => Ok(()),
    }
}
