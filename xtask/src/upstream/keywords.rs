//! Compares the keywords of two schemas, columns or sets of names by what they mean to the API server.
//!
//! Two JSON objects come in, and a sentence for each difference goes out. Wording, the order of a set and a keyword
//! that only states the default make no difference.

use std::collections::{BTreeMap, BTreeSet};

use serde_json::{Map, Value};

const CEL_RULES: &str = "x-kubernetes-validations";

/// The keywords whose value is a list in which order means nothing.
const SETS: [&str; 6] = ["categories", "enum", "required", "selectableFields", "shortNames", CEL_RULES];

/// One sentence for each keyword, or member of a set, that differs.
pub(super) fn differences<'a>(
    upstream: impl IntoIterator<Item = (&'a String, &'a Value)>,
    ours: impl IntoIterator<Item = (&'a String, &'a Value)>,
) -> Vec<String> {
    let (upstream, ours) = (significant(upstream), significant(ours));
    let mut sentences = Vec::new();
    for keyword in BTreeSet::from_iter(upstream.keys().chain(ours.keys())) {
        match (upstream.get(keyword), ours.get(keyword)) {
            (Some(Value::Array(upstream)), Some(Value::Array(ours))) if SETS.contains(keyword) => {
                for (side, members, others) in [("upstream", upstream, ours), ("capikit", ours, upstream)] {
                    let extra = members.iter().filter(|member| !others.contains(member));
                    sentences.extend(extra.map(|member| format!("only {side} has {member} in {keyword}")));
                }
            }
            (upstream, ours) if upstream != ours => {
                let [upstream, ours] = [upstream, ours].map(|value| value.map_or("unset".into(), Value::to_string));
                sentences.push(format!("{keyword} is {upstream} upstream, and {ours} in capikit"));
            }
            _ => {}
        }
    }
    sentences
}

/// The keywords that have an effect, each with its value in one spelling.
fn significant<'a>(keywords: impl IntoIterator<Item = (&'a String, &'a Value)>) -> BTreeMap<&'a str, Value> {
    let keywords = keywords.into_iter().map(|(keyword, value)| (keyword.as_str(), normalized(keyword, value)));
    keywords.filter(|(keyword, value)| *keyword != "description" && !states_the_default(keyword, value)).collect()
}

fn normalized(keyword: &str, value: &Value) -> Value {
    match value {
        Value::Array(rules) if keyword == CEL_RULES => rules.iter().map(without_message).collect(),
        // A bound is a float to the API server, so `1.0` and `1` are the same.
        Value::Number(number) if number.is_f64() => {
            let integer = number.as_f64().and_then(|float| float.to_string().parse::<i64>().ok());
            integer.map_or_else(|| value.clone(), Value::from)
        }
        _ => value.clone(),
    }
}

/// A CEL rule without its message, which is in our own words as descriptions are.
fn without_message(rule: &Value) -> Value {
    let mut rule: Map<_, _> = rule.as_object().cloned().unwrap_or_default();
    rule.retain(|key, _| key != "message" && key != "messageExpression");
    rule.into()
}

/// Whether leaving the keyword out would mean the same.
fn states_the_default(keyword: &str, value: &Value) -> bool {
    match keyword {
        "minItems" | "minLength" | "minProperties" | "priority" => value == 0,
        "exclusiveMaximum" | "exclusiveMinimum" | "nullable" | "uniqueItems" => value == false,
        "x-kubernetes-embedded-resource" | "x-kubernetes-int-or-string" => value == false,
        "x-kubernetes-list-type" => value == "atomic",
        "x-kubernetes-map-type" => value == "granular",
        _ => SETS.contains(&keyword) && value.as_array().is_some_and(Vec::is_empty),
    }
}
