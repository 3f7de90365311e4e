# An invented infrastructure provider.
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: metalclusters.infrastructure.example.com
  labels: {cluster.x-k8s.io/v1beta2: v1}
spec:
  group: infrastructure.example.com
  names: {kind: MetalCluster, plural: metalclusters}
  scope: Namespaced
  versions:
  - name: v1
    served: true
    storage: true
    schema:
      openAPIV3Schema:
        type: object
        properties:
          spec:
            type: object
            properties:
              loadBalancer: {type: boolean}
              region: {type: string, enum: [north, south]}
---
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: metalclustertemplates.infrastructure.example.com
  labels: {cluster.x-k8s.io/v1beta2: v1}
spec:
  group: infrastructure.example.com
  names: {kind: MetalClusterTemplate, plural: metalclustertemplates}
  scope: Namespaced
  versions:
  - name: v1
    served: true
    storage: true
    schema:
      openAPIV3Schema:
        type: object
        properties:
          spec:
            type: object
            properties:
              template:
                type: object
                properties:
                  metadata: {type: object, x-kubernetes-preserve-unknown-fields: true}
                  spec:
                    type: object
                    properties:
                      loadBalancer: {type: boolean}
                      region: {type: string, enum: [north, south]}
---
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: metalmachinetemplates.infrastructure.example.com
  labels: {cluster.x-k8s.io/v1beta2: v1}
spec:
  group: infrastructure.example.com
  names: {kind: MetalMachineTemplate, plural: metalmachinetemplates}
  scope: Namespaced
  versions:
  - name: v1
    served: true
    storage: true
    schema:
      openAPIV3Schema:
        type: object
        properties:
          spec:
            type: object
            properties:
              template:
                type: object
                properties:
                  metadata: {type: object, x-kubernetes-preserve-unknown-fields: true}
                  spec:
                    type: object
                    properties:
                      image: {type: string}
                      cores: {type: integer, minimum: 1, maximum: 64}
