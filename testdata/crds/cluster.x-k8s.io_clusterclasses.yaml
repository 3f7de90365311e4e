apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  labels:
    cluster.x-k8s.io/provider: cluster-api
    clusterctl.cluster.x-k8s.io: ""
  name: clusterclasses.cluster.x-k8s.io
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
    kind: ClusterClass
    listKind: ClusterClassList
    plural: clusterclasses
    shortNames:
    - cc
    singular: clusterclass
  scope: Namespaced
  versions:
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
              controlPlane:
                properties:
                  machineInfrastructure:
                    properties:
                      ref:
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
                    required:
                    - ref
                    type: object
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
                  ref:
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
                required:
                - ref
                type: object
              infrastructure:
                properties:
                  ref:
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
                required:
                - ref
                type: object
              workers:
                properties:
                  machineDeployments:
                    items:
                      properties:
                        class:
                          type: string
                        template:
                          properties:
                            bootstrap:
                              properties:
                                ref:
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
                              required:
                              - ref
                              type: object
                            infrastructure:
                              properties:
                                ref:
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
                              required:
                              - ref
                              type: object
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
                          required:
                          - bootstrap
                          - infrastructure
                          type: object
                      required:
                      - class
                      - template
                      type: object
                    type: array
                type: object
            type: object
        type: object
    served: true
    storage: false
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
              availabilityGates:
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
              controlPlane:
                properties:
                  machineHealthCheck:
                    properties:
                      maxUnhealthy:
                        anyOf:
                        - type: integer
                        - type: string
                        x-kubernetes-int-or-string: true
                      nodeStartupTimeout:
                        type: string
                      remediationTemplate:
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
                      unhealthyConditions:
                        items:
                          properties:
                            status:
                              minLength: 1
                              type: string
                            timeout:
                              type: string
                            type:
                              minLength: 1
                              type: string
                          required:
                          - status
                          - timeout
                          - type
                          type: object
                        maxItems: 100
                        type: array
                      unhealthyMachineConditions:
                        items:
                          properties:
                            status:
                              enum:
                              - "True"
                              - "False"
                              - Unknown
                              type: string
                            timeout:
                              type: string
                            type:
                              maxLength: 316
                              minLength: 1
                              pattern: "^([a-z0-9]([-a-z0-9]*[a-z0-9])?(\\.[a-z0-9]([-a-z0-9]*[a-z0-9])?)*/)?(([A-Za-z0-9][-A-Za-z0-9_.]*)?[A-Za-z0-9])$"
                              type: string
                              x-kubernetes-validations:
                              - message: this condition follows from the health check itself, so the check cannot depend on it
                                rule: "!(self in ['Ready','Available','HealthCheckSucceeded','OwnerRemediated','ExternallyRemediated'])"
                          required:
                          - status
                          - timeout
                          - type
                          type: object
                        maxItems: 100
                        minItems: 1
                        type: array
                      unhealthyRange:
                        maxLength: 32
                        minLength: 1
                        pattern: "^\\[[0-9]+-[0-9]+\\]$"
                        type: string
                    type: object
                  machineInfrastructure:
                    properties:
                      ref:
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
                    required:
                    - ref
                    type: object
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
                  namingStrategy:
                    properties:
                      template:
                        maxLength: 1024
                        minLength: 1
                        type: string
                    type: object
                  nodeDeletionTimeout:
                    type: string
                  nodeDrainTimeout:
                    type: string
                  nodeVolumeDetachTimeout:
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
                  ref:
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
                required:
                - ref
                type: object
              infrastructure:
                properties:
                  ref:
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
                required:
                - ref
                type: object
              infrastructureNamingStrategy:
                properties:
                  template:
                    maxLength: 1024
                    minLength: 1
                    type: string
                type: object
              kubernetesVersions:
                items:
                  maxLength: 256
                  minLength: 1
                  type: string
                maxItems: 100
                minItems: 1
                type: array
              patches:
                items:
                  properties:
                    definitions:
                      items:
                        properties:
                          jsonPatches:
                            items:
                              properties:
                                op:
                                  enum:
                                  - add
                                  - replace
                                  - remove
                                  type: string
                                path:
                                  maxLength: 512
                                  minLength: 1
                                  type: string
                                value:
                                  x-kubernetes-preserve-unknown-fields: true
                                valueFrom:
                                  properties:
                                    template:
                                      maxLength: 10240
                                      minLength: 1
                                      type: string
                                    variable:
                                      maxLength: 256
                                      minLength: 1
                                      type: string
                                  type: object
                              required:
                              - op
                              - path
                              type: object
                            maxItems: 100
                            type: array
                          selector:
                            properties:
                              apiVersion:
                                maxLength: 512
                                minLength: 1
                                type: string
                              kind:
                                maxLength: 256
                                minLength: 1
                                type: string
                              matchResources:
                                properties:
                                  controlPlane:
                                    type: boolean
                                  infrastructureCluster:
                                    type: boolean
                                  machineDeploymentClass:
                                    properties:
                                      names:
                                        items:
                                          maxLength: 256
                                          minLength: 1
                                          type: string
                                        maxItems: 100
                                        type: array
                                    type: object
                                  machinePoolClass:
                                    properties:
                                      names:
                                        items:
                                          maxLength: 256
                                          minLength: 1
                                          type: string
                                        maxItems: 100
                                        type: array
                                    type: object
                                type: object
                            required:
                            - apiVersion
                            - kind
                            - matchResources
                            type: object
                        required:
                        - jsonPatches
                        - selector
                        type: object
                      maxItems: 100
                      type: array
                    description:
                      maxLength: 1024
                      minLength: 1
                      type: string
                    enabledIf:
                      maxLength: 256
                      minLength: 1
                      type: string
                    external:
                      properties:
                        discoverVariablesExtension:
                          maxLength: 512
                          minLength: 1
                          type: string
                        generateExtension:
                          maxLength: 512
                          minLength: 1
                          type: string
                        settings:
                          additionalProperties:
                            type: string
                          type: object
                        validateExtension:
                          maxLength: 512
                          minLength: 1
                          type: string
                      type: object
                    name:
                      maxLength: 256
                      minLength: 1
                      type: string
                  required:
                  - name
                  type: object
                maxItems: 1000
                type: array
              upgrade:
                minProperties: 1
                properties:
                  external:
                    minProperties: 1
                    properties:
                      generateUpgradePlanExtension:
                        maxLength: 512
                        minLength: 1
                        type: string
                    type: object
                type: object
              variables:
                items:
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
                    name:
                      maxLength: 256
                      minLength: 1
                      type: string
                    required:
                      type: boolean
                    schema:
                      properties:
                        openAPIV3Schema:
                          properties:
                            additionalProperties:
                              x-kubernetes-preserve-unknown-fields: true
                            allOf:
                              x-kubernetes-preserve-unknown-fields: true
                            anyOf:
                              x-kubernetes-preserve-unknown-fields: true
                            default:
                              x-kubernetes-preserve-unknown-fields: true
                            description:
                              maxLength: 4096
                              minLength: 1
                              type: string
                            enum:
                              items:
                                x-kubernetes-preserve-unknown-fields: true
                              maxItems: 100
                              type: array
                            example:
                              x-kubernetes-preserve-unknown-fields: true
                            exclusiveMaximum:
                              type: boolean
                            exclusiveMinimum:
                              type: boolean
                            format:
                              maxLength: 32
                              minLength: 1
                              type: string
                            items:
                              x-kubernetes-preserve-unknown-fields: true
                            maxItems:
                              format: int64
                              type: integer
                            maxLength:
                              format: int64
                              type: integer
                            maxProperties:
                              format: int64
                              type: integer
                            maximum:
                              format: int64
                              type: integer
                            minItems:
                              format: int64
                              type: integer
                            minLength:
                              format: int64
                              type: integer
                            minProperties:
                              format: int64
                              type: integer
                            minimum:
                              format: int64
                              type: integer
                            not:
                              x-kubernetes-preserve-unknown-fields: true
                            oneOf:
                              x-kubernetes-preserve-unknown-fields: true
                            pattern:
                              maxLength: 512
                              minLength: 1
                              type: string
                            properties:
                              x-kubernetes-preserve-unknown-fields: true
                            required:
                              items:
                                maxLength: 256
                                minLength: 1
                                type: string
                              maxItems: 1000
                              type: array
                            type:
                              enum:
                              - object
                              - array
                              - string
                              - integer
                              - number
                              - boolean
                              type: string
                            uniqueItems:
                              type: boolean
                            x-kubernetes-int-or-string:
                              type: boolean
                            x-kubernetes-preserve-unknown-fields:
                              type: boolean
                            x-kubernetes-validations:
                              items:
                                properties:
                                  fieldPath:
                                    maxLength: 512
                                    minLength: 1
                                    type: string
                                  message:
                                    maxLength: 512
                                    minLength: 1
                                    type: string
                                  messageExpression:
                                    maxLength: 1024
                                    minLength: 1
                                    type: string
                                  reason:
                                    default: FieldValueInvalid
                                    enum:
                                    - FieldValueInvalid
                                    - FieldValueForbidden
                                    - FieldValueRequired
                                    - FieldValueDuplicate
                                    type: string
                                  rule:
                                    maxLength: 4096
                                    minLength: 1
                                    type: string
                                required:
                                - rule
                                type: object
                              maxItems: 100
                              type: array
                              x-kubernetes-list-map-keys:
                              - rule
                              x-kubernetes-list-type: map
                            x-metadata:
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
                          type: object
                      required:
                      - openAPIV3Schema
                      type: object
                  required:
                  - name
                  - required
                  - schema
                  type: object
                maxItems: 1000
                type: array
              workers:
                properties:
                  machineDeployments:
                    items:
                      properties:
                        class:
                          maxLength: 256
                          minLength: 1
                          type: string
                        failureDomain:
                          maxLength: 256
                          minLength: 1
                          type: string
                        machineHealthCheck:
                          properties:
                            maxUnhealthy:
                              anyOf:
                              - type: integer
                              - type: string
                              x-kubernetes-int-or-string: true
                            nodeStartupTimeout:
                              type: string
                            remediationTemplate:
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
                            unhealthyConditions:
                              items:
                                properties:
                                  status:
                                    minLength: 1
                                    type: string
                                  timeout:
                                    type: string
                                  type:
                                    minLength: 1
                                    type: string
                                required:
                                - status
                                - timeout
                                - type
                                type: object
                              maxItems: 100
                              type: array
                            unhealthyMachineConditions:
                              items:
                                properties:
                                  status:
                                    enum:
                                    - "True"
                                    - "False"
                                    - Unknown
                                    type: string
                                  timeout:
                                    type: string
                                  type:
                                    maxLength: 316
                                    minLength: 1
                                    pattern: "^([a-z0-9]([-a-z0-9]*[a-z0-9])?(\\.[a-z0-9]([-a-z0-9]*[a-z0-9])?)*/)?(([A-Za-z0-9][-A-Za-z0-9_.]*)?[A-Za-z0-9])$"
                                    type: string
                                    x-kubernetes-validations:
                                    - message: this condition follows from the health check itself, so the check cannot depend on it
                                      rule: "!(self in ['Ready','Available','HealthCheckSucceeded','OwnerRemediated','ExternallyRemediated'])"
                                required:
                                - status
                                - timeout
                                - type
                                type: object
                              maxItems: 100
                              minItems: 1
                              type: array
                            unhealthyRange:
                              maxLength: 32
                              minLength: 1
                              pattern: "^\\[[0-9]+-[0-9]+\\]$"
                              type: string
                          type: object
                        minReadySeconds:
                          format: int32
                          type: integer
                        namingStrategy:
                          properties:
                            template:
                              maxLength: 1024
                              minLength: 1
                              type: string
                          type: object
                        nodeDeletionTimeout:
                          type: string
                        nodeDrainTimeout:
                          type: string
                        nodeVolumeDetachTimeout:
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
                        strategy:
                          properties:
                            remediation:
                              properties:
                                maxInFlight:
                                  anyOf:
                                  - type: integer
                                  - type: string
                                  x-kubernetes-int-or-string: true
                              type: object
                            rollingUpdate:
                              properties:
                                deletePolicy:
                                  enum:
                                  - Random
                                  - Newest
                                  - Oldest
                                  type: string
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
                              enum:
                              - RollingUpdate
                              - OnDelete
                              type: string
                          type: object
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
                        template:
                          properties:
                            bootstrap:
                              properties:
                                ref:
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
                              required:
                              - ref
                              type: object
                            infrastructure:
                              properties:
                                ref:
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
                              required:
                              - ref
                              type: object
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
                          required:
                          - bootstrap
                          - infrastructure
                          type: object
                      required:
                      - class
                      - template
                      type: object
                    maxItems: 100
                    type: array
                    x-kubernetes-list-map-keys:
                    - class
                    x-kubernetes-list-type: map
                  machinePools:
                    items:
                      properties:
                        class:
                          maxLength: 256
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
                        namingStrategy:
                          properties:
                            template:
                              maxLength: 1024
                              minLength: 1
                              type: string
                          type: object
                        nodeDeletionTimeout:
                          type: string
                        nodeDrainTimeout:
                          type: string
                        nodeVolumeDetachTimeout:
                          type: string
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
                        template:
                          properties:
                            bootstrap:
                              properties:
                                ref:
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
                              required:
                              - ref
                              type: object
                            infrastructure:
                              properties:
                                ref:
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
                              required:
                              - ref
                              type: object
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
                          required:
                          - bootstrap
                          - infrastructure
                          type: object
                      required:
                      - class
                      - template
                      type: object
                    maxItems: 100
                    type: array
                    x-kubernetes-list-map-keys:
                    - class
                    x-kubernetes-list-type: map
                type: object
            type: object
          status:
            properties:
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
              observedGeneration:
                format: int64
                type: integer
              v1beta2:
                properties:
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
                type: object
              variables:
                items:
                  properties:
                    definitions:
                      items:
                        properties:
                          from:
                            maxLength: 256
                            minLength: 1
                            type: string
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
                          required:
                            type: boolean
                          schema:
                            properties:
                              openAPIV3Schema:
                                properties:
                                  additionalProperties:
                                    x-kubernetes-preserve-unknown-fields: true
                                  allOf:
                                    x-kubernetes-preserve-unknown-fields: true
                                  anyOf:
                                    x-kubernetes-preserve-unknown-fields: true
                                  default:
                                    x-kubernetes-preserve-unknown-fields: true
                                  description:
                                    maxLength: 4096
                                    minLength: 1
                                    type: string
                                  enum:
                                    items:
                                      x-kubernetes-preserve-unknown-fields: true
                                    maxItems: 100
                                    type: array
                                  example:
                                    x-kubernetes-preserve-unknown-fields: true
                                  exclusiveMaximum:
                                    type: boolean
                                  exclusiveMinimum:
                                    type: boolean
                                  format:
                                    maxLength: 32
                                    minLength: 1
                                    type: string
                                  items:
                                    x-kubernetes-preserve-unknown-fields: true
                                  maxItems:
                                    format: int64
                                    type: integer
                                  maxLength:
                                    format: int64
                                    type: integer
                                  maxProperties:
                                    format: int64
                                    type: integer
                                  maximum:
                                    format: int64
                                    type: integer
                                  minItems:
                                    format: int64
                                    type: integer
                                  minLength:
                                    format: int64
                                    type: integer
                                  minProperties:
                                    format: int64
                                    type: integer
                                  minimum:
                                    format: int64
                                    type: integer
                                  not:
                                    x-kubernetes-preserve-unknown-fields: true
                                  oneOf:
                                    x-kubernetes-preserve-unknown-fields: true
                                  pattern:
                                    maxLength: 512
                                    minLength: 1
                                    type: string
                                  properties:
                                    x-kubernetes-preserve-unknown-fields: true
                                  required:
                                    items:
                                      maxLength: 256
                                      minLength: 1
                                      type: string
                                    maxItems: 1000
                                    type: array
                                  type:
                                    enum:
                                    - object
                                    - array
                                    - string
                                    - integer
                                    - number
                                    - boolean
                                    type: string
                                  uniqueItems:
                                    type: boolean
                                  x-kubernetes-int-or-string:
                                    type: boolean
                                  x-kubernetes-preserve-unknown-fields:
                                    type: boolean
                                  x-kubernetes-validations:
                                    items:
                                      properties:
                                        fieldPath:
                                          maxLength: 512
                                          minLength: 1
                                          type: string
                                        message:
                                          maxLength: 512
                                          minLength: 1
                                          type: string
                                        messageExpression:
                                          maxLength: 1024
                                          minLength: 1
                                          type: string
                                        reason:
                                          default: FieldValueInvalid
                                          enum:
                                          - FieldValueInvalid
                                          - FieldValueForbidden
                                          - FieldValueRequired
                                          - FieldValueDuplicate
                                          type: string
                                        rule:
                                          maxLength: 4096
                                          minLength: 1
                                          type: string
                                      required:
                                      - rule
                                      type: object
                                    maxItems: 100
                                    type: array
                                    x-kubernetes-list-map-keys:
                                    - rule
                                    x-kubernetes-list-type: map
                                  x-metadata:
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
                                type: object
                            required:
                            - openAPIV3Schema
                            type: object
                        required:
                        - from
                        - required
                        - schema
                        type: object
                      maxItems: 100
                      type: array
                    definitionsConflict:
                      type: boolean
                    name:
                      maxLength: 256
                      minLength: 1
                      type: string
                  required:
                  - definitions
                  - name
                  type: object
                maxItems: 1000
                type: array
            type: object
        type: object
    served: true
    storage: false
    subresources:
      status: {}
  - additionalPrinterColumns:
    - jsonPath: ".status.conditions[?(@.type==\"Paused\")].status"
      name: Paused
      priority: 10
      type: string
    - jsonPath: ".status.conditions[?(@.type==\"VariablesReady\")].status"
      name: Variables Ready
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
              availabilityGates:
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
              controlPlane:
                properties:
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
                  healthCheck:
                    minProperties: 1
                    properties:
                      checks:
                        minProperties: 1
                        properties:
                          nodeStartupTimeoutSeconds:
                            format: int32
                            minimum: 0
                            type: integer
                          unhealthyMachineConditions:
                            items:
                              properties:
                                status:
                                  enum:
                                  - "True"
                                  - "False"
                                  - Unknown
                                  type: string
                                timeoutSeconds:
                                  format: int32
                                  minimum: 0
                                  type: integer
                                type:
                                  maxLength: 316
                                  minLength: 1
                                  pattern: "^([a-z0-9]([-a-z0-9]*[a-z0-9])?(\\.[a-z0-9]([-a-z0-9]*[a-z0-9])?)*/)?(([A-Za-z0-9][-A-Za-z0-9_.]*)?[A-Za-z0-9])$"
                                  type: string
                                  x-kubernetes-validations:
                                  - message: this condition follows from the health check itself, so the check cannot depend on it
                                    rule: "!(self in ['Ready','Available','HealthCheckSucceeded','OwnerRemediated','ExternallyRemediated'])"
                              required:
                              - status
                              - timeoutSeconds
                              - type
                              type: object
                            maxItems: 100
                            minItems: 1
                            type: array
                          unhealthyNodeConditions:
                            items:
                              properties:
                                status:
                                  minLength: 1
                                  type: string
                                timeoutSeconds:
                                  format: int32
                                  minimum: 0
                                  type: integer
                                type:
                                  minLength: 1
                                  type: string
                              required:
                              - status
                              - timeoutSeconds
                              - type
                              type: object
                            maxItems: 100
                            minItems: 1
                            type: array
                        type: object
                      remediation:
                        minProperties: 1
                        properties:
                          templateRef:
                            properties:
                              apiVersion:
                                maxLength: 317
                                minLength: 1
                                pattern: "^[a-z0-9]([-a-z0-9]*[a-z0-9])?(\\.[a-z0-9]([-a-z0-9]*[a-z0-9])?)*\\/[a-z]([-a-z0-9]*[a-z0-9])?$"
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
                            - apiVersion
                            - kind
                            - name
                            type: object
                          triggerIf:
                            minProperties: 1
                            properties:
                              unhealthyInRange:
                                maxLength: 32
                                minLength: 1
                                pattern: "^\\[[0-9]+-[0-9]+\\]$"
                                type: string
                              unhealthyLessThanOrEqualTo:
                                anyOf:
                                - type: integer
                                - type: string
                                x-kubernetes-int-or-string: true
                            type: object
                        type: object
                    type: object
                  machineInfrastructure:
                    properties:
                      templateRef:
                        properties:
                          apiVersion:
                            maxLength: 317
                            minLength: 1
                            pattern: "^[a-z0-9]([-a-z0-9]*[a-z0-9])?(\\.[a-z0-9]([-a-z0-9]*[a-z0-9])?)*\\/[a-z]([-a-z0-9]*[a-z0-9])?$"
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
                        - apiVersion
                        - kind
                        - name
                        type: object
                    required:
                    - templateRef
                    type: object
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
                  naming:
                    minProperties: 1
                    properties:
                      template:
                        maxLength: 1024
                        minLength: 1
                        type: string
                    type: object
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
                  templateRef:
                    properties:
                      apiVersion:
                        maxLength: 317
                        minLength: 1
                        pattern: "^[a-z0-9]([-a-z0-9]*[a-z0-9])?(\\.[a-z0-9]([-a-z0-9]*[a-z0-9])?)*\\/[a-z]([-a-z0-9]*[a-z0-9])?$"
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
                    - apiVersion
                    - kind
                    - name
                    type: object
                required:
                - templateRef
                type: object
              infrastructure:
                properties:
                  naming:
                    minProperties: 1
                    properties:
                      template:
                        maxLength: 1024
                        minLength: 1
                        type: string
                    type: object
                  templateRef:
                    properties:
                      apiVersion:
                        maxLength: 317
                        minLength: 1
                        pattern: "^[a-z0-9]([-a-z0-9]*[a-z0-9])?(\\.[a-z0-9]([-a-z0-9]*[a-z0-9])?)*\\/[a-z]([-a-z0-9]*[a-z0-9])?$"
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
                    - apiVersion
                    - kind
                    - name
                    type: object
                required:
                - templateRef
                type: object
              kubernetesVersions:
                items:
                  maxLength: 256
                  minLength: 1
                  type: string
                maxItems: 100
                minItems: 1
                type: array
              patches:
                items:
                  properties:
                    definitions:
                      items:
                        properties:
                          jsonPatches:
                            items:
                              properties:
                                op:
                                  enum:
                                  - add
                                  - replace
                                  - remove
                                  type: string
                                path:
                                  maxLength: 512
                                  minLength: 1
                                  type: string
                                value:
                                  x-kubernetes-preserve-unknown-fields: true
                                valueFrom:
                                  properties:
                                    template:
                                      maxLength: 10240
                                      minLength: 1
                                      type: string
                                    variable:
                                      maxLength: 256
                                      minLength: 1
                                      type: string
                                  type: object
                              required:
                              - op
                              - path
                              type: object
                            maxItems: 100
                            minItems: 1
                            type: array
                          selector:
                            properties:
                              apiVersion:
                                maxLength: 317
                                minLength: 1
                                pattern: "^[a-z0-9]([-a-z0-9]*[a-z0-9])?(\\.[a-z0-9]([-a-z0-9]*[a-z0-9])?)*\\/[a-z]([-a-z0-9]*[a-z0-9])?$"
                                type: string
                              kind:
                                maxLength: 63
                                minLength: 1
                                pattern: "^[a-zA-Z]([-a-zA-Z0-9]*[a-zA-Z0-9])?$"
                                type: string
                              matchResources:
                                minProperties: 1
                                properties:
                                  controlPlane:
                                    type: boolean
                                  infrastructureCluster:
                                    type: boolean
                                  machineDeploymentClass:
                                    properties:
                                      names:
                                        items:
                                          maxLength: 256
                                          minLength: 1
                                          type: string
                                        maxItems: 100
                                        type: array
                                    type: object
                                  machinePoolClass:
                                    properties:
                                      names:
                                        items:
                                          maxLength: 256
                                          minLength: 1
                                          type: string
                                        maxItems: 100
                                        type: array
                                    type: object
                                type: object
                            required:
                            - apiVersion
                            - kind
                            - matchResources
                            type: object
                        required:
                        - jsonPatches
                        - selector
                        type: object
                      maxItems: 100
                      type: array
                    description:
                      maxLength: 1024
                      minLength: 1
                      type: string
                    enabledIf:
                      maxLength: 256
                      minLength: 1
                      type: string
                    external:
                      properties:
                        discoverVariablesExtension:
                          maxLength: 512
                          minLength: 1
                          type: string
                        generatePatchesExtension:
                          maxLength: 512
                          minLength: 1
                          type: string
                        settings:
                          additionalProperties:
                            type: string
                          type: object
                        validateTopologyExtension:
                          maxLength: 512
                          minLength: 1
                          type: string
                      type: object
                    name:
                      maxLength: 256
                      minLength: 1
                      type: string
                  required:
                  - name
                  type: object
                maxItems: 1000
                minItems: 1
                type: array
              upgrade:
                minProperties: 1
                properties:
                  external:
                    minProperties: 1
                    properties:
                      generateUpgradePlanExtension:
                        maxLength: 512
                        minLength: 1
                        type: string
                    type: object
                type: object
              variables:
                items:
                  properties:
                    deprecatedV1Beta1Metadata:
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
                    name:
                      maxLength: 256
                      minLength: 1
                      type: string
                    required:
                      type: boolean
                    schema:
                      properties:
                        openAPIV3Schema:
                          minProperties: 1
                          properties:
                            additionalProperties:
                              x-kubernetes-preserve-unknown-fields: true
                            allOf:
                              x-kubernetes-preserve-unknown-fields: true
                            anyOf:
                              x-kubernetes-preserve-unknown-fields: true
                            default:
                              x-kubernetes-preserve-unknown-fields: true
                            description:
                              maxLength: 4096
                              minLength: 1
                              type: string
                            enum:
                              items:
                                x-kubernetes-preserve-unknown-fields: true
                              maxItems: 100
                              type: array
                            example:
                              x-kubernetes-preserve-unknown-fields: true
                            exclusiveMaximum:
                              type: boolean
                            exclusiveMinimum:
                              type: boolean
                            format:
                              maxLength: 32
                              minLength: 1
                              type: string
                            items:
                              x-kubernetes-preserve-unknown-fields: true
                            maxItems:
                              format: int64
                              type: integer
                            maxLength:
                              format: int64
                              type: integer
                            maxProperties:
                              format: int64
                              type: integer
                            maximum:
                              format: int64
                              type: integer
                            minItems:
                              format: int64
                              type: integer
                            minLength:
                              format: int64
                              type: integer
                            minProperties:
                              format: int64
                              type: integer
                            minimum:
                              format: int64
                              type: integer
                            not:
                              x-kubernetes-preserve-unknown-fields: true
                            oneOf:
                              x-kubernetes-preserve-unknown-fields: true
                            pattern:
                              maxLength: 512
                              minLength: 1
                              type: string
                            properties:
                              x-kubernetes-preserve-unknown-fields: true
                            required:
                              items:
                                maxLength: 256
                                minLength: 1
                                type: string
                              maxItems: 1000
                              minItems: 1
                              type: array
                            type:
                              enum:
                              - object
                              - array
                              - string
                              - integer
                              - number
                              - boolean
                              type: string
                            uniqueItems:
                              type: boolean
                            x-kubernetes-int-or-string:
                              type: boolean
                            x-kubernetes-preserve-unknown-fields:
                              type: boolean
                            x-kubernetes-validations:
                              items:
                                properties:
                                  fieldPath:
                                    maxLength: 512
                                    minLength: 1
                                    type: string
                                  message:
                                    maxLength: 512
                                    minLength: 1
                                    type: string
                                  messageExpression:
                                    maxLength: 1024
                                    minLength: 1
                                    type: string
                                  reason:
                                    default: FieldValueInvalid
                                    enum:
                                    - FieldValueInvalid
                                    - FieldValueForbidden
                                    - FieldValueRequired
                                    - FieldValueDuplicate
                                    type: string
                                  rule:
                                    maxLength: 4096
                                    minLength: 1
                                    type: string
                                required:
                                - rule
                                type: object
                              maxItems: 100
                              minItems: 1
                              type: array
                              x-kubernetes-list-map-keys:
                              - rule
                              x-kubernetes-list-type: map
                            x-metadata:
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
                          type: object
                      required:
                      - openAPIV3Schema
                      type: object
                  required:
                  - name
                  - required
                  - schema
                  type: object
                maxItems: 1000
                minItems: 1
                type: array
              workers:
                minProperties: 1
                properties:
                  machineDeployments:
                    items:
                      properties:
                        bootstrap:
                          properties:
                            templateRef:
                              properties:
                                apiVersion:
                                  maxLength: 317
                                  minLength: 1
                                  pattern: "^[a-z0-9]([-a-z0-9]*[a-z0-9])?(\\.[a-z0-9]([-a-z0-9]*[a-z0-9])?)*\\/[a-z]([-a-z0-9]*[a-z0-9])?$"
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
                              - apiVersion
                              - kind
                              - name
                              type: object
                          required:
                          - templateRef
                          type: object
                        class:
                          maxLength: 256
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
                            order:
                              enum:
                              - Random
                              - Newest
                              - Oldest
                              type: string
                          type: object
                        failureDomain:
                          maxLength: 256
                          minLength: 1
                          type: string
                        healthCheck:
                          minProperties: 1
                          properties:
                            checks:
                              minProperties: 1
                              properties:
                                nodeStartupTimeoutSeconds:
                                  format: int32
                                  minimum: 0
                                  type: integer
                                unhealthyMachineConditions:
                                  items:
                                    properties:
                                      status:
                                        enum:
                                        - "True"
                                        - "False"
                                        - Unknown
                                        type: string
                                      timeoutSeconds:
                                        format: int32
                                        minimum: 0
                                        type: integer
                                      type:
                                        maxLength: 316
                                        minLength: 1
                                        pattern: "^([a-z0-9]([-a-z0-9]*[a-z0-9])?(\\.[a-z0-9]([-a-z0-9]*[a-z0-9])?)*/)?(([A-Za-z0-9][-A-Za-z0-9_.]*)?[A-Za-z0-9])$"
                                        type: string
                                        x-kubernetes-validations:
                                        - message: this condition follows from the health check itself, so the check cannot depend on it
                                          rule: "!(self in ['Ready','Available','HealthCheckSucceeded','OwnerRemediated','ExternallyRemediated'])"
                                    required:
                                    - status
                                    - timeoutSeconds
                                    - type
                                    type: object
                                  maxItems: 100
                                  minItems: 1
                                  type: array
                                unhealthyNodeConditions:
                                  items:
                                    properties:
                                      status:
                                        minLength: 1
                                        type: string
                                      timeoutSeconds:
                                        format: int32
                                        minimum: 0
                                        type: integer
                                      type:
                                        minLength: 1
                                        type: string
                                    required:
                                    - status
                                    - timeoutSeconds
                                    - type
                                    type: object
                                  maxItems: 100
                                  minItems: 1
                                  type: array
                              type: object
                            remediation:
                              minProperties: 1
                              properties:
                                maxInFlight:
                                  anyOf:
                                  - type: integer
                                  - type: string
                                  x-kubernetes-int-or-string: true
                                templateRef:
                                  properties:
                                    apiVersion:
                                      maxLength: 317
                                      minLength: 1
                                      pattern: "^[a-z0-9]([-a-z0-9]*[a-z0-9])?(\\.[a-z0-9]([-a-z0-9]*[a-z0-9])?)*\\/[a-z]([-a-z0-9]*[a-z0-9])?$"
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
                                  - apiVersion
                                  - kind
                                  - name
                                  type: object
                                triggerIf:
                                  minProperties: 1
                                  properties:
                                    unhealthyInRange:
                                      maxLength: 32
                                      minLength: 1
                                      pattern: "^\\[[0-9]+-[0-9]+\\]$"
                                      type: string
                                    unhealthyLessThanOrEqualTo:
                                      anyOf:
                                      - type: integer
                                      - type: string
                                      x-kubernetes-int-or-string: true
                                  type: object
                              type: object
                          type: object
                        infrastructure:
                          properties:
                            templateRef:
                              properties:
                                apiVersion:
                                  maxLength: 317
                                  minLength: 1
                                  pattern: "^[a-z0-9]([-a-z0-9]*[a-z0-9])?(\\.[a-z0-9]([-a-z0-9]*[a-z0-9])?)*\\/[a-z]([-a-z0-9]*[a-z0-9])?$"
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
                              - apiVersion
                              - kind
                              - name
                              type: object
                          required:
                          - templateRef
                          type: object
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
                        minReadySeconds:
                          format: int32
                          minimum: 0
                          type: integer
                        naming:
                          minProperties: 1
                          properties:
                            template:
                              maxLength: 1024
                              minLength: 1
                              type: string
                          type: object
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
                        rollout:
                          minProperties: 1
                          properties:
                            strategy:
                              minProperties: 1
                              properties:
                                rollingUpdate:
                                  minProperties: 1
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
                                  enum:
                                  - RollingUpdate
                                  - OnDelete
                                  type: string
                              required:
                              - type
                              type: object
                          type: object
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
                      required:
                      - bootstrap
                      - class
                      - infrastructure
                      type: object
                    maxItems: 100
                    minItems: 1
                    type: array
                    x-kubernetes-list-map-keys:
                    - class
                    x-kubernetes-list-type: map
                  machinePools:
                    items:
                      properties:
                        bootstrap:
                          properties:
                            templateRef:
                              properties:
                                apiVersion:
                                  maxLength: 317
                                  minLength: 1
                                  pattern: "^[a-z0-9]([-a-z0-9]*[a-z0-9])?(\\.[a-z0-9]([-a-z0-9]*[a-z0-9])?)*\\/[a-z]([-a-z0-9]*[a-z0-9])?$"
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
                              - apiVersion
                              - kind
                              - name
                              type: object
                          required:
                          - templateRef
                          type: object
                        class:
                          maxLength: 256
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
                        failureDomains:
                          items:
                            maxLength: 256
                            minLength: 1
                            type: string
                          maxItems: 100
                          type: array
                        infrastructure:
                          properties:
                            templateRef:
                              properties:
                                apiVersion:
                                  maxLength: 317
                                  minLength: 1
                                  pattern: "^[a-z0-9]([-a-z0-9]*[a-z0-9])?(\\.[a-z0-9]([-a-z0-9]*[a-z0-9])?)*\\/[a-z]([-a-z0-9]*[a-z0-9])?$"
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
                              - apiVersion
                              - kind
                              - name
                              type: object
                          required:
                          - templateRef
                          type: object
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
                        minReadySeconds:
                          format: int32
                          minimum: 0
                          type: integer
                        naming:
                          minProperties: 1
                          properties:
                            template:
                              maxLength: 1024
                              minLength: 1
                              type: string
                          type: object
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
                      required:
                      - bootstrap
                      - class
                      - infrastructure
                      type: object
                    maxItems: 100
                    minItems: 1
                    type: array
                    x-kubernetes-list-map-keys:
                    - class
                    x-kubernetes-list-type: map
                type: object
            required:
            - controlPlane
            - infrastructure
            type: object
          status:
            minProperties: 1
            properties:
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
                    type: object
                type: object
              observedGeneration:
                format: int64
                minimum: 1
                type: integer
              variables:
                items:
                  properties:
                    definitions:
                      items:
                        properties:
                          deprecatedV1Beta1Metadata:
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
                          from:
                            maxLength: 256
                            minLength: 1
                            type: string
                          required:
                            type: boolean
                          schema:
                            properties:
                              openAPIV3Schema:
                                minProperties: 1
                                properties:
                                  additionalProperties:
                                    x-kubernetes-preserve-unknown-fields: true
                                  allOf:
                                    x-kubernetes-preserve-unknown-fields: true
                                  anyOf:
                                    x-kubernetes-preserve-unknown-fields: true
                                  default:
                                    x-kubernetes-preserve-unknown-fields: true
                                  description:
                                    maxLength: 4096
                                    minLength: 1
                                    type: string
                                  enum:
                                    items:
                                      x-kubernetes-preserve-unknown-fields: true
                                    maxItems: 100
                                    type: array
                                  example:
                                    x-kubernetes-preserve-unknown-fields: true
                                  exclusiveMaximum:
                                    type: boolean
                                  exclusiveMinimum:
                                    type: boolean
                                  format:
                                    maxLength: 32
                                    minLength: 1
                                    type: string
                                  items:
                                    x-kubernetes-preserve-unknown-fields: true
                                  maxItems:
                                    format: int64
                                    type: integer
                                  maxLength:
                                    format: int64
                                    type: integer
                                  maxProperties:
                                    format: int64
                                    type: integer
                                  maximum:
                                    format: int64
                                    type: integer
                                  minItems:
                                    format: int64
                                    type: integer
                                  minLength:
                                    format: int64
                                    type: integer
                                  minProperties:
                                    format: int64
                                    type: integer
                                  minimum:
                                    format: int64
                                    type: integer
                                  not:
                                    x-kubernetes-preserve-unknown-fields: true
                                  oneOf:
                                    x-kubernetes-preserve-unknown-fields: true
                                  pattern:
                                    maxLength: 512
                                    minLength: 1
                                    type: string
                                  properties:
                                    x-kubernetes-preserve-unknown-fields: true
                                  required:
                                    items:
                                      maxLength: 256
                                      minLength: 1
                                      type: string
                                    maxItems: 1000
                                    minItems: 1
                                    type: array
                                  type:
                                    enum:
                                    - object
                                    - array
                                    - string
                                    - integer
                                    - number
                                    - boolean
                                    type: string
                                  uniqueItems:
                                    type: boolean
                                  x-kubernetes-int-or-string:
                                    type: boolean
                                  x-kubernetes-preserve-unknown-fields:
                                    type: boolean
                                  x-kubernetes-validations:
                                    items:
                                      properties:
                                        fieldPath:
                                          maxLength: 512
                                          minLength: 1
                                          type: string
                                        message:
                                          maxLength: 512
                                          minLength: 1
                                          type: string
                                        messageExpression:
                                          maxLength: 1024
                                          minLength: 1
                                          type: string
                                        reason:
                                          default: FieldValueInvalid
                                          enum:
                                          - FieldValueInvalid
                                          - FieldValueForbidden
                                          - FieldValueRequired
                                          - FieldValueDuplicate
                                          type: string
                                        rule:
                                          maxLength: 4096
                                          minLength: 1
                                          type: string
                                      required:
                                      - rule
                                      type: object
                                    maxItems: 100
                                    minItems: 1
                                    type: array
                                    x-kubernetes-list-map-keys:
                                    - rule
                                    x-kubernetes-list-type: map
                                  x-metadata:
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
                                type: object
                            required:
                            - openAPIV3Schema
                            type: object
                        required:
                        - from
                        - required
                        - schema
                        type: object
                      maxItems: 100
                      minItems: 1
                      type: array
                    definitionsConflict:
                      type: boolean
                    name:
                      maxLength: 256
                      minLength: 1
                      type: string
                  required:
                  - definitions
                  - name
                  type: object
                maxItems: 1000
                type: array
            type: object
        required:
        - spec
        type: object
    served: true
    storage: true
    subresources:
      status: {}
