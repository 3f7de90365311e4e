//! Generates objects that a version's schema allows, from a seed or from a fuzzer's bytes.

use std::{cell::RefCell, collections::HashMap};

use arbitrary::Unstructured;
use capikit_codec::schema::Hint;
use capikit_meta::kind::Definition;
use regex_lite::Regex;
use serde_json::{Map, Value, json};

use crate::table::VersionInfo;

/// Enough variety that one of them fits each pattern, and few enough that equal values are common.
const STRINGS: [&str; 13] = [
    "",
    "a",
    "b",
    "edge-1",
    "default",
    "Linux",
    "Synced",
    "infrastructure.cluster.x-k8s.io",
    "example.com/v1",
    "[1-5]",
    "500m",
    "null",
    "tw\u{f6} \"lines\"\n\\",
];
const DURATIONS: [&str; 6] = ["0s", "30s", "10m0s", "1h0m1s", "1.5s", "1000000h0m0s"];
const TIMES: [&str; 3] = ["2024-02-29T03:04:05Z", "1999-12-31T23:59:59Z", "9999-12-31T23:59:59Z"];
const FREE_FORM: [&str; 9] =
    [r#""""#, "0", "false", "[]", "{}", "1.5", "9223372036854775807", r#""a""#, r#"{"a":[{},null]}"#];
const MAX_NESTING: usize = 2;

/// Makes objects that fit the schema of one version, its CEL rules aside.
///
/// ```
/// use capikit::scheme::{Scheme, testing::Generator};
///
/// let scheme = Scheme::cluster_api();
/// let generator = Generator::new(scheme.kind("cluster.x-k8s.io/v1beta1", "Machine").unwrap().version("v1beta1")?);
///
/// assert_eq!(generator.seeded(7)["kind"], "Machine");
/// assert_ne!(generator.seeded(7), generator.seeded(8));
/// # Ok::<(), capikit::scheme::Error>(())
/// ```
#[derive(Debug)]
pub struct Generator {
    definition: Definition,
    schema: Value,
    /// For each pattern met so far, the strings that match it.
    matches: RefCell<HashMap<String, Vec<&'static str>>>,
}

impl Generator {
    /// A generator for one version of one kind.
    pub fn new(version: &VersionInfo) -> Self {
        Self { definition: *version.definition(), schema: (version.node)().into(), matches: RefCell::default() }
    }

    /// The object for a seed. Some seeds set nearly every field, and some nearly none.
    pub fn seeded(&self, seed: u64) -> Value {
        let mut bytes = vec![0; 32 * 1024];
        fastrand::Rng::with_seed(seed).fill(&mut bytes);
        self.fuzzed(&bytes)
    }

    /// The object that a fuzzer's bytes stand for. Any bytes will do.
    pub fn fuzzed(&self, bytes: &[u8]) -> Value {
        let mut draw = Draw { generator: self, bytes: Unstructured::new(bytes), density: 0 };
        draw.density = draw.pick(&[1, 3, 5, 7, 9]);

        let mut object = draw.value("", &self.schema, 0);
        object["apiVersion"] = self.definition.api_version.into();
        object["kind"] = self.definition.kind.into();
        object["metadata"] = json!({"name": "generated"});
        let optional = [
            ("namespace", json!("default")),
            ("creationTimestamp", json!(TIMES[0])),
            ("labels", json!({"cluster.x-k8s.io/cluster-name": draw.pick(&["a", "b"])})),
            ("annotations", json!({"note": draw.pick(&STRINGS)})),
        ];
        for (key, value) in optional {
            if draw.is_set() && (key != "namespace" || self.definition.namespaced) {
                object["metadata"][key] = value;
            }
        }
        object
    }

    fn matching(&self, pattern: &str) -> Vec<&'static str> {
        let find =
            || Regex::new(pattern).map(|regex| STRINGS.into_iter().filter(|text| regex.is_match(text)).collect());
        self.matches.borrow_mut().entry(pattern.to_owned()).or_insert_with(|| find().unwrap_or_default()).clone()
    }
}

struct Draw<'a> {
    generator: &'a Generator,
    bytes: Unstructured<'a>,
    /// How many of ten optional fields are set.
    density: usize,
}

impl Draw<'_> {
    fn below(&mut self, limit: usize) -> usize {
        self.bytes.choose_index(limit).unwrap_or_default()
    }

    fn pick<T: Clone + Default>(&mut self, choices: &[T]) -> T {
        choices.get(self.below(choices.len())).cloned().unwrap_or_default()
    }

    /// False once the bytes run out, which bounds the object.
    fn is_set(&mut self) -> bool {
        self.below(10) + self.density >= 10
    }

    fn value(&mut self, key: &str, schema: &Value, nesting: usize) -> Value {
        if let Some(choices) = schema["enum"].as_array() {
            return self.pick(choices);
        }
        match schema["type"].as_str() {
            Some("object") if schema.get("properties").is_some() => self.object(schema, nesting),
            Some("object") if schema.get("additionalProperties").is_some() => {
                self.map(&schema["additionalProperties"], nesting)
            }
            Some("object") => json!({}),
            Some("array") => self.list(schema, &schema["items"], nesting),
            Some("string") => self.string(key, schema),
            Some("boolean") => self.pick(&[false, true]).into(),
            Some("integer" | "number") => {
                let (min, max) =
                    (schema["minimum"].as_i64().unwrap_or(-1), schema["maximum"].as_i64().unwrap_or(i32::MAX.into()));
                self.pick(&[0, 0, 1, 30, min, max]).max(min).min(max).into()
            }
            _ if schema.get("pattern").is_some() => self.string(key, schema),
            _ if schema.get("x-kubernetes-int-or-string").is_some() => self.pick(&[json!(0), json!(3), json!("25%")]),
            _ => self.pick(&FREE_FORM).parse().unwrap_or_default(),
        }
    }

    fn string(&mut self, key: &str, schema: &Value) -> Value {
        let length = schema["minLength"].as_u64().unwrap_or(0)..=schema["maxLength"].as_u64().unwrap_or(u64::MAX);
        let mut choices = match (schema["format"].as_str(), schema["pattern"].as_str()) {
            // A reference's version does not survive the hub, which the resolver makes up for.
            _ if key == "apiVersion" => return format!("example.com/{}", self.generator.definition.version()).into(),
            _ if Hint::of(schema) == Some(Hint::Duration) => DURATIONS.to_vec(),
            (Some("date-time"), _) => TIMES.to_vec(),
            (Some("byte"), _) => vec!["YQ==", "AP8A"],
            (_, Some(pattern)) => self.generator.matching(pattern),
            _ => STRINGS.to_vec(),
        };
        choices.retain(|text| length.contains(&(text.chars().count() as u64)));
        self.pick(&choices).into()
    }

    fn object(&mut self, schema: &Value, nesting: usize) -> Value {
        let is_required =
            |key: &str| schema["required"].as_array().is_some_and(|required| required.iter().any(|name| name == key));
        let properties = schema["properties"].as_object().into_iter().flatten();
        let properties: Vec<_> = properties.filter(|(_, child)| nesting < MAX_NESTING || !is_nested(child)).collect();
        let forced = schema.get("minProperties").map(|_| self.below(properties.len()));

        let mut object = Map::new();
        for (index, (key, child)) in properties.into_iter().enumerate() {
            // Each nested schema has seven places for more, so those are rarer.
            if is_required(key) || forced == Some(index) || self.is_set() && (!is_nested(child) || self.below(4) == 1) {
                let value = match Hint::of(child) {
                    Some(Hint::Nested) => self.object(schema, nesting + 1),
                    Some(Hint::NestedList) => self.list(child, schema, nesting + 1),
                    Some(Hint::NestedMap) => self.map(schema, nesting + 1),
                    _ => self.value(key, child, nesting),
                };
                object.insert(key.clone(), value);
            }
        }
        object.into()
    }

    fn map(&mut self, values: &Value, nesting: usize) -> Value {
        (0..self.below(4)).map(|_| (self.pick(&STRINGS[1..5]), self.value("", values, nesting))).collect()
    }

    fn list(&mut self, schema: &Value, items: &Value, nesting: usize) -> Value {
        let keys = schema["x-kubernetes-list-map-keys"].as_array().map_or(&[][..], Vec::as_slice);
        let same_key = |a: &Value, b: &Value| {
            !keys.is_empty() && keys.iter().filter_map(Value::as_str).all(|key| a[key] == b[key])
        };
        let length = (self.pick(&[0, 1, 1, 2, 3])).max(schema["minItems"].as_u64().unwrap_or(0));

        let mut list = Vec::new();
        for _ in 0..length {
            let item = self.value("", items, nesting);
            if !list.iter().any(|other| same_key(other, &item)) {
                list.push(item);
            }
        }
        list.into()
    }
}

fn is_nested(schema: &Value) -> bool {
    matches!(Hint::of(schema), Some(Hint::Nested | Hint::NestedList | Hint::NestedMap))
}
