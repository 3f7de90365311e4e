//! Compares the objects of a build with those that are expected, and puts the differences into words.
//!
//! Any value of a build may be a secret, so the words have only kinds, names, paths, API versions and names of flags.

use std::{
    collections::{BTreeMap, BTreeSet},
    fmt,
};

use capikit_machinery::redact::shown_key;
use capikit_meta::{FieldPath, Segment};
use serde_json::Value;

use crate::{
    manifest::{Manifest, Object},
    words::{count, listed},
};

/// The most objects that are described, and the most fields of each.
const MAX_DESCRIBED: usize = 3;

/// How a build differs. It displays as part of one line.
pub(crate) struct Differences {
    /// A description of each object that differs.
    objects: Vec<String>,
    reorders_flags: bool,
}

impl Differences {
    /// `None` if both have the same objects, in any order.
    pub(super) fn between(expected: &Manifest, built: &Manifest) -> Option<Self> {
        let mut pairs = BTreeMap::<_, [Option<Object<'_>>; 2]>::new();
        expected.objects().for_each(|object| pairs.entry(identity(object)).or_default()[0] = Some(object));
        built.objects().for_each(|object| pairs.entry(identity(object)).or_default()[1] = Some(object));

        let mut all = Self { objects: Vec::new(), reorders_flags: false };
        for pair in pairs.into_values() {
            let description = match pair {
                [Some(expected), Some(built)] => all.describe(expected, built),
                [Some(expected), None] => Some(format!("{expected} is missing")),
                [None, built] => built.map(|built| format!("{built} is new")),
            };
            all.objects.extend(description);
        }
        (!all.objects.is_empty()).then_some(all)
    }

    fn describe(&mut self, expected: Object<'_>, built: Object<'_>) -> Option<String> {
        if let Some(version) = built.api_version().filter(|version| Some(*version) != expected.api_version()) {
            return Some(format!("{built} is still at {version:.100}, so convert the file that it comes from too"));
        }
        let mut fields = Fields::default();
        fields.compare(&FieldPath::default(), Some(&expected.to_value()), Some(&built.to_value()));
        self.reorders_flags |= fields.reorders_flags;
        (!fields.found.is_empty()).then(|| format!("{built} ({})", first_few(&fields.found, "field", "fields")))
    }
}

/// The group, kind, namespace and name.
fn identity(object: Object<'_>) -> [Option<&str>; 4] {
    let group = object.api_version().and_then(|api_version| api_version.split_once('/')).map(|(group, _)| group);
    [group, object.kind(), object.namespace(), object.name()]
}

fn first_few(descriptions: &[String], one: &str, many: &str) -> String {
    match descriptions.split_at_checked(MAX_DESCRIBED) {
        Some((first, rest @ [_, ..])) => format!("{}; {} more", first.join("; "), count(rest.len(), one, many)),
        _ => descriptions.join("; "),
    }
}

impl fmt::Display for Differences {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&first_few(&self.objects, "object", "objects"))?;
        if self.reorders_flags {
            f.write_str("; another order of flags can replace machines")?;
        }
        Ok(())
    }
}

/// The fields in which two objects differ.
#[derive(Default)]
struct Fields {
    /// A description of each.
    found: Vec<String>,
    reorders_flags: bool,
}

impl Fields {
    fn compare(&mut self, path: &FieldPath, expected: Option<&Value>, built: Option<&Value>) {
        let what = match (expected, built) {
            _ if expected == built => return,
            (Some(Value::Object(expected)), Some(Value::Object(built))) => {
                for key in BTreeSet::from_iter(expected.keys().chain(built.keys())) {
                    self.compare(&path.join(shown_key(key)), expected.get(key), built.get(key));
                }
                return;
            }
            (Some(Value::Array(expected)), Some(Value::Array(built))) if is_list_of_flags(path) => {
                self.compare_flags(expected, built)
            }
            (Some(Value::Array(expected)), Some(Value::Array(built))) if expected.len() == built.len() => {
                for (index, (expected, built)) in expected.iter().zip(built).enumerate() {
                    self.compare(&path.join(index), Some(expected), Some(built));
                }
                return;
            }
            (Some(Value::Array(expected)), Some(Value::Array(built))) => {
                format!("has {} instead of {}", count(built.len(), "item", "items"), expected.len())
            }
            (_, None) => "is missing".to_owned(),
            (None, _) => "is new".to_owned(),
            _ => "has another value".to_owned(),
        };
        self.found.push(format!("{path} {what}"));
    }

    /// Says how two lists of flags differ, which they do.
    fn compare_flags(&mut self, expected: &[Value], built: &[Value]) -> String {
        let [expected, built] = [expected, built].map(|flags| {
            let mut by_name = BTreeMap::<_, Vec<_>>::new();
            flags
                .iter()
                .for_each(|flag| by_name.entry(flag["name"].as_str().unwrap_or_default()).or_default().push(flag));
            by_name
        });
        let names = BTreeSet::from_iter(expected.keys().chain(built.keys()));
        let changed = Vec::from_iter(names.into_iter().filter(|name| expected.get(*name) != built.get(*name)));
        if changed.is_empty() {
            self.reorders_flags = true;
            return "has its flags in another order".to_owned();
        }
        format!("differs in {}", listed(changed.iter().map(|name| format!("--{}", shown_key(name))), changed.len()))
    }
}

fn is_list_of_flags(path: &FieldPath) -> bool {
    matches!(path.segments().last(), Some(Segment::Key(key)) if key == "extraArgs" || key == "kubeletExtraArgs")
}

#[cfg(test)]
mod tests {
    use super::{Differences, Manifest};

    fn described(expected: &str, built: &str) -> Option<String> {
        let [expected, built] = [expected, built].map(|text| Manifest::parse(text.as_bytes()).unwrap());
        Differences::between(&expected, &built).map(|differences| differences.to_string())
    }

    #[test]
    fn objects_are_paired_in_any_order() {
        assert_eq!(described("kind: A\n---\nkind: B", "kind: B\n---\nkind: A"), None);
        assert_eq!(described("kind: A", "kind: B").unwrap(), "A is missing; B is new");
    }

    #[test]
    fn the_first_fields_are_named_without_their_values() {
        let found = described("{kind: Secret, a: hunter2, b: [1], c: 1, e: 1}", "{kind: Secret, a: x, b: [], d: 1}");
        assert_eq!(
            found.unwrap(),
            "Secret (a has another value; b has 0 items instead of 1; c is missing; 2 fields more)"
        );
    }

    #[test]
    fn only_another_order_of_flags_speaks_of_machines() {
        let flags = |list: &str| format!("{{kind: A, extraArgs: [{list}]}}");
        let found = |built| described(&flags("{name: a}, {name: b}"), &flags(built)).unwrap();
        assert!(found("{name: b}, {name: a}").ends_with("can replace machines"));
        assert_eq!(found("{name: b}"), "A (extraArgs differs in --a)");
    }
}
