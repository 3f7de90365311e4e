apiVersion: cluster.x-k8s.io/v1beta2
kind: ClusterClass
metadata: {name: any}
---
apiVersion: cluster.x-k8s.io/v1beta2
kind: ClusterClass
metadata: {name: gap}
spec: {kubernetesVersions: [v1.32.0, v1.34.0]}
---
apiVersion: cluster.x-k8s.io/v1beta2
kind: ClusterClass
metadata: {name: outdated}
spec: {kubernetesVersions: [v1.32.0, v1.33.0]}
---
apiVersion: cluster.x-k8s.io/v1beta2
kind: ClusterClass
metadata: {name: unreadable}
spec: {kubernetesVersions: all}
---
apiVersion: cluster.x-k8s.io/v1beta2
kind: Cluster
metadata: {name: downgrade}
spec:
  topology:
    classRef: {name: any}
    version: v1.35.0
---
apiVersion: cluster.x-k8s.io/v1beta2
kind: Cluster
metadata: {name: version-unreadable}
spec:
  topology:
    classRef: {name: any}
    version: newest
---
apiVersion: cluster.x-k8s.io/v1beta2
kind: Cluster
metadata: {name: minor-not-in-class}
spec:
  topology:
    classRef: {name: gap}
    version: v1.32.0
---
apiVersion: cluster.x-k8s.io/v1beta2
kind: Cluster
metadata: {name: target-not-in-class}
spec:
  topology:
    classRef: {name: outdated}
    version: v1.32.0
---
apiVersion: cluster.x-k8s.io/v1beta2
kind: Cluster
metadata: {name: class-unreadable}
spec:
  topology:
    classRef: {name: unreadable}
    version: v1.32.0
---
apiVersion: cluster.x-k8s.io/v1beta2
kind: Cluster
metadata: {name: pin-ahead}
spec:
  topology:
    classRef: {name: any}
    version: v1.32.0
    workers:
      machineDeployments:
      - {name: gpu, class: a, version: v1.33.0}
---
apiVersion: cluster.x-k8s.io/v1beta2
kind: Cluster
metadata: {name: pins-in-the-way}
spec:
  topology:
    classRef: {name: any}
    version: v1.32.0
    workers:
      machineDeployments: [{name: gpu, class: a, version: v1.30.0}]
      machinePools: [{name: spot, class: a, version: v1.29.0}]
---
apiVersion: cluster.x-k8s.io/v1beta2
kind: Cluster
metadata: {name: pin-needs-stages}
spec:
  topology:
    classRef: {name: any}
    version: v1.29.0
    workers:
      machineDeployments:
      - {name: gpu, class: a, version: v1.29.0}
