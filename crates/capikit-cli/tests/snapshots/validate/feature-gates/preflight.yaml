apiVersion: cluster.x-k8s.io/v1beta2
kind: MachineSet
metadata: {name: unknown-check, annotations: {machineset.cluster.x-k8s.io/skip-preflight-checks: Some}}
spec:
  clusterName: edge
  selector: {matchLabels: {a: b}}
  template:
    metadata: {labels: {a: b}}
    spec:
      clusterName: edge
      bootstrap: {dataSecretName: join}
      infrastructureRef: {apiGroup: example.com, kind: Vm, name: a}
