apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  labels:
    cluster.x-k8s.io/provider: cluster-api
    clusterctl.cluster.x-k8s.io: ""
  name: clusterresourcesetbindings.addons.cluster.x-k8s.io
spec:
  conversion:
    strategy: Webhook
    webhook:
      clientConfig:
        service:
          name: capikit
          namespace: capikit-system
          path: /convert
          port: 443
      conversionReviewVersions:
      - v1
  group: addons.cluster.x-k8s.io
  names:
    categories:
    - cluster-api
    kind: ClusterResourceSetBinding
    listKind: ClusterResourceSetBindingList
    plural: clusterresourcesetbindings
    singular: clusterresourcesetbinding
  scope: Namespaced
  versions:
  - deprecated: true
    name: v1alpha3
    schema:
      openAPIV3Schema:
        properties:
          apiVersion:
            type: string
          kind:
            type: string
          metadata:
            type: object
          spec:
            properties:
              bindings:
                items:
                  properties:
                    clusterResourceSetName:
                      type: string
                    resources:
                      items:
                        properties:
                          applied:
                            type: boolean
                          hash:
                            type: string
                          kind:
                            enum:
                            - Secret
                            - ConfigMap
                            type: string
                          lastAppliedTime:
                            format: date-time
                            type: string
                          name:
                            minLength: 1
                            type: string
                        required:
                        - applied
                        - kind
                        - name
                        type: object
                      type: array
                  required:
                  - clusterResourceSetName
                  type: object
                type: array
            type: object
        type: object
    served: true
    storage: false
    subresources:
      status: {}
  - additionalPrinterColumns:
    - jsonPath: ".metadata.creationTimestamp"
      name: Age
      type: date
    deprecated: true
    name: v1alpha4
    schema:
      openAPIV3Schema:
        properties:
          apiVersion:
            type: string
          kind:
            type: string
          metadata:
            type: object
          spec:
            properties:
              bindings:
                items:
                  properties:
                    clusterResourceSetName:
                      type: string
                    resources:
                      items:
                        properties:
                          applied:
                            type: boolean
                          hash:
                            type: string
                          kind:
                            enum:
                            - Secret
                            - ConfigMap
                            type: string
                          lastAppliedTime:
                            format: date-time
                            type: string
                          name:
                            minLength: 1
                            type: string
                        required:
                        - applied
                        - kind
                        - name
                        type: object
                      type: array
                  required:
                  - clusterResourceSetName
                  type: object
                type: array
            type: object
        type: object
    served: true
    storage: false
    subresources:
      status: {}
  - additionalPrinterColumns:
    - jsonPath: ".metadata.creationTimestamp"
      name: Age
      type: date
    deprecated: true
    name: v1beta1
    schema:
      openAPIV3Schema:
        properties:
          apiVersion:
            type: string
          kind:
            type: string
          metadata:
            type: object
          spec:
            properties:
              bindings:
                items:
                  properties:
                    clusterResourceSetName:
                      maxLength: 253
                      minLength: 1
                      type: string
                    resources:
                      items:
                        properties:
                          applied:
                            type: boolean
                          hash:
                            maxLength: 256
                            minLength: 1
                            type: string
                          kind:
                            enum:
                            - Secret
                            - ConfigMap
                            type: string
                          lastAppliedTime:
                            format: date-time
                            type: string
                          name:
                            maxLength: 253
                            minLength: 1
                            type: string
                        required:
                        - applied
                        - kind
                        - name
                        type: object
                      maxItems: 100
                      type: array
                  required:
                  - clusterResourceSetName
                  type: object
                maxItems: 100
                type: array
              clusterName:
                maxLength: 63
                minLength: 1
                type: string
            type: object
        type: object
    served: true
    storage: false
    subresources:
      status: {}
  - additionalPrinterColumns:
    - jsonPath: ".spec.clusterName"
      name: Cluster
      type: string
    - jsonPath: ".metadata.creationTimestamp"
      name: Age
      type: date
    name: v1beta2
    schema:
      openAPIV3Schema:
        properties:
          apiVersion:
            type: string
          kind:
            type: string
          metadata:
            type: object
          spec:
            properties:
              bindings:
                items:
                  properties:
                    clusterResourceSetName:
                      maxLength: 253
                      minLength: 1
                      type: string
                    resources:
                      items:
                        properties:
                          applied:
                            type: boolean
                          hash:
                            maxLength: 256
                            minLength: 1
                            type: string
                          kind:
                            enum:
                            - Secret
                            - ConfigMap
                            type: string
                          lastAppliedTime:
                            format: date-time
                            type: string
                          name:
                            maxLength: 253
                            minLength: 1
                            type: string
                        required:
                        - applied
                        - kind
                        - name
                        type: object
                      maxItems: 100
                      type: array
                  required:
                  - clusterResourceSetName
                  type: object
                maxItems: 100
                type: array
              clusterName:
                maxLength: 63
                minLength: 1
                type: string
            required:
            - clusterName
            type: object
        required:
        - spec
        type: object
    served: true
    storage: true
