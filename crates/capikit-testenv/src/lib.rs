//! A real etcd and kube-apiserver on 127.0.0.1, for tests.
//!
//! The programs come from the directory in the environment variable `KUBEBUILDER_ASSETS`.
//!
//! ```no_run
//! use capikit::{testenv::TestEnv, v1beta2::Cluster};
//!
//! # async fn test() -> Result<(), Box<dyn std::error::Error>> {
//! let env = TestEnv::cluster_api().await?;
//! let clusters = kube::Api::<Cluster>::default_namespaced(env.client());
//! assert!(clusters.list(&Default::default()).await?.items.is_empty());
//! # Ok(())
//! # }
//! ```

mod certificate;
mod control_plane;
mod error;
mod install;
#[cfg(feature = "_internal")]
mod internal;
mod process;
mod wait;

use std::{fmt, path::PathBuf};

use capikit_scheme::{Scheme, crd::Options};
use k8s_openapi::{
    api::admissionregistration::v1::{MutatingWebhookConfiguration, ValidatingWebhookConfiguration},
    apiextensions_apiserver::pkg::apis::apiextensions::v1::CustomResourceDefinition,
};
use kube::Client;

use self::control_plane::ControlPlane;
#[cfg(feature = "_internal")]
#[doc(hidden)]
pub use self::internal::{eventually, free_ports, program_path};
pub use self::{certificate::Certificate, error::Error};

/// A running control plane without nodes or controllers. Dropping it ends the processes and deletes their files.
///
/// Each has its own ports and directory, so tests can run side by side. The servers are open to every user of the
/// machine, so store no real secret in them.
pub struct TestEnv {
    control_plane: ControlPlane,
    webhook_certificate: Certificate,
}

impl TestEnv {
    /// Starts the servers, and installs the CRD of each kind of `Scheme::cluster_api()` at its newest version.
    ///
    /// # Errors
    ///
    /// As for [`start`](Self::start) and [`install`](Self::install).
    pub async fn cluster_api() -> Result<Self, Error> {
        let options = Options::default().descriptions(false).contract("v1beta2");
        let generated = Scheme::cluster_api().crds(&options).map_err(Error::while_trying("generate the CRDs"))?;
        let env = Self::start().await?;
        env.install(&generated.crds).await?;
        Ok(env)
    }

    /// Starts the servers without any CRD, and waits until they are ready.
    ///
    /// # Errors
    ///
    /// `etcd` or `kube-apiserver` is missing, ends, or is not ready within two minutes.
    pub async fn start() -> Result<Self, Error> {
        let control_plane = ControlPlane::start().await?;
        let webhook_certificate = Certificate::generate(control_plane.directory(), "webhook")?;
        Ok(Self { control_plane, webhook_certificate })
    }

    /// A client with every permission. It works as long as the tokio runtime that started the servers.
    pub fn client(&self) -> Client {
        self.control_plane.client()
    }

    /// The file that gives other programs the same access.
    pub fn kubeconfig(&self) -> PathBuf {
        self.control_plane.kubeconfig()
    }

    /// A certificate for a webhook server on loopback.
    pub fn webhook_certificate(&self) -> &Certificate {
        &self.webhook_certificate
    }

    /// Creates or updates CRDs, and waits until each is Established.
    ///
    /// # Errors
    ///
    /// The API server refuses a CRD or its names.
    pub async fn install(&self, crds: &[CustomResourceDefinition]) -> Result<(), Error> {
        install::crds(self.client(), crds).await
    }

    /// Creates or updates webhook configurations, and waits until the API server acts on them.
    ///
    /// There is no network for Services, so each webhook needs a URL.
    ///
    /// # Errors
    ///
    /// The API server refuses a configuration.
    pub async fn install_webhooks(
        &self,
        mutating: &[MutatingWebhookConfiguration],
        validating: &[ValidatingWebhookConfiguration],
    ) -> Result<(), Error> {
        install::webhooks(self.client(), mutating).await?;
        install::webhooks(self.client(), validating).await
    }

    /// Starts the garbage collector, which deletes objects whose owners are gone. Install CRDs first: it is slow to
    /// find new ones.
    ///
    /// # Errors
    ///
    /// `kube-controller-manager` is missing.
    pub fn collect_garbage(&mut self) -> Result<(), Error> {
        self.control_plane.collect_garbage()
    }
}

impl fmt::Debug for TestEnv {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("TestEnv").field("directory", &self.control_plane.directory()).finish_non_exhaustive()
    }
}
