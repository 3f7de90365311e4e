//! Objects as `kubectl get --show-managed-fields` returns them from a running management cluster.

use anyhow::Result;
use serde_json::{Map, Value, json};

use crate::{
    input::parse,
    shapes::{Documents, cluster, control_plane, machine, workers},
};

const TIME: &str = "2025-03-11T08:30:00Z";
const MACHINES_OF_A_CLUSTER: usize = 10;

/// So many clusters, each with a control plane, a MachineDeployment with its MachineSet, and ten Machines.
pub(crate) fn documents(count: usize) -> Result<Documents> {
    let objects_of = |number| {
        let (name, plane) = (format!("edge-{number}"), format!("plane-{number}"));
        let groups = ["MachineDeployment", "MachineSet"].map(|kind| workers(kind, &name, 0));
        let machines = (0..MACHINES_OF_A_CLUSTER).map(|index| machine(&name, index, index < 3, "v1.34.1"));
        Vec::from_iter([cluster(&name, &plane), control_plane(&plane)].into_iter().chain(groups).chain(machines))
    };
    let stored = |(number, document): (usize, String)| Some(as_stored(parse(&document).ok()?, number).to_string());
    Ok(Box::new((0..count).flat_map(objects_of).enumerate().filter_map(stored)))
}

/// Adds what the API server and the controllers write.
fn as_stored(mut object: Value, number: usize) -> Value {
    let conditions = ["Available", "Ready", "UpToDate", "ControlPlaneInitialized", "InfrastructureReady", "Healthy"];
    let conditions = conditions.map(|name| {
        json!({"type": name, "status": "True", "reason": name, "message": "", "observedGeneration": 3,
            "lastTransitionTime": TIME})
    });
    let name = object["metadata"]["name"].clone();
    object["status"] = match object["kind"].as_str() {
        Some("Machine") => json!({
            "addresses": [{"type": "InternalIP", "address": "10.0.0.7"}, {"type": "Hostname", "address": name}],
            "initialization": {"bootstrapDataSecretCreated": true, "infrastructureProvisioned": true},
            "nodeInfo": {
                "architecture": "amd64", "bootID": "b1", "containerRuntimeVersion": "containerd://2.1.4",
                "kernelVersion": "6.12.0", "kubeProxyVersion": "", "kubeletVersion": "v1.34.1", "machineID": "m1",
                "operatingSystem": "linux", "osImage": "Debian 13", "systemUUID": "s1",
            },
            "nodeRef": {"name": name},
            "phase": "Running",
        }),
        Some("Cluster") => json!({
            "initialization": {"controlPlaneInitialized": true, "infrastructureProvisioned": true},
            "phase": "Provisioned",
        }),
        Some("KubeadmControlPlane") => json!({"replicas": 3, "readyReplicas": 3, "version": "v1.34.1"}),
        _ => json!({"replicas": 7, "readyReplicas": 7, "availableReplicas": 7, "upToDateReplicas": 7}),
    };
    object["status"]["conditions"] = conditions.into();

    let managed_fields = ["metadata", "spec", "status"].map(|block| {
        json!({"apiVersion": object["apiVersion"], "manager": format!("{block}-manager"), "operation": "Update",
            "time": TIME, "fieldsType": "FieldsV1", "fieldsV1": {format!("f:{block}"): field_set(&object[block])}})
    });
    let metadata = &mut object["metadata"];
    metadata["managedFields"] = managed_fields.into();
    metadata["uid"] = format!("c71e4a52-90b3-4f1d-8a66-{number:012}").into();
    metadata["resourceVersion"] = (900_000 + number).to_string().into();
    metadata["creationTimestamp"] = TIME.into();
    metadata["generation"] = 3.into();
    metadata["finalizers"] = json!(["cluster.x-k8s.io/cleanup"]);
    object
}

/// The fields of a value, in the notation of `managedFields`.
fn field_set(value: &Value) -> Value {
    let fields = value.as_object().into_iter().flatten().map(|(key, field)| (format!("f:{key}"), field_set(field)));
    let keyed = |item: &Value| Some((format!(r#"k:{{"type":{}}}"#, item.get("type")?), field_set(item)));
    let items = value.as_array().into_iter().flatten().filter_map(keyed);
    Map::from_iter(fields.chain(items)).into()
}
