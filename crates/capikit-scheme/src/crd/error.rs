//! The errors of generating CRDs.

/// Options that do not fit the scheme.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// No kind has this name.
    #[error("there is no kind {name}; the kinds are {}", available.join(", "))]
    #[non_exhaustive]
    UnknownKind {
        /// The name as it was given.
        name: String,
        /// All kinds.
        available: Vec<&'static str>,
    },
    /// None of the chosen kinds has this version.
    #[error("none of the chosen kinds has a version {name}; they have {}", available.join(", "))]
    #[non_exhaustive]
    UnknownVersion {
        /// The name as it was given.
        name: String,
        /// The versions that the chosen kinds have.
        available: Vec<&'static str>,
    },
    /// A kind that was asked for, by its name or by one of its versions, would serve none.
    #[error("{0} would serve no version")]
    NothingServed(&'static str),
    /// More than one version of a kind is marked as the stored one.
    #[error("several versions of {0} are marked as stored; keep `.stored()` on one of their definitions")]
    SeveralStored(&'static str),
    /// The API server would refuse the address of the webhook.
    #[error("the URL of a webhook must start with https://, which {0:?} does not")]
    InsecureUrl(String),
    /// A type declares a schema that no CRD can hold.
    #[error("a schema does not fit into a CRD")]
    Schema(#[from] serde_json::Error),
}
