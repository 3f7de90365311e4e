//! Makes the steps for a value that comes from a variable or a Go template, and so is not known yet.

use capikit_meta::FieldPath;

use super::{Operation, ValueSource};
use crate::{
    migrate::{
        class::{
            branches,
            condition::Condition,
            flag_list::FlagList,
            go_template,
            skeleton::Skeleton,
            step::{Content, Leaf, Step},
        },
        pointer,
        probe::with_zero_indexes,
        shape::Shape,
    },
    note::NoteKind,
};

impl Operation<'_> {
    /// The step for a value from a variable or a Go template, which moves from `old` to `new`.
    pub(super) fn computed_step(self, old: &FieldPath, new: &FieldPath, skeleton: Option<Skeleton>) -> Step {
        let filled = |path: &FieldPath, template: &str| {
            if self.keeps_zero(old, new, path) {
                return Condition::Always;
            }
            branches::gives_something(template, |pipeline| self.variables.is_filled(pipeline))
        };
        if let Some(skeleton) = skeleton {
            let leaves = Leaf::all(new, &skeleton.tree, |path, value| match skeleton.line_of(value) {
                Some(line) => Leaf {
                    path: path.clone(),
                    present: line.printed.clone(),
                    filled: line.printed.and(&filled(path, &line.value)),
                },
                None if value.is_list() && value.has_children() => {
                    let printed = |item| skeleton.line_of(item).map_or(Condition::Always, |line| line.printed.clone());
                    Leaf::new(path, Condition::any(value.items().iter().map(printed)))
                }
                None if value.is_blank() => Leaf::new(path, filled(path, "")),
                None => Leaf::new(path, Condition::Always),
            });
            return self.moved_to(new, Content::Known(skeleton), leaves);
        }
        let filled = match self.source() {
            ValueSource::Variable(name) => filled(new, &format!("{{{{ {} }}}}", go_template::variable(name))),
            ValueSource::Template(text) => filled(new, text),
            ValueSource::Nothing | ValueSource::Value(_) => Condition::Always,
        };
        self.moved_to(new, Content::Unknown, vec![Leaf::new(new, filled)])
    }

    /// The step with a template that prints the converted skeleton. `None` if conversion does not change the skeleton,
    /// loses some of it, or moves some of it to another field.
    pub(super) fn rewritten_step(self, old: &FieldPath, new: &FieldPath, mut skeleton: Skeleton) -> Option<Step> {
        let converted = self.convert(old, Some(&skeleton.tree)).ok()?;
        let is_faithful = converted.notes.iter().all(|note| note.kind == NoteKind::Warning)
            && self.converter.other_values(old, &converted.node, Some(new)).is_empty();
        let tree = converted.node.find(with_zero_indexes(new).segments());
        skeleton.tree = tree.filter(|tree| is_faithful && **tree != skeleton.tree)?.clone();
        let template = skeleton.to_template()?;
        let mut step = self.computed_step(old, new, Some(skeleton));
        step.set_template(&template);
        Some(step)
    }

    /// Whether conversion keeps a zero in `field`, which is at or below `new`, the new path of `old`.
    fn keeps_zero(self, old: &FieldPath, new: &FieldPath, field: &FieldPath) -> bool {
        let old = old.join_all(field.segments().iter().skip(new.segments().len()));
        let zero = Shape::of(self.converter.from).at(&old).map(Shape::zero);
        let converted = self.convert(&old, zero.as_ref());
        converted.is_ok_and(|converted| converted.node.find(with_zero_indexes(field).segments()).is_some())
    }

    /// The step for a whole map of flags from a variable or a Go template.
    pub(super) fn flags_step(self, path: &FieldPath) -> Option<Step> {
        let flags = match self.source() {
            ValueSource::Variable(name) => FlagList::of_map(&go_template::variable(name)),
            ValueSource::Template(text) => FlagList::of_template(text)?,
            ValueSource::Nothing | ValueSource::Value(_) => return None,
        };
        let filled = flags.map.as_ref().map_or_else(|| flags.is_filled(), |map| self.variables.is_filled(map));
        let template = flags.to_template()?;
        let mut step = self.moved_to(path, Content::Flags(flags), vec![Leaf::new(path, filled)]);
        step.set_template(&template);
        Some(step)
    }

    /// The step for a duration from a variable or a Go template, which has become a number of seconds.
    pub(super) fn seconds_step(self, path: &FieldPath) -> Option<Step> {
        let duration = match self.source() {
            ValueSource::Variable(name) => go_template::variable(name),
            ValueSource::Template(text) => go_template::as_pipeline(text)?,
            ValueSource::Nothing | ValueSource::Value(_) => return None,
        };
        let mut step = self.moved_to(path, Content::Unknown, vec![Leaf::new(path, Condition::Always)]);
        step.set_template(&go_template::seconds(&duration));
        Some(step)
    }

    pub(super) fn advice_for_new_shape(self, path: &FieldPath) -> String {
        let wanted = format!("what {} takes at {}", self.converter.target_version(), pointer::format(path));
        match self.source() {
            ValueSource::Variable(name) => {
                format!("its variable {name} must give {wanted}; change the variable, or use a template")
            }
            _ => format!("the output of its template must change shape; rewrite it for {wanted}"),
        }
    }
}
