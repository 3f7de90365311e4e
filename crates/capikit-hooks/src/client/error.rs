//! Why a client cannot be made, and why a call did not succeed.

/// The cause for a path at which an extension has nothing.
pub(super) const NO_HANDLER: &str = "the extension has no handler of this name for this hook";

/// Why a [`Client`](super::Client) cannot be made. It never quotes the URL, which may hold a password.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum ClientError {
    /// The URL is not one that an ExtensionConfig may have.
    #[error("the URL must be https://HOST, perhaps with a port and a path, and have no user, query or fragment")]
    Url,
    /// The CA bundle is empty or malformed.
    #[error("the CA bundle must hold one or more certificates as PEM")]
    CaBundle,
    /// TLS cannot be set up, as on a system that trusts no authority.
    #[error("cannot set up TLS: {cause}")]
    #[non_exhaustive]
    Tls {
        /// What the TLS library says.
        cause: String,
    },
}

/// Why a call did not succeed.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum CallError {
    /// The handler answered with the status `Failure`.
    #[error("{}", if message.is_empty() { "the response has the status Failure and no message" } else { message })]
    #[non_exhaustive]
    Failure {
        /// The message of the response.
        message: String,
    },
    /// There was no response that could be used.
    #[error("cannot call {place}: {cause}")]
    #[non_exhaustive]
    NoResponse {
        /// The URL or the path that was called.
        place: String,
        /// What went wrong. It quotes no body.
        cause: String,
    },
}

impl CallError {
    pub(super) fn no_response(place: impl Into<String>, cause: impl Into<String>) -> Self {
        Self::NoResponse { place: place.into(), cause: cause.into() }
    }
}
