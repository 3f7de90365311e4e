apiVersion: cluster.x-k8s.io/v1beta1
kind: ClusterClass
metadata: {name: bad-templates}
spec:
  infrastructure:
    ref: {apiVersion: metal.test/v1, kind: MetalCluster, name: a}
  controlPlane:
    ref: {kind: MetalPlaneTemplate}
---
apiVersion: cluster.x-k8s.io/v1beta2
kind: ClusterClass
metadata:
  name: template-at-another-version
  namespace: upgraded
spec:
  infrastructure:
    templateRef: {apiVersion: metal.test/v1, kind: MetalClusterTemplate, name: a}
  controlPlane:
    templateRef: {apiVersion: metal.test/v1, kind: MetalPlaneTemplate, name: a}
  patches:
  - name: a
    definitions:
    - selector:
        apiVersion: metal.test/v1
        kind: MetalPlaneTemplate
        matchResources: {controlPlane: true}
      jsonPatches: [{op: remove, path: /spec/a}]
---
apiVersion: cluster.x-k8s.io/v1beta2
kind: ClusterClass
metadata: {name: bad-groups}
spec:
  infrastructure:
    templateRef: {apiVersion: metal.test/v1, kind: MetalClusterTemplate, name: a}
  controlPlane:
    templateRef: {apiVersion: metal.test/v1, kind: MetalPlaneTemplate, name: a}
    healthCheck:
      checks: {nodeStartupTimeoutSeconds: 60}
  workers:
    machineDeployments:
    - class: general
      bootstrap:
        templateRef: {apiVersion: bootstrap.cluster.x-k8s.io/v1beta2, kind: KubeadmConfigTemplate, name: a}
      infrastructure:
        templateRef: {apiVersion: metal.test/v1, kind: MetalMachineTemplate, name: a}
      metadata:
        labels: {"not a key": a}
      taints:
      - {effect: NoSchedule, propagation: Always,
        key: node.kubernetes.io/unreachable}
      rollout:
        strategy:
          type: RollingUpdate
          rollingUpdate: {maxSurge: plenty}
      healthCheck:
        checks: {nodeStartupTimeoutSeconds: 5}
        remediation: {maxInFlight: some}
---
apiVersion: cluster.x-k8s.io/v1alpha4
kind: ClusterClass
metadata: {name: worker-class-twice}
spec:
  infrastructure:
    ref: &template {apiVersion: metal.test/v1, kind: MetalTemplate, name: a}
  controlPlane: {ref: *template}
  workers:
    machineDeployments:
    - &worker
      class: general
      template: {bootstrap: {ref: *template}, infrastructure: {ref: *template}}
    - *worker
---
apiVersion: cluster.x-k8s.io/v1beta2
kind: ClusterClass
metadata: {name: bad-versions}
spec:
  infrastructure:
    templateRef: {apiVersion: metal.test/v1, kind: MetalClusterTemplate, name: a}
  controlPlane:
    templateRef: {apiVersion: metal.test/v1, kind: MetalPlaneTemplate, name: a}
  kubernetesVersions:
  - newest
  - v1.31.1
  - v1.31.0
  - v1.34.0
