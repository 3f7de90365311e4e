apiVersion: ipam.cluster.x-k8s.io/v1beta2
kind: IPAddressClaim
metadata: {name: cluster-added}
spec:
  clusterName: edge
  poolRef: {apiGroup: ipam.test, kind: Pool, name: blue}
