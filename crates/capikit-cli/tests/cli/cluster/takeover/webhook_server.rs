//! A `capikit serve` on 127.0.0.1 that the API server reaches through Services, and that can be stopped and restarted.

use std::{
    fs,
    path::PathBuf,
    process::{Child, Stdio},
};

use anyhow::Result;
use serde_json::{Value, json};
use tempfile::TempDir;

use crate::command;

pub(super) struct WebhookServer {
    pub(super) port: u16,
    /// Its self-signed certificate, as PEM.
    pub(super) certificate: String,
    kubeconfig: PathBuf,
    process: Option<Child>,
    directory: TempDir,
}

impl WebhookServer {
    /// Makes a certificate for `hosts`, which are the DNS names of its Services.
    pub(super) fn new(hosts: Vec<String>, port: u16, kubeconfig: PathBuf) -> Result<Self> {
        let (identity, directory) = (rcgen::generate_simple_self_signed(hosts)?, tempfile::tempdir()?);
        let certificate = identity.cert.pem();
        fs::write(directory.path().join("tls.crt"), &certificate)?;
        fs::write(directory.path().join("tls.key"), identity.signing_key.serialize_pem())?;
        Ok(Self { port, certificate, kubeconfig, process: None, directory })
    }

    pub(super) fn start(&mut self) -> Result<()> {
        let mut serve = command(self.directory.path(), &["serve", "--tls-cert=tls.crt", "--tls-key=tls.key"]);
        serve.arg(format!("--listen=127.0.0.1:{}", self.port)).arg("--kubeconfig").arg(&self.kubeconfig);
        self.process = Some(serve.stderr(Stdio::null()).spawn()?);
        Ok(())
    }

    pub(super) fn stop(&mut self) {
        if let Some(mut process) = self.process.take() {
            let _ = process.kill().and_then(|()| process.wait());
        }
    }

    /// Leads a Service, or an object's reference to one, to this server. There is no network for cluster IPs, but the
    /// API server follows an `ExternalName`, at the port of the reference.
    pub(super) fn attach(&self, object: &mut Value) {
        if object["kind"] == "Service" {
            object["spec"] = json!({"type": "ExternalName", "externalName": "127.0.0.1"});
        }
        for client in ["/spec/conversion/webhook/clientConfig", "/webhooks/0/clientConfig"] {
            if let Some(client) = object.pointer_mut(client) {
                client["service"]["port"] = self.port.into();
            }
        }
    }
}

impl Drop for WebhookServer {
    fn drop(&mut self) {
        self.stop();
    }
}
