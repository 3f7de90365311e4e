apiVersion: ipam.cluster.x-k8s.io/v1beta2
kind: IPAddress
metadata: {name: spec-changed}
spec:
  address: 192.0.2.7
  prefix: 24
  gateway: 192.0.2.1
  claimRef: {name: a}
  poolRef: {apiGroup: ipam.test, kind: Pool, name: blue}
