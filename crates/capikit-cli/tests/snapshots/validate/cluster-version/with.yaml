apiVersion: cluster.x-k8s.io/v1beta2
kind: ClusterClass
metadata: {name: small}
---
apiVersion: cluster.x-k8s.io/v1beta2
kind: ClusterClass
metadata: {name: listed}
spec:
  kubernetesVersions: [v1.33.0, v1.34.0]
---
apiVersion: metal.test/v1
kind: MetalPlane
metadata: {name: ready}
spec: {version: v1.33.0}
status: {version: v1.33.0}
---
apiVersion: metal.test/v1
kind: MetalPlane
metadata: {name: spec-behind}
spec: {version: v1.32.0}
status: {version: v1.32.0}
---
apiVersion: metal.test/v1
kind: MetalPlane
metadata: {name: rolling}
spec: {version: v1.33.0}
status: {version: v1.32.0}
---
apiVersion: metal.test/v1
kind: MetalPlane
metadata: {name: starting}
spec: {version: v1.33.0}
status: {version: ""}
---
apiVersion: cluster.x-k8s.io/v1beta2
kind: MachineDeployment
metadata:
  name: template-behind
  labels: {topology.cluster.x-k8s.io/owned: "", topology.cluster.x-k8s.io/deployment-name: template-behind}
spec:
  clusterName: workers-busy
  template:
    spec: {version: v1.32.0}
---
apiVersion: cluster.x-k8s.io/v1beta2
kind: MachineDeployment
metadata:
  name: machine-behind
  labels: {topology.cluster.x-k8s.io/owned: "", topology.cluster.x-k8s.io/deployment-name: machine-behind}
spec:
  clusterName: workers-busy
  template:
    spec: {version: v1.33.0}
---
apiVersion: cluster.x-k8s.io/v1beta2
kind: Machine
metadata:
  name: slow
  labels: {cluster.x-k8s.io/deployment-name: machine-behind}
spec: {clusterName: workers-busy, version: v1.33.0}
status:
  nodeInfo: {kubeletVersion: v1.32.0}
---
apiVersion: cluster.x-k8s.io/v1beta2
kind: MachineDeployment
metadata:
  name: by-expression
  labels: {topology.cluster.x-k8s.io/owned: "", topology.cluster.x-k8s.io/deployment-name: by-expression}
spec:
  clusterName: workers-busy
  template:
    spec: {version: v1.33.0}
  selector:
    matchExpressions: [{key: pool, operator: Exists}]
---
apiVersion: cluster.x-k8s.io/v1beta2
kind: MachinePool
metadata:
  name: node-behind
  labels: {topology.cluster.x-k8s.io/owned: "", topology.cluster.x-k8s.io/pool-name: node-behind}
spec:
  clusterName: workers-busy
  template:
    spec: {version: v1.33.0}
status:
  versions: [{version: v1.32.0, replicas: 1}]
---
apiVersion: cluster.x-k8s.io/v1beta2
kind: MachineDeployment
metadata:
  name: ancient
  labels: {topology.cluster.x-k8s.io/owned: "", topology.cluster.x-k8s.io/deployment-name: ancient}
spec:
  clusterName: workers-out-of-skew
  template:
    spec: {version: v1.29.0}
