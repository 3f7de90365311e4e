//! Certificates for servers on loopback.

use std::{
    fs,
    path::{Path, PathBuf},
};

use crate::error::Error;

/// A self-signed certificate for `127.0.0.1` and `localhost`. Its files last as long as the environment.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Certificate {
    /// The file with the certificate, as PEM.
    pub file: PathBuf,
    /// The file with its key, as PEM.
    pub key_file: PathBuf,
    /// The certificate as PEM, which is also the `caBundle` of those who call the server.
    pub pem: String,
}

impl Certificate {
    pub(crate) fn generate(directory: &Path, name: &str) -> Result<Self, Error> {
        let identity = rcgen::generate_simple_self_signed(["127.0.0.1", "localhost"].map(String::from));
        let identity = identity.map_err(Error::while_trying("generate a certificate"))?;
        let [file, key_file] = ["crt", "key"].map(|extension| directory.join(name).with_extension(extension));
        let pem = identity.cert.pem();
        write(&file, &pem)?;
        write(&key_file, &identity.signing_key.serialize_pem())?;
        Ok(Self { file, key_file, pem })
    }
}

pub(crate) fn write(file: &Path, content: &str) -> Result<(), Error> {
    fs::write(file, content).map_err(Error::while_trying(format!("write {}", file.display())))
}
