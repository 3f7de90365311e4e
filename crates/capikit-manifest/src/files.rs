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

mod changes;
mod diff;
mod input;
mod recognize;
mod replace;
mod staged;
mod summary;
mod walk;

use std::{
    io::ErrorKind,
    sync::atomic::{AtomicUsize, Ordering},
};

use self::walk::{Candidate, Origin};
pub use self::{
    changes::Changes,
    input::{Input, InputError},
    recognize::{Broken, SkipReason, Skipped},
    replace::WriteError,
    summary::Summary,
};
use crate::{Manifest, parallel, read::Problem};

/// What some inputs hold, in their order. Each file is there once, however many names lead to it.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Files {
    /// The files that parse. Each has its [path](Manifest::path), except for standard input.
    pub manifests: Vec<Manifest>,
    /// The files that should parse, and do not.
    pub broken: Vec<Broken>,
    /// What was passed over in directories, apart from what Git ignores.
    pub skipped: Vec<Skipped>,
}

enum Content {
    Manifest(Manifest),
    Broken(Broken),
    Skipped(Skipped),
}

impl Files {
    /// Reads and parses on all cores. Directories are searched to any depth, by name; a named file is never skipped.
    ///
    /// ```
    /// use capikit::manifest::files::{Files, Input, SkipReason};
    ///
    /// let directory = std::env::temp_dir().join(format!("capikit-example-{}", std::process::id()));
    /// std::fs::create_dir(&directory)?;
    /// std::fs::write(directory.join("secret.yaml"), "apiVersion: v1\nkind: Secret\n")?;
    /// std::fs::write(directory.join("values.yaml"), "replicas: 3\n")?;
    ///
    /// let files = Files::read(&[Input::Path(directory.clone())])?;
    /// assert_eq!(files.manifests.len(), 1);
    /// assert_eq!(files.skipped[0].reason, SkipReason::NoManifest);
    /// # std::fs::remove_dir_all(directory)?;
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// The first file or directory that cannot be read.
    pub fn read(inputs: &[Input]) -> Result<Self, InputError> {
        Self::read_with_progress(inputs, &|_, _| ())
    }

    /// Like [`Self::read`], and calls `progress`, from any thread, with the number of files that are done and of all.
    pub fn read_with_progress(inputs: &[Input], progress: &(dyn Fn(usize, usize) + Sync)) -> Result<Self, InputError> {
        let mut files = Self::default();
        for content in map_with_progress(&walk::candidates(inputs)?, progress, content) {
            match content? {
                Content::Manifest(manifest) => files.manifests.push(manifest),
                Content::Broken(broken) => files.broken.push(broken),
                Content::Skipped(skipped) => files.skipped.push(skipped),
            }
        }
        Ok(files)
    }
}

fn content(Candidate { input, origin }: &Candidate) -> Result<Content, InputError> {
    let skipped = |reason| Content::Skipped(Skipped { input: input.clone(), reason });
    if let Origin::Unread(reason) = origin {
        return Ok(skipped(*reason));
    }
    let bytes = match input.read() {
        Err(error) if error.source.kind() == ErrorKind::FileTooLarge => {
            return Ok(Content::Broken(Broken { input: error.input, error: Problem::too_large().in_text("") }));
        }
        read => read?,
    };
    let parsed = Manifest::parse(&bytes);
    if *origin != Origin::Named
        && let Some(reason) = recognize::by_content(input, &bytes, &parsed)
    {
        return Ok(skipped(reason));
    }
    Ok(match (parsed, input) {
        (Ok(manifest), Input::Path(path)) => Content::Manifest(manifest.with_path(path)),
        (Ok(manifest), Input::Stdin) => Content::Manifest(manifest),
        (Err(error), _) => Content::Broken(Broken::new(input.clone(), &bytes, error)),
    })
}

fn map_with_progress<'a, T: Sync, R: Send>(
    items: &'a [T],
    progress: &(dyn Fn(usize, usize) + Sync),
    each: impl Fn(&'a T) -> R + Sync,
) -> Vec<R> {
    let done = AtomicUsize::new(0);
    parallel::map(items, |item| {
        let result = each(item);
        progress(done.fetch_add(1, Ordering::Relaxed) + 1, items.len());
        result
    })
}
