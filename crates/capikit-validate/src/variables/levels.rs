//! The levels of a variable's schema.

use capikit_meta::FieldPath;
use capikit_v1beta2::cluster::{JSONSchemaProps, JSONSchemaType};

/// A schema, or one of the schemas inside it.
pub(super) struct Level<'a> {
    pub(super) schema: &'a JSONSchemaProps,
    /// From the top level.
    pub(super) path: FieldPath,
    pub(super) place: Place,
}

/// The ways down to a level. The greatest one taken decides what the level may say and how much of it is checked.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Place {
    /// Through `properties` and `items` alone.
    Declared,
    /// Through `additionalProperties`.
    MapValue,
    /// Through `allOf`, `anyOf`, `oneOf` or `not`.
    Branch,
    /// One of the two branches that spell out "integer or string", the only ones that may have a type.
    IntOrString,
}

/// Every level, each before those inside it.
pub(super) fn all(schema: &JSONSchemaProps) -> Vec<Level<'_>> {
    let mut levels = Vec::new();
    collect(Level { schema, path: FieldPath::default(), place: Place::Declared }, true, &mut levels);
    levels
}

fn collect<'a>(level: Level<'a>, may_spell_out: bool, levels: &mut Vec<Level<'a>>) {
    let (schema, at, own) = (level.schema, level.path.clone(), level.place);
    levels.push(level);
    let mut descend = |schema, path, way: Place, may_spell_out: bool| {
        let place = own.max(way);
        collect(Level { schema, path, place }, may_spell_out || place < Place::Branch, levels);
    };
    for (name, property) in &schema.properties {
        descend(property, at.join("properties").join(&**name), Place::Declared, false);
    }
    for (keyword, inner, way) in [
        ("items", &schema.items, Place::Declared),
        ("additionalProperties", &schema.additional_properties, Place::MapValue),
        ("not", &schema.not, Place::Branch),
    ] {
        inner.as_deref().into_iter().for_each(|inner| descend(inner, at.join(keyword), way, false));
    }
    for (index, branch) in schema.all_of.iter().enumerate() {
        descend(branch, at.join("allOf").join(index), Place::Branch, index == 0 && own < Place::Branch);
    }
    let any_of = if may_spell_out && spells_int_or_string(&schema.any_of) { Place::IntOrString } else { Place::Branch };
    for (keyword, branches, way) in [("anyOf", &schema.any_of, any_of), ("oneOf", &schema.one_of, Place::Branch)] {
        for (index, branch) in branches.iter().enumerate() {
            descend(branch, at.join(keyword).join(index), way, false);
        }
    }
}

/// Whether the branches are `type: integer` and `type: string`, in that order, and demand nothing else.
fn spells_int_or_string(branches: &[JSONSchemaProps]) -> bool {
    let is_only = |branch: &JSONSchemaProps, only| {
        let mut bare = JSONSchemaProps::default();
        bare.r#type = Some(only);
        bare.description.clone_from(&branch.description);
        bare.example.clone_from(&branch.example);
        bare.x_metadata.clone_from(&branch.x_metadata);
        *branch == bare
    };
    matches!(branches, [first, second] if is_only(first, JSONSchemaType::Integer) && is_only(second, JSONSchemaType::String))
}

/// The schema of the value under a key.
pub(super) fn child<'a>(schema: &'a JSONSchemaProps, key: &str) -> Option<&'a JSONSchemaProps> {
    schema.properties.get(key).or(schema.additional_properties.as_deref())
}

/// The level's `type`. An empty one counts as none.
pub(super) fn type_of(schema: &JSONSchemaProps) -> Option<&JSONSchemaType> {
    schema.r#type.as_ref().filter(|name| !name.as_str().is_empty())
}

pub(super) fn is_known(name: &JSONSchemaType) -> bool {
    use JSONSchemaType::{Array, Boolean, Integer, Number, Object, String};
    matches!(name, Object | Array | String | Integer | Number | Boolean)
}

pub(super) fn is_int_or_string(schema: &JSONSchemaProps) -> bool {
    schema.x_kubernetes_int_or_string == Some(true)
}

pub(super) fn keeps_unknown_fields(schema: &JSONSchemaProps) -> bool {
    schema.x_kubernetes_preserve_unknown_fields == Some(true)
}
