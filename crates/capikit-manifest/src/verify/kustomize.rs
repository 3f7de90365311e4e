//! Finds kustomize, and runs it on one directory within limits on time and output.

use std::{
    fmt,
    fs::File,
    io::{self, Read, Seek},
    path::{self, Path, PathBuf},
    process::{Child, Command, Stdio},
    thread,
    time::{Duration, Instant},
};

use capikit_yaml::MAX_BYTES;

use super::VerifyError;
use crate::manifest::Manifest;

const DEFAULT_TIMEOUT: Duration = Duration::from_secs(120);

/// How often a running build is looked at.
const POLL_INTERVAL: Duration = Duration::from_millis(5);

/// Phrases of kustomize's errors, and what each means. Its own text is never shown, because it may quote a Secret.
const CAUSES: &[(&[&str], &str)] = &[
    (&["no matches for id", "failed to find unique target", "no resource matches"], "a patch finds no object"),
    (&["operation does not apply", "doc is missing", "testing value"], "a JSON patch does not fit its object"),
    (
        &["nothing selected by", "unable to find field", "for replacement", "in replacement"],
        "a replacement finds no field",
    ),
    (&["wrong node kind"], "a list, a map or a single value stands where another is expected"),
    (&["no such file or directory", "unable to find one of"], "a file is missing"),
    (&["malformedyamlerror", "invalid kustomization"], "a file is malformed"),
];

/// The program that builds kustomizations for [`Changes::verify`](crate::files::Changes::verify).
///
/// ```no_run
/// use capikit::manifest::files::Kustomize;
///
/// let kustomize = Kustomize::find()?.timeout(std::time::Duration::from_secs(30));
/// # Ok::<(), capikit::manifest::files::VerifyError>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Kustomize {
    program: PathBuf,
    subcommand: &'static str,
    timeout: Duration,
    max_output_bytes: usize,
}

/// Why a build gave no objects.
pub(crate) enum Failure {
    /// kustomize ended with an error, whose cause may be known.
    Refused(Option<&'static str>),
    TooSlow(Duration),
    TooLarge,
    Unreadable,
}

impl Kustomize {
    /// `kustomize` from the `PATH`, or else `kubectl kustomize`.
    ///
    /// # Errors
    ///
    /// [`VerifyError::NoKustomize`] if neither is there.
    pub fn find() -> Result<Self, VerifyError> {
        let find = |(name, subcommand)| {
            Some(Self {
                program: path::absolute(which::which(name).ok()?).ok()?,
                subcommand,
                timeout: DEFAULT_TIMEOUT,
                max_output_bytes: MAX_BYTES,
            })
        };
        [("kustomize", "build"), ("kubectl", "kustomize")].into_iter().find_map(find).ok_or(VerifyError::NoKustomize)
    }

    /// How long one build may take; two minutes by default.
    pub fn timeout(self, timeout: Duration) -> Self {
        Self { timeout, ..self }
    }

    /// Builds a directory, whose path starts at the root. Plugins and Helm are off, as they are by default.
    pub(super) fn build(&self, directory: &Path) -> Result<Result<Manifest, Failure>, VerifyError> {
        self.run(directory).map_err(|source| VerifyError::Run { program: self.program.clone(), source })
    }

    fn run(&self, directory: &Path) -> io::Result<Result<Manifest, Failure>> {
        // Files, unlike pipes, need no threads to empty them.
        let (stdout, stderr) = (tempfile::tempfile()?, tempfile::tempfile()?);
        let mut child = Command::new(&self.program)
            .args([self.subcommand, "--load-restrictor", "LoadRestrictionsNone"])
            .arg(directory)
            // A user's preferences for kubectl could turn plugins on.
            .env("KUBERC", "off")
            .stdin(Stdio::null())
            .stdout(stdout.try_clone()?)
            .stderr(stderr.try_clone()?)
            .spawn()?;
        let waited = self.wait_within_limits(&mut child, [&stdout, &stderr]);
        // This does nothing to a process that has ended.
        child.kill()?;
        let status = child.wait()?;
        Ok(match waited? {
            Err(failure) => Err(failure),
            Ok(()) if status.success() => Manifest::parse(&content(stdout)?).map_err(|_| Failure::Unreadable),
            Ok(()) => Err(Failure::Refused(cause(&String::from_utf8_lossy(&content(stderr)?)))),
        })
    }

    fn wait_within_limits(&self, child: &mut Child, outputs: [&File; 2]) -> io::Result<Result<(), Failure>> {
        let start = Instant::now();
        loop {
            let has_ended = child.try_wait()?.is_some();
            for output in outputs {
                if output.metadata()?.len() > self.max_output_bytes as u64 {
                    return Ok(Err(Failure::TooLarge));
                }
            }
            if has_ended {
                return Ok(Ok(()));
            }
            if start.elapsed() > self.timeout {
                return Ok(Err(Failure::TooSlow(self.timeout)));
            }
            thread::sleep(POLL_INTERVAL);
        }
    }
}

fn content(mut output: File) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    output.rewind()?;
    output.take(MAX_BYTES as u64).read_to_end(&mut bytes)?;
    Ok(bytes)
}

fn cause(error: &str) -> Option<&'static str> {
    let error = error.to_lowercase();
    CAUSES.iter().find(|(phrases, _)| phrases.iter().any(|phrase| error.contains(phrase))).map(|(_, cause)| *cause)
}

impl fmt::Display for Failure {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Refused(cause) => {
                write!(f, "{}; `kustomize build` has the details", cause.unwrap_or("kustomize reports an error"))
            }
            Self::TooSlow(limit) => write!(f, "kustomize takes more than {limit:?}"),
            Self::TooLarge => write!(f, "kustomize prints more than {} MiB", MAX_BYTES >> 20),
            Self::Unreadable => f.write_str("what kustomize prints cannot be read"),
        }
    }
}

#[cfg(all(test, unix))]
mod tests {
    use super::{Duration, Failure, Kustomize, Path};

    #[test]
    fn a_program_that_never_ends_is_stopped_at_either_limit() {
        let endless = |timeout, max_output_bytes| {
            Kustomize { program: "yes".into(), subcommand: "--", timeout, max_output_bytes }.build(Path::new("/"))
        };
        assert!(matches!(endless(Duration::ZERO, usize::MAX), Ok(Err(Failure::TooSlow(_)))));
        assert!(matches!(endless(Duration::MAX, 1), Ok(Err(Failure::TooLarge))));
    }
}
