apiVersion: cluster.x-k8s.io/v1beta2
kind: Machine
metadata: {name: valid}
spec:
  clusterName: edge
  bootstrap: {dataSecretName: join}
  infrastructureRef: {apiGroup: metal.test, kind: MetalMachine, name: a}
---
apiVersion: v1
kind: ConfigMap
metadata: {name: of-another-kind}
