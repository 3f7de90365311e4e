//! Servers on loopback, and requests for them.

use std::{fs, future::pending};

use capikit_hooks::{Client, Handler, Handlers, Result, v1alpha1::*};
use capikit_webhook::server::{Endpoints, Server};

/// A value that no message may show.
pub(crate) const SECRET: &str = "hunter2";

pub(crate) struct Running {
    pub(crate) url: String,
    pub(crate) ca_bundle: String,
}

impl Running {
    /// Serves until the test's runtime ends.
    pub(crate) async fn start(endpoints: impl Endpoints) -> Self {
        let directory = tempfile::tempdir().unwrap();
        let pair = rcgen::generate_simple_self_signed(["127.0.0.1".into()]).unwrap();
        let [certificate, key] = ["tls.crt", "tls.key"].map(|name| directory.path().join(name));
        fs::write(&certificate, pair.cert.pem()).unwrap();
        fs::write(&key, pair.signing_key.serialize_pem()).unwrap();
        let server = Server::without_conversion(certificate, key).endpoints(endpoints);
        let server = server.listen(([127, 0, 0, 1], 0).into()).bind().await.unwrap();
        let url = format!("https://{}", server.local_addr());
        tokio::spawn(async move { (server.serve_until(pending()).await, directory) });
        Self { url, ca_bundle: pair.cert.pem() }
    }

    pub(crate) fn client(&self) -> Client {
        Client::https(&self.url, Some(self.ca_bundle.as_bytes())).unwrap()
    }
}

pub(crate) async fn allow(_: BeforeClusterCreateRequest) -> Result<RetryResponse> {
    Ok(RetryResponse::default())
}

pub(crate) fn create() -> BeforeClusterCreateRequest {
    BeforeClusterCreateRequest::default()
}

pub(crate) fn in_process(handler: Handler) -> Client {
    Client::in_process(Handlers::new([handler]).unwrap())
}
