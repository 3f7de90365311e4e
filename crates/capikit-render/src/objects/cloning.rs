//! Makes an object from a template.

use capikit_meta::FieldPath;
use capikit_v1beta2::annotations;
use serde_json::Value;

use super::{
    Builder,
    metadata::{LAST_APPLIED, Metadata},
};
use crate::{
    json::{NotAnObject, group_and_version, name_of, path, text, type_of},
    role::{Role, WorkerKind},
    run::Stuck,
};

/// The two things that are made from a template.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Form {
    /// A template of the same kind, from which each machine later gets its own object.
    Copy,
    /// The object that the template holds in `spec.template`.
    Instance,
}

impl Form {
    /// The form of an object that is made from a template.
    pub(crate) fn of(role: &Role) -> Self {
        match role {
            Role::ControlPlaneInfrastructure | Role::Worker { kind: WorkerKind::MachineDeployment, .. } => Self::Copy,
            _ => Self::Instance,
        }
    }

    /// Where the template has a field of the object.
    pub(crate) fn in_template(self, field: &FieldPath) -> FieldPath {
        match self {
            Self::Copy => field.clone(),
            Self::Instance => path("spec.template").join_all(field.segments()),
        }
    }
}

impl Builder<'_, '_> {
    /// The object has only the fields that the controller sends. `added` wins over the template's own metadata.
    pub(super) fn clone_template(
        &mut self,
        index: usize,
        form: Form,
        name: &str,
        added: Metadata,
        owner: Option<Value>,
    ) -> Result<Value, Stuck> {
        let template = &self.blueprint.templates[index].input.json;
        let [api_version, template_kind] = type_of(template);
        let (source, kind) = match form {
            Form::Copy => (template, template_kind),
            Form::Instance => {
                (&template["spec"]["template"], template_kind.strip_suffix("Template").unwrap_or(template_kind))
            }
        };
        if source.get("metadata").is_some_and(|metadata| !metadata.is_object()) {
            return Err(self.misshapen(index, NotAnObject(path("metadata"))));
        }

        let mut metadata = Metadata::of(&source["metadata"]).with(added);
        if form == Form::Copy {
            metadata.annotations.remove(LAST_APPLIED);
        }
        let group_kind = match group_and_version(api_version) {
            ("", _) => template_kind.to_owned(),
            (group, _) => format!("{template_kind}.{group}"),
        };
        metadata.annotations.insert(annotations::CLONED_FROM_GROUP_KIND.to_owned(), group_kind.into());
        metadata.annotations.insert(annotations::CLONED_FROM_NAME.to_owned(), name_of(template).into());

        let own_or =
            |key: &str, usual: &str| Some(text(&source[key])).filter(|own| !own.is_empty()).unwrap_or(usual).into();
        let fields = [
            ("apiVersion", own_or("apiVersion", api_version)),
            ("kind", own_or("kind", kind)),
            ("metadata", metadata.into_json(self.blueprint, name, owner)),
        ];
        Ok(fields.into_iter().chain(source.get("spec").map(|spec| ("spec", spec.clone()))).collect())
    }
}
