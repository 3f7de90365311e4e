//! Advice on a field that the schema refuses: where another version has it, or which name was probably meant.

use capikit_codec::patterns::*;
use capikit_meta::{FieldPath, Segment, kind::Definition};
use capikit_scheme::{ConvertOptions, KindInfo, Scheme, VersionInfo};
use capikit_structural::{Schema, Type};
use serde_json::{Value, json};

/// The message for a field that the object's version does not have.
pub(super) fn unknown_field_message(
    scheme: &Scheme,
    info: &KindInfo,
    own: &Definition,
    schema: &Schema,
    object: &Value,
    field: &FieldPath,
) -> String {
    let parent = field.parent().unwrap_or_default();

    let older = || info.versions().rev().filter(|version| own == info.hub() && version.definition() != own);
    let newer = || info.versions().next_back()?.structure().at(field).filter(|_| own != info.hub());
    let advice = older()
        .find_map(|version| moved(scheme, info, version, object, field, &parent))
        .or_else(|| newer().map(|_| format!("it came with {}, so convert the object first", info.hub().version())))
        .unwrap_or_else(|| likely_field(schema, field));
    format!("{} has no such field; {advice}", own.version())
}

/// Advice on an unknown field that needs only the schema: which field was probably meant.
pub(crate) fn likely_field(schema: &Schema, field: &FieldPath) -> String {
    let likely = || {
        let (Segment::Key(name), parent) = field.segments().last().zip(field.parent())? else { return None };
        let sibling = schema.at(&parent).and_then(|parent| misspelled(parent, name));
        sibling.map(str::to_owned).or_else(|| misplaced(schema, &parent, name).map(|path| path.to_string()))
    };
    likely().map_or_else(|| "remove it".to_owned(), |likely| format!("did you mean {likely}?"))
}

/// Advice on a field that an `older` version has at this place. Converting the field alone shows where it went.
fn moved(
    scheme: &Scheme,
    info: &KindInfo,
    older: &VersionInfo,
    object: &Value,
    field: &FieldPath,
    parent: &FieldPath,
) -> Option<String> {
    older.structure().at(field)?;
    let definition = older.definition();

    // The field alone, as the first item of each list on its way, because the rest may be of either version.
    let first = |segment: &Segment| if let Segment::Index(_) = segment { Segment::Index(0) } else { segment.clone() };
    let alone = |value: &Value| {
        let mut alone = field.segments().iter().rfold(value.clone(), |inner, segment| match segment {
            Segment::Key(key) => json!({key: inner}),
            Segment::Index(_) => json!([inner]),
        });
        (alone["apiVersion"], alone["kind"]) = (definition.api_version.into(), definition.kind.into());
        alone
    };
    let (old, old_parent): (FieldPath, FieldPath) =
        (field.segments().iter().map(first).collect(), parent.segments().iter().map(first).collect());

    let value = field.find(object)?;
    let moves = info.moves(older, &alone(value)).or_else(|_| info.moves(older, &alone(&Value::Null))).ok()?;
    let relative = |new: FieldPath| match new.segments().strip_prefix(old_parent.segments()) {
        Some(rest) => rest.iter().cloned().collect(),
        None => new,
    };
    let new = moves.to_hub(&old);
    if new != old && !old.starts_with(&new) {
        return Some(format!("this {} field is now {}", definition.version(), relative(new)));
    }
    let converted = scheme.convert_value(&alone(value), info.hub().version(), &ConvertOptions::default());
    if let Some(loss) = converted.ok().and_then(|new| new.report.losses.into_iter().find(|loss| loss.path == old)) {
        return Some(format!("remove it, because {}", loss.reason));
    }

    // The block has no single new place, so list where each of its fields moved.
    let (mut blocks, mut places) = (vec![(old.clone(), value)], Vec::new());
    while let Some((block, value)) = blocks.pop() {
        for (key, value) in value.as_object().into_iter().flatten() {
            let own = block.join(&**key);
            match moves.to_hub(&own) {
                new if moves.has(&own) && !old.starts_with(&new) => {
                    places.push(format!("{key} is now {}", relative(new)))
                }
                _ => blocks.push((own, value)),
            }
        }
    }
    Some(if places.is_empty() {
        convert_from(definition)
    } else {
        format!("of this {} block, {}", definition.version(), places.join(", "))
    })
}

fn convert_from(older: &Definition) -> String {
    format!("this is how {} has it, so set that apiVersion again and run `capikit convert`", older.version())
}

/// Advice on a value of the hub that has the type which an older version gave it.
pub(super) fn older_type(info: &KindInfo, object: &Value, field: &FieldPath) -> Option<String> {
    let is_map = field.find(object)?.is_object();
    let had_map = |version: &&VersionInfo| version.structure().at(field).is_some_and(|schema| schema.is(Type::Object));
    info.versions().rev().find(had_map).filter(|_| is_map).map(|version| convert_from(version.definition()))
}

/// The sibling whose name is nearest, if it is near enough.
fn misspelled<'a>(schema: &'a Schema, name: &str) -> Option<&'a str> {
    let name = name.to_lowercase();
    // Names that differ this much in length are not near, and comparing a very long one would take long.
    let candidates = schema.properties.keys().filter(|known| known.len().abs_diff(name.len()) <= name.len() / 4);
    let distances = candidates.map(|known| (strsim::osa_distance(&known.to_lowercase(), &name), known.as_str()));
    distances.min().filter(|(distance, _)| *distance <= name.len() / 4).map(|(_, known)| known)
}

/// The nearest place that has a field of this name, looking into the blocks beside it and then further out.
fn misplaced(schema: &Schema, parent: &FieldPath, name: &str) -> Option<FieldPath> {
    // v1beta2 renamed each duration to a number of seconds, so that name is looked for too.
    let names = [name.to_owned(), format!("{name}Seconds")];
    (0..=parent.segments().len()).rev().find_map(|depth| {
        let start: FieldPath = parent.segments()[..depth].iter().cloned().collect();
        let mut level = vec![(schema.at(&start)?, start)];
        for _ in 0..3 {
            let mut candidates =
                level.iter().flat_map(|(schema, path)| names.iter().map(move |name| (schema, path, name)));
            if let Some((_, path, name)) = candidates.find(|(schema, _, name)| schema.properties.contains_key(*name)) {
                return Some(path.join(&**name));
            }
            let blocks = level.iter().flat_map(|(schema, path)| {
                let properties = schema.properties.iter();
                properties.filter(|(key, _)| *key != "status").map(move |(key, child)| (&**child, path.join(&**key)))
            });
            level = blocks.collect();
        }
        None
    })
}

/// What the pattern of a field asks for, if it is one of ours.
pub(super) fn pattern_in_words(schema: &Schema, field: &FieldPath) -> Option<String> {
    let known = [
        (&DNS_LABEL, "lower-case letters, digits and `-`, starting and ending with a letter or digit"),
        (&DNS_SUBDOMAIN, "lower-case letters, digits, `-` and `.`, starting and ending with a letter or digit"),
        (&GROUP_VERSION, "a group and a version, like `example.com/v1`"),
        (&KIND, "letters, digits and `-`, starting with a letter"),
        (&CONDITION_TYPE, "a name like `Ready` or `example.com/Ready`"),
        (&LABEL_KEY, "a name like `gpu` or `example.com/gpu`"),
        (&LABEL_VALUE, "letters, digits, `-`, `_` and `.`, starting and ending with a letter or digit"),
        (&RANGE, "two numbers in brackets, like `[3-5]`"),
        (&QUANTITY, "a number with an optional unit, like `1Mi`"),
    ];
    let pattern = schema.at(field)?.pattern.as_deref()?;
    known.iter().find(|(known, _)| pattern == known.source()).map(|(_, words)| format!("must be {words}"))
}
