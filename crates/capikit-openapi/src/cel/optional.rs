//! CEL's optional values, which `a.?b` gives and the `cel` crate holds as opaque ones.

use std::sync::Arc;

use kube_cel::cel::{Value, objects::OptionalValue};

/// An optional that holds this value, or none.
pub(super) fn optional(value: Option<Value>) -> Value {
    Value::Opaque(Arc::new(value.map_or_else(OptionalValue::none, OptionalValue::of)))
}

/// What an optional holds, if the value is one.
pub(super) fn as_optional(value: &Value) -> Option<Option<&Value>> {
    let Value::Opaque(opaque) = value else { return None };
    opaque.downcast_ref().map(OptionalValue::value)
}
