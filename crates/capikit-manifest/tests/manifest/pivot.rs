//! Pivot plans.

use capikit_manifest::{
    Manifest,
    pivot::{Cause, EXCLUDE_ANNOTATION, Pivot, Problem, Selector},
};
use serde_json::{Value, json};

use crate::support::convert;

const MOVE: &str = "clusterctl.cluster.x-k8s.io/move";
const HIERARCHY: &str = "clusterctl.cluster.x-k8s.io/move-hierarchy";
const INFRASTRUCTURE: &str = "infrastructure.cluster.x-k8s.io";

/// An object under construction.
#[derive(Clone)]
struct Draft(Value);

/// From `Kind name`, which is in the namespace `fleet`, `Kind namespace/name` or `Kind /name`.
fn new(title: &str) -> Draft {
    let (kind, name) = title.split_once(' ').unwrap();
    let (namespace, name) = name.split_once('/').unwrap_or(("fleet", name));
    let api_version = match kind {
        "Secret" | "ConfigMap" | "Service" => "v1",
        "CustomResourceDefinition" => "apiextensions.k8s.io/v1",
        "Provider" => "clusterctl.cluster.x-k8s.io/v1alpha3",
        "Vault" => "multicluster.x-k8s.io/v1",
        "KubeadmControlPlane" => "controlplane.cluster.x-k8s.io/v1beta2",
        "KubeadmConfig" => "bootstrap.cluster.x-k8s.io/v1beta2",
        _ if kind.starts_with("ClusterResourceSet") => "addons.cluster.x-k8s.io/v1beta2",
        _ if kind.starts_with("Cluster") || kind.starts_with("Machine") => "cluster.x-k8s.io/v1beta2",
        _ => "infrastructure.cluster.x-k8s.io/v1beta1",
    };
    let namespace = Some(namespace).filter(|namespace| !namespace.is_empty());
    Draft(json!({"apiVersion": api_version, "kind": kind, "metadata": {"name": name, "namespace": namespace}}))
}

impl Draft {
    fn set(mut self, path: &str, value: Value) -> Self {
        *path.split('.').fold(&mut self.0, |parent, key| &mut parent[key]) = value;
        self
    }

    fn label(mut self, key: &str) -> Self {
        self.0["metadata"]["labels"][key] = json!("");
        self
    }

    fn excluded(self) -> Self {
        self.set("metadata.annotations", json!({EXCLUDE_ANNOTATION: ""}))
    }

    fn owned_by(self, owners: &[&str]) -> Self {
        let reference = |title: &&str| {
            let owner = new(title).0;
            json!({"apiVersion": owner["apiVersion"], "kind": owner["kind"], "name": owner["metadata"]["name"]})
        };
        self.set("metadata.ownerReferences", owners.iter().map(reference).collect())
    }
}

fn infrastructure(kind: &str, name: &str) -> Value {
    json!({"apiGroup": INFRASTRUCTURE, "kind": kind, "name": name})
}

/// A file with one object on each line.
fn file(objects: &[Draft]) -> [Manifest; 1] {
    let lines: Vec<_> = objects.iter().map(|object| object.0.to_string()).collect();
    [Manifest::parse(lines.join("\n").as_bytes()).unwrap()]
}

/// The plan and its warnings, or the errors, as lines without the namespace `fleet`.
fn outcome(pivot: Pivot, objects: &[Draft]) -> Vec<String> {
    let problems = |severity: &str, problems: &[Problem]| -> Vec<_> {
        problems.iter().map(|problem| format!("{severity} {}: {problem}", problem.position.line)).collect()
    };
    let lines = match pivot.plan(&file(objects)) {
        Err(refusal) => problems("error", &refusal.problems),
        Ok(plan) => {
            let stages = (1..).zip(&plan.stages).flat_map(|(number, stage)| {
                let action = move |is_copy| format!("{number}{}", if is_copy { " copy" } else { "" });
                stage.iter().map(move |moving| format!("{} {}", action(moving.is_copy), moving.id))
            });
            let staying = plan.staying.iter().map(|staying| format!("{} {}", staying.id, staying.reason));
            stages.chain(staying).chain(problems("warning", &plan.warnings)).collect()
        }
    };
    lines.into_iter().map(|line| line.replace("fleet/", "")).collect()
}

/// Each expected line may leave out the end of the real one.
#[track_caller]
fn check_with(pivot: Pivot, objects: &[Draft], expected: &[&str]) {
    let lines = outcome(pivot, objects);
    let agrees =
        lines.len() == expected.len() && lines.iter().zip(expected).all(|(line, start)| line.starts_with(start));
    assert!(agrees, "{lines:#?}");
}

#[track_caller]
fn check(objects: &[Draft], expected: &[&str]) {
    check_with(Pivot::default(), objects, expected);
}

#[test]
fn an_object_comes_after_all_its_owners_whatever_the_order_of_the_dump() {
    let mut objects = [
        new("Cluster a"),
        new("MachineSet s").owned_by(&["Cluster a"]),
        new("Machine m").owned_by(&["Cluster a", "MachineSet s"]),
        new("Service lb").owned_by(&["Cluster a"]),
        new("Secret old").owned_by(&["Machine gone"]),
    ];
    let expected = [
        "1 Cluster a",
        "2 MachineSet s",
        "3 Machine m",
        "Secret old belongs to Machine gone, which is not in the dump",
        "Service lb is of a kind that does not move",
    ];
    check(&objects, &expected);
    objects.reverse();
    check(&objects, &expected);
}

#[test]
fn secrets_belong_to_a_cluster_by_name() {
    let titles = ["a-b-ca", "a-b-apiserver-etcd-client", "a-b-login", "a-ca", "other/a-b-sa"];
    let mut objects = titles.map(|name| new(&format!("Secret {name}"))).to_vec();
    objects.push(new("Cluster a-b"));
    check(
        &objects,
        &[
            "1 Cluster a-b",
            "2 Secret a-b-apiserver-etcd-client",
            "2 Secret a-b-ca",
            "Secret a-b-login has no move label",
            "Secret a-ca has no move label",
            "Secret other/a-b-sa has no move label",
            "warning 2: Secret a-b-apiserver-etcd-client: metadata.name: clusterctl would leave it behind",
        ],
    );
    check(
        &[new("Cluster a"), new("Secret a-ca").excluded()],
        &["error 1: Cluster a: metadata.name: needs Secret a-ca"],
    );
}

#[test]
fn move_labels_count_on_objects_and_on_crds() {
    let crd = |group: &str, kind: &str| {
        let spec = json!({"group": group, "names": {"kind": kind}, "scope": "Namespaced"});
        new(&format!("CustomResourceDefinition /{kind}")).set("spec", spec)
    };
    check(
        &[
            crd(INFRASTRUCTURE, "Host").label(HIERARCHY),
            crd("multicluster.x-k8s.io", "Vault"),
            new("Host h"),
            new("Secret bmc").owned_by(&["Host h"]),
            new("Vault v").owned_by(&["Host h"]),
            new("ConfigMap alone").label(MOVE),
            new("Secret child").owned_by(&["ConfigMap alone"]),
        ],
        &[
            "1 ConfigMap alone",
            "1 Host h",
            "2 Secret bmc",
            "CustomResourceDefinition Host is of a kind",
            "CustomResourceDefinition Vault is of a kind",
            "Secret child has no move label",
            "Vault v is of a kind",
            "warning 1: CustomResourceDefinition Host: metadata.labels: clusterctl moves nothing of this kind",
        ],
    );
}

#[test]
fn a_class_that_two_namespaces_share_is_copied_with_its_templates() {
    let template = json!({"apiVersion": format!("{INFRASTRUCTURE}/v1beta1"), "kind": "MetalTemplate", "name": "t"});
    let class = json!({"classRef": {"name": "c", "namespace": "lib"}, "version": "v1.34.0"});
    let hubs = [
        new("ClusterClass lib/c").set("spec.infrastructure.templateRef", template),
        new("Cluster a").set("spec.topology", class.clone()),
        new("Cluster lib/b").set("spec.topology", class),
    ];
    for version in ["v1beta1", "v1beta2"] {
        let mut objects = hubs.clone().map(|hub| Draft(convert(&hub.0, version))).to_vec();
        objects.push(new("MetalTemplate lib/t").owned_by(&["ClusterClass c"]));
        check(&objects, &["1 ClusterClass lib/c", "2 Cluster a", "2 Cluster lib/b", "2 MetalTemplate lib/t"]);
        check_with(
            Pivot::default().namespace("fleet"),
            &objects,
            &["1 copy ClusterClass lib/c", "2 Cluster a", "2 copy MetalTemplate lib/t", "Cluster lib/b is in another"],
        );
        check_with(
            Pivot::default().namespace("lib"),
            &objects,
            &["1 copy ClusterClass lib/c", "2 Cluster lib/b", "2 copy MetalTemplate lib/t", "Cluster a is in another"],
        );
        check(&objects[..3], &["error 1: ClusterClass lib/c: spec.infrastructure."]);
        check(&objects[1..2], &["error 1: Cluster a: spec.topology.class"]);
    }
}

#[test]
fn a_binding_goes_where_its_cluster_goes() {
    let binding = |cluster: &str| {
        let record = json!([{"clusterResourceSetName": "cni", "resources": [{"kind": "Secret", "name": "gone"}]}]);
        new(&format!("ClusterResourceSetBinding {cluster}"))
            .owned_by(&["ClusterResourceSet cni"])
            .set("spec.bindings", record)
    };
    check(
        &[
            new("ClusterResourceSet cni").set("spec.resources", json!([{"kind": "ConfigMap", "name": "calico"}])),
            new("ConfigMap calico").owned_by(&["ClusterResourceSet cni"]),
            new("Cluster a"),
            binding("a"),
            new("Cluster b").excluded(),
            binding("b").set("spec.clusterName", json!("b")),
        ],
        &[
            "1 Cluster a",
            "1 copy ClusterResourceSet cni",
            "2 ClusterResourceSetBinding a",
            "2 copy ConfigMap calico",
            "Cluster b is excluded by the annotation",
            "ClusterResourceSetBinding b stays with Cluster b",
        ],
    );
}

#[test]
fn a_namespace_that_no_object_is_in_is_an_error() {
    let refusal = |others: &[&str]| {
        let objects = others.iter().map(|title| new(title)).chain([new("Identity /i").label(HIERARCHY)]);
        let error = Pivot::default().namespace("flet").plan(&file(&Vec::from_iter(objects))).err()?;
        Some(Vec::from_iter(error.problems.into_iter().map(|problem| problem.cause)))
    };
    let unknown = |existing: &[&str]| {
        let existing = existing.iter().map(ToString::to_string).collect();
        Some(vec![Cause::UnknownNamespace { wanted: "flet".into(), existing }])
    };
    assert_eq!(refusal(&["Secret lib/s", "Cluster a", "Cluster b"]), unknown(&["fleet", "lib"]));
    assert_eq!(refusal(&["Cluster a", "Secret /stray"]), unknown(&["fleet"]));
    assert_eq!(refusal(&[]), unknown(&[]));

    assert_eq!(refusal(&["Cluster flet/a", "Cluster b"]), None);
    assert_eq!(refusal(&["Cluster /a", "Secret lib/s"]), None);
    assert_eq!(refusal(&["Secret /s"]), None);
}

#[test]
fn a_namespace_takes_copies_of_identities_and_of_the_providers_secrets() {
    check_with(
        Pivot::default().namespace("fleet"),
        &[
            new("Identity /i").label(HIERARCHY),
            new("Secret vault/login").owned_by(&["Identity i"]),
            new("Host other/h").owned_by(&["Identity i"]),
            new("Provider metal/p").set("type", json!("InfrastructureProvider")),
            new("Secret metal/s").label(MOVE),
            new("Secret other/s").label(MOVE),
            new("Cluster a"),
        ],
        &[
            "1 copy Identity i",
            "1 Cluster a",
            "1 copy Secret metal/s",
            "2 copy Secret vault/login",
            "Provider metal/p is in another",
            "Host other/h is in another",
            "Secret other/s is in another",
        ],
    );
}

#[test]
fn a_managed_control_plane_finds_its_identity_among_the_infrastructure() {
    let plane = new("CloudPlane p").set("apiVersion", json!("controlplane.cluster.x-k8s.io/v1beta2"));
    check(
        &[
            new("Cluster /a"),
            plane.label(MOVE).set("spec.identityRef", json!({"kind": "Identity", "name": "i"})),
            new("Identity /i").label(MOVE).set("metadata.uid", json!("1")),
        ],
        &["1 copy Identity i", "1 Cluster default/a", "1 CloudPlane p"],
    );
}

#[test]
fn files_without_owners_or_namespaces_are_planned_by_their_references() {
    check(
        &[
            new("Cluster /a").set("spec.infrastructureRef", infrastructure("MetalCluster", "a")),
            new("MetalCluster /a").set("spec.identityRef", json!({"name": "login", "cloudName": "x"})),
            new("Secret /login").label(MOVE),
            new("MachineDeployment /d").set("spec.clusterName", json!("a")),
        ],
        &[
            "1 Cluster default/a",
            "1 MetalCluster default/a",
            "1 Secret default/login",
            "2 MachineDeployment default/d",
            "warning 2: MetalCluster default/a: metadata.name: clusterctl would leave",
            "warning 4: MachineDeployment default/d: metadata.name: clusterctl would leave",
        ],
    );
}

#[test]
fn every_unmet_need_is_reported_at_once() {
    let owned = |title: &str| new(title).owned_by(&["Cluster a"]);
    let mut stale = owned("Secret stale").label(MOVE);
    stale.0["metadata"]["ownerReferences"][0]["uid"] = json!("old");
    check(
        &[
            new("Cluster a").set("metadata.uid", json!("new")),
            owned("MachineSet s").excluded(),
            new("Machine m").owned_by(&["MachineSet s"]).set("spec.bootstrap.dataSecretName", json!("m")),
            new("Machine n").owned_by(&["MachineSet gone"]).set("spec.clusterName", json!("a")),
            owned("KubeadmConfig k").set("spec.files", json!([{"contentFrom": {"secret": {"name": "f", "key": "k"}}}])),
            new("Secret f").excluded(),
            owned("MetalCluster a").set("spec.identityRef", json!({"type": "ClusterIdentity", "name": "i"})),
            stale,
        ],
        &[
            "error 3: Machine m: metadata.ownerReferences[0]: needs MachineSet s, which is excluded by the annotation",
            "error 3: Machine m: spec.bootstrap.dataSecretName: needs Secret m, which is not in the dump",
            "error 4: Machine n: metadata.ownerReferences[0]: needs MachineSet gone, which is not in the dump",
            "error 5: KubeadmConfig k: spec.files[0].contentFrom.secret: needs Secret f, which is excluded",
            "error 7: MetalCluster a: spec.identityRef: needs OpenStackClusterIdentity i, which is not",
            "error 8: Secret stale: metadata.ownerReferences[0]: needs Cluster a, which has another uid",
        ],
    );
}

#[test]
fn what_only_looks_like_a_need_is_none() {
    let (owned, gone) = (|title: &str| new(title).owned_by(&["Cluster a"]), infrastructure("MetalTemplate", "gone"));
    check(
        &[
            new("Cluster a").set("spec.topology.variables", json!([{"name": "v", "value": gone}])),
            owned("KubeadmConfig k").set("spec.clusterConfiguration.apiServer.extraArgs", gone.clone()),
            owned("MachinePool p").set("spec.template.spec.bootstrap.dataSecretName", json!("noop")),
            owned("MachineSet s")
                .set("spec", json!({"replicas": 0, "template": {"spec": {"infrastructureRef": gone}}})),
            owned("MetalMachine m").set("spec.volumes", json!([{"secret": {"secretName": "inside"}}])),
            owned("MetalTemplate t").set("spec.identityRef", json!({"name": "patched-later"})),
        ],
        &["1 Cluster a", "2 KubeadmConfig k", "2 MachinePool p", "2 MachineSet s", "2 MetalMachine", "2 MetalTemplate"],
    );
}

#[test]
fn readiness_is_read_at_every_version() {
    let plane = json!({"apiGroup": "controlplane.cluster.x-k8s.io", "kind": "KubeadmControlPlane", "name": "k"});
    let condition = json!([{"type": "ControlPlaneInitialized", "status": "True"}]);
    for (version, ready) in [
        ("v1alpha3", json!({"infrastructureReady": true, "controlPlaneInitialized": true})),
        ("v1alpha4", json!({"infrastructureReady": true, "conditions": condition})),
        ("v1beta1", json!({"infrastructureReady": true, "conditions": condition})),
        ("v1beta2", json!({"initialization": {"infrastructureProvisioned": true}, "conditions": condition})),
    ] {
        let cluster = Draft(convert(&new("Cluster a").set("spec.controlPlaneRef", plane.clone()).0, version));
        let mut objects = vec![cluster.set("status", ready), new("KubeadmControlPlane k").owned_by(&["Cluster a"])];
        check(&objects, &["error 1: Cluster a: metadata.name: needs Secret a-ca, which is not in the dump"]);
        objects.push(new("Secret a-ca").owned_by(&["KubeadmControlPlane k"]));
        check(&objects, &["1 Cluster a", "2 KubeadmControlPlane k", "3 Secret a-ca"]);
    }
}

#[test]
fn only_moving_objects_block_a_move() {
    let block = json!({"clusterctl.cluster.x-k8s.io/block-move": ""});
    let pending = |title: &str| new(title).set("status.phase", json!("Pending"));
    check(
        &[
            pending("Cluster a"),
            pending("Machine m").owned_by(&["Cluster a"]).set("metadata.annotations", block.clone()),
            pending("Machine stray").set("metadata.annotations", block),
        ],
        &[
            "error 1: Cluster a: status: cannot move until its infrastructure",
            "error 1: Cluster a: status: cannot move until its control plane",
            "error 2: Machine m: metadata.annotations[clusterctl.cluster.x-k8s.io/block-move]: blocks the move",
            "error 2: Machine m: status: cannot move until it has a Node",
        ],
    );
}

#[test]
fn pauses_deletions_and_orphans_are_warnings() {
    let owned = |title: &str| new(title).owned_by(&["Cluster a"]);
    check(
        &[
            new("Cluster a").set("spec.paused", json!(true)),
            owned("Machine m").set("metadata.deletionTimestamp", json!("2026-01-01T00:00:00Z")),
            owned("Secret bootstrap").excluded(),
            owned("Secret wanted").set("metadata.annotations", json!({EXCLUDE_ANNOTATION: "false"})),
        ],
        &[
            "1 Cluster a",
            "2 Machine m",
            "2 Secret wanted",
            "Secret bootstrap is excluded",
            "warning 1: Cluster a: spec.paused: is paused",
            "warning 2: Machine m: metadata.deletionTimestamp: is being deleted",
            "warning 3: Secret bootstrap: metadata.ownerReferences: stays while its owners leave",
        ],
    );
}

#[test]
fn each_cycle_among_moving_objects_is_one_error() {
    check(
        &[
            new("Cluster a"),
            new("Host x").owned_by(&["Cluster a", "Host y"]),
            new("Host y").owned_by(&["Host x"]),
            new("Host below").owned_by(&["Host y"]),
            new("Host own").label(MOVE).owned_by(&["Host own"]),
            new("Host stray").owned_by(&["Host stray"]),
        ],
        &[
            "error 2: Host x: metadata.ownerReferences[1]: is in a cycle: Host x comes after Host y comes after Host x",
            "error 5: Host own: metadata.ownerReferences[0]: is in a cycle: Host own comes after Host own",
        ],
    );
}

#[test]
fn an_object_may_be_there_twice_if_the_copies_agree() {
    let cluster = new("Cluster a").set("spec.infrastructureRef", infrastructure("MetalCluster", "a"));
    let (old, metal) = (Draft(convert(&cluster.0, "v1alpha3")), new("MetalCluster a").owned_by(&["Cluster a"]));
    check(&[cluster.clone(), metal.clone(), old, metal.clone()], &["1 Cluster a", "2 MetalCluster a"]);
    check(
        &[cluster, metal.clone(), metal.excluded()],
        &["error 2: MetalCluster a: metadata.name: is in the dump more than once", "error 3: MetalCluster a"],
    );
}

#[test]
fn malformed_metadata_is_refused_without_its_values() {
    let secret = new("Secret s").set("metadata.annotations", json!("hunter2"));
    let objects = [Draft(json!(["hunter2"])), secret.set("metadata.ownerReferences", json!([{"name": "hunter2"}]))];
    check(
        &objects,
        &[
            "error 1: document: apiVersion: is missing",
            "error 2: Secret s: metadata.annotations: is missing, or not",
            "error 2: Secret s: metadata.ownerReferences[0]",
        ],
    );
    assert!(!format!("{:?}", Pivot::default().plan(&file(&objects))).contains("hunter2"));
}

#[test]
fn selectors_are_those_of_kubectl() {
    let files = file(&[new("Cluster a").set("metadata.labels", json!({"zone": "b", "example.com/empty": ""}))]);
    let picks = |text: &str| Pivot::default().exclude(text.parse().unwrap()).plan(&files).unwrap().stages.is_empty();
    for text in ["zone", "zone=b", "zone == b", "x!=y", "zone in (a, b),!x", "x notin(a)", "example.com/empty="] {
        assert!(picks(text), "{text}");
    }
    for text in ["!zone", "zone!=b", "zone=b,x", "zone notin (a,b)"] {
        assert!(!picks(text), "{text}");
    }
    for text in ["", "a,", "=b", "a=b=c", "a in b", "a of (b)", "a in (b", "!a=b", "a>1"] {
        assert!(text.parse::<Selector>().is_err(), "{text}");
    }
}

#[test]
fn a_chain_and_a_ring_of_ten_thousand_need_no_deep_stack() {
    let link = |at: usize| new(&format!("Host {at}")).owned_by(&[&format!("Host {}", at + 1)]);
    let mut objects: Vec<_> = (1..10_000).map(link).chain([new("Host 10000").label(HIERARCHY)]).collect();
    assert_eq!(Pivot::default().plan(&file(&objects)).unwrap().stages.len(), 10_000);

    objects[9_999] = objects[9_999].clone().owned_by(&["Host 1"]);
    let refusal = Pivot::default().plan(&file(&objects)).unwrap_err();
    assert!(matches!(&refusal.problems[..], [Problem { cause: Cause::Cycle(ring), .. }] if ring.len() == 10_000));
    assert!(refusal.to_string().contains("9992 more"));
}
