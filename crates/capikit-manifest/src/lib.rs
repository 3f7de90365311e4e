//! Manifest files: YAML as Kubernetes reads it, and JSON.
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

mod edit;
mod encoding;
mod excerpt;
pub mod files;
mod layout;
mod lines;
mod manifest;
mod migrate;
mod note;
mod parallel;
pub mod pivot;
mod placeholder;
mod read;
mod references;
mod rewrite;
mod scalar;
mod tree;
mod validate;
mod write;

pub use self::{
    excerpt::Excerpt,
    manifest::{Manifest, Object, Position},
    migrate::{Conversion, Migration},
    note::{Note, NoteKind},
    read::SyntaxError,
    references::{CrdError, ParseReferenceVersionError, ReferenceVersion, ReferenceVersions},
    validate::{Validation, Verdict},
    write::Format,
};
