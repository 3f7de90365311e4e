//! Reads the files that the inputs stand for, and sorts them into manifests, broken files and skipped files.

use std::{collections::HashSet, io::ErrorKind};

use capikit_scheme::Scheme;

use super::{
    broken::Broken,
    input::{Input, InputError},
    options::ReadOptions,
    recognize,
    skipped::{SkipReason, Skipped},
    suspects::Suspects,
    walk::{self, Candidate, Candidates, Discovery},
};
use crate::{
    kustomization::{PatchFiles, is_kustomization_file},
    location::absolute,
    manifest::Manifest,
    parallel::{self, Workload},
    placeholders::Placeholders,
    syntax_error::SyntaxError,
};

/// The files that some inputs lead to, in their order. Each file is there once, however many names lead to it.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Files {
    /// The files that parse. Each has its [path](Manifest::path), except for standard input.
    pub manifests: Vec<Manifest>,
    /// The files that should parse, and do not. One that [is read](Broken::is_read) all the same is in both lists.
    pub broken: Vec<Broken>,
    /// What was passed over in directories, apart from what Git ignores and what is excluded.
    pub skipped: Vec<Skipped>,
    /// The files and directories that [`ReadOptions::exclude`] left out.
    pub excluded: Vec<Input>,
    /// The further names of files that several names lead to.
    pub(crate) other_names: Vec<Input>,
    /// What was asked for.
    inputs: Vec<Input>,
}

/// What one file turned out to be.
enum Content {
    Manifest(Manifest),
    /// With what can be read of it all the same.
    Broken(Broken, Option<Manifest>),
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
        Self::read_with(inputs, &ReadOptions::default())
    }

    /// Like [`Self::read`], and calls `progress`, from any thread, with the number of files that are done and of all.
    pub fn read_with_progress(inputs: &[Input], progress: &(dyn Fn(usize, usize) + Sync)) -> Result<Self, InputError> {
        Self::read_with(inputs, &ReadOptions::default().progress(progress))
    }

    /// Like [`Self::read`], with options.
    ///
    /// ```
    /// use capikit::manifest::files::{Files, Input, ReadOptions};
    ///
    /// let directory = tempfile::tempdir()?;
    /// std::fs::write(directory.path().join("secret.gen.yaml"), "apiVersion: v1\nkind: Secret\n")?;
    ///
    /// let options = ReadOptions::default().exclude("*.gen.yaml".parse()?);
    /// let files = Files::read_with(&[Input::Path(directory.path().into())], &options)?;
    /// assert_eq!((files.manifests.len(), files.skipped.len(), files.excluded.len()), (0, 0, 1));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// The first file or directory that cannot be read, and is not excluded.
    pub fn read_with(inputs: &[Input], options: &ReadOptions<'_>) -> Result<Self, InputError> {
        let Candidates { list: candidates, excluded, other_names, .. } = walk::candidates(inputs, options)?;
        let progress = options.progress.unwrap_or(&|_, _| ());
        let mut files = Self { excluded, other_names, inputs: inputs.to_vec(), ..Self::default() };
        let read = |candidate| read_candidate(candidate, options.placeholders);
        let contents = parallel::map_with_progress(&candidates, Workload::Files, progress, read);
        let mut contents = contents.into_iter().collect::<Result<Vec<_>, _>>()?;
        read_kustomize_files(&mut contents, options.placeholders);
        for content in contents {
            match content {
                Content::Manifest(manifest) => files.manifests.push(manifest),
                Content::Broken(broken, manifest) => {
                    files.broken.push(broken);
                    files.manifests.extend(manifest);
                }
                Content::Skipped(skipped) => files.skipped.push(skipped),
            }
        }
        Ok(files)
    }

    /// The inputs that led to no object, although they are not excluded and nothing in them is broken.
    pub(crate) fn empty_inputs(&self) -> impl Iterator<Item = &Input> {
        let with_objects = self.manifests.iter().filter(|file| file.objects().next().is_some()).map(Input::of);
        let mut not_empty: HashSet<_> = self.excluded.iter().cloned().collect();
        for file in with_objects.chain(self.broken.iter().map(|broken| broken.input.clone())) {
            if let Input::Path(path) = &file {
                // A file is listed under only one of its names.
                let names = [absolute(path), walk::real_path(path)];
                not_empty.extend(names.iter().flat_map(|name| name.ancestors()).map(|path| Input::Path(path.into())));
            }
            not_empty.insert(file);
        }
        self.inputs.iter().filter(move |input| {
            let has = |path| not_empty.contains(&Input::Path(path));
            !not_empty.contains(input)
                && !matches!(input, Input::Path(path) if has(absolute(path)) || has(walk::real_path(path)))
        })
    }
}

/// Reads and parses one file. Only a file that was found in a directory can be skipped for its content.
fn read_candidate(
    Candidate { input, discovery }: &Candidate,
    placeholders: Option<&Placeholders>,
) -> Result<Content, InputError> {
    let skipped = |reason| Content::Skipped(Skipped { input: input.clone(), reason });
    if let Discovery::Skipped(reason) = discovery {
        return Ok(skipped(*reason));
    }
    let is_named = *discovery == Discovery::Named;
    let bytes = match input.read() {
        Err(error) if error.source.kind() == ErrorKind::FileTooLarge => {
            let too_large = SyntaxError::new(capikit_yaml::Error::too_large());
            return Ok(Content::Broken(Broken::new(error.input, is_named, &[], too_large), None));
        }
        read => read?,
    };
    let parsed = placeholders.map_or_else(|| Manifest::parse(&bytes), |values| Manifest::parse_filled(&bytes, values));
    if !is_named && let Some(reason) = recognize::skip_reason_by_content(input, &bytes, &parsed) {
        return Ok(skipped(reason));
    }
    Ok(match parsed {
        Ok(manifest) => Content::Manifest(with_origin(manifest, input)),
        Err(error) => examine(Broken::new(input.clone(), is_named, &bytes, error), &bytes),
    })
}

/// Reads the skipped files that a kustomization names: JSON patches and configurations look like no manifest, and may
/// have any extension. One that does not parse stays skipped.
fn read_kustomize_files(contents: &mut [Content], placeholders: Option<&Placeholders>) {
    let named = PatchFiles::of(contents.iter().filter_map(|content| match content {
        Content::Manifest(manifest) => Some(manifest),
        _ => None,
    }));
    for content in contents {
        if let Content::Skipped(Skipped { input, reason: SkipReason::NoManifest | SkipReason::OtherExtension }) =
            content
            && matches!(input, Input::Path(path) if named.names(path) && path.is_file())
            && let Ok(read @ Content::Manifest(_)) =
                read_candidate(&Candidate { input: input.clone(), discovery: Discovery::Named }, placeholders)
        {
            *content = read;
        }
    }
}

/// Finds out what a broken file holds, and reads it all the same if its faults leave Cluster API's objects whole.
fn examine(broken: Broken, bytes: &[u8]) -> Content {
    if matches!(&broken.input, Input::Path(path) if is_kustomization_file(path)) {
        return Content::Broken(broken, None);
    }
    let (suspects, manifest) = Suspects::of(bytes);
    let manifest = manifest.filter(|_| !suspects.include_any_of(&Scheme::cluster_api()));
    let manifest = manifest.map(|manifest| with_origin(manifest, &broken.input));
    Content::Broken(Broken { suspects, is_read: manifest.is_some(), ..broken }, manifest)
}

fn with_origin(manifest: Manifest, input: &Input) -> Manifest {
    match input {
        Input::Path(path) => manifest.with_path(path),
        Input::Stdin => manifest,
    }
}
