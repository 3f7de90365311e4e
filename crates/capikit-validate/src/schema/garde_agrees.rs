//! The schema stage and garde come from the same declarations. This shows that they judge alike.

use capikit_meta::{FieldPath, Segment};
use capikit_scheme::{
    KindInfo, Scheme, VersionInfo,
    testing::{Generator, garde_report, written},
};
use serde_json::{Value, json};

use super::{SchemaStage, rules};
use crate::rule_id::RuleId;

/// What a type cannot hold or garde does not run: a block's being empty, CEL, and what is not in the schema.
const NOT_FOR_GARDE: [RuleId; 5] = [
    rules::API_VERSION,
    rules::SCHEMA_CEL,
    rules::SCHEMA_MIN_PROPERTIES,
    rules::SCHEMA_OBJECT_METADATA,
    rules::SCHEMA_REPLICAS_NEGATIVE,
];

/// Each place in a value with another value for it, just inside or outside a bound.
fn changes(schema: &Value, value: &Value, path: &FieldPath, found: &mut Vec<(FieldPath, Value)>) {
    let around = |keyword: &str| schema[keyword].as_i64().into_iter().flat_map(|limit| [limit - 1, limit, limit + 1]);
    let sizes = |keywords: [&'static str; 2]| {
        keywords.into_iter().flat_map(around).filter_map(|size| usize::try_from(size).ok())
    };
    let mut offer = |value| found.push((path.clone(), value));
    match value {
        Value::String(_) if schema.get("enum").is_some() => offer(json!("Unheard")),
        Value::String(_) if schema.get("format").is_none() && schema["type"] == "string" => {
            sizes(["minLength", "maxLength"]).for_each(|size| offer(json!("\u{fc}".repeat(size))));
            schema.get("pattern").inspect(|_| offer(json!("not a match")));
        }
        Value::Number(_) => around("minimum").chain(around("maximum")).for_each(|number| offer(json!(number))),
        Value::Array(items) if schema.get("items").is_some() => {
            if let Some(first) = items.first() {
                sizes(["minItems", "maxItems"])
                    .filter(|size| (1..=101).contains(size))
                    .for_each(|size| offer(json!(vec![first; size])));
                changes(&schema["items"], first, &path.join(0), found);
            }
        }
        Value::Object(entries) => entries.iter().for_each(|(key, value)| {
            schema["properties"]
                .get(key)
                .or(schema.get("additionalProperties"))
                .inspect(|schema| changes(schema, value, &path.join(&**key), found));
        }),
        _ => {}
    }
}

fn with(object: &Value, path: &FieldPath, value: Value) -> Value {
    let mut object = object.clone();
    *path.segments().iter().fold(&mut object, |value, segment| match segment {
        Segment::Key(key) => &mut value[key],
        Segment::Index(index) => &mut value[index],
    }) = value;
    object
}

/// Counts how many changed objects both refuse, and how many both accept.
fn compare(scheme: &Scheme, kind: &KindInfo, version: &VersionInfo, tally: &mut [usize; 2]) {
    let (schema, generator) = (SchemaStage::new(version), Generator::new(version));
    let verdicts = |object: &Value| {
        let found = schema.check(scheme, kind, object, &schema.decode(object.clone()), None).into_iter();
        let found = found
            .filter(|found| !NOT_FOR_GARDE.contains(&found.kind))
            .map(|found| format!("{}: {}", found.path, found.message));
        (Vec::from_iter(found), garde_report(kind, version, object).unwrap())
    };
    for seed in 0..25 {
        let mut object = generator.seeded(seed);
        object["status"] = Value::Null;
        let object = written(kind, version, &object).unwrap();
        // Writing can drop a blank block that is required. There is nothing to learn from changing such an object.
        if verdicts(&object) != (Vec::new(), None) {
            continue;
        }
        let mut found = Vec::new();
        changes(version.schema(), &object, &FieldPath::default(), &mut found);
        for (path, value) in fastrand::Rng::with_seed(seed).choose_multiple(found, 8) {
            let (by_schema, by_garde) = verdicts(&with(&object, &path, value));
            let at = format!("{} {}, seed {seed}, {path}", version.definition().api_version, kind.name());
            assert_eq!(
                by_schema.is_empty(),
                by_garde.is_none(),
                "{at}: the schema says {by_schema:?}, garde {by_garde:?}"
            );
            tally[usize::from(by_schema.is_empty())] += 1;
        }
    }
}

#[test]
fn garde_and_the_schema_agree_on_either_side_of_each_bound() {
    let (scheme, mut tally) = (Scheme::cluster_api(), [0, 0]);
    for kind in scheme.kinds() {
        kind.versions().for_each(|version| compare(&scheme, kind, version, &mut tally));
    }
    assert!(tally.iter().all(|&count| count > 1000), "too few cases: {tally:?}");
}
