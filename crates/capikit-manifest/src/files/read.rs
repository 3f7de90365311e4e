//! Reads the files that the inputs stand for, and sorts them into manifests, broken files and skipped files.

use std::io::ErrorKind;

use super::{
    broken::Broken,
    input::{Input, InputError},
    recognize,
    skipped::Skipped,
    walk::{self, Candidate, Discovery},
};
use crate::{
    manifest::Manifest,
    parallel::{self, Workload},
    syntax_error::SyntaxError,
};

/// The files that some inputs lead to, in their order. Each file is there once, however many names lead to it.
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

/// What one file turned out to be.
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
    /// let directory = tempfile::tempdir()?;
    /// std::fs::write(directory.path().join("secret.yaml"), "apiVersion: v1\nkind: Secret\n")?;
    /// std::fs::write(directory.path().join("values.yaml"), "replicas: 3\n")?;
    ///
    /// let files = Files::read(&[Input::Path(directory.path().into())])?;
    /// assert_eq!(files.manifests.len(), 1);
    /// assert_eq!(files.skipped[0].reason, SkipReason::NoManifest);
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
        for content in
            parallel::map_with_progress(&walk::candidates(inputs)?, Workload::Files, progress, read_candidate)
        {
            match content? {
                Content::Manifest(manifest) => files.manifests.push(manifest),
                Content::Broken(broken) => files.broken.push(broken),
                Content::Skipped(skipped) => files.skipped.push(skipped),
            }
        }
        Ok(files)
    }
}

/// Reads and parses one file. Only a file that was found in a directory can be skipped for its content.
fn read_candidate(Candidate { input, discovery }: &Candidate) -> Result<Content, InputError> {
    let skipped = |reason| Content::Skipped(Skipped { input: input.clone(), reason });
    if let Discovery::Skipped(reason) = discovery {
        return Ok(skipped(*reason));
    }
    let bytes = match input.read() {
        Err(error) if error.source.kind() == ErrorKind::FileTooLarge => {
            return Ok(Content::Broken(Broken {
                input: error.input,
                error: SyntaxError::new(capikit_yaml::Error::too_large()),
            }));
        }
        read => read?,
    };
    let parsed = Manifest::parse(&bytes);
    if *discovery != Discovery::Named
        && let Some(reason) = recognize::skip_reason_by_content(input, &bytes, &parsed)
    {
        return Ok(skipped(reason));
    }
    Ok(match (parsed, input) {
        (Ok(manifest), Input::Path(path)) => Content::Manifest(manifest.with_path(path)),
        (Ok(manifest), Input::Stdin) => Content::Manifest(manifest),
        (Err(error), _) => Content::Broken(Broken::new(input.clone(), &bytes, error)),
    })
}
