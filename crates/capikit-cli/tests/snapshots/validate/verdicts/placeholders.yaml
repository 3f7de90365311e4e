apiVersion: cluster.x-k8s.io/v1beta2
kind: Machine
metadata: {name: not-filled-in}
spec:
  clusterName: edge
  bootstrap: {dataSecretName: join}
  infrastructureRef: {apiGroup: metal.test, kind: MetalMachine, name: a}
  version: ${VERSION}
${MORE_FIELDS}
