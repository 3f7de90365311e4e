//! Finds out what conversion does to one field, by trying it.
//!
//! A placeholder, or a JSON patch that takes its value from a variable, has no value that could be converted. So a
//! *probe* is converted instead: an object that has nothing but a sample value in that field.
//!
//! ```text
//! spec: {nodeDrainTimeout: 7s}   ->   spec: {deletion: {nodeDrainTimeoutSeconds: 7}}
//! ```
//!
//! This probe shows that the field moves to `spec.deletion.nodeDrainTimeoutSeconds`, and that its value changes form.

use capikit_meta::{
    FieldPath, Segment,
    convert::{CONVERSION_DATA, Converted},
};
use capikit_yaml::Node;

use super::{converter::Converter, shape::Shape};

/// What conversion does to any value in one field.
#[derive(Default)]
pub(super) struct FieldOutcome {
    /// The field that replaces this one in the new version, if there is one.
    pub(super) new_path: Option<FieldPath>,
    /// Whether the value arrives at `new_path` as it is, and nothing of it goes anywhere else.
    pub(super) is_unchanged: bool,
    /// The fields besides `new_path` that get something of the value.
    pub(super) other_paths: Vec<FieldPath>,
    /// Whether some of the value goes into the conversion-data annotation.
    pub(super) is_in_annotation: bool,
    /// Why the value is lost, if all of it is.
    pub(super) loss: Option<String>,
}

impl Converter<'_> {
    /// Makes an object that has only this value. The value is in the first item of each list on its path.
    pub(super) fn probe(&self, path: &FieldPath, value: Node) -> Node {
        let definition = self.from.definition();
        let mut probe = Node::map([("apiVersion", definition.api_version.into()), ("kind", definition.kind.into())]);
        *probe.find_or_create(path.segments()) = value;
        probe
    }

    /// Converts a probe that has only the parents of a field. The result shows what conversion invents by itself.
    pub(super) fn convert_empty_probe(&self, path: &FieldPath) -> Node {
        self.convert_typed(&self.probe(path, Node::default())).map(|converted| converted.object).unwrap_or_default()
    }

    /// The values in `new`, a converted probe for `path`, that came from the probe's value and are not at `new_path`.
    pub(super) fn other_values<'n>(
        &self,
        path: &FieldPath,
        new: &'n Node,
        new_path: Option<&FieldPath>,
    ) -> Vec<(FieldPath, &'n Node)> {
        let baseline = self.convert_empty_probe(path);
        let (new_path, mut found) = (new_path.map(with_zero_indexes), Vec::new());
        new.walk_paths(&FieldPath::default(), &mut |path, node| {
            let is_accounted_for = Some(path) == new_path.as_ref()
                || path.segments() == ["metadata".into()]
                || baseline.find(path.segments()) == Some(node);
            if !is_accounted_for && !node.has_children() && !node.is_blank() {
                found.push((path.clone(), node));
            }
            !is_accounted_for
        });
        found
    }

    /// Finds out what conversion does to a field, by converting a probe with a sample value.
    pub(super) fn outcome_of(&self, path: &FieldPath) -> FieldOutcome {
        let key = if let Some(Segment::Key(key)) = path.segments().last() { key.as_str() } else { "" };
        let Some(sample) = Shape::of(self.from).at(path).map(|shape| shape.sample(key)) else {
            return FieldOutcome::default();
        };
        let (probe_path, probe) = (with_zero_indexes(path), self.probe(path, sample.clone()));
        let Ok(Converted { object: new, report }) = self.convert_typed(&probe) else { return FieldOutcome::default() };

        let new_path = self.trace_moves(&probe, &new).own_new_path(&probe_path);
        let arrived = new_path.as_ref().and_then(|new_path| new.find(new_path.segments()));
        let new_path = new_path.filter(|_| arrived.is_some()).and_then(|new_path| with_indexes_of(path, &new_path));
        let other_paths =
            Vec::from_iter(self.other_values(path, &new, new_path.as_ref()).into_iter().map(|(path, _)| path));
        let annotation = ["metadata", "annotations", CONVERSION_DATA].map(Segment::from);
        FieldOutcome {
            is_unchanged: new_path.is_some() && arrived == Some(&sample) && other_paths.is_empty(),
            is_in_annotation: new
                .find(&annotation)
                .is_some_and(|data| self.convert_empty_probe(path).find(&annotation) != Some(data)),
            loss: report.losses.into_iter().find(|loss| probe_path.starts_with(&loss.path)).map(|loss| loss.reason),
            new_path,
            other_paths,
        }
    }
}

/// Sets each index of a path to 0, which gives the path that a probe has its value at.
pub(super) fn with_zero_indexes(path: &FieldPath) -> FieldPath {
    path.segments().iter().map(|step| if let Segment::Index(_) = step { 0.into() } else { step.clone() }).collect()
}

/// Gives `new_path`, which a probe for `path` led to, the indexes of `path` again. `None` unless both pass through the
/// same number of lists.
pub(super) fn with_indexes_of(path: &FieldPath, new_path: &FieldPath) -> Option<FieldPath> {
    let is_index = |step: &&Segment| matches!(step, Segment::Index(_));
    let mut indexes = path.segments().iter().filter(is_index);
    let steps =
        new_path.segments().iter().map(|step| if is_index(&step) { indexes.next() } else { Some(step) }.cloned());
    steps.collect::<Option<_>>().filter(|_| indexes.next().is_none())
}
