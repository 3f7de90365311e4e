//! Checks that labels and annotations are well-formed, and reads single ones from an object.

use capikit_machinery::names;
use capikit_meta::{FieldPath, Kind};
use capikit_v1beta2::cluster::ObjectMeta;

use crate::check::Check;

const ANNOTATIONS_LIMIT: usize = 256 * 1024;

/// Checks the labels and annotations in a template's `metadata`, whose path is `at`.
pub(crate) fn check<K: Kind>(metadata: Option<&ObjectMeta>, at: &FieldPath, check: &mut Check<'_, K>) {
    let found = metadata.map(|metadata| problems(metadata.labels.iter(), metadata.annotations.iter(), at));
    found.into_iter().flatten().for_each(|(field, why)| check.error(field, why));
}

/// The path and message for each malformed label or annotation key, each malformed label value, and annotations that
/// are too large in total.
pub(crate) fn problems<'a>(
    labels: impl Iterator<Item = (&'a String, &'a String)>,
    annotations: impl Iterator<Item = (&'a String, &'a String)>,
    at: &FieldPath,
) -> Vec<(FieldPath, String)> {
    let mut found = Vec::new();
    for (key, value) in labels {
        let problem = names::label_key(key).map_err(|why| format!("the key {why}")).and(names::label_value(value));
        found.extend(problem.err().map(|why| (at.join("labels").join(&**key), why)));
    }
    let mut size = 0;
    for (key, value) in annotations {
        size += key.len() + value.len();
        let problem = names::label_key(&key.to_lowercase()).err();
        found.extend(problem.map(|why| (at.join("annotations").join(&**key), format!("the key {why}"))));
    }
    if size > ANNOTATIONS_LIMIT {
        found.push((at.join("annotations"), format!("take {size} bytes, and may take {ANNOTATIONS_LIMIT}")));
    }
    found
}

/// The value of an object's label.
pub(crate) fn label<'a>(object: &'a impl Kind, key: &str) -> Option<&'a str> {
    object.metadata().labels.as_ref()?.get(key).map(String::as_str)
}

/// The value of an object's annotation.
pub(crate) fn annotation<'a>(object: &'a impl Kind, key: &str) -> Option<&'a str> {
    object.metadata().annotations.as_ref()?.get(key).map(String::as_str)
}
