//! Tells offline which objects the topology controller makes of a Cluster and its ClusterClass, or why it gets stuck.
//!
//! [`Renderer`] is the entry point, and has an example.

mod blueprint;
mod cache;
mod class;
mod contract;
pub mod diff;
mod explanation;
mod extension;
mod input;
mod json;
mod objects;
mod origin;
mod patches;
mod refusal;
mod renderer;
mod rendering;
mod role;
mod rule;
mod run;
mod served;
mod settings;
mod variables;

pub use self::{
    explanation::{FieldChange, PatchOutcome, PatchReport, TemplateChange},
    extension::{Extension, ExtensionError, Holder, Patch, TemplateItem, TemplatePatch, TopologyRequest},
    origin::Origin,
    renderer::Renderer,
    rendering::{Problem, RenderedObject, Rendering},
    role::{Role, WorkerKind, WorkerPart},
};
