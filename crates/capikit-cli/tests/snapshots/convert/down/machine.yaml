apiVersion: cluster.x-k8s.io/v1beta2
kind: Machine
metadata: {name: with-a-newer-field}
spec:
  clusterName: edge
  bootstrap: {dataSecretName: join}
  infrastructureRef: {apiGroup: metal.test, kind: MetalMachine, name: a}
  minReadySeconds: 5
  deletion: {nodeDrainTimeoutSeconds: 90}
