//! Manifest files: YAML as Kubernetes reads it, and JSON.
//!
//! A [`Manifest`] is one parsed file. [`Migration`] converts manifests to another API version, [`Validation`] defaults
//! and checks them, [`Render`] makes the objects of their Clusters, and [`pivot`] plans their move to another management
//! cluster. [`files`] finds manifests on disk and replaces them there.
//!
//! ```
//! use capikit::manifest::{Manifest, Migration};
//! use capikit::scheme::Scheme;
//!
//! let manifest = Manifest::parse(b"
//! apiVersion: cluster.x-k8s.io/v1beta1
//! kind: Machine
//! spec:
//!   nodeDrainTimeout: 1.5s
//! ")?;
//! let conversion = Migration::new(&Scheme::cluster_api(), "v1beta2").run(&[manifest]).remove(0);
//!
//! assert!(conversion.text.unwrap().contains("nodeDrainTimeoutSeconds: 1\n"));
//! assert_eq!(conversion.notes[0].position.line, 5);
//! # Ok::<(), capikit::manifest::SyntaxError>(())
//! ```

mod class_patches;
mod crds;
mod diagnostic;
mod diff;
mod excerpt;
mod fields;
mod file_finding;
pub mod files;
mod fleet;
mod format;
mod kustomization;
mod lists;
mod location;
mod manifest;
mod migrate;
mod nearest;
mod note;
mod object_id;
mod overlooked;
mod parallel;
pub mod pivot;
mod placeholders;
mod position;
mod reference_versions;
mod references;
mod render;
mod rewrite;
mod syntax_error;
mod template;
mod validate;
mod verify;
mod words;

pub use self::{
    crds::{Crds, ReadCrdsError},
    diagnostic::{Diagnostic, DiagnosticFormat},
    diff::{Diff, DiffFormat, DiffReport, FileChange},
    excerpt::Excerpt,
    file_finding::FileFinding,
    fleet::RenderedCluster,
    format::Format,
    manifest::{Manifest, Object},
    migrate::{
        Migration,
        conversion::{Conversion, Proofs},
    },
    note::{Note, NoteKind},
    placeholders::Placeholders,
    position::Position,
    reference_versions::{CrdError, ParseReferenceVersionError, ReferenceVersion, ReferenceVersions},
    render::{Render, RenderReport, RenderSummary, UnknownClusterError},
    syntax_error::SyntaxError,
    validate::{UnknownRuleError, Validation, ValidationReport, ValidationSummary, Verdict},
};
