# A small management cluster, as `kubectl get -o yaml` lists it, cut down to what a pivot looks at.
apiVersion: v1
kind: List
items:
- apiVersion: cluster.x-k8s.io/v1beta2
  kind: Cluster
  metadata: {name: edge, namespace: fleet, uid: c1}
  spec:
    controlPlaneRef: {apiGroup: controlplane.cluster.x-k8s.io, kind: KubeadmControlPlane, name: edge}
    infrastructureRef: {apiGroup: infrastructure.cluster.x-k8s.io, kind: MetalCluster, name: edge}
  status:
    initialization: {controlPlaneInitialized: true, infrastructureProvisioned: true}
    conditions:
    - {type: ControlPlaneInitialized, status: "True"}
- apiVersion: infrastructure.cluster.x-k8s.io/v1beta1
  kind: MetalCluster
  metadata:
    name: edge
    namespace: fleet
    ownerReferences:
    - {apiVersion: cluster.x-k8s.io/v1beta2, kind: Cluster, name: edge, uid: c1}
  spec:
    identityRef: {kind: MetalIdentity, name: site}
- apiVersion: infrastructure.cluster.x-k8s.io/v1beta1
  kind: MetalIdentity
  metadata:
    name: site
    uid: i1
    labels: {clusterctl.cluster.x-k8s.io/move-hierarchy: ""}
- apiVersion: v1
  kind: Secret
  metadata:
    name: site-login
    namespace: metal-system
    labels: {scope: site}
    ownerReferences:
    - {apiVersion: infrastructure.cluster.x-k8s.io/v1beta1, kind: MetalIdentity, name: site, uid: i1}
  data: {password: aHVudGVyMg==}
- apiVersion: controlplane.cluster.x-k8s.io/v1beta2
  kind: KubeadmControlPlane
  metadata:
    name: edge
    namespace: fleet
    uid: k1
    ownerReferences:
    - {apiVersion: cluster.x-k8s.io/v1beta2, kind: Cluster, name: edge, uid: c1}
  spec:
    machineTemplate:
      spec:
        infrastructureRef: {apiGroup: infrastructure.cluster.x-k8s.io, kind: MetalMachineTemplate, name: small}
- apiVersion: infrastructure.cluster.x-k8s.io/v1beta1
  kind: MetalMachineTemplate
  metadata:
    name: small
    namespace: fleet
    labels: {size: small}
    ownerReferences:
    - {apiVersion: cluster.x-k8s.io/v1beta2, kind: Cluster, name: edge, uid: c1}
- apiVersion: cluster.x-k8s.io/v1beta2
  kind: Machine
  metadata:
    name: edge-0
    namespace: fleet
    uid: m1
    ownerReferences:
    - {apiVersion: controlplane.cluster.x-k8s.io/v1beta2, kind: KubeadmControlPlane, name: edge, uid: k1}
  spec:
    clusterName: edge
    infrastructureRef: {apiGroup: infrastructure.cluster.x-k8s.io, kind: MetalMachine, name: edge-0}
  status:
    nodeRef: {name: edge-0}
- apiVersion: infrastructure.cluster.x-k8s.io/v1beta1
  kind: MetalMachine
  metadata:
    name: edge-0
    namespace: fleet
    ownerReferences:
    - {apiVersion: cluster.x-k8s.io/v1beta2, kind: Machine, name: edge-0, uid: m1}
- apiVersion: v1
  kind: Secret
  metadata: {name: edge-ca, namespace: fleet}
  data: {tls.key: aHVudGVyMg==}
- apiVersion: v1
  kind: Secret
  metadata:
    name: installer-token
    namespace: fleet
    labels: {clusterctl.cluster.x-k8s.io/move: "", scope: bootstrap}
  data: {token: aHVudGVyMg==}
- apiVersion: v1
  kind: ConfigMap
  metadata: {name: kube-root-ca.crt, namespace: fleet}
