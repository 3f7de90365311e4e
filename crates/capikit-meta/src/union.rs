//! Reads, writes and describes an `#[api]` enum. In JSON, it is an object that holds the payload of one variant.

use std::collections::BTreeMap;

use capikit_codec::{
    Field, Object,
    schema::{Choice, Node},
};
use serde::{Deserialize, Deserializer, Serialize, Serializer, de::Error};
use serde_json::Value;

use crate::{read_error::ReadError, rules, value::Json};

/// How the object says which variant it holds.
#[derive(Clone, Copy, Debug)]
pub enum Layout {
    /// By its only key: `{"volume": {"size": 20}}`.
    Keyed,
    /// By the value of this key, which stands among the payload's fields: `{"type": "Volume", "size": 20}`.
    Tagged(&'static str),
}

impl Layout {
    /// Writes the variant with this spelling.
    pub fn write<S: Serializer>(self, variant: &str, payload: &impl Serialize, output: S) -> Result<S::Ok, S::Error> {
        #[derive(Serialize)]
        struct Tagged<'a, T> {
            #[serde(flatten)]
            tag: BTreeMap<&'a str, &'a str>,
            #[serde(flatten)]
            payload: &'a T,
        }
        match self {
            Self::Keyed => output.collect_map([(variant, payload)]),
            Self::Tagged(tag) => Tagged { tag: [(tag, variant)].into(), payload }.serialize(output),
        }
    }

    /// Reads a value. `known` gets the spelling of its variant and its payload. If it gives `None`, or if the object
    /// names no single variant, `other` gets the whole object.
    pub fn read<'de, T, D: Deserializer<'de>>(
        self,
        input: D,
        other: fn(Json) -> T,
        known: fn(&str, &Json) -> Option<Result<T, ReadError>>,
    ) -> Result<T, D::Error> {
        let whole = Json::deserialize(input)?;
        let mut entries = whole.decode::<Option<BTreeMap<String, Json>>>().map_err(Error::custom)?.unwrap_or_default();
        entries.retain(|_, value| !value.is_blank());
        let variant = match self {
            Self::Keyed => entries.iter().next().filter(|_| entries.len() == 1).and_then(|(key, payload)| {
                let with_key = |error: ReadError| format!("in `{key}`: {error}");
                Some(known(key, payload)?.map_err(with_key))
            }),
            Self::Tagged(tag) => {
                let spelling = entries.get(tag).and_then(|tag| tag.decode::<String>().ok());
                spelling.and_then(|spelling| Some(known(&spelling, &whole)?.map_err(|error| error.to_string())))
            }
        };
        variant.unwrap_or_else(|| Ok(other(whole))).map_err(Error::custom)
    }

    /// The schema, given the spelling of each variant and the schema of its payload.
    pub fn schema(self, variants: impl IntoIterator<Item = (&'static str, Node)>) -> Node {
        let variants = variants.into_iter().map(|(spelling, payload)| match self {
            Self::Keyed => Node::of_type("object").required(spelling, payload),
            Self::Tagged(tag) => {
                rules_only_for(tag, spelling, payload).required(tag, Node::of_type("string").allowed([spelling]))
            }
        });
        let union = Node::union(Choice::OneOf, &Vec::from_iter(variants));
        if let Self::Tagged(tag) = self { union.push("required", tag) } else { union }
    }
}

/// Makes the CEL rules of a payload pass for the other variants, since they will stand on the object that all share.
fn rules_only_for(tag: &str, spelling: &str, payload: Node) -> Node {
    const VALIDATIONS: &str = "x-kubernetes-validations";
    let Some(Value::Array(mut rules)) = payload.get(VALIDATIONS).cloned() else { return payload };
    for rule in &mut rules {
        let expression = rule["rule"].as_str().unwrap_or_default();
        rule["rule"] = format!("self.{tag} != {} || ({expression})", Value::from(spelling)).into();
    }
    payload.with(VALIDATIONS, rules)
}

/// The schema of a payload that has a key of its own.
pub fn schema_of<T: Field>() -> Node {
    T::schema()
}

/// The schema of a payload whose fields stand beside a tag.
pub fn schema_of_object<T: Object>() -> Node {
    T::schema()
}

/// Refuses a variant that is set and unknown.
pub fn check_unknown(json: &Json, known: &[&str]) -> garde::Result {
    if json.is_blank() { Ok(()) } else { Err(rules::not_one_of(known)) }
}
