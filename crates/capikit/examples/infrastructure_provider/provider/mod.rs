//! Puts the provider together: what to install in the management cluster, and what to run.

mod admission;
#[allow(unreachable_pub, reason = "a provider exports its types from a library")]
pub(crate) mod api;
mod cloud;
mod cluster;
mod machine;

use std::{net::SocketAddr, sync::Arc, time::Duration};

use anyhow::Result;
use capikit::{
    scheme::crd::{Options, Versions, Webhook},
    webhook::{ConversionHandler, server::Server, typed::Configurations},
};
use k8s_openapi::apiextensions_apiserver::pkg::apis::apiextensions::v1::CustomResourceDefinition;
use kube::{Client, Config, ResourceExt, config::Kubeconfig, runtime::controller::Action};

use self::cloud::Cloud;

const FINALIZER: &str = "infrastructure.cluster.x-k8s.io/demo";

/// What each reconciliation gets.
struct Context {
    client: Client,
    cloud: Cloud,
}

/// The CRDs and webhook configurations, for a server at this URL. In a cluster, that would be `Webhook::service`.
pub(crate) fn manifests(url: &str, certificate: Vec<u8>) -> Result<(Vec<CustomResourceDefinition>, Configurations)> {
    let address = Webhook::url(format!("{url}/convert"))?.ca_bundle(certificate);
    let webhooks = admission::webhooks().configurations("demo-provider", &address);
    let options = Options::default().versions(Versions::All).contract("v1beta2").webhook(address);
    Ok((api::scheme().crds(&options)?.crds, webhooks))
}

/// Runs the webhooks and both controllers, until SIGTERM or Ctrl-C.
pub(crate) async fn run(
    kubeconfig: &str,
    address: SocketAddr,
    [certificate, key]: [&str; 2],
    cloud: &str,
) -> Result<()> {
    let config = Config::from_custom_kubeconfig(Kubeconfig::read_from(kubeconfig)?, &Default::default()).await?;
    let context = Arc::new(Context { client: config.try_into()?, cloud: Cloud::at(cloud) });
    let server = Server::new(ConversionHandler::new(api::scheme()), certificate, key);
    tokio::select! {
        stopped = server.endpoints(admission::webhooks()).listen(address).run() => stopped?,
        () = cluster::run(context.clone()) => {}
        () = machine::run(context) => {}
    }
    Ok(())
}

/// The error of a reconciliation. kube-runtime needs a type that implements `Error`, which anyhow's does not.
#[derive(Debug, thiserror::Error)]
enum Error {
    #[error(transparent)]
    Kubernetes(#[from] capikit::runtime::Error),
    #[error("the cloud failed: {0}")]
    Cloud(#[from] std::io::Error),
}

fn retry(object: Arc<impl ResourceExt>, error: &Error, _: Arc<Context>) -> Action {
    eprintln!("{}: {error}", object.name_any());
    Action::requeue(Duration::from_secs(5))
}
