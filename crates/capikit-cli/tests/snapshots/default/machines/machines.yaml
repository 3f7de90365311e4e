apiVersion: cluster.x-k8s.io/v1beta2
kind: Machine
metadata: {name: bare}
spec:
  clusterName: edge
  bootstrap: {dataSecretName: join}
  infrastructureRef: {apiGroup: metal.test, kind: MetalMachine, name: a}
  version: 1.34.0
---
apiVersion: cluster.x-k8s.io/v1beta2
kind: MachineSet
metadata: {name: bare}
spec:
  clusterName: edge
  selector: {}
  template:
    spec:
      clusterName: edge
      bootstrap: {dataSecretName: join}
      infrastructureRef: {apiGroup: metal.test, kind: MetalMachine, name: a}
      version: 1.34.0 # gains a v
---
apiVersion: cluster.x-k8s.io/v1beta2
kind: MachineSet
metadata: {name: name-that-has-more-characters-than-the-value-of-a-label-can-hold}
spec:
  clusterName: edge
  template:
    spec:
      clusterName: edge
      bootstrap: {dataSecretName: join}
      infrastructureRef: {apiGroup: metal.test, kind: MetalMachine, name: a}
      version: 1.34.0 # gains a v
---
apiVersion: cluster.x-k8s.io/v1beta2
kind: MachineDeployment
metadata: {name: bare}
spec:
  clusterName: edge
  selector: {}
  template:
    spec:
      clusterName: edge
      bootstrap: {dataSecretName: join}
      infrastructureRef: {apiGroup: metal.test, kind: MetalMachine, name: a}
      version: 1.34.0 # gains a v
---
apiVersion: cluster.x-k8s.io/v1beta1
kind: MachineDeployment
metadata: {name: keeps-its-version}
spec:
  clusterName: edge
  template:
    spec:
      clusterName: edge
      bootstrap: {dataSecretName: join}
      infrastructureRef: {apiVersion: metal.test/v1, kind: MetalMachine, name: a}
---
apiVersion: cluster.x-k8s.io/v1beta2
kind: MachinePool
metadata: {name: bare}
spec:
  clusterName: edge
  template:
    spec:
      clusterName: edge
      bootstrap: {dataSecretName: join}
      infrastructureRef: {apiGroup: metal.test, kind: MetalMachine, name: a}
      version: 1.34.0 # gains a v
---
apiVersion: cluster.x-k8s.io/v1beta2
kind: MachineHealthCheck
metadata: {name: bare}
spec:
  clusterName: edge
  selector: {matchLabels: {pool: a}}
---
apiVersion: v1
kind: ConfigMap
metadata: {name: passes-through}
