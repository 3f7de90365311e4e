apiVersion: ipam.cluster.x-k8s.io/v1beta2
kind: IPAddress
metadata: {name: spec-changed}
spec:
  address: 192.0.2.8
  prefix: 24
  claimRef: {name: a}
  poolRef: {apiGroup: ipam.test, kind: Pool, name: blue}
---
apiVersion: ipam.cluster.x-k8s.io/v1beta2
kind: IPAddress
metadata: {name: bad-addresses-and-other-pool}
spec:
  address: 192.0.2.07
  prefix: 24
  gateway: 192.0.2.1/24
  claimRef: {name: a}
  poolRef: {apiGroup: ipam.test, kind: Pool, name: green}
---
apiVersion: ipam.cluster.x-k8s.io/v1beta2
kind: IPAddress
metadata: {name: long-prefix-and-missing-claim}
spec:
  address: 192.0.2.7
  prefix: 33
  claimRef: {name: b}
  poolRef: {apiGroup: ipam.test, kind: Pool, name: blue}
