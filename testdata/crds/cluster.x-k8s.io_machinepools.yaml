apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  labels:
    cluster.x-k8s.io/provider: cluster-api
    clusterctl.cluster.x-k8s.io: ""
  name: machinepools.cluster.x-k8s.io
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
  group: cluster.x-k8s.io
  names:
    categories:
    - cluster-api
    kind: MachinePool
    listKind: MachinePoolList
    plural: machinepools
    shortNames:
    - mp
    singular: machinepool
  scope: Namespaced
  versions:
  - additionalPrinterColumns:
    - jsonPath: ".status.replicas"
      name: Replicas
      type: string
    - jsonPath: ".status.phase"
      name: Phase
      type: string
    - jsonPath: ".spec.template.spec.version"
      name: Version
      type: string
    deprecated: true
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
              clusterName:
                minLength: 1
                type: string
              failureDomains:
                items:
                  type: string
                type: array
              minReadySeconds:
                format: int32
                type: integer
              providerIDList:
                items:
                  type: string
                type: array
              replicas:
                format: int32
                type: integer
              strategy:
                properties:
                  rollingUpdate:
                    properties:
                      maxSurge:
                        anyOf:
                        - type: integer
                        - type: string
                        x-kubernetes-int-or-string: true
                      maxUnavailable:
                        anyOf:
                        - type: integer
                        - type: string
                        x-kubernetes-int-or-string: true
                    type: object
                  type:
                    type: string
                type: object
              template:
                properties:
                  metadata:
                    properties:
                      annotations:
                        additionalProperties:
                          type: string
                        type: object
                      generateName:
                        type: string
                      labels:
                        additionalProperties:
                          type: string
                        type: object
                      name:
                        type: string
                      namespace:
                        type: string
                      ownerReferences:
                        items:
                          properties:
                            apiVersion:
                              type: string
                            blockOwnerDeletion:
                              type: boolean
                            controller:
                              type: boolean
                            kind:
                              type: string
                            name:
                              type: string
                            uid:
                              type: string
                          required:
                          - apiVersion
                          - kind
                          - name
                          - uid
                          type: object
                          x-kubernetes-map-type: atomic
                        type: array
                    type: object
                  spec:
                    properties:
                      bootstrap:
                        properties:
                          configRef:
                            properties:
                              apiVersion:
                                type: string
                              fieldPath:
                                type: string
                              kind:
                                type: string
                              name:
                                type: string
                              namespace:
                                type: string
                              resourceVersion:
                                type: string
                              uid:
                                type: string
                            type: object
                            x-kubernetes-map-type: atomic
                          data:
                            type: string
                          dataSecretName:
                            type: string
                        type: object
                      clusterName:
                        minLength: 1
                        type: string
                      failureDomain:
                        type: string
                      infrastructureRef:
                        properties:
                          apiVersion:
                            type: string
                          fieldPath:
                            type: string
                          kind:
                            type: string
                          name:
                            type: string
                          namespace:
                            type: string
                          resourceVersion:
                            type: string
                          uid:
                            type: string
                        type: object
                        x-kubernetes-map-type: atomic
                      nodeDrainTimeout:
                        type: string
                      providerID:
                        type: string
                      version:
                        type: string
                    required:
                    - bootstrap
                    - clusterName
                    - infrastructureRef
                    type: object
                type: object
            required:
            - clusterName
            - template
            type: object
          status:
            properties:
              availableReplicas:
                format: int32
                type: integer
              bootstrapReady:
                type: boolean
              conditions:
                items:
                  properties:
                    lastTransitionTime:
                      format: date-time
                      type: string
                    message:
                      type: string
                    reason:
                      type: string
                    severity:
                      type: string
                    status:
                      type: string
                    type:
                      type: string
                  required:
                  - status
                  - type
                  type: object
                type: array
              failureMessage:
                type: string
              failureReason:
                type: string
              infrastructureReady:
                type: boolean
              nodeRefs:
                items:
                  properties:
                    apiVersion:
                      type: string
                    fieldPath:
                      type: string
                    kind:
                      type: string
                    name:
                      type: string
                    namespace:
                      type: string
                    resourceVersion:
                      type: string
                    uid:
                      type: string
                  type: object
                  x-kubernetes-map-type: atomic
                type: array
              observedGeneration:
                format: int64
                type: integer
              phase:
                type: string
              readyReplicas:
                format: int32
                type: integer
              replicas:
                format: int32
                type: integer
              unavailableReplicas:
                format: int32
                type: integer
            type: object
        type: object
    served: true
    storage: false
    subresources:
      scale:
        specReplicasPath: ".spec.replicas"
        statusReplicasPath: ".status.replicas"
      status: {}
  - additionalPrinterColumns:
    - jsonPath: ".metadata.creationTimestamp"
      name: Age
      type: date
    - jsonPath: ".status.replicas"
      name: Replicas
      type: string
    - jsonPath: ".status.phase"
      name: Phase
      type: string
    - jsonPath: ".spec.template.spec.version"
      name: Version
      type: string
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
              clusterName:
                minLength: 1
                type: string
              failureDomains:
                items:
                  type: string
                type: array
              minReadySeconds:
                format: int32
                type: integer
              providerIDList:
                items:
                  type: string
                type: array
              replicas:
                format: int32
                type: integer
              template:
                properties:
                  metadata:
                    properties:
                      annotations:
                        additionalProperties:
                          type: string
                        type: object
                      labels:
                        additionalProperties:
                          type: string
                        type: object
                    type: object
                  spec:
                    properties:
                      bootstrap:
                        properties:
                          configRef:
                            properties:
                              apiVersion:
                                type: string
                              fieldPath:
                                type: string
                              kind:
                                type: string
                              name:
                                type: string
                              namespace:
                                type: string
                              resourceVersion:
                                type: string
                              uid:
                                type: string
                            type: object
                            x-kubernetes-map-type: atomic
                          dataSecretName:
                            type: string
                        type: object
                      clusterName:
                        minLength: 1
                        type: string
                      failureDomain:
                        type: string
                      infrastructureRef:
                        properties:
                          apiVersion:
                            type: string
                          fieldPath:
                            type: string
                          kind:
                            type: string
                          name:
                            type: string
                          namespace:
                            type: string
                          resourceVersion:
                            type: string
                          uid:
                            type: string
                        type: object
                        x-kubernetes-map-type: atomic
                      nodeDrainTimeout:
                        type: string
                      providerID:
                        type: string
                      version:
                        type: string
                    required:
                    - bootstrap
                    - clusterName
                    - infrastructureRef
                    type: object
                type: object
            required:
            - clusterName
            - template
            type: object
          status:
            properties:
              availableReplicas:
                format: int32
                type: integer
              bootstrapReady:
                type: boolean
              conditions:
                items:
                  properties:
                    lastTransitionTime:
                      format: date-time
                      type: string
                    message:
                      type: string
                    reason:
                      type: string
                    severity:
                      type: string
                    status:
                      type: string
                    type:
                      type: string
                  required:
                  - status
                  - type
                  type: object
                type: array
              failureMessage:
                type: string
              failureReason:
                type: string
              infrastructureReady:
                type: boolean
              nodeRefs:
                items:
                  properties:
                    apiVersion:
                      type: string
                    fieldPath:
                      type: string
                    kind:
                      type: string
                    name:
                      type: string
                    namespace:
                      type: string
                    resourceVersion:
                      type: string
                    uid:
                      type: string
                  type: object
                  x-kubernetes-map-type: atomic
                type: array
              observedGeneration:
                format: int64
                type: integer
              phase:
                type: string
              readyReplicas:
                format: int32
                type: integer
              replicas:
                format: int32
                type: integer
              unavailableReplicas:
                format: int32
                type: integer
            type: object
        type: object
    served: true
    storage: false
    subresources:
      scale:
        specReplicasPath: ".spec.replicas"
        statusReplicasPath: ".status.replicas"
      status: {}
  - additionalPrinterColumns:
    - jsonPath: ".spec.clusterName"
      name: Cluster
      type: string
    - jsonPath: ".spec.replicas"
      name: Desired
      priority: 10
      type: integer
    - jsonPath: ".status.replicas"
      name: Replicas
      type: string
    - jsonPath: ".status.phase"
      name: Phase
      type: string
    - jsonPath: ".metadata.creationTimestamp"
      name: Age
      type: date
    - jsonPath: ".spec.template.spec.version"
      name: Version
      type: string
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
              clusterName:
                maxLength: 63
                minLength: 1
                type: string
              failureDomains:
                items:
                  maxLength: 256
                  minLength: 1
                  type: string
                maxItems: 100
                type: array
              minReadySeconds:
                format: int32
                type: integer
              providerIDList:
                items:
                  maxLength: 512
                  minLength: 1
                  type: string
                maxItems: 10000
                type: array
              replicas:
                format: int32
                type: integer
              template:
                properties:
                  metadata:
                    properties:
                      annotations:
                        additionalProperties:
                          type: string
                        type: object
                      labels:
                        additionalProperties:
                          type: string
                        type: object
                    type: object
                  spec:
                    properties:
                      bootstrap:
                        properties:
                          configRef:
                            properties:
                              apiVersion:
                                type: string
                              fieldPath:
                                type: string
                              kind:
                                type: string
                              name:
                                type: string
                              namespace:
                                type: string
                              resourceVersion:
                                type: string
                              uid:
                                type: string
                            type: object
                            x-kubernetes-map-type: atomic
                          dataSecretName:
                            maxLength: 253
                            type: string
                        type: object
                      clusterName:
                        maxLength: 63
                        minLength: 1
                        type: string
                      failureDomain:
                        maxLength: 256
                        minLength: 1
                        type: string
                      infrastructureRef:
                        properties:
                          apiVersion:
                            type: string
                          fieldPath:
                            type: string
                          kind:
                            type: string
                          name:
                            type: string
                          namespace:
                            type: string
                          resourceVersion:
                            type: string
                          uid:
                            type: string
                        type: object
                        x-kubernetes-map-type: atomic
                      nodeDeletionTimeout:
                        type: string
                      nodeDrainTimeout:
                        type: string
                      nodeVolumeDetachTimeout:
                        type: string
                      providerID:
                        maxLength: 512
                        minLength: 1
                        type: string
                      readinessGates:
                        items:
                          properties:
                            conditionType:
                              maxLength: 316
                              minLength: 1
                              pattern: "^([a-z0-9]([-a-z0-9]*[a-z0-9])?(\\.[a-z0-9]([-a-z0-9]*[a-z0-9])?)*/)?(([A-Za-z0-9][-A-Za-z0-9_.]*)?[A-Za-z0-9])$"
                              type: string
                            polarity:
                              enum:
                              - Positive
                              - Negative
                              type: string
                          required:
                          - conditionType
                          type: object
                        maxItems: 32
                        type: array
                        x-kubernetes-list-map-keys:
                        - conditionType
                        x-kubernetes-list-type: map
                      taints:
                        items:
                          properties:
                            effect:
                              enum:
                              - NoSchedule
                              - PreferNoSchedule
                              - NoExecute
                              type: string
                            key:
                              maxLength: 317
                              minLength: 1
                              pattern: "^([a-z0-9]([-a-z0-9]*[a-z0-9])?(\\.[a-z0-9]([-a-z0-9]*[a-z0-9])?)*\\/)?([A-Za-z0-9][-A-Za-z0-9_.]*)?[A-Za-z0-9]$"
                              type: string
                            propagation:
                              enum:
                              - Always
                              - OnInitialization
                              type: string
                            value:
                              maxLength: 63
                              minLength: 1
                              pattern: "^(([A-Za-z0-9][-A-Za-z0-9_.]*)?[A-Za-z0-9])?$"
                              type: string
                          required:
                          - effect
                          - key
                          - propagation
                          type: object
                        maxItems: 64
                        minItems: 1
                        type: array
                        x-kubernetes-list-map-keys:
                        - key
                        - effect
                        x-kubernetes-list-type: map
                      version:
                        maxLength: 256
                        minLength: 1
                        type: string
                    required:
                    - bootstrap
                    - clusterName
                    - infrastructureRef
                    type: object
                type: object
            required:
            - clusterName
            - template
            type: object
          status:
            properties:
              availableReplicas:
                format: int32
                type: integer
              bootstrapReady:
                type: boolean
              conditions:
                items:
                  properties:
                    lastTransitionTime:
                      format: date-time
                      type: string
                    message:
                      maxLength: 10240
                      minLength: 1
                      type: string
                    reason:
                      maxLength: 256
                      minLength: 1
                      type: string
                    severity:
                      maxLength: 32
                      type: string
                    status:
                      type: string
                    type:
                      maxLength: 256
                      minLength: 1
                      type: string
                  required:
                  - lastTransitionTime
                  - status
                  - type
                  type: object
                type: array
              failureMessage:
                maxLength: 10240
                minLength: 1
                type: string
              failureReason:
                type: string
              infrastructureReady:
                type: boolean
              nodeRefs:
                items:
                  properties:
                    apiVersion:
                      type: string
                    fieldPath:
                      type: string
                    kind:
                      type: string
                    name:
                      type: string
                    namespace:
                      type: string
                    resourceVersion:
                      type: string
                    uid:
                      type: string
                  type: object
                  x-kubernetes-map-type: atomic
                maxItems: 10000
                type: array
              observedGeneration:
                format: int64
                type: integer
              phase:
                enum:
                - Pending
                - Provisioning
                - Provisioned
                - Running
                - ScalingUp
                - ScalingDown
                - Scaling
                - Deleting
                - Failed
                - Unknown
                type: string
              readyReplicas:
                format: int32
                type: integer
              replicas:
                format: int32
                type: integer
              unavailableReplicas:
                format: int32
                type: integer
              v1beta2:
                properties:
                  availableReplicas:
                    format: int32
                    type: integer
                  conditions:
                    items:
                      properties:
                        lastTransitionTime:
                          format: date-time
                          type: string
                        message:
                          maxLength: 32768
                          type: string
                        observedGeneration:
                          format: int64
                          minimum: 0
                          type: integer
                        reason:
                          maxLength: 1024
                          minLength: 1
                          pattern: "^[A-Za-z]([A-Za-z0-9_,:]*[A-Za-z0-9_])?$"
                          type: string
                        status:
                          enum:
                          - "True"
                          - "False"
                          - Unknown
                          type: string
                        type:
                          maxLength: 316
                          pattern: "^([a-z0-9]([-a-z0-9]*[a-z0-9])?(\\.[a-z0-9]([-a-z0-9]*[a-z0-9])?)*/)?(([A-Za-z0-9][-A-Za-z0-9_.]*)?[A-Za-z0-9])$"
                          type: string
                      required:
                      - lastTransitionTime
                      - message
                      - reason
                      - status
                      - type
                      type: object
                    maxItems: 32
                    type: array
                    x-kubernetes-list-map-keys:
                    - type
                    x-kubernetes-list-type: map
                  readyReplicas:
                    format: int32
                    type: integer
                  upToDateReplicas:
                    format: int32
                    type: integer
                type: object
              versions:
                items:
                  properties:
                    replicas:
                      format: int32
                      minimum: 1
                      type: integer
                    version:
                      maxLength: 256
                      minLength: 1
                      type: string
                  required:
                  - version
                  type: object
                maxItems: 100
                minItems: 1
                type: array
                x-kubernetes-list-map-keys:
                - version
                x-kubernetes-list-type: map
            type: object
        type: object
    served: true
    storage: false
    subresources:
      scale:
        specReplicasPath: ".spec.replicas"
        statusReplicasPath: ".status.replicas"
      status: {}
  - additionalPrinterColumns:
    - jsonPath: ".spec.clusterName"
      name: Cluster
      type: string
    - jsonPath: ".spec.replicas"
      name: Desired
      type: integer
    - jsonPath: ".status.replicas"
      name: Current
      type: integer
    - jsonPath: ".status.readyReplicas"
      name: Ready
      type: integer
    - jsonPath: ".status.availableReplicas"
      name: Available
      type: integer
    - jsonPath: ".status.upToDateReplicas"
      name: Up-to-date
      type: integer
    - jsonPath: ".status.conditions[?(@.type==\"Paused\")].status"
      name: Paused
      priority: 10
      type: string
    - jsonPath: ".status.phase"
      name: Phase
      type: string
    - jsonPath: ".metadata.creationTimestamp"
      name: Age
      type: date
    - jsonPath: ".spec.template.spec.version"
      name: Version
      type: string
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
              clusterName:
                maxLength: 63
                minLength: 1
                type: string
              failureDomains:
                items:
                  maxLength: 256
                  minLength: 1
                  type: string
                maxItems: 100
                type: array
              providerIDList:
                items:
                  maxLength: 512
                  minLength: 1
                  type: string
                maxItems: 10000
                type: array
              replicas:
                format: int32
                type: integer
              template:
                properties:
                  metadata:
                    minProperties: 1
                    properties:
                      annotations:
                        additionalProperties:
                          type: string
                        type: object
                      labels:
                        additionalProperties:
                          type: string
                        type: object
                    type: object
                  spec:
                    properties:
                      bootstrap:
                        properties:
                          configRef:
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
                          dataSecretName:
                            maxLength: 253
                            type: string
                        type: object
                      clusterName:
                        maxLength: 63
                        minLength: 1
                        type: string
                      deletion:
                        minProperties: 1
                        properties:
                          nodeDeletionTimeoutSeconds:
                            format: int32
                            minimum: 0
                            type: integer
                          nodeDrainTimeoutSeconds:
                            format: int32
                            minimum: 0
                            type: integer
                          nodeVolumeDetachTimeoutSeconds:
                            format: int32
                            minimum: 0
                            type: integer
                        type: object
                      failureDomain:
                        maxLength: 256
                        minLength: 1
                        type: string
                      infrastructureRef:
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
                      minReadySeconds:
                        format: int32
                        minimum: 0
                        type: integer
                      providerID:
                        maxLength: 512
                        minLength: 1
                        type: string
                      readinessGates:
                        items:
                          properties:
                            conditionType:
                              maxLength: 316
                              minLength: 1
                              pattern: "^([a-z0-9]([-a-z0-9]*[a-z0-9])?(\\.[a-z0-9]([-a-z0-9]*[a-z0-9])?)*/)?(([A-Za-z0-9][-A-Za-z0-9_.]*)?[A-Za-z0-9])$"
                              type: string
                            polarity:
                              enum:
                              - Positive
                              - Negative
                              type: string
                          required:
                          - conditionType
                          type: object
                        maxItems: 32
                        minItems: 1
                        type: array
                        x-kubernetes-list-map-keys:
                        - conditionType
                        x-kubernetes-list-type: map
                      taints:
                        items:
                          properties:
                            effect:
                              enum:
                              - NoSchedule
                              - PreferNoSchedule
                              - NoExecute
                              type: string
                            key:
                              maxLength: 317
                              minLength: 1
                              pattern: "^([a-z0-9]([-a-z0-9]*[a-z0-9])?(\\.[a-z0-9]([-a-z0-9]*[a-z0-9])?)*\\/)?([A-Za-z0-9][-A-Za-z0-9_.]*)?[A-Za-z0-9]$"
                              type: string
                            propagation:
                              enum:
                              - Always
                              - OnInitialization
                              type: string
                            value:
                              maxLength: 63
                              minLength: 1
                              pattern: "^(([A-Za-z0-9][-A-Za-z0-9_.]*)?[A-Za-z0-9])?$"
                              type: string
                          required:
                          - effect
                          - key
                          - propagation
                          type: object
                        maxItems: 64
                        minItems: 1
                        type: array
                        x-kubernetes-list-map-keys:
                        - key
                        - effect
                        x-kubernetes-list-type: map
                      version:
                        maxLength: 256
                        minLength: 1
                        type: string
                    required:
                    - bootstrap
                    - clusterName
                    - infrastructureRef
                    type: object
                required:
                - spec
                type: object
            required:
            - clusterName
            - template
            type: object
          status:
            minProperties: 1
            properties:
              availableReplicas:
                format: int32
                type: integer
              conditions:
                items:
                  properties:
                    lastTransitionTime:
                      format: date-time
                      type: string
                    message:
                      maxLength: 32768
                      type: string
                    observedGeneration:
                      format: int64
                      minimum: 0
                      type: integer
                    reason:
                      maxLength: 1024
                      minLength: 1
                      pattern: "^[A-Za-z]([A-Za-z0-9_,:]*[A-Za-z0-9_])?$"
                      type: string
                    status:
                      enum:
                      - "True"
                      - "False"
                      - Unknown
                      type: string
                    type:
                      maxLength: 316
                      pattern: "^([a-z0-9]([-a-z0-9]*[a-z0-9])?(\\.[a-z0-9]([-a-z0-9]*[a-z0-9])?)*/)?(([A-Za-z0-9][-A-Za-z0-9_.]*)?[A-Za-z0-9])$"
                      type: string
                  required:
                  - lastTransitionTime
                  - message
                  - reason
                  - status
                  - type
                  type: object
                maxItems: 32
                type: array
                x-kubernetes-list-map-keys:
                - type
                x-kubernetes-list-type: map
              deprecated:
                properties:
                  v1beta1:
                    properties:
                      availableReplicas:
                        format: int32
                        type: integer
                      conditions:
                        items:
                          properties:
                            lastTransitionTime:
                              format: date-time
                              type: string
                            message:
                              maxLength: 10240
                              minLength: 1
                              type: string
                            reason:
                              maxLength: 256
                              minLength: 1
                              type: string
                            severity:
                              maxLength: 32
                              type: string
                            status:
                              type: string
                            type:
                              maxLength: 256
                              minLength: 1
                              type: string
                          required:
                          - lastTransitionTime
                          - status
                          - type
                          type: object
                        type: array
                      failureMessage:
                        maxLength: 10240
                        minLength: 1
                        type: string
                      failureReason:
                        type: string
                      readyReplicas:
                        format: int32
                        type: integer
                      unavailableReplicas:
                        format: int32
                        type: integer
                    type: object
                type: object
              initialization:
                minProperties: 1
                properties:
                  bootstrapDataSecretCreated:
                    type: boolean
                  infrastructureProvisioned:
                    type: boolean
                type: object
              nodeRefs:
                items:
                  properties:
                    apiVersion:
                      type: string
                    fieldPath:
                      type: string
                    kind:
                      type: string
                    name:
                      type: string
                    namespace:
                      type: string
                    resourceVersion:
                      type: string
                    uid:
                      type: string
                  type: object
                  x-kubernetes-map-type: atomic
                maxItems: 10000
                type: array
              observedGeneration:
                format: int64
                minimum: 1
                type: integer
              phase:
                enum:
                - Pending
                - Provisioning
                - Provisioned
                - Running
                - ScalingUp
                - ScalingDown
                - Scaling
                - Deleting
                - Failed
                - Unknown
                type: string
              readyReplicas:
                format: int32
                type: integer
              replicas:
                format: int32
                type: integer
              upToDateReplicas:
                format: int32
                type: integer
              versions:
                items:
                  properties:
                    replicas:
                      format: int32
                      minimum: 1
                      type: integer
                    version:
                      maxLength: 256
                      minLength: 1
                      type: string
                  required:
                  - version
                  type: object
                maxItems: 100
                minItems: 1
                type: array
                x-kubernetes-list-map-keys:
                - version
                x-kubernetes-list-type: map
            type: object
        required:
        - spec
        type: object
    served: true
    storage: true
    subresources:
      scale:
        specReplicasPath: ".spec.replicas"
        statusReplicasPath: ".status.replicas"
      status: {}
