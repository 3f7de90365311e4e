//! The contracts between Cluster API and its providers.

mod versions;

pub use self::versions::{Contract, CrdVersions, ResolveError};
