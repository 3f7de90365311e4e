//! Shorthands for building and converting objects of the Cluster API scheme.

use capikit_meta::convert::Converted;
use capikit_scheme::{ConvertOptions, Error, Scheme};
use serde_json::Value;

/// A [`capikit_testdata::object`] whose group is looked up in the scheme.
pub(crate) fn object(kind: &str, version: &str, body: Value) -> Value {
    let scheme = Scheme::cluster_api();
    let group = scheme.kinds().iter().find(|info| info.name() == kind).unwrap().hub().group();
    capikit_testdata::object(&format!("{group}/{version}"), kind, body)
}

pub(crate) fn try_convert(object: &Value, version: &str) -> Result<Converted<Value>, Error> {
    Scheme::cluster_api().convert_value(object, version, &ConvertOptions::default())
}

pub(crate) fn convert(object: &Value, version: &str) -> Value {
    try_convert(object, version).unwrap().object
}
