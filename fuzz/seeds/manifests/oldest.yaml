apiVersion: cluster.k8s.io/v1alpha1
kind: Machine
metadata:
  name: a # one
spec:
  versions: {kubelet: 1.14.0}
  # two
  providerSpec:
    value:
      apiVersion: a/v1
      kind: B
      c: |
        d
