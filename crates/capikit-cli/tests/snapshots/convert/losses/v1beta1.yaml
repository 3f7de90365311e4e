apiVersion: cluster.x-k8s.io/v1beta1
kind: Machine
metadata: {name: references-and-durations}
spec:
  nodeDrainTimeout: 1.5s
  infrastructureRef:
    apiVersion: metal.test/v1
    kind: MetalMachine
    name: a
    namespace: elsewhere
    uid: "1"
  bootstrap:
    configRef: {apiVersion: v1beta1, kind: KubeadmConfig, name: a}
status:
  nodeRef: {kind: Pod, name: a}
---
apiVersion: cluster.x-k8s.io/v1beta1
kind: Cluster
metadata: {name: topology}
spec:
  topology:
    rolloutAfter: "2025-01-01T00:00:00Z"
    variables:
    - {name: region, value: north, definitionFrom: inline}
---
apiVersion: controlplane.cluster.x-k8s.io/v1beta1
kind: KubeadmControlPlane
metadata: {name: kubeadm}
spec:
  kubeadmConfigSpec:
    useExperimentalRetryJoin: true
    clusterConfiguration:
      kind: ClusterConfiguration
      kubernetesVersion: v1.34.0
      networking: {podSubnet: 10.0.0.0/8}
status: {ready: true}
