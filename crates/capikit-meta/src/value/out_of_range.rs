//! The error of a conversion between our times and durations and those of other libraries.

/// A time or a duration that the target type of a conversion cannot hold.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct OutOfRangeError(pub(super) &'static str);
