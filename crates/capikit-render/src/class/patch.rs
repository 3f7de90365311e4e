//! The patches of a class, with their paths, values and Go templates parsed.

use capikit_class::field::non_empty;
use capikit_go::template::{Functions, Template, TemplateError};
use capikit_meta::FieldPath;
use capikit_structural::read_literal;
use capikit_v1beta2::cluster::{
    ClusterClassPatch, ExternalPatchDefinition, JSONPatch, JSONPatchOperation, PatchDefinition, PatchSelector,
};
use serde_json::Value;

use super::Class;
use crate::{
    origin::Origin,
    patches::pointer::{Action, Pointer},
};

/// An item of `spec.patches`. It has either `definitions` or `external`.
pub(crate) struct ClassPatch {
    pub(crate) name: String,
    /// Where it stands in the class.
    pub(crate) path: FieldPath,
    pub(crate) enabled_if: Option<GoTemplate>,
    pub(crate) definitions: Vec<Definition>,
    pub(crate) external: Option<ExternalPatchDefinition>,
}

pub(crate) struct Definition {
    pub(crate) selector: PatchSelector,
    pub(crate) operations: Vec<Operation>,
}

/// An item of `jsonPatches`.
pub(crate) struct Operation {
    /// Where it stands in the class.
    pub(crate) path: FieldPath,
    pub(crate) action: Action,
    pub(crate) pointer: Pointer,
    pub(crate) source: Source,
}

/// Where the value of an operation comes from.
pub(crate) enum Source {
    /// Null for `remove`.
    Literal(Value),
    /// A variable or a part of one, such as `network.subnets[0].id`.
    Variable(String),
    Template(GoTemplate),
}

pub(crate) struct GoTemplate {
    pub(crate) text: String,
    pub(crate) parsed: Result<Template, TemplateError>,
}

impl ClassPatch {
    pub(super) fn new(path: FieldPath, patch: &ClusterClassPatch) -> Self {
        let definitions = patch.definitions.iter().enumerate();
        let definitions = definitions.map(|(index, one)| Definition::new(&path.join("definitions").join(index), one));
        Self {
            name: patch.name.clone(),
            enabled_if: non_empty(&patch.enabled_if).map(|text| GoTemplate::new(text)),
            definitions: definitions.collect(),
            external: patch.external.clone(),
            path,
        }
    }

    /// The written place of a field of the class that is part of this patch.
    pub(crate) fn origin(&self, class: &Class, path: FieldPath) -> Origin {
        Origin { patch: Some(self.name.clone()), ..class.input.origin(path) }
    }
}

impl Definition {
    fn new(path: &FieldPath, definition: &PatchDefinition) -> Self {
        let operations = definition.json_patches.iter().enumerate();
        let operations = operations.map(|(index, one)| Operation::new(path.join("jsonPatches").join(index), one));
        Self { selector: definition.selector.clone(), operations: operations.collect() }
    }
}

impl Operation {
    /// Admission has seen to it that `op` is one of the three, and that a value has exactly one source.
    fn new(path: FieldPath, patch: &JSONPatch) -> Self {
        let action = match patch.op {
            JSONPatchOperation::Add => Action::Add,
            JSONPatchOperation::Replace => Action::Replace,
            _ => Action::Remove,
        };
        let from = patch.value_from.as_ref();
        let source = if action == Action::Remove {
            Source::Literal(Value::Null)
        } else if let Some(variable) = from.and_then(|from| non_empty(&from.variable)) {
            Source::Variable(variable.clone())
        } else if let Some(text) = from.and_then(|from| non_empty(&from.template)) {
            Source::Template(GoTemplate::new(text))
        } else {
            Source::Literal(patch.value.as_ref().and_then(read_literal).unwrap_or_default())
        };
        Self { path, action, pointer: Pointer::new(&patch.path), source }
    }

    /// The field of the class that gives its value.
    pub(crate) fn source_path(&self) -> FieldPath {
        match self.source {
            Source::Literal(_) => self.path.clone(),
            Source::Variable(_) => self.path.join_all(["valueFrom", "variable"]),
            Source::Template(_) => self.path.join_all(["valueFrom", "template"]),
        }
    }
}

impl GoTemplate {
    fn new(text: &str) -> Self {
        Self { text: text.to_owned(), parsed: Template::parse(text, Functions::Sprig) }
    }
}
