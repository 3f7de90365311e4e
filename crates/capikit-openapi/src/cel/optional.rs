//! Wraps and unwraps CEL's optional values, such as the result of `a.?b`. The `cel` crate stores them as opaque values.

use std::sync::Arc;

use kube_cel::cel::{Value, objects::OptionalValue};

/// An optional that holds this value, or none.
pub(super) fn optional(value: Option<Value>) -> Value {
    Value::Opaque(Arc::new(value.map_or_else(OptionalValue::none, OptionalValue::of)))
}

/// Unwraps an optional. The outer `None` means that the value is not an optional; the inner, that it is an empty one.
pub(super) fn as_optional(value: &Value) -> Option<Option<&Value>> {
    let Value::Opaque(opaque) = value else { return None };
    opaque.downcast_ref().map(OptionalValue::value)
}
