//! Shows related objects without their placeholders, to find out which findings on another object depend on those.

use std::sync::Arc;

use capikit_validate::{Lookup, Related, Source};
use serde_json::Value;

use crate::template::Unfilled;

/// A lookup whose objects lack the fields and items that hold a placeholder. Their metadata stays, so that they are
/// still the same objects.
pub(super) struct WithoutPlaceholders<'a>(pub(super) &'a dyn Lookup);

impl Lookup for WithoutPlaceholders<'_> {
    fn get(&self, group: &str, kind: &str, namespace: &str, name: &str) -> Option<Arc<Related>> {
        self.0.get(group, kind, namespace, name).map(stripped)
    }

    fn list(&self, group: &str, kind: &str, namespace: Option<&str>) -> Vec<Arc<Related>> {
        self.0.list(group, kind, namespace).into_iter().map(stripped).collect()
    }

    fn in_cluster(&self, group: &str, kind: &str, namespace: &str, cluster: &str) -> Vec<Arc<Related>> {
        self.0.in_cluster(group, kind, namespace, cluster).into_iter().map(stripped).collect()
    }

    fn source(&self) -> Source {
        self.0.source()
    }
}

fn stripped(related: Arc<Related>) -> Arc<Related> {
    let mut json = related.json().clone();
    json.get_mut("spec").into_iter().for_each(strip);
    // The original has what rules have computed from it.
    if json == *related.json() { related } else { Arc::new(Related::new(json)) }
}

fn strip(value: &mut Value) {
    let keep = |child: &mut Value| {
        strip(child);
        !child.as_str().is_some_and(|text| Unfilled::All.is_in(text))
    };
    match value {
        Value::Array(items) => items.retain_mut(keep),
        Value::Object(fields) => fields.retain(|key, field| !Unfilled::All.is_in(key) && keep(field)),
        _ => {}
    }
}
