//! Tells offline which objects the topology controller makes of a Cluster and its ClusterClass, or why it gets stuck.
//!
//! [`Renderer`] is the entry point, and has an example.

mod explanation;
mod extension;
mod origin;
mod renderer;
mod rendering;
mod role;

pub use self::{
    explanation::{ChangeKind, FieldChange, PatchOutcome, PatchReport, TemplateChange},
    extension::{Extension, ExtensionError, Holder, Patch, TemplateItem, TemplatePatch, TopologyRequest},
    origin::Origin,
    renderer::Renderer,
    rendering::{Problem, RenderedObject, Rendering},
    role::{Role, WorkerKind, WorkerPart},
};
