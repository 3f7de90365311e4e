//! The shapes of input, and the commands that make sense for each.

use anyhow::{Context, Result};
use capikit_benches::sample;
use capikit_manifest::Manifest;

use crate::{dump, input::Layout};

/// The text of each object.
pub(crate) type Documents = Box<dyn Iterator<Item = String>>;

pub(crate) struct Shape {
    pub(crate) name: &'static str,
    /// The argument of `documents` for the larger size.
    pub(crate) count: usize,
    pub(crate) documents: fn(usize) -> Result<Documents>,
    pub(crate) layout: Layout,
    /// The text that the new objects have in place of another.
    pub(crate) change: (&'static str, &'static str),
    pub(crate) commands: &'static [&'static str],
}

const VALIDATE: &str = "validate new";
const UPDATE: &str = "validate --old old new";
const WITH: &str = "validate --with old new";
const DEFAULT: &str = "default new";
const CONVERT: &str = "convert --to v1beta1 new";
const RENDER: &str = "render new";
const DIFF: &str = "diff old new";
const PLAN: &str = "plan --to v1.35.0 new";

const fn shape(
    name: &'static str,
    count: usize,
    documents: fn(usize) -> Result<Documents>,
    commands: &'static [&'static str],
) -> Shape {
    Shape { name, count, documents, layout: Layout::Stream, change: ("tier: low", "tier: high"), commands }
}

pub(crate) const ALL: &[Shape] = &[
    shape(
        "workers",
        10_000,
        worker_machines,
        &[VALIDATE, UPDATE, WITH, DEFAULT, CONVERT, DIFF, "review --with new < admission", "review < conversion"],
    ),
    shape("control-plane", 10_000, control_plane_machines, &[VALIDATE]),
    shape("mixed-versions", 10_000, mixed_machines, &[VALIDATE, DIFF]),
    Shape { change: ("tier: low", "tier: ${TIER}"), ..shape("placeholders", 5000, mixed_machines, &[VALIDATE]) },
    shape("deployments", 10_000, deployments, &[VALIDATE, UPDATE]),
    shape("planes", 5000, clusters_with_planes, &[VALIDATE, DIFF]),
    shape("clusters", 10_000, clusters_with_cel, &[VALIDATE, PLAN]),
    Shape { change: ("south", "north"), ..shape("fleet", 10_000, fleet, &[VALIDATE, RENDER, DIFF]) },
    Shape { change: ("v1.33.4", "v1.33.5"), ..shape("classes", 1000, classes, &[UPDATE, RENDER]) },
    Shape { change: ("south", "north"), ..shape("patches", 1000, patches, &[VALIDATE, UPDATE, CONVERT, RENDER, DIFF]) },
    Shape { layout: Layout::YamlList, ..shape("yaml-dump", 400, dump::documents, &[VALIDATE, DEFAULT, CONVERT]) },
    Shape { layout: Layout::JsonList, ..shape("json-dump", 600, dump::documents, &[VALIDATE, UPDATE]) },
    Shape {
        layout: Layout::Files { environments: 1 },
        ..shape("files", 10_000, mixed_machines, &[VALIDATE, UPDATE, CONVERT])
    },
    Shape { layout: Layout::Files { environments: 4 }, ..shape("environments", 2500, mixed_machines, &[VALIDATE]) },
    Shape { layout: Layout::Files { environments: 1 }, ..shape("copies", 5000, repeated_machines, &[VALIDATE, WITH]) },
    Shape { layout: Layout::YamlList, ..shape("owners", 2000, owned_objects, &["pivot new"]) },
    shape("v1beta1", 10_000, v1beta1, &["convert new"]),
    shape("crds", 1000, crds, &[VALIDATE, "crd-size new"]),
    Shape { layout: Layout::Files { environments: 1 }, ..shape("crd-files", 10_000, crds, &["render --crds new new"]) },
];

/// One cluster with so many worker Machines.
fn worker_machines(count: usize) -> Result<Documents> {
    one_cluster(count, |number| machine("edge", number, false, "v1.34.1"))
}

fn control_plane_machines(count: usize) -> Result<Documents> {
    one_cluster(count, |number| machine("edge", number, true, "v1.34.1"))
}

/// Machines of both sorts at three versions, most of which get a warning of skew.
fn mixed_machines(count: usize) -> Result<Documents> {
    one_cluster(count, |number| machine("edge", number, number % 2 == 0, ["v1.32.5", "v1.33.4", "v1.34.1"][number % 3]))
}

/// The same four Machines of one cluster, again and again.
fn repeated_machines(count: usize) -> Result<Documents> {
    one_cluster(count, |number| machine("edge", number % 4, number % 2 == 0, "v1.34.1"))
}

/// One cluster with so many MachineDeployments, MachineSets and control plane Machines together.
fn deployments(count: usize) -> Result<Documents> {
    one_cluster(count, |number| match number % 10 {
        0 => machine("edge", number, true, "v1.34.1"),
        1..5 => workers("MachineDeployment", "edge", number),
        _ => workers("MachineSet", "edge", number),
    })
}

fn one_cluster(count: usize, member: fn(usize) -> String) -> Result<Documents> {
    Ok(Box::new([cluster("edge", "plane"), control_plane("plane")].into_iter().chain((0..count).map(member))))
}

/// Clusters and their control planes in one namespace. Only a Cluster's reference tells which belong together.
fn clusters_with_planes(count: usize) -> Result<Documents> {
    let pair = move |number| {
        let plane = format!("plane-{}", count - number);
        [cluster(&format!("edge-{number}"), &plane), control_plane(&plane)]
    };
    Ok(Box::new((0..count).flat_map(pair)))
}

/// Clusters of one class whose variable has a CEL rule. There are no templates, so nothing is rendered.
fn clusters_with_cel(count: usize) -> Result<Documents> {
    let [class, cluster] = sample_documents("managed-cluster.yaml")?;
    let class = class.replace("v1.33.4]", "v1.33.4, v1.34.1, v1.35.0]")
        + "  variables:
  - name: zone
    required: true
    schema:
      openAPIV3Schema: {type: string, x-kubernetes-validations: [{rule: self.startsWith('eu-')}]}\n";
    let cluster = move |number| {
        cluster.replace("edge", &format!("edge-{number}"))
            + &format!("    variables: [{{name: zone, value: eu-{number}}}]\n")
    };
    Ok(Box::new([class].into_iter().chain((0..count).map(cluster))))
}

/// Clusters of the sample fleet's class, which each render to ten objects.
fn fleet(count: usize) -> Result<Documents> {
    with_fleet([sample("fleet/class.yaml")?], count, |_| "metal".into())
}

/// So many classes that list their versions, and five Clusters of each, which take turns.
fn classes(count: usize) -> Result<Documents> {
    let class = sample("fleet/class.yaml")? + "  kubernetesVersions: [v1.33.4, v1.34.1]\n";
    let classes = (0..count).map(move |number| class.replacen("name: metal", &format!("name: metal-{number}"), 1));
    with_fleet(classes, 5 * count, move |number| format!("metal-{}", number % count))
}

/// One class with so many patches and as many variables, and ten Clusters of it.
fn patches(count: usize) -> Result<Documents> {
    let class = sample("fleet/class.yaml")?;
    let variable = |number| {
        format!("  - {{name: v{number}, required: false, schema: {{openAPIV3Schema: {{type: string, default: a}}}}}}\n")
    };
    let patch = |number| {
        format!(
            "  - name: p{number}
    enabledIf: '{{{{ if .v{number} }}}}true{{{{ end }}}}'
    definitions:
    - selector:
        apiVersion: bootstrap.cluster.x-k8s.io/v1beta2
        kind: KubeadmConfigTemplate
        matchResources: {{machineDeploymentClass: {{names: [general]}}}}
      jsonPatches:
      - {{op: add, path: /spec/template/spec/preKubeadmCommands/-, valueFrom: {{variable: v{number}}}}}\n"
        )
    };
    // The sample has three of each already.
    let (variables, patches) = (String::from_iter((3..count).map(variable)), String::from_iter((3..count).map(patch)));
    with_fleet([class.replace("  patches:\n", &format!("{variables}  patches:\n{patches}"))], 10, |_| "metal".into())
}

/// Some classes, with the CRDs and the templates of the sample fleet and so many of its Clusters.
fn with_fleet(
    classes: impl IntoIterator<Item = String> + 'static,
    count: usize,
    class_of: impl Fn(usize) -> String + 'static,
) -> Result<Documents> {
    let [_, with_two_workers] = sample_documents("fleet/clusters.yaml")?;
    let cluster = move |number| {
        with_two_workers.replace("name: core,", &format!("name: core-{number},")).replace("metal", &class_of(number))
    };
    let shared = [sample("fleet/crds.yaml")?, sample("fleet/templates.yaml")?];
    Ok(Box::new(shared.into_iter().chain(classes).chain((0..count).map(cluster))))
}

/// So many copies of the cluster in the sample dump, whose objects own and refer to each other.
fn owned_objects(count: usize) -> Result<Documents> {
    let dump = Manifest::parse(sample("management-dump.yaml")?.as_bytes())?;
    let (own, shared): (Vec<_>, Vec<_>) = dump.objects().map(|one| one.to_json()).partition(|one| one.contains("edge"));
    let copy = move |number| {
        let rename = |json: String, name| json.replace(&format!("\"{name}"), &format!("\"{name}-{number}x"));
        Vec::from_iter(
            own.iter().map(|json| ["edge", "small", "c1", "k1", "m1"].into_iter().fold(json.clone(), rename)),
        )
    };
    Ok(Box::new(shared.into_iter().chain((0..count).flat_map(copy))))
}

/// The documents of a cluster in v1beta1, again and again.
fn v1beta1(count: usize) -> Result<Documents> {
    Ok(Box::new(sample_documents::<3>("cluster-v1beta1.yaml")?.into_iter().cycle().take(count)))
}

/// So many CRDs, and an object of each kind.
fn crds(count: usize) -> Result<Documents> {
    let [crd, ..] = sample_documents::<3>("fleet/crds.yaml")?;
    let pair = move |number| {
        let kind = format!("Metal{number}Cluster");
        let object = format!("apiVersion: infrastructure.example.com/v1\nkind: {kind}\nmetadata: {{name: edge}}\n");
        [crd.replace("MetalCluster", &kind).replace("metalcluster", &kind.to_lowercase()), object]
    };
    Ok(Box::new((0..count).flat_map(pair)))
}

fn sample_documents<const N: usize>(name: &str) -> Result<[String; N]> {
    let documents = Vec::from_iter(sample(name)?.split("---\n").map(String::from));
    documents.try_into().ok().with_context(|| format!("{name} should have {N} documents"))
}

pub(crate) fn cluster(name: &str, plane: &str) -> String {
    format!(
        "apiVersion: cluster.x-k8s.io/v1beta2
kind: Cluster
metadata: {{name: {name}, namespace: fleet, labels: {{tier: low}}}}
spec:
  controlPlaneRef: {{apiGroup: controlplane.cluster.x-k8s.io, kind: KubeadmControlPlane, name: {plane}}}\n"
    )
}

pub(crate) fn control_plane(name: &str) -> String {
    format!(
        "apiVersion: controlplane.cluster.x-k8s.io/v1beta2
kind: KubeadmControlPlane
metadata: {{name: {name}, namespace: fleet, labels: {{tier: low}}}}
spec:
  replicas: 3
  version: v1.34.1
  machineTemplate:
    spec:
      infrastructureRef: {{apiGroup: infrastructure.example.com, kind: MetalMachineTemplate, name: small}}\n"
    )
}

pub(crate) fn machine(cluster: &str, number: usize, is_control_plane: bool, version: &str) -> String {
    let role = if is_control_plane { "cluster.x-k8s.io/control-plane" } else { "worker" };
    format!(
        "apiVersion: cluster.x-k8s.io/v1beta2
kind: Machine
metadata:
  name: {cluster}-{number}
  namespace: fleet
  labels:
    {role}: ''
    tier: low
spec:
  clusterName: {cluster}
  version: {version}
  bootstrap: {{dataSecretName: join}}
  infrastructureRef: {{apiGroup: infrastructure.example.com, kind: MetalMachine, name: {cluster}-{number}}}\n"
    )
}

/// A MachineDeployment or a MachineSet.
pub(crate) fn workers(kind: &str, cluster: &str, number: usize) -> String {
    format!(
        "apiVersion: cluster.x-k8s.io/v1beta2
kind: {kind}
metadata: {{name: {cluster}-{number}, namespace: fleet, labels: {{tier: low}}}}
spec:
  clusterName: {cluster}
  selector: {{matchLabels: {{pool: p{number}}}}}
  template:
    metadata: {{labels: {{pool: p{number}}}}}
    spec:
      clusterName: {cluster}
      version: v1.34.1
      bootstrap: {{configRef: {{apiGroup: bootstrap.cluster.x-k8s.io, kind: KubeadmConfigTemplate, name: join}}}}
      infrastructureRef: {{apiGroup: infrastructure.example.com, kind: MetalMachineTemplate, name: small}}\n"
    )
}
