//! Translates one JSON patch operation, without regard to the templates or to other patches.
//!
//! The operation's value is converted in a probe: a template that has nothing but that value. Where the value arrives
//! gives the new path, and what it has become gives the new value. A value from a variable or a Go template is not
//! known yet, so a stand-in is converted instead.

mod computed;

use capikit_meta::{FieldPath, Segment};
use capikit_yaml::Node;

use super::{
    condition::Condition,
    effect::{Change, Effect},
    flag_list, go_template,
    skeleton::Skeleton,
    step::{Content, Leaf, Place, Step},
    variables::Variables,
};
use crate::{
    migrate::{
        converter::Converter,
        object::{self, ConvertedObject},
        pointer,
        probe::{FieldOutcome, with_indexes_of, with_zero_indexes},
        settings::ObjectContext,
        shape::Shape,
        slots,
    },
    note::{FieldNote, NoteKind},
};

/// Where an operation takes its value from.
#[derive(Clone, Copy)]
enum ValueSource<'a> {
    Nothing,
    Value(&'a Node),
    Variable(&'a str),
    Template(&'a str),
}

/// An operation as it is written in the class.
#[derive(Clone, Copy)]
pub(super) struct Operation<'a> {
    pub(super) written: &'a Node,
    pub(super) place: Place,
    /// Converts from the version that the operation's selector names.
    pub(super) converter: Converter<'a>,
    pub(super) variables: &'a Variables<'a>,
}

/// The result of translating one operation.
#[derive(Default)]
pub(super) struct Translation {
    pub(super) steps: Vec<Step>,
    pub(super) effect: Effect,
    pub(super) notes: Vec<FieldNote>,
}

impl<'a> Operation<'a> {
    /// Translates the operation. One whose path exists only at the target version is taken to be translated already.
    /// The error is advice on what the user has to do.
    pub(super) fn translate(self) -> Result<Translation, String> {
        let is_known = matches!(self.written.string("op"), Some("add" | "replace" | "remove"));
        let text = self.written.string("path").filter(|_| is_known).unwrap_or_default();
        match [self.converter.from, self.converter.to].map(|version| pointer::parse(text, Shape::of(version))) {
            [Some(path), _] => match path.parent().and_then(|parent| self.reshaped(&parent)) {
                Some(collection) => self.translate_member(&path, &collection),
                None => self.translate_field(&path),
            },
            [None, Some(_)] => Ok(Translation { steps: vec![self.left()], ..Translation::default() }),
            [None, None] => Err(format!(
                "it is no known operation on a field of {}; mend or remove it",
                self.converter.from.definition().version()
            )),
        }
    }

    /// The step that keeps the operation as it is.
    pub(super) fn left(self) -> Step {
        Step {
            operation: self.written.clone(),
            path: FieldPath::default(),
            content: Content::Left,
            leaves: Vec::new(),
            condition: self.variables.enabled.clone(),
            place: self.place,
        }
    }

    /// The step for the operation with another path.
    fn moved_to(self, path: &FieldPath, content: Content, leaves: Vec<Leaf>) -> Step {
        let mut step = Step { path: path.clone(), content, leaves, ..self.left() };
        step.operation.set_string("path", &pointer::format(path));
        step
    }

    fn source(self) -> ValueSource<'a> {
        let from = self.written.get("valueFrom");
        (self.written.get("value").map(ValueSource::Value))
            .or_else(|| from?.string("variable").map(ValueSource::Variable))
            .or_else(|| from?.string("template").map(ValueSource::Template))
            .filter(|_| self.written.string("op") != Some("remove"))
            .unwrap_or(ValueSource::Nothing)
    }

    /// The new path of a field that was a map and is now a list, or the reverse.
    fn reshaped(self, path: &FieldPath) -> Option<FieldPath> {
        let old = Shape::of(self.converter.from).at(path).filter(|shape| shape.is_map() || shape.is_list())?;
        self.converter.outcome_of(path).new_path.filter(|new_path| {
            Shape::of(self.converter.to).at(new_path).is_some_and(|new| new.is_list() != old.is_list())
        })
    }

    /// Converts a probe with this value at an old path.
    fn convert(self, path: &FieldPath, value: Option<&Node>) -> Result<ConvertedObject, String> {
        let probe = self.converter.probe(path, value.cloned().unwrap_or_default());
        let converted = object::convert(&self.converter, &probe, ObjectContext::default());
        converted.map_err(|error| format!("its value cannot be converted ({})", error.message))
    }

    /// Translates an operation on one of kubeadm's flags, which are a map in one version and a list in the other. The
    /// step appends to the list, until `flags` finds its index.
    fn translate_member(self, old: &FieldPath, collection: &FieldPath) -> Result<Translation, String> {
        let whole = format!("patch all of {} instead", pointer::format(collection));
        let literal = if let ValueSource::Value(value) = self.source() { Some(value) } else { None };
        let converted = self.convert(old, literal)?;
        let members = converted.node.find(with_zero_indexes(collection).segments());
        let member = members.and_then(|members| members.children_with_segments().next()).filter(|_| literal.is_some());
        let mut step = match (old.segments().last(), &member) {
            (Some(Segment::Key(name)), _) => {
                let value = match self.source() {
                    ValueSource::Nothing => None,
                    ValueSource::Value(value) => Some(go_template::quoted(value.as_str().unwrap_or_default())),
                    ValueSource::Variable(name) => Some(format!("{{{{ {} | quote }}}}", go_template::variable(name))),
                    ValueSource::Template(text) => Some(go_template::after_key(text).ok_or_else(|| {
                        format!("its template must give a name and a value now; rewrite it, or {whole}")
                    })?),
                };
                let path = collection.join(pointer::APPEND);
                let template =
                    value.as_ref().filter(|_| member.is_none()).map(|value| flag_list::item(name, value, ""));
                let leaves = vec![Leaf::new(&path, Condition::Always)];
                let flag = Content::Flag { name: name.to_string(), value, written: self.written.clone() };
                let mut step = self.moved_to(&path, flag, leaves);
                template.inspect(|template| step.set_template(template));
                step
            }
            _ if self.written.string("op") != Some("add") => {
                return Err(format!("the index in its path does not tell the flag's name; {whole}"));
            }
            (_, Some((key, _))) => {
                let path = collection.join(key);
                self.moved_to(&path, Content::Unknown, vec![Leaf::new(&path, Condition::Always)])
            }
            (_, None) => return Err(format!("the name that it adds is known only when it runs; {whole}")),
        };
        if let Some((_, member)) = member {
            step.operation.entry("value").value = member.value.clone();
        }
        Ok(Translation { steps: vec![step], effect: Effect::default(), notes: converted.notes })
    }

    /// Translates an operation on any other field.
    fn translate_field(self, path: &FieldPath) -> Result<Translation, String> {
        let (source, outcome) = (self.source(), self.converter.outcome_of(path));
        let text = if let ValueSource::Template(text) = source { Some(text) } else { None };
        let skeleton = text.and_then(Skeleton::of);
        let outline = skeleton.as_ref().map(|skeleton| skeleton.tree.clone());
        let outline = outline.or_else(|| text.and_then(go_template::outline).filter(Node::is_collection));
        let shape = Shape::of(self.converter.from).at(path).unwrap_or(Shape::FREE_FORM);
        let is_flags = self.reshaped(path).is_some() && shape.is_map();
        let value = match source {
            ValueSource::Nothing => None,
            ValueSource::Value(value) => Some(value.clone()),
            _ => outline.clone().filter(|_| !outcome.is_unchanged && !is_flags).or_else(|| Some(shape.sample(""))),
        };
        let converted = self.convert(path, value.as_ref())?;
        let changes = self.changes(path, value.as_ref(), &converted.node, &outcome);
        let Some(first) = changes.first().filter(|_| !outcome.is_in_annotation) else {
            return Err(advice_for_missing_field(&outcome, &self.converter));
        };
        let is_faithful = changes.len() == 1 && converted.notes.iter().all(|note| note.kind == NoteKind::Warning);

        let mut notes = Vec::new();
        let steps = match source {
            ValueSource::Nothing => Some(vec![self.moved_to(&first.path, Content::Nothing, Vec::new())]),
            ValueSource::Value(_) => {
                notes = converted.notes;
                Some(changes.iter().map(|change| self.literal_step(change, &converted.node)).collect())
            }
            _ if is_flags => self.flags_step(&first.path).map(|step| vec![step]),
            _ if outcome.is_unchanged || is_faithful && outline.is_some() && first.value == outline => {
                // Even a value that keeps its shape may have zeros that conversion drops.
                let rewritten = skeleton.clone().and_then(|skeleton| self.rewritten_step(path, &first.path, skeleton));
                Some(vec![rewritten.unwrap_or_else(|| self.computed_step(path, &first.path, skeleton))])
            }
            _ if shape.is_duration() => changes.iter().map(|change| self.seconds_step(&change.path)).collect(),
            _ => skeleton.and_then(|skeleton| self.rewritten_step(path, &first.path, skeleton)).map(|step| vec![step]),
        };
        let mut steps = steps.ok_or_else(|| self.advice_for_new_shape(&first.path))?;
        for further in steps.iter_mut().skip(1) {
            further.operation.set_string("op", "add");
            slots::forget(&mut further.operation);
        }
        let new = if outcome.is_unchanged || is_flags { Vec::new() } else { changes };
        Ok(Translation { steps, effect: Effect { old: Some(Change { path: path.clone(), value }), new }, notes })
    }

    /// What a probe with `value` at `path` has become. The change of the field itself comes first.
    fn changes(self, path: &FieldPath, value: Option<&Node>, probe: &Node, outcome: &FieldOutcome) -> Vec<Change> {
        let own = outcome.new_path.iter().map(|new_path| {
            // What converts to nothing, like an empty list, still resets the field.
            let zero = || Shape::of(self.converter.to).at(new_path).map(Shape::zero).unwrap_or_default();
            let arrived = probe.find(with_zero_indexes(new_path).segments());
            Change { path: new_path.clone(), value: value.map(|_| arrived.cloned().unwrap_or_else(zero)) }
        });
        let others = self.converter.other_values(path, probe, outcome.new_path.as_ref()).into_iter();
        let others = others.map(|(other, value)| Change {
            path: with_indexes_of(path, &other).unwrap_or(other),
            value: Some(value.clone()),
        });
        own.chain(others).collect()
    }

    fn literal_step(self, Change { path, value }: &Change, probe: &Node) -> Step {
        let value = value.clone().unwrap_or_default();
        let has_arrived = probe.find(with_zero_indexes(path).segments()).is_some();
        let filled = if has_arrived { Condition::Always } else { Condition::Never };
        let leaves = Leaf::all(path, &value, |path, _| Leaf::new(path, filled.clone()));
        let mut step = self.moved_to(path, Content::Known(Skeleton::literal(value.clone())), leaves);
        step.operation.entry("value").value = value.value;
        step
    }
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
