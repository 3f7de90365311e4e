//! Tells from its fields which version a patch is written for. A JSON patch has no `apiVersion`, and kustomize ignores
//! that of a merge patch with a target.

use std::cmp::Ordering;

use capikit_yaml::Node;

use super::merge::DIRECTIVE;
use crate::migrate::{converter::Converter, pointer, shape::Shape};

/// Which of a converter's two versions a patch suits better.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Fit {
    Old,
    Both,
    New,
}

/// The fit of some operations, or of some merge patches.
pub(super) fn of(parts: &[Node], converter: &Converter<'_>) -> Fit {
    let count = |version| parts.iter().map(|part| misfits_of_part(part, Shape::of(version))).sum::<usize>();
    match count(converter.from).cmp(&count(converter.to)) {
        Ordering::Less => Fit::Old,
        Ordering::Equal => Fit::Both,
        Ordering::Greater => Fit::New,
    }
}

fn misfits_of_part(part: &Node, object: Shape<'_>) -> usize {
    let (Some(path), Some(_)) = (part.string("path"), part.get("op")) else { return misfits(part, object) };
    let shape_at = |text| object.at(&pointer::parse(text, object)?);
    let of_value = shape_at(path).map_or(1, |shape| part.get("value").map_or(0, |value| misfits(value, shape)));
    of_value + usize::from(part.string("from").is_some_and(|from| shape_at(from).is_none()))
}

/// How many fields of a value the schema lacks, or has in another form.
fn misfits(node: &Node, shape: Shape<'_>) -> usize {
    if shape.is_free_form() || !node.is_collection() {
        0
    } else if node.is_list() && shape.is_list() {
        node.items().iter().map(|item| misfits(item, shape.element())).sum()
    } else if node.is_map() && (shape.is_struct() || shape.is_map()) {
        let fields = node.entries().iter().filter(|entry| entry.key != DIRECTIVE);
        fields.map(|entry| shape.field(&entry.key).map_or(1, |shape| misfits(&entry.node, shape))).sum()
    } else {
        1
    }
}
