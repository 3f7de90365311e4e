apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  labels:
    cluster.x-k8s.io/provider: cluster-api
    clusterctl.cluster.x-k8s.io: ""
  name: ipaddresses.ipam.cluster.x-k8s.io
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
  group: ipam.cluster.x-k8s.io
  names:
    categories:
    - cluster-api
    kind: IPAddress
    listKind: IPAddressList
    plural: ipaddresses
    singular: ipaddress
  scope: Namespaced
  versions:
  - additionalPrinterColumns:
    - jsonPath: ".spec.address"
      name: Address
      type: string
    - jsonPath: ".spec.poolRef.name"
      name: Pool Name
      type: string
    - jsonPath: ".spec.poolRef.kind"
      name: Pool Kind
      type: string
    - jsonPath: ".metadata.creationTimestamp"
      name: Age
      type: date
    deprecated: true
    name: v1alpha1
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
              address:
                maxLength: 39
                minLength: 1
                type: string
              claimRef:
                properties:
                  name:
                    default: ""
                    type: string
                type: object
                x-kubernetes-map-type: atomic
              gateway:
                maxLength: 39
                minLength: 1
                type: string
              poolRef:
                properties:
                  apiGroup:
                    type: string
                  kind:
                    type: string
                  name:
                    type: string
                required:
                - kind
                - name
                type: object
                x-kubernetes-map-type: atomic
              prefix:
                type: integer
            required:
            - address
            - claimRef
            - poolRef
            - prefix
            type: object
        type: object
    served: true
    storage: false
  - additionalPrinterColumns:
    - jsonPath: ".spec.address"
      name: Address
      type: string
    - jsonPath: ".spec.poolRef.name"
      name: Pool Name
      type: string
    - jsonPath: ".spec.poolRef.kind"
      name: Pool Kind
      type: string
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
              address:
                maxLength: 39
                minLength: 1
                type: string
              claimRef:
                properties:
                  name:
                    default: ""
                    type: string
                type: object
                x-kubernetes-map-type: atomic
              gateway:
                maxLength: 39
                minLength: 1
                type: string
              poolRef:
                properties:
                  apiGroup:
                    type: string
                  kind:
                    type: string
                  name:
                    type: string
                required:
                - kind
                - name
                type: object
                x-kubernetes-map-type: atomic
              prefix:
                type: integer
            required:
            - address
            - claimRef
            - poolRef
            - prefix
            type: object
        type: object
    served: true
    storage: false
  - additionalPrinterColumns:
    - jsonPath: ".spec.address"
      name: Address
      type: string
    - jsonPath: ".spec.poolRef.name"
      name: Pool Name
      type: string
    - jsonPath: ".spec.poolRef.kind"
      name: Pool Kind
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
              address:
                maxLength: 39
                minLength: 1
                type: string
              claimRef:
                properties:
                  name:
                    maxLength: 253
                    minLength: 1
                    pattern: "^[a-z0-9]([-a-z0-9]*[a-z0-9])?(\\.[a-z0-9]([-a-z0-9]*[a-z0-9])?)*$"
                    type: string
                required:
                - name
                type: object
              gateway:
                maxLength: 39
                minLength: 1
                type: string
              poolRef:
                properties:
                  apiGroup:
                    maxLength: 253
                    minLength: 1
                    pattern: "^[a-z0-9]([-a-z0-9]*[a-z0-9])?(\\.[a-z0-9]([-a-z0-9]*[a-z0-9])?)*$"
                    type: string
                  kind:
                    maxLength: 63
                    minLength: 1
                    pattern: "^[a-zA-Z]([-a-zA-Z0-9]*[a-zA-Z0-9])?$"
                    type: string
                  name:
                    maxLength: 253
                    minLength: 1
                    pattern: "^[a-z0-9]([-a-z0-9]*[a-z0-9])?(\\.[a-z0-9]([-a-z0-9]*[a-z0-9])?)*$"
                    type: string
                required:
                - apiGroup
                - kind
                - name
                type: object
              prefix:
                format: int32
                maximum: 128
                minimum: 0
                type: integer
            required:
            - address
            - claimRef
            - poolRef
            - prefix
            type: object
        required:
        - spec
        type: object
    served: true
    storage: true
