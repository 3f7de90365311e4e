//! Reading files and directories, and changing them in place.
//!
//! ```
//! use capikit_manifest::{Migration, files::{Files, Input}};
//! use capikit_scheme::Scheme;
//!
//! let directory = tempfile::tempdir()?;
//! let machine = directory.path().join("machine.yaml");
//! std::fs::write(&machine, "apiVersion: cluster.x-k8s.io/v1beta1\nkind: Machine\n")?;
//!
//! let files = Files::read(&[Input::Path(directory.path().into())])?;
//! files.convert(&Migration::new(&Scheme::cluster_api(), "v1beta2")).write()?;
//!
//! assert!(std::fs::read_to_string(machine)?.starts_with("apiVersion: cluster.x-k8s.io/v1beta2\n"));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod broken;
mod changed_file;
mod changes;
mod diff;
mod helm;
pub(crate) mod input;
mod read;
mod recognize;
mod replace;
mod skipped;
mod staged;
mod summary;
mod walk;

pub use self::{
    broken::Broken,
    changes::Changes,
    input::{Input, InputError},
    read::Files,
    replace::WriteError,
    skipped::{SkipReason, Skipped},
    summary::Summary,
};
