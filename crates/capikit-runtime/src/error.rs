//! The error of the helpers for controllers.

use capikit_client::failure;
use capikit_meta::ReadError;
use capikit_v1beta2::contract::ResolveError;
use kube::core::Status;

/// Why a helper failed. Each message names the object and the cause, and shows no credentials.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The API server refused a request.
    #[error("cannot {action}: {}", status.message)]
    #[non_exhaustive]
    Refused {
        /// What was tried, such as `write the status of Machine prod/a`.
        action: String,
        /// The API server's answer.
        status: Box<Status>,
    },
    /// A request got no answer, or one that is not what was asked for. kube's error is left out, because it can quote
    /// credentials.
    #[error("cannot {action}: {cause}")]
    #[non_exhaustive]
    Failed {
        /// What was tried.
        action: String,
        /// What went wrong.
        cause: String,
    },
    /// The arguments allow no request, such as an object without a name.
    #[error("cannot {action}: {cause}")]
    #[non_exhaustive]
    Unusable {
        /// What was asked for.
        action: String,
        /// What is wrong with it.
        cause: String,
    },
    /// An object's JSON does not fit its Rust type.
    #[error("cannot read {object} as its type: {error}")]
    #[non_exhaustive]
    Mismatch {
        /// Its kind and name.
        object: String,
        /// The field, and what is wrong with it.
        error: ReadError,
    },
    /// The kind of a reference has no version.
    #[error(transparent)]
    Resolve(#[from] ResolveError),
}

impl Error {
    pub(crate) fn from_kube(action: String, error: kube::Error) -> Self {
        match error {
            kube::Error::Api(status) => Self::Refused { action, status },
            other => Self::Failed { action, cause: failure::describe(&other) },
        }
    }

    pub(crate) fn unusable(action: impl Into<String>, cause: impl ToString) -> Self {
        Self::Unusable { action: action.into(), cause: cause.to_string() }
    }

    pub(crate) fn status(&self) -> Option<&Status> {
        match self {
            Self::Refused { status, .. } => Some(status),
            _ => None,
        }
    }

    pub(crate) fn is_missing_object(&self) -> bool {
        self.status().is_some_and(failure::is_missing_object)
    }
}
