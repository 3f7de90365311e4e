//! Globs that leave files and directories out. The `ignore` crate does the matching, and this module decides which
//! spellings of a path it sees.

use std::{
    env, fmt,
    path::{Component, Path, PathBuf},
    str::FromStr,
};

use ignore::gitignore::{Gitignore, GitignoreBuilder};

/// A pattern for files and directories, written like a line of a `.gitignore` file.
///
/// One without a slash, or with one only at its end, matches at any depth. Any other matches a path from the searched
/// directory, from the current directory, or as the path is printed. `!` takes back an earlier pattern.
///
/// ```
/// use capikit::manifest::files::Glob;
///
/// assert!("*.gen.yaml".parse::<Glob>().is_ok());
/// assert!("[a-z.yaml".parse::<Glob>().is_err());
/// ```
#[derive(Clone)]
pub struct Glob {
    text: String,
    matcher: Gitignore,
}

/// Text that is no [`Glob`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("not a glob: {cause}")]
#[non_exhaustive]
pub struct ParseGlobError {
    cause: String,
}

impl FromStr for Glob {
    type Err = ParseGlobError;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let (negation, pattern) = text.strip_prefix('!').map_or(("", text), |pattern| ("!", pattern));
        if pattern.trim_start_matches("./").trim_matches(['/', ' ']).is_empty() {
            return Err(ParseGlobError { cause: "it names nothing".into() });
        }
        // Git writes `./a` as `/a`, and takes `#a` for a comment.
        let prefix = match pattern.as_bytes() {
            [b'.', b'/', ..] => "/",
            [b'#', ..] => "\\",
            _ => "",
        };
        let line = [negation, prefix, pattern.trim_start_matches("./")].concat();
        let mut builder = GitignoreBuilder::new(".");
        let matcher = builder.allow_unclosed_class(false).add_line(None, &line).and_then(|builder| builder.build());
        matcher.map(|matcher| Self { text: text.into(), matcher }).map_err(|error| match error {
            ignore::Error::Glob { err, .. } => ParseGlobError { cause: err },
            other => ParseGlobError { cause: other.to_string() },
        })
    }
}

impl fmt::Debug for Glob {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Glob").field(&self.text).finish()
    }
}

/// The globs of one run.
#[derive(Clone, Debug, Default)]
pub(super) struct Exclusions {
    globs: Vec<Glob>,
    current_directory: Option<PathBuf>,
}

impl Exclusions {
    pub(super) fn push(&mut self, glob: Glob) {
        self.globs.push(glob);
        self.current_directory = env::current_dir().ok();
    }

    /// Whether an entry of a searched directory is excluded, given its path as printed and from that directory. The
    /// search does not enter an excluded directory, so the entry's parents need no look.
    pub(super) fn has_entry(&self, printed: &Path, below: &Path, is_directory: impl Fn() -> bool) -> bool {
        !self.globs.is_empty() && self.matches(&[printed, self.shortened(printed), below], is_directory())
    }

    /// Whether a path that was named as an input is excluded, by itself or by a directory on the way to it.
    pub(super) fn has_input(&self, path: &Path, is_directory: bool) -> bool {
        let short = self.shortened(path);
        // `--exclude test` must not empty a whole repository that happens to lie in `/home/test`.
        let is_outside = short.has_root() || short.starts_with("..");
        if is_directory && is_outside {
            return false;
        }
        let steps = path.ancestors().zip(short.ancestors()).filter(|(_, short)| short.file_name().is_some());
        steps.enumerate().any(|(up, (path, short))| self.matches(&[path, short], is_directory || up > 0))
    }

    /// A path from the current directory, if it is absolute and lies in there.
    fn shortened<'p>(&self, path: &'p Path) -> &'p Path {
        self.current_directory.as_ref().and_then(|directory| path.strip_prefix(directory).ok()).unwrap_or(path)
    }

    /// Whether the last glob that matches any spelling of a path excludes it.
    fn matches(&self, spellings: &[&Path], is_directory: bool) -> bool {
        let is_step = |step: &Component<'_>| matches!(step, Component::Normal(_) | Component::ParentDir);
        let spellings =
            Vec::from_iter(spellings.iter().map(|path| PathBuf::from_iter(path.components().filter(is_step))));
        let mut verdicts = self
            .globs
            .iter()
            .rev()
            .flat_map(|glob| spellings.iter().map(|path| glob.matcher.matched(path, is_directory)));
        verdicts.find(|verdict| !verdict.is_none()).is_some_and(|verdict| verdict.is_ignore())
    }
}
