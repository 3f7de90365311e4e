//! Translates one JSON patch operation, without regard to the templates or to other patches.
//!
//! The operation's value is converted in a probe: a template that has nothing but that value. Where the value arrives
//! gives the new path, and what it has become gives the new value. A value from a variable or a Go template is not
//! known yet, so a stand-in is converted instead.

use capikit_meta::{FieldPath, Segment};
use capikit_yaml::{Node, Syntax};

use super::{
    effect::{Change, Effect, Risk},
    go_template,
};
use crate::{
    migrate::{
        converter::Converter,
        object::{self, ConvertedObject},
        pointer,
        probe::{FieldOutcome, with_indexes_of, with_zero_indexes},
        settings::ObjectContext,
        shape::Shape,
    },
    note::{FieldNote, NoteKind},
};

/// Stands for the value of a variable or a template, so that it can be found in the converted item.
const MARKER: &str = "patched-value";

/// The `op` of a JSON patch. A ClusterClass allows only these three.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Op {
    Add,
    Replace,
    Remove,
}

/// Where an operation takes its value from.
#[derive(Clone, Copy)]
enum ValueSource<'a> {
    Nothing,
    Value(&'a Node),
    Variable(&'a str),
    Template(&'a str),
}

/// The result of translating one operation.
pub(super) struct TranslatedOperation {
    /// `None` if the `op` is missing or unknown.
    pub(super) op: Option<Op>,
    pub(super) effect: Effect,
    /// One operation for each change in `effect.new`, or else advice on what the user has to do.
    pub(super) translation: Result<Vec<Node>, String>,
    pub(super) notes: Vec<FieldNote>,
}

/// The translation of an operation whose `op` and `path` are valid at the old version.
struct Translator<'a> {
    converter: &'a Converter<'a>,
    written: &'a Node,
    op: Op,
    source: ValueSource<'a>,
    path: FieldPath,
    effect: Effect,
    notes: Vec<FieldNote>,
}

impl TranslatedOperation {
    /// Translates an operation as it is written in the class. One whose path exists only at the target version is taken
    /// to be translated already.
    pub(super) fn translate(written: &Node, converter: &Converter<'_>) -> Self {
        let op = match written.string("op") {
            Some("add") => Some(Op::Add),
            Some("replace") => Some(Op::Replace),
            Some("remove") => Some(Op::Remove),
            _ => None,
        };
        let (text, from) = (written.string("path").unwrap_or_default(), written.get("valueFrom"));
        let source = (written.get("value").map(ValueSource::Value))
            .or_else(|| from?.string("variable").map(ValueSource::Variable))
            .or_else(|| from?.string("template").map(ValueSource::Template))
            .unwrap_or(ValueSource::Nothing);
        let (Some(known_op), Some(path)) = (op, pointer::parse(text, Shape::of(converter.from))) else {
            let translation = match op.and(pointer::parse(text, Shape::of(converter.to))) {
                Some(_) => Ok(vec![written.clone()]),
                None => Err(format!(
                    "it is no known operation on a field of {}; mend or remove it",
                    converter.from.definition().version()
                )),
            };
            return Self { op, effect: Effect::default(), translation, notes: Vec::new() };
        };
        let source = if known_op == Op::Remove { ValueSource::Nothing } else { source };
        let mut translator =
            Translator { converter, written, op: known_op, source, path, effect: Effect::default(), notes: Vec::new() };
        let translation = match translator.reshaped_parent() {
            Some(collection) => translator.translate_member(&collection),
            None => translator.translate_field(),
        };
        Self { op, effect: translator.effect, translation, notes: translator.notes }
    }
}

impl Translator<'_> {
    /// The new path of the patched field's parent, if that parent was a map and is now a list, or the reverse.
    fn reshaped_parent(&self) -> Option<FieldPath> {
        let parent = self.path.parent()?;
        let old = Shape::of(self.converter.from).at(&parent).filter(|shape| shape.is_map() || shape.is_list())?;
        self.converter.outcome_of(&parent).new_path.filter(|new_path| {
            Shape::of(self.converter.to).at(new_path).is_some_and(|new| new.is_list() != old.is_list())
        })
    }

    /// Converts a probe with this value at the operation's path, and records the value as the effect at the old
    /// version.
    fn convert_value(&mut self, value: Option<Node>) -> Result<ConvertedObject, String> {
        self.effect.old = Some(Change { path: self.path.clone(), value: value.clone() });
        let converted = object::convert(
            self.converter,
            &self.converter.probe(&self.path, value.unwrap_or_default()),
            ObjectContext::default(),
        );
        converted.map_err(|error| format!("its value cannot be converted ({})", error.message))
    }

    /// A copy of the written operation with another path.
    fn moved_to(&self, path: &FieldPath) -> Node {
        let mut moved = self.written.clone();
        moved.set_string("path", &pointer::format(path));
        moved
    }

    /// Translates an operation on one member of a map that has become a list, or the reverse, such as one of kubeadm's
    /// flags. Only `add` can be translated, because a JSON patch cannot pick a list item by its name.
    fn translate_member(&mut self, collection: &FieldPath) -> Result<Vec<Node>, String> {
        let whole = format!("patch all of {} instead", pointer::format(collection));
        let becomes_list_item = matches!(self.path.segments().last(), Some(Segment::Key(_)));
        let value = match self.source {
            ValueSource::Value(value) => Some(value.clone()),
            ValueSource::Variable(_) | ValueSource::Template(_) if becomes_list_item => Some(MARKER.into()),
            ValueSource::Nothing => None,
            _ => return Err(format!("the name that it adds is known only when it runs; {whole}")),
        };
        let converted = self.convert_value(value)?;
        if self.op != Op::Add {
            return Err(format!("a patch cannot pick an item of a list by its name; {whole}, or change the template"));
        }
        let members = converted.node.find(with_zero_indexes(collection).segments());
        let (step, member) = members
            .and_then(|members| members.children_with_segments().next())
            .ok_or("it has no value; give it one")?;
        let path = collection.join(if becomes_list_item { pointer::APPEND.into() } else { step });
        self.effect.new.push(Change { path: path.clone(), value: Some(member.clone()) });
        self.effect.risk = if becomes_list_item { Risk::Duplicate } else { Risk::None };
        self.notes = converted.notes;

        let mut moved = self.moved_to(&path);
        let action = match self.source {
            ValueSource::Variable(name) => go_template::quoted_variable(name),
            ValueSource::Template(text) => go_template::after_key(text).ok_or_else(|| {
                format!("its template must give a name and a value now, and its path be {}", pointer::format(&path))
            })?,
            _ => {
                let slot = moved.entry("value").slot;
                *moved.entry("value") = Node { slot, ..member.clone() };
                return Ok(vec![moved]);
            }
        };
        let item = go_template::literal(&Syntax::Yaml.write(member));
        let (before, after) = item.rsplit_once(MARKER).ok_or(whole)?;
        let from = moved.entry("valueFrom");
        let slot = from.children().next().and_then(|source| source.slot);
        from.value =
            Node::map([("template", Node { slot, ..[before, &action, after].concat().as_str().into() })]).value;
        Ok(vec![moved])
    }

    /// Translates an operation on any other field. A literal value is converted. A value from a variable or a Go
    /// template cannot be, so the operation moves only if conversion would leave that value as it is.
    fn translate_field(&mut self) -> Result<Vec<Node>, String> {
        let (converter, outcome) = (self.converter, self.converter.outcome_of(&self.path));
        let outline = if let ValueSource::Template(text) = self.source { go_template::outline(text) } else { None };
        let sample = || Shape::of(converter.from).at(&self.path).map(|shape| shape.sample(""));
        let value = match self.source {
            ValueSource::Nothing => None,
            ValueSource::Value(value) => Some(value.clone()),
            ValueSource::Template(_) | ValueSource::Variable(_) => {
                outline.clone().filter(|outline| outline.is_collection() && !outcome.is_unchanged).or_else(sample)
            }
        };
        let converted = self.convert_value(value.clone())?;
        let arrived =
            outcome.new_path.as_ref().and_then(|new_path| converted.node.find(with_zero_indexes(new_path).segments()));
        if let Some(new_path) = &outcome.new_path {
            // What converts to nothing, like an empty list, still resets the field.
            let value = arrived.cloned().or_else(|| value.as_ref().map(|value| self.empty_value(value, new_path)));
            self.effect.new.push(Change { path: new_path.clone(), value: value.filter(|_| self.op != Op::Remove) });
        }
        let other_values = converter.other_values(&self.path, &converted.node, outcome.new_path.as_ref()).into_iter();
        self.effect.new.extend(other_values.map(|(path, value)| Change {
            path: with_indexes_of(&self.path, &path).unwrap_or(path),
            value: Some(value.clone()),
        }));
        self.effect.risk = if outcome.is_unchanged { Risk::None } else { Risk::Overlap };

        let Some(first) = self.effect.new.first().filter(|_| !outcome.is_in_annotation) else {
            return Err(advice_for_missing_field(&outcome, converter));
        };
        let keeps_shape = || {
            outline.is_some()
                && arrived == outline.as_ref()
                && self.effect.new.len() == 1
                && converted.notes.iter().all(|note| note.kind == NoteKind::Warning)
        };
        let target = pointer::format(&first.path);
        match self.source {
            ValueSource::Value(_) => {
                self.notes = converted.notes;
                Ok(self
                    .effect
                    .new
                    .iter()
                    .enumerate()
                    .map(|(index, change)| self.operation_for(change, index == 0))
                    .collect())
            }
            ValueSource::Variable(name) if !outcome.is_unchanged => Err(format!(
                "its variable {name} must give what {} takes at {target}; change the variable, or use a template",
                converter.target_version()
            )),
            ValueSource::Template(_) if !outcome.is_unchanged && !keeps_shape() => Err(format!(
                "the output of its template must change shape; rewrite it for what {} takes at {target}",
                converter.target_version()
            )),
            _ => Ok(vec![self.moved_to(&first.path)]),
        }
    }

    /// What resets the field at `new_path`: an empty list or map if the field is one, and otherwise `value` itself.
    fn empty_value(&self, value: &Node, new_path: &FieldPath) -> Node {
        match Shape::of(self.converter.to).at(new_path) {
            Some(shape) if shape.is_list() => Node::list([]),
            Some(shape) if shape.is_map() || shape.is_struct() => Node::map([]),
            _ => value.clone(),
        }
    }

    /// The operation for one change. The first change reuses the written operation, and so its comments; each other is
    /// a new `add`.
    fn operation_for(&self, Change { path, value }: &Change, is_first: bool) -> Node {
        if !is_first {
            return add_operation(path, Node { slot: None, ..value.clone().unwrap_or_default() });
        }
        let mut moved = self.moved_to(path);
        moved.entry("value").value = value.clone().unwrap_or_default().value;
        moved
    }
}

/// A new `add` operation.
pub(super) fn add_operation(path: &FieldPath, value: Node) -> Node {
    Node::map([("op", "add".into()), ("path", pointer::format(path).as_str().into()), ("value", value)])
}

/// The advice for an operation whose field has no single counterpart in the target version.
fn advice_for_missing_field(outcome: &FieldOutcome, converter: &Converter<'_>) -> String {
    match (&outcome.loss, outcome.other_paths.as_slice()) {
        (Some(reason), _) => format!("its field is gone ({reason}); remove the patch"),
        (None, []) => format!("{} cannot hold its field; remove the patch", converter.target_version()),
        (None, other_paths) => {
            format!("patch {} instead", Vec::from_iter(other_paths.iter().map(pointer::format)).join(" and "))
        }
    }
}
