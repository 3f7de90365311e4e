//! Reading files and directories, and changing them in place.
//!
//! ```
//! use capikit::manifest::{Migration, files::{Files, Input}};
//! use capikit::scheme::Scheme;
//!
//! let directory = std::env::temp_dir().join(format!("capikit-example-{}", std::process::id()));
//! std::fs::create_dir(&directory)?;
//! let machine = directory.join("machine.yaml");
//! std::fs::write(&machine, "apiVersion: cluster.x-k8s.io/v1beta1\nkind: Machine\n")?;
//!
//! let files = Files::read(&[Input::Path(directory.clone())])?;
//! files.convert(&Migration::new(&Scheme::cluster_api(), "v1beta2")).write()?;
//!
//! assert!(std::fs::read_to_string(machine)?.starts_with("apiVersion: cluster.x-k8s.io/v1beta2\n"));
//! # std::fs::remove_dir_all(directory)?;
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod broken;
mod changed_file;
mod changes;
mod diff;
mod exclude;
pub(crate) mod helm;
mod hidden;
pub(crate) mod input;
mod note_group;
mod options;
mod read;
mod recognize;
mod replace;
mod skipped;
mod staged;
mod summary;
mod suspects;
pub(crate) mod walk;

pub use self::{
    broken::Broken,
    changes::Changes,
    exclude::{Glob, ParseGlobError},
    hidden::Hidden,
    input::{Input, InputError},
    note_group::NoteGroup,
    options::ReadOptions,
    read::Files,
    replace::WriteError,
    skipped::{SkipReason, Skipped},
    summary::Summary,
};
pub use crate::verify::{VerifyError, kustomize::Kustomize};
