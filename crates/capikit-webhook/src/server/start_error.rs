//! The errors that keep a server from starting.

use std::{io, net::SocketAddr, path::PathBuf};

/// Why a server cannot start.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum StartError {
    /// The certificate or its key cannot be read or used.
    #[error("cannot load {}", path.display())]
    #[non_exhaustive]
    Tls {
        /// The file at fault.
        path: PathBuf,
        /// What is wrong with it.
        source: io::Error,
    },
    /// The port cannot be opened.
    #[error("cannot listen on {address}")]
    #[non_exhaustive]
    Listen {
        /// The address that was asked for.
        address: SocketAddr,
        /// What the system says.
        source: io::Error,
    },
    /// The system does not hand over the signals that stop the server.
    #[error("cannot handle signals")]
    Signals(#[source] io::Error),
    /// A path of some [`Endpoints`](super::Endpoints) cannot be served.
    #[error("cannot serve {path:?}: a path starts with `/`, and holds only ASCII letters, digits and `-._~/`")]
    #[non_exhaustive]
    MalformedPath {
        /// The path at fault.
        path: String,
    },
    /// Two handlers claim one path.
    #[error("cannot serve {path:?} twice")]
    #[non_exhaustive]
    DuplicatePath {
        /// The path at fault.
        path: String,
    },
}
