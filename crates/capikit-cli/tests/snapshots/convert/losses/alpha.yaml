apiVersion: bootstrap.cluster.x-k8s.io/v1alpha3
kind: KubeadmConfig
metadata: {name: hyperkube}
spec:
  clusterConfiguration:
    useHyperKubeImage: true
    dns: {type: kube-dns}
---
apiVersion: cluster.x-k8s.io/v1alpha3
kind: Machine
metadata: {name: inline-bootstrap-data}
spec:
  bootstrap: {data: not-to-be-shown}
---
apiVersion: cluster.x-k8s.io/v1alpha3
kind: Cluster
metadata: {name: flag-against-condition}
status:
  controlPlaneInitialized: true
  conditions:
  - {type: ControlPlaneInitialized, status: "False", reason: Waiting}
---
apiVersion: controlplane.cluster.x-k8s.io/v1alpha4
kind: KubeadmControlPlaneTemplate
metadata: {name: sized}
spec:
  template:
    spec: {replicas: 3}
---
apiVersion: exp.cluster.x-k8s.io/v1alpha3
kind: MachinePool
metadata:
  name: moves-to-the-core-group
  uid: "1"
  finalizers: [machinepool.exp.cluster.x-k8s.io]
spec:
  template:
    spec:
      infrastructureRef: {apiVersion: exp.infrastructure.cluster.x-k8s.io/v1alpha3, kind: MetalPool, name: a}
