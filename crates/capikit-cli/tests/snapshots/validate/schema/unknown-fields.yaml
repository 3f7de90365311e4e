apiVersion: cluster.x-k8s.io/v1beta2
kind: MachineDeployment
metadata:
  name: only-the-api-version-was-changed
  lables: {pool: a}
spec:
  clusterName: edge
  selector: {}
  replicsa: 3
  colour: red
  version: v1.34.0
  minReadySeconds: 5
  revisionHistoryLimit: 2
  strategy:
    type: RollingUpdate
    rollingUpdate: {deletePolicy: Oldest}
  template:
    spec:
      clusterName: edge
      bootstrap: {dataSecretName: join}
      infrastructureRef: {apiGroup: metal.test, kind: MetalMachine, name: a}
      nodeDrainTimeout: 10m
---
apiVersion: bootstrap.cluster.x-k8s.io/v1beta2
kind: KubeadmConfig
metadata: {name: flags-as-a-map}
spec:
  clusterConfiguration:
    apiServer:
      extraArgs: {v: "2"}
---
apiVersion: cluster.x-k8s.io/v1beta1
kind: MachineHealthCheck
metadata: {name: field-of-a-later-version}
spec:
  clusterName: edge
  selector: {matchLabels: {pool: a}}
  checks: {nodeStartupTimeoutSeconds: 60}
