apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  labels:
    cluster.x-k8s.io/provider: cluster-api
    clusterctl.cluster.x-k8s.io: ""
  name: machinehealthchecks.cluster.x-k8s.io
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
    kind: MachineHealthCheck
    listKind: MachineHealthCheckList
    plural: machinehealthchecks
    shortNames:
    - mhc
    - mhcs
    singular: machinehealthcheck
  scope: Namespaced
  versions:
  - additionalPrinterColumns:
    - jsonPath: ".spec.maxUnhealthy"
      name: MaxUnhealthy
      type: string
    - jsonPath: ".status.expectedMachines"
      name: ExpectedMachines
      type: integer
    - jsonPath: ".status.currentHealthy"
      name: CurrentHealthy
      type: integer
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
              selector:
                properties:
                  matchExpressions:
                    items:
                      properties:
                        key:
                          type: string
                        operator:
                          type: string
                        values:
                          items:
                            type: string
                          type: array
                          x-kubernetes-list-type: atomic
                      required:
                      - key
                      - operator
                      type: object
                    type: array
                    x-kubernetes-list-type: atomic
                  matchLabels:
                    additionalProperties:
                      type: string
                    type: object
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
                minItems: 1
                type: array
            required:
            - clusterName
            - selector
            - unhealthyConditions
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
              currentHealthy:
                format: int32
                minimum: 0
                type: integer
              expectedMachines:
                format: int32
                minimum: 0
                type: integer
              observedGeneration:
                format: int64
                type: integer
              remediationsAllowed:
                format: int32
                minimum: 0
                type: integer
              targets:
                items:
                  type: string
                type: array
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
    - jsonPath: ".spec.maxUnhealthy"
      name: MaxUnhealthy
      type: string
    - jsonPath: ".status.expectedMachines"
      name: ExpectedMachines
      type: integer
    - jsonPath: ".status.currentHealthy"
      name: CurrentHealthy
      type: integer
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
              selector:
                properties:
                  matchExpressions:
                    items:
                      properties:
                        key:
                          type: string
                        operator:
                          type: string
                        values:
                          items:
                            type: string
                          type: array
                          x-kubernetes-list-type: atomic
                      required:
                      - key
                      - operator
                      type: object
                    type: array
                    x-kubernetes-list-type: atomic
                  matchLabels:
                    additionalProperties:
                      type: string
                    type: object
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
                minItems: 1
                type: array
              unhealthyRange:
                pattern: "^\\[[0-9]+-[0-9]+\\]$"
                type: string
            required:
            - clusterName
            - selector
            - unhealthyConditions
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
              currentHealthy:
                format: int32
                minimum: 0
                type: integer
              expectedMachines:
                format: int32
                minimum: 0
                type: integer
              observedGeneration:
                format: int64
                type: integer
              remediationsAllowed:
                format: int32
                minimum: 0
                type: integer
              targets:
                items:
                  type: string
                type: array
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
    - jsonPath: ".status.expectedMachines"
      name: ExpectedMachines
      type: integer
    - jsonPath: ".spec.maxUnhealthy"
      name: MaxUnhealthy
      type: string
    - jsonPath: ".status.currentHealthy"
      name: CurrentHealthy
      type: integer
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
              clusterName:
                maxLength: 63
                minLength: 1
                type: string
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
              selector:
                properties:
                  matchExpressions:
                    items:
                      properties:
                        key:
                          type: string
                        operator:
                          type: string
                        values:
                          items:
                            type: string
                          type: array
                          x-kubernetes-list-type: atomic
                      required:
                      - key
                      - operator
                      type: object
                    type: array
                    x-kubernetes-list-type: atomic
                  matchLabels:
                    additionalProperties:
                      type: string
                    type: object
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
            required:
            - clusterName
            - selector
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
              currentHealthy:
                format: int32
                minimum: 0
                type: integer
              expectedMachines:
                format: int32
                minimum: 0
                type: integer
              observedGeneration:
                format: int64
                type: integer
              remediationsAllowed:
                format: int32
                minimum: 0
                type: integer
              targets:
                items:
                  maxLength: 253
                  minLength: 1
                  type: string
                maxItems: 10000
                type: array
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
    - jsonPath: ".status.expectedMachines"
      name: Replicas
      type: integer
    - jsonPath: ".status.currentHealthy"
      name: Healthy
      type: integer
    - jsonPath: ".status.conditions[?(@.type==\"Paused\")].status"
      name: Paused
      priority: 10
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
              clusterName:
                maxLength: 63
                minLength: 1
                type: string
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
              selector:
                properties:
                  matchExpressions:
                    items:
                      properties:
                        key:
                          type: string
                        operator:
                          type: string
                        values:
                          items:
                            type: string
                          type: array
                          x-kubernetes-list-type: atomic
                      required:
                      - key
                      - operator
                      type: object
                    type: array
                    x-kubernetes-list-type: atomic
                  matchLabels:
                    additionalProperties:
                      type: string
                    type: object
                type: object
                x-kubernetes-map-type: atomic
            required:
            - clusterName
            - selector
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
              currentHealthy:
                format: int32
                minimum: 0
                type: integer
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
              expectedMachines:
                format: int32
                minimum: 0
                type: integer
              observedGeneration:
                format: int64
                minimum: 1
                type: integer
              remediationsAllowed:
                format: int32
                minimum: 0
                type: integer
              targets:
                items:
                  maxLength: 253
                  minLength: 1
                  type: string
                maxItems: 10000
                type: array
            type: object
        required:
        - spec
        type: object
    served: true
    storage: true
    subresources:
      status: {}
