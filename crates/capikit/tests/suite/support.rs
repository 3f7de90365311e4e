//! What several test modules need.

use std::{
    fs::File,
    io::{BufRead, BufReader},
    path::Path,
};

use capikit::{
    convert::{CONVERSION_DATA, Converted},
    scheme::{ConvertOptions, Error, Scheme},
};
use serde_json::{Value, json};

/// An object called `a` in the namespace `fleet`. The `body` brings its `spec` and `status`, and may add metadata.
pub(crate) fn object(kind: &str, version: &str, mut body: Value) -> Value {
    let scheme = Scheme::cluster_api();
    let group = scheme.kinds().iter().find(|info| info.name() == kind).unwrap().hub().group();
    body["apiVersion"] = json!(format!("{group}/{version}"));
    body["kind"] = json!(kind);
    body["metadata"]["name"] = json!("a");
    body["metadata"]["namespace"] = json!("fleet");
    body
}

pub(crate) fn try_convert(object: &Value, version: &str) -> Result<Converted<Value>, Error> {
    Scheme::cluster_api().convert_value(object, version, &ConvertOptions::default())
}

pub(crate) fn convert(object: &Value, version: &str) -> Value {
    try_convert(object, version).unwrap().object
}

/// The content of the conversion-data annotation.
pub(crate) fn saved(object: &Value) -> Option<Value> {
    object["metadata"]["annotations"][CONVERSION_DATA].as_str().map(|json| json.parse().unwrap())
}

/// The cases in a gzipped file of JSON lines under testdata/.
pub(crate) fn recorded_cases(name: &str) -> Vec<Value> {
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join(format!("../../testdata/{name}.jsonl.gz"));
    let lines = BufReader::new(flate2::read::GzDecoder::new(File::open(path).unwrap())).lines();
    lines.map(|line| line.unwrap().parse().unwrap()).collect()
}

/// Every scalar and every empty list or map, by its JSON pointer.
pub(crate) fn leaves(value: &Value) -> Vec<(String, &Value)> {
    let children: Vec<_> = match value {
        Value::Object(entries) => entries.iter().map(|(key, child)| (key.replace('/', "~1"), child)).collect(),
        Value::Array(items) => items.iter().enumerate().map(|(index, child)| (index.to_string(), child)).collect(),
        _ => Vec::new(),
    };
    if children.is_empty() {
        return vec![(String::new(), value)];
    }
    let below = |(key, child)| leaves(child).into_iter().map(move |(rest, leaf)| (format!("/{key}{rest}"), leaf));
    children.into_iter().flat_map(below).collect()
}
