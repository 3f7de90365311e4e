//! The result of comparing two sets of files, and its form as JSON.

use std::fmt;

use capikit_machinery::controls::json_line;
use capikit_render::diff::{Change, Effect, Side, WhichMachines};
use serde_json::{Value, json};

use super::{cluster_names::ClusterName, comparison::stand_in, markdown, outline::Outline, text};
use crate::{
    files::{Broken, Input},
    manifest::Object,
    position::Position,
};

/// The result of [`Diff::run`](super::Diff::run), which has an example. It displays as a summary of one line.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
#[must_use]
pub struct DiffReport {
    /// Every change, in the order of their effects.
    pub changes: Vec<FileChange>,
    /// What was left out of the comparison although it has not changed, such as kustomize patches. A note has no text
    /// from the input.
    pub notes: Vec<String>,
    /// The files that do not parse, those with CRDs included. If there is one, nothing was compared.
    pub broken: Vec<Broken>,
}

/// A change, and the line that causes it.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct FileChange {
    /// What changes, and with which effect.
    pub change: Change,
    /// The cluster that it happens to, as `namespace/name`, or by its name alone if it has no namespace.
    pub cluster: Option<String>,
    /// The file of that Cluster, if several among the inputs have its name.
    pub cluster_file: Option<Input>,
    /// The file of the cause. It is an old one if the cause is that something is gone.
    pub file: Input,
    /// The place in the file; `None` for a file that was not parsed.
    pub position: Option<Position>,
    /// The address of the input that changes, or that the changed object is rendered from.
    pub(super) input: usize,
}

/// A way to print a [`DiffReport`]. In each, text from the input stays text.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum DiffFormat {
    /// The clusters that roll, and then the changes by their effects and causes.
    Text,
    /// One JSON object on each line for each change. It has neither the notes nor the summary.
    Json,
    /// Like the text, for a comment on a pull request. It is cut off before 60,000 bytes.
    Markdown,
}

impl DiffFormat {
    /// The report in this format.
    #[must_use]
    pub fn render(self, report: &DiffReport) -> String {
        match self {
            Self::Text => text::render(&Outline::of(report)),
            Self::Json => report.changes.iter().map(|change| json_line(change.to_json())).collect(),
            Self::Markdown => markdown::render(&Outline::of(report)),
        }
    }
}

impl DiffReport {
    /// Whether any change has this effect.
    pub fn has(&self, effect: Effect) -> bool {
        self.changes.iter().any(|one| one.change.effect == effect)
    }
}

impl fmt::Display for DiffReport {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&Outline::of(self).headline)
    }
}

impl FileChange {
    /// `source` is the object that the cause is in.
    pub(super) fn new(change: Change, source: Object<'_>) -> Self {
        let position = Some(source.position(&change.cause.origin.path));
        Self { position, input: source.address(), ..Self::of_file(change, Input::of(source.manifest)) }
    }

    pub(super) fn of_object(effect: Effect, object: Object<'_>, side: Side) -> Self {
        Self::new(Change::of_object(effect, &stand_in(object), side), object)
    }

    pub(super) fn of_file(change: Change, file: Input) -> Self {
        Self { change, cluster: None, cluster_file: None, file, position: None, input: 0 }
    }

    pub(super) fn in_cluster(self, cluster: Option<ClusterName>, input: Object<'_>) -> Self {
        let (cluster, file) = cluster.map(|ClusterName { name, file }| (name, file)).unzip();
        Self { cluster, cluster_file: file.flatten(), input: input.address(), ..self }
    }

    /// The cluster for people, in words that no other cluster of the run has.
    pub(super) fn cluster_label(&self) -> Option<String> {
        let name = self.cluster.as_ref()?;
        Some(self.cluster_file.as_ref().map_or_else(|| name.clone(), |file| format!("{name} ({file})")))
    }

    fn to_json(&self) -> Value {
        let change = &self.change;
        let non_empty = |text: &str| (!text.is_empty()).then(|| text.to_owned());
        let machines = change.machines.as_ref().map(|machines| {
            let which = match machines.which {
                WhichMachines::First => "first",
                WhichMachines::Joined => "joined",
                _ => "all",
            };
            json!({"kind": machines.owner.kind, "name": machines.owner.name, "which": which, "count": machines.count})
        });
        let mut line = json!({
            "effect": change.effect.as_str(),
            "cluster": self.cluster,
            "clusterFile": self.cluster_file.as_ref().map(Input::to_string),
            "kind": non_empty(&change.object.kind),
            "namespace": non_empty(&change.object.namespace),
            "name": non_empty(&change.object.name),
            "field": change.path,
            "item": change.item,
            "difference": change.difference.map(|difference| difference.as_str()),
            "before": change.before,
            "after": change.after,
            "machines": machines,
            "note": change.note,
            "rule": change.finding.as_ref().map(|finding| &finding.rule),
            "message": change.finding.as_ref().map(|finding| &finding.message),
            "patch": change.cause.origin.patch,
            "side": if change.cause.side == Side::Old { "old" } else { "new" },
            "file": self.file.to_string(),
            "line": self.position.map(|position| position.line),
            "column": self.position.map(|position| position.column),
        });
        if let Value::Object(fields) = &mut line {
            fields.retain(|_, value| !value.is_null());
        }
        line
    }
}
