//! Moves the field paths that replacements, variables and transformer configurations name.

use capikit_meta::{FieldPath, Segment};

use crate::migrate::{converter::Converter, shape::Shape};

/// What conversion does to a path.
#[derive(PartialEq)]
pub(super) enum Moved {
    /// The field stays, or neither version has it.
    Same,
    To(Vec<String>),
    /// The field has no single place any more.
    Gone,
}

/// Moves a path, given as its steps. With `has_item_steps`, a step such as `0`, `*` or `[name=v]` follows each list.
/// Otherwise the path runs through all items unsaid.
pub(super) fn of(steps: &[String], has_item_steps: bool, converter: &Converter<'_>) -> Moved {
    let (old_shape, new_shape) = (Shape::of(converter.from), Shape::of(converter.to));
    let Some((path, item_steps)) = resolve(steps, has_item_steps, old_shape) else { return Moved::Same };
    // Conversion passes on free-form data and metadata as they are, and a probe cannot show that.
    let is_in_free_form = path.parent().and_then(|parent| old_shape.at(&parent)).is_some_and(Shape::is_free_form);
    if path.segments().first().is_none_or(|first| *first != "spec".into())
        || is_in_free_form && new_shape.at(&path).is_some()
    {
        return Moved::Same;
    }
    let spell = |path: &FieldPath| {
        let mut item_steps = item_steps.iter();
        Vec::from_iter(path.segments().iter().filter_map(|step| match step {
            Segment::Key(key) => Some(key.clone()),
            Segment::Index(_) => item_steps.next().cloned(),
        }))
    };
    let parent = path.parent().filter(|parent| old_shape.at(parent).is_some_and(Shape::is_map));
    let new = match (parent.and_then(|parent| converter.outcome_of(&parent).new_path), steps.last()) {
        (Some(list), Some(key)) if new_shape.at(&list).is_some_and(Shape::is_list) => {
            has_item_steps.then(|| [spell(&list), vec![format!("[name={key}]"), "value".into()]].concat())
        }
        (Some(map), Some(key)) => Some(spell(&map.join(key.as_str()))),
        _ => converter.outcome_of(&path).new_path.as_ref().map(spell),
    };
    match new {
        Some(new) if new == steps => Moved::Same,
        Some(new) => Moved::To(new),
        None => Moved::Gone,
    }
}

/// The field that some steps lead to in the first item of each list, and the steps that chose the items.
pub(super) fn resolve(
    steps: &[String],
    has_item_steps: bool,
    mut shape: Shape<'_>,
) -> Option<(FieldPath, Vec<String>)> {
    let (mut path, mut item_steps) = (FieldPath::default(), Vec::new());
    for step in steps {
        if shape.is_list() {
            (path, shape) = (path.join(0), shape.element());
            if has_item_steps {
                item_steps.push(step.clone());
                continue;
            }
        }
        let has_keys = shape.is_struct() || shape.is_map() || shape.is_free_form();
        (path, shape) = (path.join(step.as_str()), shape.field(step).filter(|_| has_keys)?);
    }
    Some((path, item_steps))
}
