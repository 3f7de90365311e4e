//! Lists the levels of a schema: the schema itself, and each schema inside it, with its path and how it is nested.

use capikit_meta::{FieldPath, Segment};
use capikit_structural::{Schema, Type};

/// A schema, or one of the schemas inside it.
#[derive(Debug)]
pub struct Level<'a> {
    /// The schema at this level.
    pub schema: &'a Schema,
    /// The keywords that lead to it from the top level, such as `properties.size.items`.
    pub path: FieldPath,
    /// The greatest of the ways that lead to it, which decides what it may say.
    pub nesting: Nesting,
}

/// The ways in which one schema can be inside another.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Nesting {
    /// Through `properties` or `items`.
    Declared,
    /// Through `additionalProperties`.
    MapValue,
    /// Through `allOf`, `anyOf`, `oneOf` or `not`.
    Branch,
    /// As one of the two branches that spell out "integer or string", the only branches that may have a type.
    IntOrStringBranch,
}

/// A schema directly inside another.
pub(crate) struct Subschema<'a> {
    pub(crate) schema: &'a Schema,
    keyword: &'static str,
    /// Its name or index under a keyword that holds several.
    member: Option<Segment>,
    nesting: Nesting,
}

/// The schemas directly inside one.
pub(crate) fn subschemas<'a>(schema: &'a Schema) -> impl Iterator<Item = Subschema<'a>> {
    let properties = schema.properties.iter().map(|(name, schema)| Subschema {
        schema,
        keyword: "properties",
        member: Some(name.as_str().into()),
        nesting: Nesting::Declared,
    });
    let single = |keyword, inner: &'a Option<Box<Schema>>, nesting| {
        inner.as_deref().map(|schema| Subschema { schema, keyword, member: None, nesting })
    };
    let branches = |keyword, branches: &'a [Schema]| {
        let branch = move |(index, schema)| Subschema {
            schema,
            keyword,
            member: Some(Segment::Index(index)),
            nesting: Nesting::Branch,
        };
        branches.iter().enumerate().map(branch)
    };
    properties
        .chain(single("items", &schema.items, Nesting::Declared))
        .chain(single("additionalProperties", &schema.additional_properties, Nesting::MapValue))
        .chain(single("not", &schema.not, Nesting::Branch))
        .chain(branches("allOf", &schema.all_of))
        .chain(branches("anyOf", &schema.any_of))
        .chain(branches("oneOf", &schema.one_of))
}

/// Every level of a schema, each before those inside it.
pub fn levels(schema: &Schema) -> Vec<Level<'_>> {
    let mut levels = Vec::new();
    collect(Level { schema, path: FieldPath::default(), nesting: Nesting::Declared }, true, &mut levels);
    levels
}

/// Kubernetes lets "integer or string" be spelt out as an `anyOf` outside of branches, and in the first branch of an
/// `allOf` there. `may_spell_out` says whether this level is such a place.
fn collect<'a>(level: Level<'a>, may_spell_out: bool, levels: &mut Vec<Level<'a>>) {
    let (outer, outer_path, outer_nesting) = (level.schema, level.path.clone(), level.nesting);
    levels.push(level);
    let is_spelt_out = may_spell_out && spells_out_int_or_string(&outer.any_of);
    for Subschema { schema, keyword, member, nesting } in subschemas(outer) {
        let is_first_of_all = keyword == "allOf" && member == Some(0.into()) && outer_nesting < Nesting::Branch;
        let nesting = if is_spelt_out && keyword == "anyOf" { Nesting::IntOrStringBranch } else { nesting };
        let level =
            Level { schema, path: outer_path.join(keyword).join_all(member), nesting: outer_nesting.max(nesting) };
        let may_spell_out = is_first_of_all || level.nesting < Nesting::Branch;
        collect(level, may_spell_out, levels);
    }
}

/// Whether the branches are `type: integer` and `type: string`, in that order, and demand nothing else.
fn spells_out_int_or_string(branches: &[Schema]) -> bool {
    let is_only = |branch: &Schema, only| {
        *branch == Schema { r#type: Some(only), example: branch.example.clone(), ..Schema::default() }
    };
    matches!(branches, [first, second] if is_only(first, Type::Integer) && is_only(second, Type::String))
}
