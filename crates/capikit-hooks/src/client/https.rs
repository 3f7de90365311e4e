//! Posts one request to an extension's server, on a connection of its own.

use std::{fmt, sync::Arc, time::Duration};

use http_body_util::{BodyExt, Full, LengthLimitError, Limited};
use hyper::{
    Request, StatusCode, Uri,
    body::{Bytes, Incoming},
    client::conn::http1,
    header,
};
use hyper_util::rt::TokioIo;
use rustls::{
    ClientConfig, RootCertStore,
    crypto::ring,
    pki_types::{CertificateDer, ServerName, pem::PemObject},
};
use rustls_platform_verifier::BuilderVerifierExt;
use tokio::{net::TcpStream, task::JoinSet};
use tokio_rustls::TlsConnector;

use super::error::{ClientError, NO_HANDLER};
use crate::handler;

/// The largest response. It is also the largest request that upstream's server reads.
const MAX_RESPONSE_BYTES: usize = 20 << 20;

#[derive(Clone)]
pub(super) struct Https {
    /// The host and the port, as the URL spells them.
    authority: String,
    host: ServerName<'static>,
    port: u16,
    /// The path of the URL, without a closing slash.
    prefix: String,
    connector: TlsConnector,
}

impl Https {
    pub(super) fn new(url: &str, ca_bundle: Option<&[u8]>) -> Result<Self, ClientError> {
        // A password with a slash in it would parse as a path, so `@` is refused anywhere.
        let uri = url.parse::<Uri>().ok().filter(|uri| uri.scheme_str() == Some("https"));
        let uri = uri.filter(|_| !url.contains(['@', '?', '#'])).ok_or(ClientError::Url)?;
        let authority = uri.authority().ok_or(ClientError::Url)?;
        let port = if authority.as_str() == authority.host() { Some(443) } else { authority.port_u16() };
        let host = authority.host().trim_matches(['[', ']']).to_owned();
        Ok(Self {
            authority: authority.to_string(),
            host: host.try_into().map_err(|_| ClientError::Url)?,
            port: port.ok_or(ClientError::Url)?,
            prefix: uri.path().trim_end_matches('/').into(),
            connector: Arc::new(tls_config(ca_bundle)?).into(),
        })
    }

    pub(super) fn url(&self, path: &str) -> String {
        format!("https://{}{}{path}", self.authority, self.prefix)
    }

    /// The body of the response. The timeout is only told to the server; keeping it is the caller's job.
    pub(super) async fn post(&self, path: &str, body: Vec<u8>, timeout: Duration) -> handler::Result<Vec<u8>> {
        let request = Request::post(format!("{}{path}?timeout={}ms", self.prefix, timeout.as_millis()))
            .header(header::HOST, &self.authority)
            .header(header::CONTENT_TYPE, "application/json")
            .body(Full::<Bytes>::from(body))?;

        let stream = TcpStream::connect((&*self.host.to_str(), self.port)).await?;
        stream.set_nodelay(true)?;
        let stream = self.connector.connect(self.host.clone(), stream).await;
        let stream = stream.map_err(|error| format!("the TLS handshake failed: {error}"))?;
        let (mut sender, connection) = http1::handshake(TokioIo::new(stream)).await?;
        // Dropping the set closes the connection.
        let mut driver = JoinSet::new();
        driver.spawn(connection);

        // The body of an HTTP error is not read, because it can quote the request.
        let response = sender.send_request(request).await?;
        match response.status() {
            StatusCode::OK => read_body(response.into_body()).await,
            StatusCode::NOT_FOUND => Err(format!("status 404: {NO_HANDLER}").into()),
            status => Err(format!("status {status}").into()),
        }
    }
}

async fn read_body(body: Incoming) -> handler::Result<Vec<u8>> {
    match Limited::new(body, MAX_RESPONSE_BYTES).collect().await {
        Ok(body) => Ok(body.to_bytes().into()),
        Err(error) if error.is::<LengthLimitError>() => {
            Err(format!("the response has more than {} MiB", MAX_RESPONSE_BYTES >> 20).into())
        }
        Err(error) => Err(error),
    }
}

fn tls_config(ca_bundle: Option<&[u8]>) -> Result<ClientConfig, ClientError> {
    let failed = |error: rustls::Error| ClientError::Tls { cause: error.to_string() };
    #[allow(deprecated, reason = "the server and kube use ring too")]
    let builder = ClientConfig::builder_with_provider(Arc::new(ring::default_provider()));
    let builder = builder.with_safe_default_protocol_versions().map_err(failed)?;
    let builder = match ca_bundle {
        Some(pem) => builder.with_root_certificates(authorities(pem).ok_or(ClientError::CaBundle)?),
        None => builder.with_platform_verifier().map_err(failed)?,
    };
    Ok(builder.with_no_client_auth())
}

fn authorities(pem: &[u8]) -> Option<RootCertStore> {
    let mut store = RootCertStore::empty();
    for certificate in CertificateDer::pem_slice_iter(pem) {
        store.add(certificate.ok()?).ok()?;
    }
    (!store.is_empty()).then_some(store)
}

impl fmt::Debug for Https {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.url(""))
    }
}
