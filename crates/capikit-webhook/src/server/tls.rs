//! Loads the server's certificate and key, and loads them again when their files change.

use std::{
    error::Error,
    fmt, io,
    path::{Path, PathBuf},
    sync::Arc,
    time::Duration,
};

use rustls::{
    ServerConfig,
    crypto::ring,
    pki_types::{CertificateDer, PrivateKeyDer, pem::PemObject},
};
use tokio::{fs, sync::watch, time};
use tracing::{info, warn};

use super::{metrics::Metrics, start_error::StartError};

/// Reading the files again sees every way to replace them, also the swap of symbolic links in a mounted Secret.
const POLL: Duration = Duration::from_millis(500);

#[derive(Clone, Debug)]
pub(super) struct Files {
    pub(super) certificate: PathBuf,
    pub(super) key: PathBuf,
}

#[derive(PartialEq)]
struct Pem {
    certificate: Vec<u8>,
    key: Vec<u8>,
}

impl Files {
    async fn read(&self) -> Result<Pem, StartError> {
        Ok(Pem {
            certificate: fs::read(&self.certificate).await.map_err(|error| unusable(&self.certificate, error))?,
            key: fs::read(&self.key).await.map_err(|error| unusable(&self.key, error))?,
        })
    }

    fn configure(&self, pem: &Pem) -> Result<Arc<ServerConfig>, StartError> {
        // Editors on Windows add a byte-order mark, or save as UTF-16.
        let [certificate, key] = [&pem.certificate, &pem.key].map(|bytes| encoding_rs::UTF_8.decode(bytes).0);
        let chain = CertificateDer::pem_slice_iter(certificate.as_bytes()).collect::<Result<Vec<_>, _>>();
        let chain = chain.ok().filter(|chain| !chain.is_empty());
        let chain = chain.ok_or_else(|| unusable(&self.certificate, "it is no complete PEM certificate chain"))?;
        let key = PrivateKeyDer::from_pem_slice(key.as_bytes())
            .map_err(|_| unusable(&self.key, "it holds no complete, unencrypted PEM private key"))?;

        #[allow(deprecated, reason = "ring lacks post-quantum key exchange, but it is what kube already brings")]
        let provider = Arc::new(ring::default_provider());
        let mut config = ServerConfig::builder_with_provider(provider)
            .with_safe_default_protocol_versions()
            .and_then(|builder| builder.with_no_client_auth().with_single_cert(chain, key))
            .map_err(|error| match error {
                rustls::Error::InconsistentKeys(_) => {
                    unusable(&self.key, format!("it is not the key of {}", self.certificate.display()))
                }
                rustls::Error::InvalidCertificate(_) => unusable(&self.certificate, error),
                _ => unusable(&self.key, error),
            })?;
        config.alpn_protocols = vec![b"http/1.1".to_vec()];
        Ok(Arc::new(config))
    }
}

fn unusable(path: &Path, cause: impl Into<Box<dyn Error + Send + Sync>>) -> StartError {
    let source =
        cause.into().downcast().map_or_else(|cause| io::Error::new(io::ErrorKind::InvalidData, cause), |io| *io);
    StartError::Tls { path: path.to_owned(), source }
}

/// The last pair that was usable.
pub(super) struct Certificate {
    files: Files,
    served: Pem,
    config: watch::Sender<Arc<ServerConfig>>,
}

impl Certificate {
    pub(super) async fn load(files: Files) -> Result<Self, StartError> {
        let served = files.read().await?;
        let config = watch::Sender::new(files.configure(&served)?);
        Ok(Self { files, served, config })
    }

    pub(super) fn subscribe(&self) -> watch::Receiver<Arc<ServerConfig>> {
        self.config.subscribe()
    }

    pub(super) async fn keep_current(mut self, metrics: Metrics) {
        let mut last_complaint = None;
        loop {
            time::sleep(POLL).await;
            let complaint = self.reload(&metrics).await.err().map(|error| match error.source() {
                Some(cause) => format!("{error}: {cause}"),
                None => error.to_string(),
            });
            if let Some(error) = complaint.as_deref().filter(|_| complaint != last_complaint) {
                metrics.certificate_failures.inc();
                warn!(error, "keeping the old certificate");
            }
            last_complaint = complaint;
        }
    }

    async fn reload(&mut self, metrics: &Metrics) -> Result<(), StartError> {
        let found = self.files.read().await?;
        if found != self.served {
            self.config.send_replace(self.files.configure(&found)?);
            self.served = found;
            metrics.certificate_reloads.inc();
            info!("serving a new certificate");
        }
        Ok(())
    }
}

/// Leaves out the key.
impl fmt::Debug for Certificate {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Certificate").field(&self.files).finish()
    }
}

#[cfg(test)]
mod tests {
    use super::{Files, Pem};

    #[test]
    fn the_files_may_have_a_byte_order_mark_or_be_utf_16() {
        let pair = rcgen::generate_simple_self_signed([]).unwrap();
        let [certificate, key] =
            [pair.cert.pem(), pair.signing_key.serialize_pem()].map(|pem| format!("\u{feff}{pem}"));
        let pem = Pem { certificate: certificate.into(), key: key.encode_utf16().flat_map(u16::to_le_bytes).collect() };
        assert!(Files { certificate: "tls.crt".into(), key: "tls.key".into() }.configure(&pem).is_ok());
    }
}
