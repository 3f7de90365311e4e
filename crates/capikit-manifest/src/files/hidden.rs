//! Tells whether something that was skipped may hold objects, which then go unchecked.

use std::{
    fmt,
    fs::{self, File},
    io::{self, Read},
    path::Path,
};

use super::{
    helm,
    input::{Input, InputError},
    skipped::{SkipReason, Skipped},
};

/// How much of a file is searched.
const MAX_SEARCHED_BYTES: u64 = 4 << 20;
/// How much of a file tells whether it is text.
const SAMPLE_BYTES: u64 = 8 << 10;

/// The extensions of documentation, in which a manifest is an example.
const DOCUMENTATION: [&str; 8] = ["adoc", "asciidoc", "htm", "html", "markdown", "md", "mdx", "rst"];
/// Helm's own files, whose `apiVersion` is not that of a Kubernetes object.
const CHART_FILES: [&str; 2] = ["Chart.yaml", "Chart.lock"];

/// What may be behind something that was [`Skipped`]. It displays as a clause such as "it mentions `apiVersion`".
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Hidden {
    /// The file mentions `apiVersion`.
    Objects,
    /// It is a link to a directory, whose files were not read.
    Files,
}

impl Skipped {
    /// What a run may have missed here; `None` if nothing. This reads up to the first 4 MiB of the file.
    ///
    /// Documentation such as `*.md`, a `Chart.yaml` and binary files hide nothing, whatever they mention.
    ///
    /// ```
    /// use capikit::manifest::files::{Files, Hidden, Input};
    ///
    /// let directory = tempfile::tempdir()?;
    /// std::fs::write(directory.path().join("secret.yaml.tmpl"), "apiVersion: v1\nkind: Secret\n")?;
    ///
    /// let files = Files::read(&[Input::Path(directory.path().into())])?;
    /// assert_eq!(files.skipped[0].hides()?, Some(Hidden::Objects));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If the file cannot be read.
    pub fn hides(&self) -> Result<Option<Hidden>, InputError> {
        match (self.reason, &self.input) {
            (SkipReason::LinkToDirectory, _) => Ok(Some(Hidden::Files)),
            (SkipReason::DeadLink | SkipReason::EmptyDirectory, _) | (_, Input::Stdin) => Ok(None),
            (_, Input::Path(path)) if is_never_applied(path) => Ok(None),
            (_, Input::Path(path)) => match mentions_api_version(path) {
                Ok(mentions) => Ok(mentions.then_some(Hidden::Objects)),
                Err(source) => Err(InputError { input: self.input.clone(), source }),
            },
        }
    }
}

fn is_never_applied(path: &Path) -> bool {
    let extension = path.extension().unwrap_or_default();
    DOCUMENTATION.iter().any(|known| extension.eq_ignore_ascii_case(known))
        || CHART_FILES.iter().any(|name| path.ends_with(name))
}

fn mentions_api_version(path: &Path) -> io::Result<bool> {
    // Opening a pipe could block for ever.
    if !fs::metadata(path)?.is_file() {
        return Ok(false);
    }
    let (file, mut bytes) = (File::open(path)?, Vec::new());
    (&file).take(SAMPLE_BYTES).read_to_end(&mut bytes)?;
    if is_binary(&bytes) {
        return Ok(false);
    }
    (&file).take(MAX_SEARCHED_BYTES - SAMPLE_BYTES).read_to_end(&mut bytes)?;
    Ok(helm::ascii_only(&bytes).contains("apiVersion"))
}

/// Whether the start of a file is not text. A NUL alone proves nothing, because UTF-16 has one in each ASCII character.
fn is_binary(sample: &[u8]) -> bool {
    let has_byte_order_mark = matches!(sample, [0xFF, 0xFE, ..] | [0xFE, 0xFF, ..]);
    !has_byte_order_mark && sample.contains(&0) && sample.iter().any(|byte| matches!(byte, 0x01..=0x08))
}

impl fmt::Display for Hidden {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Objects => "it mentions `apiVersion`",
            Self::Files => "the files behind it are not read",
        })
    }
}
