//! Trees of kustomizations. Each file starts with a line `== PATH`, and the overlays are `a` and `b`.

pub(super) const BASE: &str = r#"
== base/kustomization.yaml
resources: [all.yaml]
== base/all.yaml
apiVersion: bootstrap.cluster.x-k8s.io/v1beta1
kind: KubeadmConfigTemplate
metadata: {name: workers}
spec:
  template:
    spec:
      joinConfiguration:
        nodeRegistration:
          kubeletExtraArgs:
            cloud-provider: external
            read-only-port: "0"
---
apiVersion: cluster.x-k8s.io/v1beta1
kind: MachineDeployment
metadata: {name: workers}
spec:
  clusterName: edge
  selector: {matchLabels: {pool: workers}}
  strategy: {type: OnDelete}
  template:
    spec:
      clusterName: edge
      nodeDrainTimeout: 1m
      bootstrap: {dataSecretName: workers}
      infrastructureRef: {apiVersion: example.com/v1beta1, kind: Box, name: workers}
---
apiVersion: example.com/v1beta1
kind: Box
metadata: {name: workers}
spec: {cloud: metal, strategy: RollingUpdate, drain: 2m}
"#;

pub(super) const JSON: &str = r#"
== a/kustomization.yaml
resources: [../base]
patches:
- path: flags.patch
  target: {kind: KubeadmConfigTemplate}
- target: {version: v1beta1, kind: MachineDeployment, name: work.*}
  patch: |-
    # slow disks
    - op: replace
      path: /spec/template/spec/nodeDrainTimeout
      value: 5m
- target: {version: v1beta1, name: workers}
  patch: '[{"op": "add", "path": "/metadata/labels", "value": {"tier": "gold"}}]'
== a/flags.patch
# dense nodes
- op: add
  path: /spec/template/spec/joinConfiguration/nodeRegistration/kubeletExtraArgs/max-pods
  value: "250" # at most
- op: replace
  path: /spec/template/spec/joinConfiguration/nodeRegistration/kubeletExtraArgs/read-only-port
  value: "1"
- op: remove
  path: /spec/template/spec/joinConfiguration/nodeRegistration/kubeletExtraArgs/cloud-provider
"#;

pub(super) const ONLY_FLAGS: &str = r#"
== a/kustomization.yaml
resources: [../base]
patches:
- path: flags.yaml
== a/flags.yaml
apiVersion: bootstrap.cluster.x-k8s.io/v1beta1
kind: KubeadmConfigTemplate
metadata: {name: workers}
spec:
  template:
    spec:
      joinConfiguration:
        nodeRegistration:
          kubeletExtraArgs:
            # dense nodes
            max-pods: "250" # at most
"#;

pub(super) const MIXED: &str = r#"
== a/kustomization.yaml
resources: [../base]
patches:
- path: patch.yaml
== a/patch.yaml
apiVersion: bootstrap.cluster.x-k8s.io/v1beta1
kind: KubeadmConfigTemplate
metadata: {name: workers}
spec:
  template:
    spec:
      verbosity: 4 # loud
      joinConfiguration:
        nodeRegistration:
          kubeletExtraArgs:
            max-pods: "250"
            read-only-port: null
            node-ip: 10.0.0.1
---
apiVersion: cluster.x-k8s.io/v1beta1
kind: MachineDeployment
metadata: {name: workers}
spec:
  strategy:
    $patch: delete
  template:
    spec:
      nodeDrainTimeout: 2m
      infrastructureRef: {name: large}
"#;

pub(super) const SHARED: &str = r#"
== shared.yaml
- {op: add, path: /spec/template/spec/joinConfiguration/nodeRegistration/kubeletExtraArgs/max-pods, value: "1"}
- {op: add, path: /spec/template/spec/verbosity, value: 4}
== a/kustomization.yaml
resources: [../base]
patches:
- {path: ../shared.yaml, target: {kind: KubeadmConfigTemplate}}
== b/kustomization.yaml
resources: [../base]
patches:
- target: {kind: KubeadmConfigTemplate}
  patch: |
    - {op: add, path: /spec/template/spec/joinConfiguration/nodeRegistration/kubeletExtraArgs/address, value: "1"}
- path: ../shared.yaml
  target: {kind: KubeadmConfigTemplate}
"#;

pub(super) const OLDER_LISTS: &str = r#"
== a/kustomization.yaml
bases: [../base]
patchesStrategicMerge: [flags.yaml]
patchesJson6902:
- target: {group: bootstrap.cluster.x-k8s.io, version: v1beta1, kind: KubeadmConfigTemplate, name: workers}
  patch: |
    - {op: add, path: /spec/template/spec/joinConfiguration/nodeRegistration/kubeletExtraArgs/address, value: "1"}
transformers: [transformer.yaml]
== a/transformer.yaml
apiVersion: builtin
kind: PatchTransformer
metadata: {name: drain}
path: drain.json
target: {version: v1beta1, kind: MachineDeployment}
== a/drain.json
[{"op": "remove", "path": "/spec/template/spec/nodeDrainTimeout"}]
== a/flags.yaml
apiVersion: bootstrap.cluster.x-k8s.io/v1beta1
kind: KubeadmConfigTemplate
metadata: {name: workers}
spec:
  template:
    spec:
      joinConfiguration:
        nodeRegistration:
          kubeletExtraArgs:
            max-pods: "250"
"#;

pub(super) const COMPONENT: &str = r#"
== b/kustomization.yaml
resources: [../base]
namePrefix: edge-
namespace: fleet
labels: [{pairs: {tier: gold}}]
== a/kustomization.yaml
resources: [../b]
components: [../component]
== component/kustomization.yaml
apiVersion: kustomize.config.k8s.io/v1alpha1
kind: Component
patches:
- target: {kind: KubeadmConfigTemplate, name: edge-workers, namespace: fleet, labelSelector: tier=gold}
  patch: |
    - {op: add, path: /spec/template/spec/joinConfiguration/nodeRegistration/kubeletExtraArgs/max-pods, value: "1"}
"#;

pub(super) const CLASS: &str = r#"
== a/kustomization.yaml
resources: [../base, class.yaml]
patches:
- target: {kind: ClusterClass}
  patch: |
    - op: add
      path: /spec/patches/0/definitions/0/jsonPatches/-
      value: {op: add, path: /spec/template/spec/joinConfiguration/nodeRegistration/kubeletExtraArgs/max-pods, value: "1"}
== a/class.yaml
apiVersion: cluster.x-k8s.io/v1beta1
kind: ClusterClass
metadata: {name: edge}
spec:
  workers:
    machineDeployments:
    - class: general
      template:
        bootstrap:
          ref: {apiVersion: bootstrap.cluster.x-k8s.io/v1beta1, kind: KubeadmConfigTemplate, name: workers}
  patches:
  - name: flags
    definitions:
    - selector:
        apiVersion: bootstrap.cluster.x-k8s.io/v1beta1
        kind: KubeadmConfigTemplate
        matchResources: {machineDeploymentClass: {names: [general]}}
      jsonPatches:
      - {op: add, path: /spec/template/spec/joinConfiguration/nodeRegistration/kubeletExtraArgs/v, value: "1"}
"#;

pub(super) const PATHS: &str = "
== a/kustomization.yaml
resources: [../base]
configurations: [names.yaml]
replacements:
- source: {kind: Box, fieldPath: spec.cloud}
  targets:
  - select: {version: v1beta1, kind: KubeadmConfigTemplate}
    fieldPaths:
    - spec.template.spec.joinConfiguration.nodeRegistration.kubeletExtraArgs.cloud-provider
- source: {kind: MachineDeployment, fieldPath: spec.strategy.type}
  targets:
  - select: {kind: Box}
    fieldPaths: [spec.strategy]
== a/names.yaml
varReference:
- {kind: MachineDeployment, version: v1beta1, path: spec/strategy/type}
namespace:
- {kind: MachineDeployment, path: spec/template/spec/infrastructureRef/namespace, create: true}
- {kind: Box, path: spec/namespace}
";

pub(super) const DURATION: &str = "
== a/kustomization.yaml
resources: [../base]
replacements:
- source: {kind: Box, fieldPath: spec.drain}
  targets:
  - select: {kind: MachineDeployment}
    fieldPaths: [spec.template.spec.nodeDrainTimeout]
";

pub(super) const CONFLICT: &str = r#"
== a/kustomization.yaml
resources: [../base]
components: [../component]
== b/kustomization.yaml
resources: [own.yaml]
components: [../component]
== b/own.yaml
apiVersion: bootstrap.cluster.x-k8s.io/v1beta1
kind: KubeadmConfigTemplate
metadata: {name: workers}
spec:
  template:
    spec:
      joinConfiguration:
        nodeRegistration:
          kubeletExtraArgs:
            v: "2"
== component/kustomization.yaml
apiVersion: kustomize.config.k8s.io/v1alpha1
kind: Component
patches:
- target: {kind: KubeadmConfigTemplate}
  patch: |
    - {op: add, path: /spec/template/spec/joinConfiguration/nodeRegistration/kubeletExtraArgs/max-pods, value: "1"}
"#;

pub(super) const UNSEEN: &str = r#"
== a/kustomization.yaml
resources: [../elsewhere]
patches:
- target: {kind: KubeadmConfigTemplate}
  patch: |
    - {op: add, path: /spec/template/spec/joinConfiguration/nodeRegistration/kubeletExtraArgs/max-pods, value: "1"}
- target: {kind: MachineDeployment}
  patch: |
    - {op: add, path: /spec/replicas, value: 3}
== b/kustomization.yaml
resources: [../base]
transformers: [plugin.yaml]
== b/plugin.yaml
apiVersion: example.com/v1
kind: Plugin
== flux.yaml
apiVersion: kustomize.toolkit.fluxcd.io/v1
kind: Kustomization
spec:
  patches:
  - target: {kind: Machine}
    patch: |
      - {op: remove, path: /spec/nodeDrainTimeout}
"#;

pub(super) const GENERATED: &str = "
== a/kustomization.yaml
resources: [../base]
configMapGenerator: [{name: settings, literals: [drain=2m, strategy=OnDelete]}]
replacements:
- source: {kind: ConfigMap, name: settings, fieldPath: data.drain}
  targets: [{select: {kind: MachineDeployment}, fieldPaths: [spec.template.spec.nodeDrainTimeout]}]
- source: {kind: ConfigMap, name: settings, fieldPath: data.strategy}
  targets: [{select: {kind: MachineDeployment}, fieldPaths: [spec.strategy.type]}]
";

/// What [`CLASS`] needs for a second overlay, which takes away the list that the class writes into.
pub(super) const PATCHED_TEMPLATE: &str = "
== b/kustomization.yaml
resources: [../a]
patches:
- target: {kind: KubeadmConfigTemplate}
  patch: |
    - {op: replace, path: /spec/template/spec/joinConfiguration/nodeRegistration/kubeletExtraArgs, value: {}}
";

/// In the first patch a block scalar comes to stand last, and in the second one that stands last moves.
pub(super) const TRIMMED: &str = "
== a/kustomization.yaml
resources: [../base]
patches:
- target: {kind: KubeadmConfigTemplate}
  patch: |
    - op: add
      path: /spec/template/spec/preKubeadmCommands
      value:
      - |
        echo before
    - {op: add, path: /spec/template/spec/useExperimentalRetryJoin, value: true}
- target: {kind: KubeadmConfigTemplate}
  patch: |
    - op: add
      path: /spec/template/spec/joinConfiguration/nodeRegistration/kubeletExtraArgs/node-labels
      value: |
        tier=gold
";
