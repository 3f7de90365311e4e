//! The handlers of the extension.

use std::time::Duration;

use capikit::{
    hooks::{
        Handler, Handlers, RegistrationError, Result,
        v1alpha1::{
            BeforeClusterUpgradeRequest, DiscoverVariablesRequest, DiscoverVariablesResponse, GeneratePatchesRequest,
            GeneratePatchesResponse, RetryResponse,
        },
    },
    v1beta2::{
        KubeadmConfigTemplate, KubeadmControlPlaneTemplate,
        bootstrap::{Arg, NodeRegistrationOptions},
    },
};
use kube::ResourceExt;
use schemars::JsonSchema;
use serde::Deserialize;

/// The annotation in which a backup job records the Kubernetes version that the Cluster ran.
pub(crate) const BACKED_UP: &str = "example.com/backed-up-at-version";

/// What a Cluster can set. Each field is a variable of any class that uses the extension.
#[derive(Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
struct Variables {
    /// How many Pods a node runs at most.
    #[serde(default = "default_max_pods")]
    #[schemars(range(min = 10, max = 500))]
    max_pods: u16,
}

fn default_max_pods() -> u16 {
    110
}

pub(crate) fn handlers() -> std::result::Result<Handlers, RegistrationError> {
    Handlers::new([
        Handler::new("variables", variables),
        Handler::new("patches", patches),
        Handler::new("require-backup", require_backup).timeout_seconds(5),
    ])
}

async fn variables(_: DiscoverVariablesRequest) -> Result<DiscoverVariablesResponse> {
    Ok(DiscoverVariablesResponse::of::<Variables>()?)
}

async fn patches(request: GeneratePatchesRequest) -> Result<GeneratePatchesResponse> {
    let mut templates = request.templates()?;
    for template in &mut templates {
        let Variables { max_pods } = template.variables()?;
        let cluster = template.builtins()?.cluster.name;

        template.edit(|plane: &mut KubeadmControlPlaneTemplate| {
            let kubeadm = plane.spec.template.spec.get_or_insert_default().kubeadm_config_spec.get_or_insert_default();
            set_max_pods(&mut kubeadm.init_configuration.get_or_insert_default().node_registration, max_pods);
            set_max_pods(&mut kubeadm.join_configuration.get_or_insert_default().node_registration, max_pods);
            if let Some(domain) = request.settings.get("domain") {
                let server = kubeadm.cluster_configuration.get_or_insert_default().api_server.get_or_insert_default();
                server.cert_sans.push(format!("{cluster}.{domain}"));
            }
        })?;
        template.edit(|worker: &mut KubeadmConfigTemplate| {
            let kubeadm = worker.spec.template.spec.get_or_insert_default();
            set_max_pods(&mut kubeadm.join_configuration.get_or_insert_default().node_registration, max_pods);
        })?;
    }
    Ok(GeneratePatchesResponse::from_edits(&templates))
}

fn set_max_pods(node: &mut Option<NodeRegistrationOptions>, max_pods: u16) {
    let flags = &mut node.get_or_insert_default().kubelet_extra_args;
    flags.retain(|flag| flag.name != "max-pods");
    flags.push(Arg { name: "max-pods".into(), value: max_pods.to_string() });
}

async fn require_backup(request: BeforeClusterUpgradeRequest) -> Result<RetryResponse> {
    let running = &request.from_kubernetes_version;
    if request.cluster.annotations().get(BACKED_UP) == Some(running) {
        return Ok(RetryResponse::proceed());
    }
    Ok(RetryResponse::retry_after(Duration::from_secs(30), format!("waiting for a backup at {running}")))
}
