//! A stand-in for what `clusterctl init` installs of Cluster API v1.14, made from capikit's own manifests.

use anyhow::Result;
use serde_json::{Value, json};

use super::management::{INJECT_CA_FROM, ManagementCluster};

const PROVIDER_LABEL: &str = "cluster.x-k8s.io/provider";

struct Provider {
    /// The value of its [`PROVIDER_LABEL`].
    label: &'static str,
    /// What the names of its namespace and its objects start with.
    prefix: &'static str,
}

const PROVIDERS: [Provider; 3] = [
    Provider { label: "cluster-api", prefix: "capi" },
    Provider { label: "bootstrap-kubeadm", prefix: "capi-kubeadm-bootstrap" },
    Provider { label: "control-plane-kubeadm", prefix: "capi-kubeadm-control-plane" },
];

/// The DNS names of the providers' Services.
pub(super) fn hosts() -> Vec<String> {
    PROVIDERS.iter().map(|Provider { prefix, .. }| format!("{prefix}-webhook-service.{prefix}-system.svc")).collect()
}

/// Creates the objects of all providers under clusterctl's field manager. Machines are stored at v1beta1 at first, as
/// they were before Cluster API v1.11.
pub(super) async fn install(cluster: &ManagementCluster) -> Result<()> {
    let (crds, configurations) = (cluster.manifests("5-crds")?, cluster.manifests("6-webhooks")?);
    let mut objects = Vec::from_iter(PROVIDERS.iter().flat_map(|provider| provider.objects(&crds, &configurations)));
    objects.iter_mut().for_each(|object| cluster.upstream.attach(object));
    cluster.write("clusterctl-init.yaml", &objects)?;
    cluster.shell("kubectl create --field-manager clusterctl -f clusterctl-init.yaml")?;
    store_machines_at(cluster, "v1beta1")?;
    cluster.act_as_controllers().await
}

pub(super) fn store_machines_at(cluster: &ManagementCluster, version: &str) -> Result<()> {
    let mark =
        |(index, own)| json!({"op": "add", "path": format!("/spec/versions/{index}/storage"), "value": own == version});
    let patch = json!([(0, "v1beta1"), (1, "v1beta2")].map(mark));
    cluster.shell(&format!(
        "kubectl patch crd machines.cluster.x-k8s.io --field-manager clusterctl --type json -p '{patch}'"
    ))?;
    Ok(())
}

impl Provider {
    fn objects(&self, crds: &[Value], configurations: &[Value]) -> Vec<Value> {
        let crds = crds.iter().filter(|crd| crd["metadata"]["labels"][PROVIDER_LABEL] == self.label);
        let crds = Vec::from_iter(crds.map(|crd| self.crd(crd.clone())));
        let configurations = Vec::from_iter(configurations.iter().map(|ours| self.configuration(ours.clone(), &crds)));
        let service = self.service();
        let mut objects = vec![
            json!({"apiVersion": "v1", "kind": "Namespace", "metadata": {"name": service["namespace"]}}),
            json!({"apiVersion": "v1", "kind": "Service", "metadata": service}),
        ];
        objects.extend(crds.into_iter().chain(configurations));
        objects
    }

    fn service(&self) -> Value {
        json!({"namespace": format!("{}-system", self.prefix), "name": format!("{}-webhook-service", self.prefix)})
    }

    /// Has an object call the provider's Service from the client settings at `client`, with the provider's CA.
    fn wire(&self, object: &mut Value, client: &str) {
        json_patch::merge(&mut object.pointer_mut(client).unwrap()["service"], &self.service());
        object["metadata"]["annotations"][INJECT_CA_FROM] = format!("{0}-system/{0}-serving-cert", self.prefix).into();
    }

    /// Takes out of one of capikit's CRDs what upstream's lacks: two old versions, and the `version` of a worker.
    fn crd(&self, mut crd: Value) -> Value {
        let is_removed = |name: &str| name.ends_with("v1alpha3") || name.ends_with("v1alpha4");
        crd["metadata"]["labels"].as_object_mut().unwrap().retain(|key, _| !is_removed(key));
        let versions = crd["spec"]["versions"].as_array_mut().unwrap();
        versions.retain(|version| !is_removed(version["name"].as_str().unwrap()));
        for version in versions {
            let workers = "/schema/openAPIV3Schema/properties/spec/properties/topology/properties/workers/properties";
            for list in ["machineDeployments", "machinePools"] {
                if let Some(Value::Object(fields)) = version.pointer_mut(&format!("{workers}/{list}/items/properties"))
                {
                    fields.remove("version").unwrap();
                }
            }
        }
        self.wire(&mut crd, "/spec/conversion/webhook/clientConfig");
        crd
    }

    /// Narrows one of capikit's webhook configurations to the provider's kinds at v1beta2, under upstream's name.
    fn configuration(&self, mut configuration: Value, crds: &[Value]) -> Value {
        let role = configuration["kind"].as_str().unwrap().trim_end_matches("WebhookConfiguration").to_lowercase();
        configuration["metadata"] = json!({
            "name": format!("{}-{role}-webhook-configuration", self.prefix),
            "labels": {"clusterctl.cluster.x-k8s.io": "", PROVIDER_LABEL: self.label},
        });
        let rules = configuration["webhooks"][0]["rules"].as_array_mut().unwrap();
        rules.retain(|rule| crds.iter().any(|crd| crd["spec"]["group"] == rule["apiGroups"][0]));
        rules.iter_mut().for_each(|rule| rule["apiVersions"] = json!(["v1beta2"]));
        self.wire(&mut configuration, "/webhooks/0/clientConfig");
        configuration
    }
}
