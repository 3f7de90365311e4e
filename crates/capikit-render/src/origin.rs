//! Places in the objects that the user wrote.

use std::sync::Arc;

use capikit_meta::FieldPath;
use capikit_validate::Related;

/// A place in one of the inputs: the Cluster, its class or a template.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Origin {
    /// The input, as the very `Arc` that the caller or its lookup gave, so that its address can lead to a file.
    pub object: Arc<Related>,
    /// The field, at the API version in which the input is written. The input may lack it, if a default applies.
    pub path: FieldPath,
    /// The name of the patch, if the place is part of one.
    pub patch: Option<String>,
}
