resources: [../repo/objects.yaml]
patches:
- path: kettle.yaml
- patch: |
    apiVersion: cluster.x-k8s.io/v1beta2
    kind: Cluster
    metadata: {name: edge}
    spec: {topology: {verison: v1.34.0}}
