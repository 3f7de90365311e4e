//! What several test modules need.

use capikit_meta::convert::Converted;
use capikit_scheme::{ConvertOptions, Error, Scheme};
pub(crate) use capikit_testdata::leaves;
use serde_json::Value;

pub(crate) fn try_convert(object: &Value, version: &str) -> Result<Converted<Value>, Error> {
    Scheme::cluster_api().convert_value(object, version, &ConvertOptions::default())
}

pub(crate) fn convert(object: &Value, version: &str) -> Value {
    try_convert(object, version).unwrap().object
}
