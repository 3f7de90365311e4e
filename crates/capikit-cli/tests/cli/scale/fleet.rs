//! The stored objects of a management cluster whose Clusters share a class and a namespace.

use serde_json::{Value, json};

pub(crate) const CLUSTER_API: &str = "cluster.x-k8s.io/v1beta2";
pub(crate) const CONTROL_PLANES: &str = "controlplane.cluster.x-k8s.io/v1beta2";
pub(crate) const RUNNING: &str = "v1.33.4";
pub(crate) const NEXT: &str = "v1.34.1";

/// The Cluster that has a Machine which is still at an older version.
pub(crate) const BUSY: usize = 1;

const CONTROL_PLANE_MACHINES: usize = 3;
const USUAL_MACHINES: usize = 9;

/// Each Cluster has nine Machines, and the first has all the rest too.
#[derive(Clone, Copy)]
pub(crate) struct Fleet {
    pub(crate) clusters: usize,
    pub(crate) machines: usize,
}

impl Fleet {
    pub(crate) fn objects(self) -> impl Iterator<Item = Value> {
        let of_cluster = move |number| {
            let further = if number == 0 { self.machines - self.clusters * USUAL_MACHINES } else { 0 };
            let machines = (0..USUAL_MACHINES + further).map(move |index| machine(number, index));
            let workers = ["MachineDeployment", "MachineSet"].map(|kind| workers(kind, number));
            [cluster(number, "standard"), control_plane(number)].into_iter().chain(workers).chain(machines)
        };
        [class("standard", 64)].into_iter().chain((0..self.clusters).flat_map(of_cluster))
    }
}

fn object(api_version: &str, kind: &str, name: &str, spec: Value) -> Value {
    json!({"apiVersion": api_version, "kind": kind, "metadata": {"namespace": "default", "name": name}, "spec": spec})
}

fn member(api_version: &str, kind: &str, number: usize, name: &str, spec: Value) -> Value {
    let mut member = object(api_version, kind, &format!("c{number}-{name}"), spec);
    member["metadata"]["labels"] = labels(number);
    member
}

fn labels(number: usize) -> Value {
    json!({"cluster.x-k8s.io/cluster-name": format!("c{number}"), "topology.cluster.x-k8s.io/owned": ""})
}

fn reference(kind: &str) -> Value {
    json!({"apiGroup": "infrastructure.example.com", "kind": kind, "name": "standard"})
}

/// A class whose variable `cores` may be at most so high.
pub(crate) fn class(name: &str, max_cores: usize) -> Value {
    let template =
        |kind: &str| json!({"templateRef": {"apiVersion": "example.com/v1", "kind": kind, "name": "standard"}});
    let rule = json!({"rule": format!("self <= {max_cores}"), "message": format!("is above {max_cores}")});
    let cores = json!({"openAPIV3Schema": {"type": "integer", "x-kubernetes-validations": [rule]}});
    let worker =
        json!({"class": "general", "bootstrap": template("JoinTemplate"), "infrastructure": template("VmTemplate")});
    let spec = json!({
        "kubernetesVersions": [RUNNING, NEXT],
        "infrastructure": template("NetTemplate"),
        "controlPlane": template("PlaneTemplate"),
        "workers": {"machineDeployments": [worker]},
        "variables": [{"name": "cores", "required": true, "schema": cores}],
    });
    object(CLUSTER_API, "ClusterClass", name, spec)
}

pub(crate) fn cluster(number: usize, class: &str) -> Value {
    let name = format!("c{number}-plane");
    let plane = json!({"apiGroup": "controlplane.cluster.x-k8s.io", "kind": "KubeadmControlPlane", "name": name});
    let topology = json!({
        "classRef": {"name": class},
        "version": RUNNING,
        "workers": {"machineDeployments": [{"class": "general", "name": "web"}]},
        "variables": [{"name": "cores", "value": 8}],
    });
    let spec = json!({"controlPlaneRef": plane, "infrastructureRef": reference("Net"), "topology": topology});
    let mut cluster = object(CLUSTER_API, "Cluster", &format!("c{number}"), spec);
    cluster["status"] = json!({"conditions": conditions()});
    cluster
}

fn control_plane(number: usize) -> Value {
    let spec = json!({"version": RUNNING, "machineTemplate": {"spec": {"infrastructureRef": reference("VmTemplate")}}});
    let mut plane = member(CONTROL_PLANES, "KubeadmControlPlane", number, "plane", spec);
    plane["status"] = json!({"version": RUNNING, "conditions": conditions()});
    plane
}

fn machine_spec(number: usize, version: &str) -> Value {
    let (cluster, bootstrap) = (format!("c{number}"), json!({"dataSecretName": "join"}));
    json!({"clusterName": cluster, "version": version, "bootstrap": bootstrap, "infrastructureRef": reference("Vm")})
}

fn worker_labels(number: usize) -> Value {
    let mut labels = labels(number);
    labels["topology.cluster.x-k8s.io/deployment-name"] = "web".into();
    labels
}

fn workers(kind: &str, number: usize) -> Value {
    let labels = worker_labels(number);
    let template = json!({"metadata": {"labels": labels}, "spec": machine_spec(number, RUNNING)});
    let spec = json!({"clusterName": format!("c{number}"), "selector": {"matchLabels": labels}, "template": template});
    let mut workers = member(CLUSTER_API, kind, number, "web", spec);
    workers["metadata"]["labels"] = labels;
    workers
}

/// The first three of a Cluster are its control plane.
pub(crate) fn machine(number: usize, index: usize) -> Value {
    let version = if (number, index) == (BUSY, USUAL_MACHINES - 1) { "v1.32.5" } else { RUNNING };
    let mut machine = member(CLUSTER_API, "Machine", number, &index.to_string(), machine_spec(number, version));
    if index < CONTROL_PLANE_MACHINES {
        machine["metadata"]["labels"]["cluster.x-k8s.io/control-plane"] = "".into();
    } else {
        machine["metadata"]["labels"] = worker_labels(number);
    }
    let address = json!({"type": "InternalIP", "address": "10.0.0.1"});
    machine["status"] = json!({"phase": "Running", "addresses": [address], "conditions": conditions()});
    machine
}

/// As many as Cluster API gives a Machine.
fn conditions() -> Vec<Value> {
    let condition = |number| {
        let (r#type, since) = (format!("Observation{number}"), "2026-01-01T00:00:00Z");
        json!({"type": r#type, "status": "True", "reason": "Observed", "message": "", "lastTransitionTime": since})
    };
    (0..12).map(condition).collect()
}
