apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: machinepools.exp.cluster.x-k8s.io
spec:
  group: exp.cluster.x-k8s.io
  names:
    categories:
    - cluster-api
    kind: MachinePool
    listKind: MachinePoolList
    plural: machinepools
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
    deprecationWarning: MachinePool has moved to cluster.x-k8s.io/v1beta2; create it there, after `capikit convert`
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
        x-kubernetes-validations:
        - message: MachinePool has moved to cluster.x-k8s.io/v1beta2; create it there, after `capikit convert`
          optionalOldSelf: true
          rule: oldSelf.hasValue()
    served: true
    storage: true
    subresources:
      scale:
        specReplicasPath: ".spec.replicas"
        statusReplicasPath: ".status.replicas"
      status: {}
