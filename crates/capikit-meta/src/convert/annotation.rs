//! The name of the conversion annotation, its path and its size limit.
//!
//! Its value is a hub object as JSON, of which we write only what is needed.

use k8s_openapi::apimachinery::pkg::apis::meta::v1::ObjectMeta;

use crate::path::FieldPath;

/// The annotation in which a spoke carries what only the hub can hold.
pub const CONVERSION_DATA: &str = "cluster.x-k8s.io/conversion-data";

/// The API server's limit on the keys and values of an object's annotations together, in bytes.
pub(super) const LIMIT: usize = 256 * 1024;

pub(super) const PATH: [&str; 3] = ["metadata", "annotations", CONVERSION_DATA];

pub(super) fn path() -> FieldPath {
    PATH.into_iter().collect()
}

/// Takes the annotation out of the metadata, and returns its value.
pub(super) fn remove(metadata: &mut ObjectMeta) -> Option<String> {
    let saved = metadata.annotations.as_mut()?.remove(CONVERSION_DATA)?;
    metadata.annotations.take_if(|annotations| annotations.is_empty());
    Some(saved)
}
