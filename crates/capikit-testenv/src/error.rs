//! The errors of a test environment.

use std::{error, fmt, iter, path::PathBuf};

/// Why a test environment cannot be set up.
///
/// `Debug` prints the message with its causes, because that is what a failing test shows.
#[derive(thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// A program is not installed.
    #[error(
        "cannot find {program}: {}. Set it to a directory with etcd and kube-apiserver, such as the one that \
         `setup-envtest use -p path` prints, or the `bin` of conda-forge's kubernetes-server and etcd",
        match directory {
            Some(directory) => format!("KUBEBUILDER_ASSETS is {}, which has no such file", directory.display()),
            None => "KUBEBUILDER_ASSETS is not set".to_owned(),
        }
    )]
    #[non_exhaustive]
    MissingProgram {
        /// Its name.
        program: String,
        /// Where it was looked for, if `KUBEBUILDER_ASSETS` is set.
        directory: Option<PathBuf>,
    },
    /// A server has ended, or did not become ready in time.
    #[error("the servers did not become ready\n{logs}")]
    #[non_exhaustive]
    NotReady {
        /// The end of each server's log.
        logs: String,
    },
    /// Another step failed, such as writing a file or installing a CRD.
    #[error("cannot {action}")]
    #[non_exhaustive]
    Failed {
        /// What was tried.
        action: String,
        /// What the system or the API server says.
        source: Box<dyn error::Error + Send + Sync>,
    },
}

impl Error {
    /// For `map_err`. The action completes "cannot".
    pub(crate) fn while_trying<E>(action: impl Into<String>) -> impl FnOnce(E) -> Self
    where
        E: Into<Box<dyn error::Error + Send + Sync>>,
    {
        |source| Self::Failed { action: action.into(), source: source.into() }
    }
}

impl fmt::Debug for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{self}")?;
        let mut causes = iter::successors(error::Error::source(self), |cause| (*cause).source());
        causes.try_for_each(|cause| write!(f, ": {cause}"))
    }
}
