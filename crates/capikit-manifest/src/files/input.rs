//! What a user names on a command line.

use std::{
    ffi::OsString,
    fmt, fs,
    io::{self, Read},
    path::PathBuf,
};

use crate::Manifest;

/// Where to read from. It displays as its path, or as `<stdin>`.
///
/// ```
/// # use capikit_manifest::files::Input;
/// assert_eq!(Input::from(std::ffi::OsString::from("-")), Input::Stdin);
/// assert_eq!(Input::Path("clusters".into()).to_string(), "clusters");
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Input {
    /// A file or a directory.
    Path(PathBuf),
    /// Standard input.
    Stdin,
}

/// A file or directory that cannot be read.
#[derive(Debug, thiserror::Error)]
#[error("cannot read {input}")]
#[non_exhaustive]
pub struct InputError {
    /// Which one.
    pub input: Input,
    /// Why not.
    pub source: io::Error,
}

impl Input {
    /// Where a manifest of [`Files`](super::Files) came from.
    pub fn of(manifest: &Manifest) -> Self {
        manifest.path().map_or(Self::Stdin, |path| Self::Path(path.into()))
    }

    /// The bytes of one file, whatever they are.
    pub fn read(&self) -> Result<Vec<u8>, InputError> {
        let mut bytes = Vec::new();
        let read = match self {
            Self::Path(path) => fs::read(path),
            Self::Stdin => io::stdin().read_to_end(&mut bytes).map(|_| bytes),
        };
        read.map_err(|source| InputError { input: self.clone(), source })
    }
}

/// Takes `-` for standard input.
impl From<OsString> for Input {
    fn from(argument: OsString) -> Self {
        if argument == "-" { Self::Stdin } else { Self::Path(argument.into()) }
    }
}

impl fmt::Display for Input {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Path(path) => path.display().fmt(f),
            Self::Stdin => f.write_str("<stdin>"),
        }
    }
}
