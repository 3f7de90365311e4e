//! A path or standard input, as a user names it on a command line, and reading its bytes within the limit on size.

use std::{
    ffi::OsString,
    fmt,
    fs::File,
    io::{self, Read},
    path::PathBuf,
};

use capikit_yaml::MAX_BYTES;

use crate::manifest::Manifest;

/// Where to read from. It displays as its path, or as `<stdin>`.
///
/// ```
/// # use capikit::manifest::files::Input;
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
    /// The file or the directory.
    pub input: Input,
    /// The system's error.
    pub source: io::Error,
}

impl Input {
    /// Where a manifest of [`Files`](super::Files) came from.
    pub fn of(manifest: &Manifest) -> Self {
        manifest.path().map_or(Self::Stdin, |path| Self::Path(path.into()))
    }

    /// The bytes of one file, whatever they are.
    ///
    /// # Errors
    ///
    /// If it cannot be read. One that is larger than a [`Manifest`] may be gives [`io::ErrorKind::FileTooLarge`].
    pub fn read(&self) -> Result<Vec<u8>, InputError> {
        let read = match self {
            Self::Path(path) => File::open(path).and_then(|file| read_limited(&file, file.metadata()?.len())),
            Self::Stdin => read_limited(io::stdin(), 0),
        };
        read.map_err(|source| InputError { input: self.clone(), source })
    }
}

/// Reads up to the limit. `size` is only what the system reports: a pipe or a device has none, and may never end.
fn read_limited(mut source: impl Read, size: u64) -> io::Result<Vec<u8>> {
    let too_large = || io::Error::new(io::ErrorKind::FileTooLarge, capikit_yaml::Error::too_large().message);
    let size = usize::try_from(size).ok().filter(|&size| size <= MAX_BYTES).ok_or_else(too_large)?;
    let mut bytes = Vec::with_capacity(size);
    source.by_ref().take(MAX_BYTES as u64).read_to_end(&mut bytes)?;
    // A terminal would wait for more input after its end, so reading is tried again only if the limit was reached.
    if bytes.len() == MAX_BYTES && source.read(&mut [0])? > 0 { Err(too_large()) } else { Ok(bytes) }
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
