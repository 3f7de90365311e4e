apiVersion: bootstrap.cluster.x-k8s.io/v1beta2
kind: KubeadmConfig
metadata: {name: flag-twice-and-bad-partitions}
spec:
  clusterConfiguration:
    apiServer:
      extraArgs: [{name: v, value: "1"}, {name: v, value: "2"}]
  diskSetup:
    partitions:
    - device: /dev/sdb
    - device: /dev/sdc
      diskLayout: [{percentage: 10, partitionType: Amiga}]
---
apiVersion: cluster.x-k8s.io/v1beta2
kind: MachineDrainRule
metadata: {name: entry-twice}
spec:
  drain: {behavior: Drain}
  pods:
  - selector: {matchLabels: {app: db}}
  - selector: {matchLabels: {app: db}}
---
apiVersion: cluster.x-k8s.io/v1beta2
kind: MachineHealthCheck
metadata: {name: depends-on-itself}
spec:
  clusterName: edge
  selector: {matchLabels: {pool: a}}
  checks:
    unhealthyMachineConditions:
    - {type: HealthCheckSucceeded, status: "False", timeoutSeconds: 60}
---
apiVersion: exp.cluster.x-k8s.io/v1alpha3
kind: MachinePool
metadata: {name: in-retired-group}
spec:
  clusterName: edge
  template:
    spec:
      clusterName: edge
      bootstrap: {dataSecretName: join}
      infrastructureRef: {apiVersion: metal.test/v1, kind: MetalMachine, name: a}
