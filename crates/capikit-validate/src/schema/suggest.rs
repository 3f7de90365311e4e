//! Where an unknown field belongs.

use capikit_meta::{__private::patterns::*, FieldPath, Segment, kind::Definition};
use capikit_scheme::{ConvertOptions, KindInfo, Scheme, VersionInfo};
use serde_json::{Value, json};

use super::{metadata, walk::child};

/// The message for a field that the object's version does not have.
pub(super) fn place(
    scheme: &Scheme,
    info: &KindInfo,
    own: &Definition,
    schema: &Value,
    object: &Value,
    field: &FieldPath,
) -> String {
    let [parents @ .., Segment::Key(name)] = field.segments() else { return String::new() };
    let parent: FieldPath = parents.iter().cloned().collect();
    let unknown = format!("{} has no such field", own.version());

    let older = || info.versions().rev().filter(|version| own == info.hub() && version.definition() != own);
    let newer = || descend(info.versions().next_back()?.schema(), field).filter(|_| own != info.hub());
    let advice = older()
        .find_map(|version| moved(scheme, info, version, object, field, &parent))
        .or_else(|| newer().map(|_| format!("it came with {}, so convert the object first", info.hub().version())))
        .or_else(|| misspelled(descend(schema, &parent)?, &parent, name).map(|near| format!("did you mean {near}?")))
        .or_else(|| misplaced(schema, &parent, name).map(|path| format!("did you mean {path}?")));
    format!("{unknown}; {}", advice.as_deref().unwrap_or("remove it"))
}

fn descend<'a>(schema: &'a Value, path: &FieldPath) -> Option<&'a Value> {
    path.segments().iter().try_fold(schema, |schema, segment| match segment {
        Segment::Key(key) => child(schema, key),
        Segment::Index(_) => schema.get("items"),
    })
}

/// What became of a field that an older version has at this place. The conversion itself is asked.
fn moved(
    scheme: &Scheme,
    info: &KindInfo,
    older: &VersionInfo,
    object: &Value,
    field: &FieldPath,
    parent: &FieldPath,
) -> Option<String> {
    descend(older.schema(), field)?;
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

    // A block whose fields went their own ways.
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
    let had_map =
        |version: &&VersionInfo| descend(version.schema(), field).is_some_and(|schema| schema["type"] == "object");
    info.versions().rev().find(had_map).filter(|_| is_map).map(|version| convert_from(version.definition()))
}

/// The sibling whose name is nearest, if it is near enough.
fn misspelled<'a>(schema: &'a Value, parent: &FieldPath, name: &str) -> Option<&'a str> {
    let own = schema["properties"].as_object().into_iter().flat_map(|properties| properties.keys().map(String::as_str));
    let standard = metadata::known_fields().filter(|_| parent.segments() == ["metadata".into()]);
    let name = name.to_lowercase();
    let distances = own
        .chain(standard.map(|known| known as &str))
        .map(|known| (strsim::osa_distance(&known.to_lowercase(), &name), known));
    distances.min().filter(|(distance, _)| *distance <= name.len() / 4).map(|(_, known)| known)
}

/// The nearest place that has a field of this name, looking into the blocks beside it and then further out.
fn misplaced(schema: &Value, parent: &FieldPath, name: &str) -> Option<FieldPath> {
    // Durations became numbers of seconds.
    let names = [name.to_owned(), format!("{name}Seconds")];
    (0..=parent.segments().len()).rev().find_map(|depth| {
        let start: FieldPath = parent.segments()[..depth].iter().cloned().collect();
        let mut level = vec![(descend(schema, &start)?, start)];
        for _ in 0..3 {
            let mut candidates =
                level.iter().flat_map(|(schema, path)| names.iter().map(move |name| (schema, path, name)));
            if let Some((_, path, name)) = candidates.find(|(schema, _, name)| schema["properties"].get(name).is_some())
            {
                return Some(path.join(&**name));
            }
            let blocks = level.iter().flat_map(|(schema, path)| {
                let properties = schema["properties"].as_object().into_iter().flatten();
                properties.filter(|(key, _)| *key != "status").map(move |(key, child)| (child, path.join(&**key)))
            });
            level = blocks.collect();
        }
        None
    })
}

/// What the pattern of a field asks for, if it is one of ours.
pub(super) fn pattern_in_words(schema: &Value, field: &FieldPath) -> Option<String> {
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
    let pattern = &descend(schema, field)?["pattern"];
    known.iter().find(|(known, _)| pattern == known.source()).map(|(_, words)| format!("must be {words}"))
}
