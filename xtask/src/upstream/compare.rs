//! Walks upstream's CRDs and ours side by side, from kinds down to fields, and reports where they differ.

use std::collections::{BTreeMap, BTreeSet};

use serde_json::{Map, Value};

use super::{
    crd::{Column, Crd, Version},
    keywords,
};

type Schema = Map<String, Value>;

/// The outcome of a comparison, as lines to print.
#[derive(Debug, Default)]
pub(super) struct Report {
    /// The checklist. As a set, it lists a difference once even if a folder has two copies of a CRD.
    pub(super) differences: BTreeSet<String>,
    /// What needs no work: capikit keeps the versions that upstream drops, and has a kind of its own.
    pub(super) notes: Vec<String>,
}

pub(super) fn report(upstream: &[Crd], ours: &[Crd]) -> Report {
    let mut report = Report { notes: notes(upstream, ours), ..Report::default() };
    for upstream in upstream {
        match ours.iter().find(|ours| ours.is_same_kind(upstream)) {
            Some(ours) => report.compare_kind(upstream, ours),
            None => report.add(&upstream.names.kind, [format!("only upstream has this kind, in {}", upstream.group)]),
        }
    }
    report
}

impl Report {
    fn add(&mut self, location: &str, sentences: impl IntoIterator<Item = String>) {
        self.differences.extend(sentences.into_iter().map(|sentence| format!("{location}: {sentence}")));
    }

    fn compare_kind(&mut self, upstream: &Crd, ours: &Crd) {
        let kind = &ours.names.kind;
        self.compare_keyword(kind, "scope", upstream.scope.as_str().into(), ours.scope.as_str().into());
        self.add(&format!("{kind} names"), keywords::differences(&upstream.names.others, &ours.names.others));
        for upstream in &upstream.versions {
            let location = format!("{kind} {}", upstream.name);
            match ours.version(&upstream.name) {
                Some(ours) => self.compare_version(&location, upstream, ours),
                None => self.add(&location, ["only upstream has this version".into()]),
            }
        }
    }

    fn compare_version(&mut self, location: &str, upstream: &Version, ours: &Version) {
        let selectable = |version: &Version| Value::from(version.selectable_fields.clone());
        self.compare_keyword(location, "selectableFields", selectable(upstream), selectable(ours));
        let subresources = keywords::differences(&upstream.subresources, &ours.subresources);
        self.add(&format!("{location} subresources"), subresources);
        self.compare_columns(location, &upstream.columns, &ours.columns);
        self.compare_schema(location, "", &upstream.schema.root, &ours.schema.root);
    }

    fn compare_keyword(&mut self, location: &str, keyword: &str, upstream: Value, ours: Value) {
        let keyword = keyword.to_owned();
        self.add(location, keywords::differences([(&keyword, &upstream)], [(&keyword, &ours)]));
    }

    fn compare_columns(&mut self, version: &str, upstream: &[Column], ours: &[Column]) {
        let [upstream_by_name, ours_by_name] =
            [upstream, ours].map(|columns| BTreeMap::from_iter(columns.iter().map(|column| (&column.name, column))));
        for (name, pair) in pair_up(&upstream_by_name, &ours_by_name) {
            let sentences = match pair {
                Pair::Both(upstream, ours) => keywords::differences(&upstream.keywords, &ours.keywords),
                Pair::Only(side, _) => vec![format!("only {side} has this column")],
            };
            self.add(&format!("{version} column {name:?}"), sentences);
        }

        // The order of the shared columns alone is compared, so that a new column is one difference.
        let is_shared = |name: &&String| upstream_by_name.contains_key(name) && ours_by_name.contains_key(name);
        let order = |columns: &[Column]| columns.iter().map(|column| &column.name).filter(is_shared).cloned().collect();
        self.compare_keyword(version, "the order of columns", order(upstream), order(ours));
    }

    /// Compares the schemas at one path. A field that one side lacks is one difference, whatever is inside it.
    fn compare_schema(&mut self, version: &str, path: &str, upstream: &Schema, ours: &Schema) {
        let locate = |path: &str| format!("{version} {}", path.trim_start_matches('.')).trim_end().to_owned();
        self.add(&locate(path), keywords::differences(own_keywords(upstream), own_keywords(ours)));
        for (step, pair) in pair_up(&children(upstream), &children(ours)) {
            let path = format!("{path}{step}");
            match pair {
                Pair::Both(upstream, ours) => self.compare_schema(version, &path, upstream, ours),
                Pair::Only(side, schema) => {
                    let r#type = schema.get("type").and_then(Value::as_str).unwrap_or("untyped");
                    self.add(&locate(&path), [format!("only {side} has this field ({type})")]);
                }
            }
        }
    }
}

/// The keywords of a schema, without those that hold its [`children`].
fn own_keywords(schema: &Schema) -> impl Iterator<Item = (&String, &Value)> {
    let holds_children = |keyword: &str| matches!(keyword, "properties" | "items" | "additionalProperties");
    schema.iter().filter(move |(keyword, value)| !(holds_children(keyword) && value.is_object()))
}

/// The schemas directly inside a schema, by the step to each: `.name`, `[]` for list items and `{}` for map values.
fn children(schema: &Schema) -> BTreeMap<String, &Schema> {
    let properties = schema.get("properties").and_then(Value::as_object).into_iter().flatten();
    let properties = properties.map(|(name, child)| (format!(".{name}"), Some(child)));
    let members = [("[]", "items"), ("{}", "additionalProperties")].map(|(step, key)| (step.into(), schema.get(key)));
    properties.chain(members).filter_map(|(step, child)| Some((step, child?.as_object()?))).collect()
}

/// What upstream and capikit have under one name.
enum Pair<T> {
    /// Upstream's item, and ours.
    Both(T, T),
    /// The name of the one side that has an item, and that item.
    Only(&'static str, T),
}

fn pair_up<'a, K: Ord, T: Copy>(upstream: &'a BTreeMap<K, T>, ours: &'a BTreeMap<K, T>) -> Vec<(&'a K, Pair<T>)> {
    let in_upstream = upstream.iter().map(|(key, &item)| {
        (key, ours.get(key).map_or(Pair::Only("upstream", item), |&our_item| Pair::Both(item, our_item)))
    });
    let only_ours = ours.iter().filter(|(key, _)| !upstream.contains_key(key));
    in_upstream.chain(only_ours.map(|(key, &item)| (key, Pair::Only("capikit", item)))).collect()
}

/// Notes on the kinds and versions that upstream lacks or does not serve. Kinds with the same note share a line.
fn notes(upstream: &[Crd], ours: &[Crd]) -> Vec<String> {
    let mut kinds_by_note = BTreeMap::<String, Vec<&str>>::new();
    for ours in ours {
        let mut note = |text: String| kinds_by_note.entry(text).or_default().push(&ours.names.kind);
        let Some(upstream) = upstream.iter().find(|upstream| upstream.is_same_kind(ours)) else {
            note("found no upstream CRD for".into());
            continue;
        };
        for Version { name, .. } in &ours.versions {
            match upstream.version(name) {
                None => note(format!("only capikit has {name} of")),
                Some(version) if !version.served => note(format!("upstream does not serve {name} of")),
                Some(_) => {}
            }
        }
    }
    kinds_by_note.into_iter().map(|(note, kinds)| format!("{note} {}", kinds.join(", "))).collect()
}
