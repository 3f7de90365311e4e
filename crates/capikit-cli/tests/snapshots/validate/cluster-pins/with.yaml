apiVersion: cluster.x-k8s.io/v1beta2
kind: ClusterClass
metadata: {name: small}
spec:
  workers:
    machineDeployments:
    - class: general
    - class: kubeadm
      bootstrap:
        templateRef: {apiVersion: bootstrap.cluster.x-k8s.io/v1beta2, kind: KubeadmConfigTemplate, name: a}
      infrastructure:
        templateRef: {apiVersion: metal.test/v1, kind: MetalMachineTemplate, name: a}
---
apiVersion: cluster.x-k8s.io/v1beta2
kind: ClusterClass
metadata: {name: listed}
spec:
  kubernetesVersions: [v1.33.0, v1.34.0]
  workers:
    machineDeployments: [{class: general}]
---
apiVersion: metal.test/v1
kind: MetalPlane
metadata: {name: ready}
spec: {version: v1.33.0}
status: {version: v1.33.0}
---
apiVersion: metal.test/v1
kind: MetalPlane
metadata: {name: rolling}
spec: {version: v1.33.0}
status: {version: v1.32.0}
---
apiVersion: cluster.x-k8s.io/v1beta2
kind: MachineDeployment
metadata:
  name: below-running
  labels: {topology.cluster.x-k8s.io/owned: "", topology.cluster.x-k8s.io/deployment-name: below-running}
spec:
  clusterName: pins-changed
  template:
    spec: {version: v1.33.0}
