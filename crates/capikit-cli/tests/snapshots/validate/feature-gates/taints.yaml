apiVersion: cluster.x-k8s.io/v1beta2
kind: ClusterClass
metadata: {name: tainted}
spec:
  infrastructure:
    templateRef: {apiVersion: example.com/v1, kind: SiteTemplate, name: a}
  controlPlane:
    templateRef: {apiVersion: example.com/v1, kind: PlaneTemplate, name: a}
    taints: [{key: gpu, effect: NoSchedule, propagation: Always}]
---
apiVersion: cluster.x-k8s.io/v1beta2
kind: Cluster
metadata: {name: tainted}
spec:
  topology:
    classRef: {name: tainted}
    version: v1.33.4
    controlPlane:
      taints: [{key: gpu, effect: NoSchedule, propagation: Always}]
---
apiVersion: cluster.x-k8s.io/v1beta2
kind: Machine
metadata: {name: tainted}
spec:
  clusterName: tainted
  bootstrap: {dataSecretName: join}
  infrastructureRef: {apiGroup: example.com, kind: Vm, name: a}
  taints: [{key: gpu, effect: NoSchedule, propagation: Always}]
---
apiVersion: cluster.x-k8s.io/v1beta2
kind: MachineSet
metadata: {name: tainted}
spec:
  clusterName: tainted
  selector: {matchLabels: {a: b}}
  template:
    metadata: {labels: {a: b}}
    spec:
      clusterName: tainted
      bootstrap: {dataSecretName: join}
      infrastructureRef: {apiGroup: example.com, kind: Vm, name: a}
      taints: [{key: gpu, effect: NoSchedule, propagation: Always}]
---
apiVersion: cluster.x-k8s.io/v1beta2
kind: MachineDeployment
metadata: {name: tainted}
spec:
  clusterName: tainted
  selector: {matchLabels: {a: b}}
  template:
    metadata: {labels: {a: b}}
    spec:
      clusterName: tainted
      bootstrap: {dataSecretName: join}
      infrastructureRef: {apiGroup: example.com, kind: Vm, name: a}
      taints: [{key: gpu, effect: NoSchedule, propagation: Always}]
---
apiVersion: controlplane.cluster.x-k8s.io/v1beta2
kind: KubeadmControlPlane
metadata: {name: tainted}
spec:
  version: v1.33.4
  machineTemplate:
    spec:
      infrastructureRef: {apiGroup: example.com, kind: Vm, name: a}
      taints: [{key: gpu, effect: NoSchedule, propagation: Always}]
---
apiVersion: controlplane.cluster.x-k8s.io/v1beta2
kind: KubeadmControlPlaneTemplate
metadata: {name: tainted}
spec:
  template:
    spec:
      machineTemplate:
        spec:
          taints: [{key: gpu, effect: NoSchedule, propagation: Always}]
