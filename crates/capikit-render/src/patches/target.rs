//! The copy of a template that patches work on, and what of it reaches the object.

use capikit_class::templates::TemplatePurpose;
use capikit_machinery::limits::MAX_OBJECT_BYTES;
use capikit_meta::FieldPath;
use capikit_v1beta2::{annotations, labels};
use serde_json::Value;

use crate::{
    blueprint::Blueprint,
    json::{NotAnObject, get, get_mut, keys, remove, set, weight},
    objects::{Form, metadata::BULKY_ANNOTATIONS},
    origin::Origin,
    rendering::RenderedObject,
    role::{Role, WorkerPart},
    rule::Rule,
    run::{Run, Stuck},
    served::ServedTemplate,
    settings,
};

/// What a single patch can change in a template. Where it removes one of these whole, that stays as it was.
const PATCHABLE: [&str; 3] = ["spec", "metadata.labels", "metadata.annotations"];

/// The fields of a template that reach its copy.
const COPIED: &[(&str, &str)] = &[
    ("metadata.labels", "metadata.labels"),
    ("metadata.annotations", "metadata.annotations"),
    ("spec.template.spec", "spec.template.spec"),
    ("spec.template.metadata.labels", "spec.template.metadata.labels"),
    ("spec.template.metadata.annotations", "spec.template.metadata.annotations"),
];

/// The fields of a template that reach its instance, each with its place there.
const INSTANTIATED: &[(&str, &str)] = &[
    ("spec.template.spec", "spec"),
    ("spec.template.metadata.labels", "metadata.labels"),
    ("spec.template.metadata.annotations", "metadata.annotations"),
];

/// The labels and annotations that no patch changes once an object has them.
const PROTECTED_METADATA: [(&str, &str); 6] = [
    ("labels", labels::CLUSTER_NAME),
    ("labels", labels::TOPOLOGY_OWNED),
    ("labels", labels::TOPOLOGY_DEPLOYMENT_NAME),
    ("labels", labels::TOPOLOGY_POOL_NAME),
    ("annotations", annotations::CLONED_FROM_NAME),
    ("annotations", annotations::CLONED_FROM_GROUP_KIND),
];

/// The fields of a patched template that reach an object of this form, each with its place in the object.
pub(crate) fn reaching(form: Form) -> &'static [(&'static str, &'static str)] {
    match form {
        Form::Copy => COPIED,
        Form::Instance => INSTANTIATED,
    }
}

/// One use of a template, while the patches run.
pub(super) struct Target<'a> {
    pub(super) object: &'a mut RenderedObject,
    pub(super) template: &'a ServedTemplate,
    pub(super) purpose: TemplatePurpose<'a>,
    /// The template with the patches so far. It is copied only when a patch needs it.
    document: Option<Value>,
    pub(super) weight: usize,
}

impl<'a> Target<'a> {
    /// `None` if the object does not come from a template.
    pub(super) fn new(blueprint: &'a Blueprint, object: &'a mut RenderedObject) -> Option<Self> {
        let template = &*blueprint.templates[object.provenance.template?];
        let class = object.provenance.group.map_or("", |index| &blueprint.groups[index].part.name);
        let purpose = match object.role {
            Role::ControlPlane => TemplatePurpose::ControlPlane,
            Role::ControlPlaneInfrastructure => TemplatePurpose::ControlPlaneMachines,
            Role::Worker { kind, part: WorkerPart::Bootstrap, .. } => {
                TemplatePurpose::WorkerBootstrap(kind.group_kind(), class)
            }
            Role::Worker { kind, .. } => TemplatePurpose::WorkerMachines(kind.group_kind(), class),
            _ => TemplatePurpose::Infrastructure,
        };
        // Patches see a template without these, and a copy takes its annotations from what they leave.
        if Form::of(&object.role) == Form::Copy {
            drop_bulky_annotations(&mut object.json);
        }
        Some(Self { object, template, purpose, document: None, weight: template.weight })
    }

    /// The template as patches see it, which has the labels and annotations of the object.
    pub(super) fn document(&mut self, run: &mut Run<'_>) -> Result<&mut Value, Stuck> {
        let document = match self.document.take() {
            Some(document) => document,
            None => {
                run.spend(self.weight)?;
                self.first_document().map_err(|at| self.misshapen(run, self.template.input.origin(at.0.clone()), at))?
            }
        };
        Ok(self.document.insert(document))
    }

    fn first_document(&self) -> Result<Value, NotAnObject> {
        let mut document = self.template.input.json.clone();
        remove(&mut document, "metadata", "managedFields");
        drop_bulky_annotations(&mut document);
        for (in_template, in_object) in reaching(Form::of(&self.object.role)) {
            if in_object.starts_with("metadata.")
                && let Some(value) = get(&self.object.json, keys(in_object))
            {
                set(&mut document, keys(in_template), value.clone())?;
            }
        }
        Ok(document)
    }

    /// Takes from a freely patched copy of the document what a patch can change.
    pub(super) fn accept(&mut self, run: &mut Run<'_>, mut patched: Value) -> Result<(), Stuck> {
        let document = self.document(run)?;
        for field in PATCHABLE {
            if let Some(value) = get_mut(&mut patched, keys(field)) {
                // The document's own `metadata` is an object, since it has a name.
                _ = set(document, keys(field), value.take());
            }
        }
        self.weight = weight(document);
        run.spend(self.weight)
    }

    pub(super) fn is_too_large(&self) -> bool {
        self.weight > MAX_OBJECT_BYTES
    }

    /// The template and its use, for a message.
    pub(super) fn title(&self) -> String {
        format!("{} for {}", self.template.input.title(), self.object.role)
    }

    /// Copies the patched fields to the object, apart from those that the controller protects.
    pub(super) fn copy_to_object(mut self, run: &mut Run<'_>) -> Result<(), Stuck> {
        let Some(document) = self.document.take() else { return Ok(()) };
        let overruled = match self.copy_fields(document) {
            Ok(overruled) => overruled,
            Err(at) => return Err(self.misshapen(run, self.object.provenance.blame(&self.object.role, &at.0), at)),
        };
        let object = self.object;
        for field in overruled {
            if let Some(origin) = object.provenance.operation_within(&object.role, &field) {
                let patch = origin.patch.as_deref().unwrap_or_default();
                let message =
                    format!("patch {patch} has no effect on {field} of {}, which the controller keeps", object.role);
                run.report(Rule::PatchOverruled.warning(origin, message));
            }
        }
        Ok(())
    }

    /// Returns the protected fields that the patched template has another value for.
    fn copy_fields(&mut self, mut document: Value) -> Result<Vec<FieldPath>, NotAnObject> {
        let RenderedObject { role, json, provenance } = &mut *self.object;
        let of_control_plane = (*role == Role::ControlPlane).then(settings::protected_in_control_plane);
        let fields = of_control_plane.into_iter().flatten().map(|field| Vec::from_iter(keys(field)));
        let fields = fields.chain(PROTECTED_METADATA.iter().map(|(map, key)| vec!["metadata", map, key]));
        let protected = fields.filter_map(|field| Some((get(json, field.iter().copied())?.clone(), field)));
        let protected = Vec::from_iter(protected);

        for (in_template, in_object) in reaching(Form::of(role)) {
            if let Some(value) = get_mut(&mut document, keys(in_template)) {
                set(json, keys(in_object), value.take())?;
            }
        }
        let mut overruled = Vec::new();
        for (value, field) in protected {
            if get(json, field.iter().copied()) != Some(&value) {
                if get(json, field.iter().copied()).is_some() {
                    overruled.push(field.iter().copied().collect());
                }
                set(json, field.iter().copied(), value)?;
            }
            provenance.protected.push(field);
        }
        Ok(overruled)
    }

    fn misshapen(&self, run: &mut Run<'_>, origin: Origin, NotAnObject(field): NotAnObject) -> Stuck {
        let culprit = origin.patch.as_ref().map_or_else(|| self.template.input.title(), |name| format!("patch {name}"));
        let message = format!(
            "{culprit} leaves {} with something other than an object at {field}, where the controller sets fields",
            self.object.role
        );
        run.stuck(Rule::Shape.error(origin, message))
    }
}

fn drop_bulky_annotations(object: &mut Value) {
    if let Some(Value::Object(annotations)) = get_mut(object, keys("metadata.annotations")) {
        annotations.retain(|key, _| !BULKY_ANNOTATIONS.contains(&key.as_str()));
    }
}
