apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
patches:
- path: patch.yaml
- target: {group: cluster.x-k8s.io, version: v1beta1, kind: Machine}
  patch: |
    - {op: add, path: /spec/nodeDrainTimeout, value: 5m}
- patch: |
    apiVersion: cluster.x-k8s.io/v1beta1
    kind: Cluster
    metadata: {name: edge}
