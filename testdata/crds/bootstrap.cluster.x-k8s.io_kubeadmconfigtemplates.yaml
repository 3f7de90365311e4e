apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  labels:
    cluster.x-k8s.io/provider: bootstrap-kubeadm
    cluster.x-k8s.io/v1alpha3: v1alpha3
    cluster.x-k8s.io/v1alpha4: v1alpha4
    cluster.x-k8s.io/v1beta1: v1beta1
    cluster.x-k8s.io/v1beta2: v1beta2
    clusterctl.cluster.x-k8s.io: ""
  name: kubeadmconfigtemplates.bootstrap.cluster.x-k8s.io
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
  group: bootstrap.cluster.x-k8s.io
  names:
    categories:
    - cluster-api
    kind: KubeadmConfigTemplate
    listKind: KubeadmConfigTemplateList
    plural: kubeadmconfigtemplates
    singular: kubeadmconfigtemplate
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
              template:
                properties:
                  spec:
                    properties:
                      clusterConfiguration:
                        properties:
                          apiServer:
                            properties:
                              certSANs:
                                items:
                                  type: string
                                type: array
                              extraArgs:
                                additionalProperties:
                                  type: string
                                type: object
                              extraVolumes:
                                items:
                                  properties:
                                    hostPath:
                                      type: string
                                    mountPath:
                                      type: string
                                    name:
                                      type: string
                                    pathType:
                                      type: string
                                    readOnly:
                                      type: boolean
                                  required:
                                  - hostPath
                                  - mountPath
                                  - name
                                  type: object
                                type: array
                              timeoutForControlPlane:
                                type: string
                            type: object
                          apiVersion:
                            type: string
                          certificatesDir:
                            type: string
                          clusterName:
                            type: string
                          controlPlaneEndpoint:
                            type: string
                          controllerManager:
                            properties:
                              extraArgs:
                                additionalProperties:
                                  type: string
                                type: object
                              extraVolumes:
                                items:
                                  properties:
                                    hostPath:
                                      type: string
                                    mountPath:
                                      type: string
                                    name:
                                      type: string
                                    pathType:
                                      type: string
                                    readOnly:
                                      type: boolean
                                  required:
                                  - hostPath
                                  - mountPath
                                  - name
                                  type: object
                                type: array
                            type: object
                          dns:
                            properties:
                              imageRepository:
                                type: string
                              imageTag:
                                type: string
                              type:
                                type: string
                            type: object
                          etcd:
                            properties:
                              external:
                                properties:
                                  caFile:
                                    type: string
                                  certFile:
                                    type: string
                                  endpoints:
                                    items:
                                      type: string
                                    type: array
                                  keyFile:
                                    type: string
                                required:
                                - caFile
                                - certFile
                                - endpoints
                                - keyFile
                                type: object
                              local:
                                properties:
                                  dataDir:
                                    type: string
                                  extraArgs:
                                    additionalProperties:
                                      type: string
                                    type: object
                                  imageRepository:
                                    type: string
                                  imageTag:
                                    type: string
                                  peerCertSANs:
                                    items:
                                      type: string
                                    type: array
                                  serverCertSANs:
                                    items:
                                      type: string
                                    type: array
                                type: object
                            type: object
                          featureGates:
                            additionalProperties:
                              type: boolean
                            type: object
                          imageRepository:
                            type: string
                          kind:
                            type: string
                          kubernetesVersion:
                            type: string
                          networking:
                            properties:
                              dnsDomain:
                                type: string
                              podSubnet:
                                type: string
                              serviceSubnet:
                                type: string
                            type: object
                          scheduler:
                            properties:
                              extraArgs:
                                additionalProperties:
                                  type: string
                                type: object
                              extraVolumes:
                                items:
                                  properties:
                                    hostPath:
                                      type: string
                                    mountPath:
                                      type: string
                                    name:
                                      type: string
                                    pathType:
                                      type: string
                                    readOnly:
                                      type: boolean
                                  required:
                                  - hostPath
                                  - mountPath
                                  - name
                                  type: object
                                type: array
                            type: object
                          useHyperKubeImage:
                            type: boolean
                        type: object
                      diskSetup:
                        properties:
                          filesystems:
                            items:
                              properties:
                                device:
                                  type: string
                                extraOpts:
                                  items:
                                    type: string
                                  type: array
                                filesystem:
                                  type: string
                                label:
                                  type: string
                                overwrite:
                                  type: boolean
                                partition:
                                  type: string
                                replaceFS:
                                  type: string
                              required:
                              - device
                              - filesystem
                              - label
                              type: object
                            type: array
                          partitions:
                            items:
                              properties:
                                device:
                                  type: string
                                layout:
                                  type: boolean
                                overwrite:
                                  type: boolean
                                tableType:
                                  type: string
                              required:
                              - device
                              - layout
                              type: object
                            type: array
                        type: object
                      files:
                        items:
                          properties:
                            content:
                              type: string
                            contentFrom:
                              properties:
                                secret:
                                  properties:
                                    key:
                                      type: string
                                    name:
                                      type: string
                                  required:
                                  - key
                                  - name
                                  type: object
                              required:
                              - secret
                              type: object
                            encoding:
                              enum:
                              - base64
                              - gzip
                              - gzip+base64
                              type: string
                            owner:
                              type: string
                            path:
                              type: string
                            permissions:
                              type: string
                          required:
                          - path
                          type: object
                        type: array
                      format:
                        enum:
                        - cloud-config
                        type: string
                      initConfiguration:
                        properties:
                          apiVersion:
                            type: string
                          bootstrapTokens:
                            items:
                              properties:
                                description:
                                  type: string
                                expires:
                                  format: date-time
                                  type: string
                                groups:
                                  items:
                                    type: string
                                  type: array
                                token:
                                  type: string
                                ttl:
                                  type: string
                                usages:
                                  items:
                                    type: string
                                  type: array
                              required:
                              - token
                              type: object
                            type: array
                          kind:
                            type: string
                          localAPIEndpoint:
                            properties:
                              advertiseAddress:
                                type: string
                              bindPort:
                                format: int32
                                type: integer
                            required:
                            - advertiseAddress
                            - bindPort
                            type: object
                          nodeRegistration:
                            properties:
                              criSocket:
                                type: string
                              kubeletExtraArgs:
                                additionalProperties:
                                  type: string
                                type: object
                              name:
                                type: string
                              taints:
                                items:
                                  properties:
                                    effect:
                                      type: string
                                    key:
                                      type: string
                                    timeAdded:
                                      format: date-time
                                      type: string
                                    value:
                                      type: string
                                  required:
                                  - effect
                                  - key
                                  type: object
                                type: array
                            type: object
                        type: object
                      joinConfiguration:
                        properties:
                          apiVersion:
                            type: string
                          caCertPath:
                            type: string
                          controlPlane:
                            properties:
                              localAPIEndpoint:
                                properties:
                                  advertiseAddress:
                                    type: string
                                  bindPort:
                                    format: int32
                                    type: integer
                                required:
                                - advertiseAddress
                                - bindPort
                                type: object
                            type: object
                          discovery:
                            properties:
                              bootstrapToken:
                                properties:
                                  apiServerEndpoint:
                                    type: string
                                  caCertHashes:
                                    items:
                                      type: string
                                    type: array
                                  token:
                                    type: string
                                  unsafeSkipCAVerification:
                                    type: boolean
                                required:
                                - token
                                - unsafeSkipCAVerification
                                type: object
                              file:
                                properties:
                                  kubeConfigPath:
                                    type: string
                                required:
                                - kubeConfigPath
                                type: object
                              timeout:
                                type: string
                              tlsBootstrapToken:
                                type: string
                            type: object
                          kind:
                            type: string
                          nodeRegistration:
                            properties:
                              criSocket:
                                type: string
                              kubeletExtraArgs:
                                additionalProperties:
                                  type: string
                                type: object
                              name:
                                type: string
                              taints:
                                items:
                                  properties:
                                    effect:
                                      type: string
                                    key:
                                      type: string
                                    timeAdded:
                                      format: date-time
                                      type: string
                                    value:
                                      type: string
                                  required:
                                  - effect
                                  - key
                                  type: object
                                type: array
                            type: object
                        type: object
                      mounts:
                        items:
                          items:
                            type: string
                          type: array
                        type: array
                      ntp:
                        properties:
                          enabled:
                            type: boolean
                          servers:
                            items:
                              type: string
                            type: array
                        type: object
                      postKubeadmCommands:
                        items:
                          type: string
                        type: array
                      preKubeadmCommands:
                        items:
                          type: string
                        type: array
                      useExperimentalRetryJoin:
                        type: boolean
                      users:
                        items:
                          properties:
                            gecos:
                              type: string
                            groups:
                              type: string
                            homeDir:
                              type: string
                            inactive:
                              type: boolean
                            lockPassword:
                              type: boolean
                            name:
                              type: string
                            passwd:
                              type: string
                            primaryGroup:
                              type: string
                            shell:
                              type: string
                            sshAuthorizedKeys:
                              items:
                                type: string
                              type: array
                            sudo:
                              type: string
                          required:
                          - name
                          type: object
                        type: array
                      verbosity:
                        format: int32
                        type: integer
                    type: object
                type: object
            required:
            - template
            type: object
        type: object
    served: true
    storage: false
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
              template:
                properties:
                  spec:
                    properties:
                      clusterConfiguration:
                        properties:
                          apiServer:
                            properties:
                              certSANs:
                                items:
                                  type: string
                                type: array
                              extraArgs:
                                additionalProperties:
                                  type: string
                                type: object
                              extraVolumes:
                                items:
                                  properties:
                                    hostPath:
                                      type: string
                                    mountPath:
                                      type: string
                                    name:
                                      type: string
                                    pathType:
                                      type: string
                                    readOnly:
                                      type: boolean
                                  required:
                                  - hostPath
                                  - mountPath
                                  - name
                                  type: object
                                type: array
                              timeoutForControlPlane:
                                type: string
                            type: object
                          apiVersion:
                            type: string
                          certificatesDir:
                            type: string
                          clusterName:
                            type: string
                          controlPlaneEndpoint:
                            type: string
                          controllerManager:
                            properties:
                              extraArgs:
                                additionalProperties:
                                  type: string
                                type: object
                              extraVolumes:
                                items:
                                  properties:
                                    hostPath:
                                      type: string
                                    mountPath:
                                      type: string
                                    name:
                                      type: string
                                    pathType:
                                      type: string
                                    readOnly:
                                      type: boolean
                                  required:
                                  - hostPath
                                  - mountPath
                                  - name
                                  type: object
                                type: array
                            type: object
                          dns:
                            properties:
                              imageRepository:
                                type: string
                              imageTag:
                                type: string
                            type: object
                          etcd:
                            properties:
                              external:
                                properties:
                                  caFile:
                                    type: string
                                  certFile:
                                    type: string
                                  endpoints:
                                    items:
                                      type: string
                                    type: array
                                  keyFile:
                                    type: string
                                required:
                                - caFile
                                - certFile
                                - endpoints
                                - keyFile
                                type: object
                              local:
                                properties:
                                  dataDir:
                                    type: string
                                  extraArgs:
                                    additionalProperties:
                                      type: string
                                    type: object
                                  imageRepository:
                                    type: string
                                  imageTag:
                                    type: string
                                  peerCertSANs:
                                    items:
                                      type: string
                                    type: array
                                  serverCertSANs:
                                    items:
                                      type: string
                                    type: array
                                type: object
                            type: object
                          featureGates:
                            additionalProperties:
                              type: boolean
                            type: object
                          imageRepository:
                            type: string
                          kind:
                            type: string
                          kubernetesVersion:
                            type: string
                          networking:
                            properties:
                              dnsDomain:
                                type: string
                              podSubnet:
                                type: string
                              serviceSubnet:
                                type: string
                            type: object
                          scheduler:
                            properties:
                              extraArgs:
                                additionalProperties:
                                  type: string
                                type: object
                              extraVolumes:
                                items:
                                  properties:
                                    hostPath:
                                      type: string
                                    mountPath:
                                      type: string
                                    name:
                                      type: string
                                    pathType:
                                      type: string
                                    readOnly:
                                      type: boolean
                                  required:
                                  - hostPath
                                  - mountPath
                                  - name
                                  type: object
                                type: array
                            type: object
                        type: object
                      diskSetup:
                        properties:
                          filesystems:
                            items:
                              properties:
                                device:
                                  type: string
                                extraOpts:
                                  items:
                                    type: string
                                  type: array
                                filesystem:
                                  type: string
                                label:
                                  type: string
                                overwrite:
                                  type: boolean
                                partition:
                                  type: string
                                replaceFS:
                                  type: string
                              required:
                              - device
                              - filesystem
                              - label
                              type: object
                            type: array
                          partitions:
                            items:
                              properties:
                                device:
                                  type: string
                                layout:
                                  type: boolean
                                overwrite:
                                  type: boolean
                                tableType:
                                  type: string
                              required:
                              - device
                              - layout
                              type: object
                            type: array
                        type: object
                      files:
                        items:
                          properties:
                            content:
                              type: string
                            contentFrom:
                              properties:
                                secret:
                                  properties:
                                    key:
                                      type: string
                                    name:
                                      type: string
                                  required:
                                  - key
                                  - name
                                  type: object
                              required:
                              - secret
                              type: object
                            encoding:
                              enum:
                              - base64
                              - gzip
                              - gzip+base64
                              type: string
                            owner:
                              type: string
                            path:
                              type: string
                            permissions:
                              type: string
                          required:
                          - path
                          type: object
                        type: array
                      format:
                        enum:
                        - cloud-config
                        type: string
                      initConfiguration:
                        properties:
                          apiVersion:
                            type: string
                          bootstrapTokens:
                            items:
                              properties:
                                description:
                                  type: string
                                expires:
                                  format: date-time
                                  type: string
                                groups:
                                  items:
                                    type: string
                                  type: array
                                token:
                                  type: string
                                ttl:
                                  type: string
                                usages:
                                  items:
                                    type: string
                                  type: array
                              required:
                              - token
                              type: object
                            type: array
                          kind:
                            type: string
                          localAPIEndpoint:
                            properties:
                              advertiseAddress:
                                type: string
                              bindPort:
                                format: int32
                                type: integer
                            type: object
                          nodeRegistration:
                            properties:
                              criSocket:
                                type: string
                              ignorePreflightErrors:
                                items:
                                  type: string
                                type: array
                              kubeletExtraArgs:
                                additionalProperties:
                                  type: string
                                type: object
                              name:
                                type: string
                              taints:
                                items:
                                  properties:
                                    effect:
                                      type: string
                                    key:
                                      type: string
                                    timeAdded:
                                      format: date-time
                                      type: string
                                    value:
                                      type: string
                                  required:
                                  - effect
                                  - key
                                  type: object
                                type: array
                            type: object
                        type: object
                      joinConfiguration:
                        properties:
                          apiVersion:
                            type: string
                          caCertPath:
                            type: string
                          controlPlane:
                            properties:
                              localAPIEndpoint:
                                properties:
                                  advertiseAddress:
                                    type: string
                                  bindPort:
                                    format: int32
                                    type: integer
                                type: object
                            type: object
                          discovery:
                            properties:
                              bootstrapToken:
                                properties:
                                  apiServerEndpoint:
                                    type: string
                                  caCertHashes:
                                    items:
                                      type: string
                                    type: array
                                  token:
                                    type: string
                                  unsafeSkipCAVerification:
                                    type: boolean
                                required:
                                - token
                                type: object
                              file:
                                properties:
                                  kubeConfigPath:
                                    type: string
                                required:
                                - kubeConfigPath
                                type: object
                              timeout:
                                type: string
                              tlsBootstrapToken:
                                type: string
                            type: object
                          kind:
                            type: string
                          nodeRegistration:
                            properties:
                              criSocket:
                                type: string
                              ignorePreflightErrors:
                                items:
                                  type: string
                                type: array
                              kubeletExtraArgs:
                                additionalProperties:
                                  type: string
                                type: object
                              name:
                                type: string
                              taints:
                                items:
                                  properties:
                                    effect:
                                      type: string
                                    key:
                                      type: string
                                    timeAdded:
                                      format: date-time
                                      type: string
                                    value:
                                      type: string
                                  required:
                                  - effect
                                  - key
                                  type: object
                                type: array
                            type: object
                        type: object
                      mounts:
                        items:
                          items:
                            type: string
                          type: array
                        type: array
                      ntp:
                        properties:
                          enabled:
                            type: boolean
                          servers:
                            items:
                              type: string
                            type: array
                        type: object
                      postKubeadmCommands:
                        items:
                          type: string
                        type: array
                      preKubeadmCommands:
                        items:
                          type: string
                        type: array
                      useExperimentalRetryJoin:
                        type: boolean
                      users:
                        items:
                          properties:
                            gecos:
                              type: string
                            groups:
                              type: string
                            homeDir:
                              type: string
                            inactive:
                              type: boolean
                            lockPassword:
                              type: boolean
                            name:
                              type: string
                            passwd:
                              type: string
                            primaryGroup:
                              type: string
                            shell:
                              type: string
                            sshAuthorizedKeys:
                              items:
                                type: string
                              type: array
                            sudo:
                              type: string
                          required:
                          - name
                          type: object
                        type: array
                      verbosity:
                        format: int32
                        type: integer
                    type: object
                type: object
            required:
            - template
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
                      bootCommands:
                        items:
                          maxLength: 10240
                          minLength: 1
                          type: string
                        maxItems: 1000
                        type: array
                      clusterConfiguration:
                        properties:
                          apiServer:
                            properties:
                              certSANs:
                                items:
                                  maxLength: 253
                                  minLength: 1
                                  type: string
                                maxItems: 100
                                type: array
                              extraArgs:
                                additionalProperties:
                                  type: string
                                type: object
                              extraEnvs:
                                items:
                                  properties:
                                    name:
                                      type: string
                                    value:
                                      type: string
                                    valueFrom:
                                      properties:
                                        configMapKeyRef:
                                          properties:
                                            key:
                                              type: string
                                            name:
                                              default: ""
                                              type: string
                                            optional:
                                              type: boolean
                                          required:
                                          - key
                                          type: object
                                          x-kubernetes-map-type: atomic
                                        fieldRef:
                                          properties:
                                            apiVersion:
                                              type: string
                                            fieldPath:
                                              type: string
                                          required:
                                          - fieldPath
                                          type: object
                                          x-kubernetes-map-type: atomic
                                        fileKeyRef:
                                          properties:
                                            key:
                                              type: string
                                            optional:
                                              default: false
                                              type: boolean
                                            path:
                                              type: string
                                            volumeName:
                                              type: string
                                          required:
                                          - key
                                          - path
                                          - volumeName
                                          type: object
                                          x-kubernetes-map-type: atomic
                                        resourceFieldRef:
                                          properties:
                                            containerName:
                                              type: string
                                            divisor:
                                              anyOf:
                                              - type: integer
                                              - type: string
                                              pattern: "^(\\+|-)?(([0-9]+(\\.[0-9]*)?)|(\\.[0-9]+))(([KMGTPE]i)|[numkMGTPE]|([eE](\\+|-)?(([0-9]+(\\.[0-9]*)?)|(\\.[0-9]+))))?$"
                                              x-kubernetes-int-or-string: true
                                            resource:
                                              type: string
                                          required:
                                          - resource
                                          type: object
                                          x-kubernetes-map-type: atomic
                                        secretKeyRef:
                                          properties:
                                            key:
                                              type: string
                                            name:
                                              default: ""
                                              type: string
                                            optional:
                                              type: boolean
                                          required:
                                          - key
                                          type: object
                                          x-kubernetes-map-type: atomic
                                      type: object
                                  required:
                                  - name
                                  type: object
                                maxItems: 100
                                type: array
                              extraVolumes:
                                items:
                                  properties:
                                    hostPath:
                                      maxLength: 512
                                      minLength: 1
                                      type: string
                                    mountPath:
                                      maxLength: 512
                                      minLength: 1
                                      type: string
                                    name:
                                      maxLength: 512
                                      minLength: 1
                                      type: string
                                    pathType:
                                      type: string
                                    readOnly:
                                      type: boolean
                                  required:
                                  - hostPath
                                  - mountPath
                                  - name
                                  type: object
                                maxItems: 100
                                type: array
                              timeoutForControlPlane:
                                type: string
                            type: object
                          apiVersion:
                            type: string
                          caCertificateValidityPeriodDays:
                            format: int32
                            maximum: 36500
                            minimum: 1
                            type: integer
                          certificateValidityPeriodDays:
                            format: int32
                            maximum: 1095
                            minimum: 1
                            type: integer
                          certificatesDir:
                            maxLength: 512
                            minLength: 1
                            type: string
                          clusterName:
                            maxLength: 63
                            minLength: 1
                            type: string
                          controlPlaneEndpoint:
                            maxLength: 512
                            minLength: 1
                            type: string
                          controllerManager:
                            properties:
                              extraArgs:
                                additionalProperties:
                                  type: string
                                type: object
                              extraEnvs:
                                items:
                                  properties:
                                    name:
                                      type: string
                                    value:
                                      type: string
                                    valueFrom:
                                      properties:
                                        configMapKeyRef:
                                          properties:
                                            key:
                                              type: string
                                            name:
                                              default: ""
                                              type: string
                                            optional:
                                              type: boolean
                                          required:
                                          - key
                                          type: object
                                          x-kubernetes-map-type: atomic
                                        fieldRef:
                                          properties:
                                            apiVersion:
                                              type: string
                                            fieldPath:
                                              type: string
                                          required:
                                          - fieldPath
                                          type: object
                                          x-kubernetes-map-type: atomic
                                        fileKeyRef:
                                          properties:
                                            key:
                                              type: string
                                            optional:
                                              default: false
                                              type: boolean
                                            path:
                                              type: string
                                            volumeName:
                                              type: string
                                          required:
                                          - key
                                          - path
                                          - volumeName
                                          type: object
                                          x-kubernetes-map-type: atomic
                                        resourceFieldRef:
                                          properties:
                                            containerName:
                                              type: string
                                            divisor:
                                              anyOf:
                                              - type: integer
                                              - type: string
                                              pattern: "^(\\+|-)?(([0-9]+(\\.[0-9]*)?)|(\\.[0-9]+))(([KMGTPE]i)|[numkMGTPE]|([eE](\\+|-)?(([0-9]+(\\.[0-9]*)?)|(\\.[0-9]+))))?$"
                                              x-kubernetes-int-or-string: true
                                            resource:
                                              type: string
                                          required:
                                          - resource
                                          type: object
                                          x-kubernetes-map-type: atomic
                                        secretKeyRef:
                                          properties:
                                            key:
                                              type: string
                                            name:
                                              default: ""
                                              type: string
                                            optional:
                                              type: boolean
                                          required:
                                          - key
                                          type: object
                                          x-kubernetes-map-type: atomic
                                      type: object
                                  required:
                                  - name
                                  type: object
                                maxItems: 100
                                type: array
                              extraVolumes:
                                items:
                                  properties:
                                    hostPath:
                                      maxLength: 512
                                      minLength: 1
                                      type: string
                                    mountPath:
                                      maxLength: 512
                                      minLength: 1
                                      type: string
                                    name:
                                      maxLength: 512
                                      minLength: 1
                                      type: string
                                    pathType:
                                      type: string
                                    readOnly:
                                      type: boolean
                                  required:
                                  - hostPath
                                  - mountPath
                                  - name
                                  type: object
                                maxItems: 100
                                type: array
                            type: object
                          dns:
                            properties:
                              imageRepository:
                                maxLength: 512
                                minLength: 1
                                type: string
                              imageTag:
                                maxLength: 256
                                minLength: 1
                                type: string
                            type: object
                          encryptionAlgorithm:
                            enum:
                            - ECDSA-P256
                            - ECDSA-P384
                            - RSA-2048
                            - RSA-3072
                            - RSA-4096
                            type: string
                          etcd:
                            properties:
                              external:
                                properties:
                                  caFile:
                                    maxLength: 512
                                    minLength: 1
                                    type: string
                                  certFile:
                                    maxLength: 512
                                    minLength: 1
                                    type: string
                                  endpoints:
                                    items:
                                      maxLength: 512
                                      minLength: 1
                                      type: string
                                    maxItems: 50
                                    type: array
                                  keyFile:
                                    maxLength: 512
                                    minLength: 1
                                    type: string
                                required:
                                - caFile
                                - certFile
                                - endpoints
                                - keyFile
                                type: object
                              local:
                                properties:
                                  dataDir:
                                    maxLength: 512
                                    minLength: 1
                                    type: string
                                  extraArgs:
                                    additionalProperties:
                                      type: string
                                    type: object
                                  extraEnvs:
                                    items:
                                      properties:
                                        name:
                                          type: string
                                        value:
                                          type: string
                                        valueFrom:
                                          properties:
                                            configMapKeyRef:
                                              properties:
                                                key:
                                                  type: string
                                                name:
                                                  default: ""
                                                  type: string
                                                optional:
                                                  type: boolean
                                              required:
                                              - key
                                              type: object
                                              x-kubernetes-map-type: atomic
                                            fieldRef:
                                              properties:
                                                apiVersion:
                                                  type: string
                                                fieldPath:
                                                  type: string
                                              required:
                                              - fieldPath
                                              type: object
                                              x-kubernetes-map-type: atomic
                                            fileKeyRef:
                                              properties:
                                                key:
                                                  type: string
                                                optional:
                                                  default: false
                                                  type: boolean
                                                path:
                                                  type: string
                                                volumeName:
                                                  type: string
                                              required:
                                              - key
                                              - path
                                              - volumeName
                                              type: object
                                              x-kubernetes-map-type: atomic
                                            resourceFieldRef:
                                              properties:
                                                containerName:
                                                  type: string
                                                divisor:
                                                  anyOf:
                                                  - type: integer
                                                  - type: string
                                                  pattern: "^(\\+|-)?(([0-9]+(\\.[0-9]*)?)|(\\.[0-9]+))(([KMGTPE]i)|[numkMGTPE]|([eE](\\+|-)?(([0-9]+(\\.[0-9]*)?)|(\\.[0-9]+))))?$"
                                                  x-kubernetes-int-or-string: true
                                                resource:
                                                  type: string
                                              required:
                                              - resource
                                              type: object
                                              x-kubernetes-map-type: atomic
                                            secretKeyRef:
                                              properties:
                                                key:
                                                  type: string
                                                name:
                                                  default: ""
                                                  type: string
                                                optional:
                                                  type: boolean
                                              required:
                                              - key
                                              type: object
                                              x-kubernetes-map-type: atomic
                                          type: object
                                      required:
                                      - name
                                      type: object
                                    maxItems: 100
                                    type: array
                                  imageRepository:
                                    maxLength: 512
                                    minLength: 1
                                    type: string
                                  imageTag:
                                    maxLength: 256
                                    minLength: 1
                                    type: string
                                  peerCertSANs:
                                    items:
                                      maxLength: 253
                                      minLength: 1
                                      type: string
                                    maxItems: 100
                                    type: array
                                  serverCertSANs:
                                    items:
                                      maxLength: 253
                                      minLength: 1
                                      type: string
                                    maxItems: 100
                                    type: array
                                type: object
                            type: object
                          featureGates:
                            additionalProperties:
                              type: boolean
                            type: object
                          imageRepository:
                            maxLength: 512
                            minLength: 1
                            type: string
                          kind:
                            type: string
                          kubernetesVersion:
                            maxLength: 256
                            minLength: 1
                            type: string
                          networking:
                            properties:
                              dnsDomain:
                                maxLength: 253
                                minLength: 1
                                type: string
                              podSubnet:
                                maxLength: 1024
                                minLength: 1
                                type: string
                              serviceSubnet:
                                maxLength: 1024
                                minLength: 1
                                type: string
                            type: object
                          scheduler:
                            properties:
                              extraArgs:
                                additionalProperties:
                                  type: string
                                type: object
                              extraEnvs:
                                items:
                                  properties:
                                    name:
                                      type: string
                                    value:
                                      type: string
                                    valueFrom:
                                      properties:
                                        configMapKeyRef:
                                          properties:
                                            key:
                                              type: string
                                            name:
                                              default: ""
                                              type: string
                                            optional:
                                              type: boolean
                                          required:
                                          - key
                                          type: object
                                          x-kubernetes-map-type: atomic
                                        fieldRef:
                                          properties:
                                            apiVersion:
                                              type: string
                                            fieldPath:
                                              type: string
                                          required:
                                          - fieldPath
                                          type: object
                                          x-kubernetes-map-type: atomic
                                        fileKeyRef:
                                          properties:
                                            key:
                                              type: string
                                            optional:
                                              default: false
                                              type: boolean
                                            path:
                                              type: string
                                            volumeName:
                                              type: string
                                          required:
                                          - key
                                          - path
                                          - volumeName
                                          type: object
                                          x-kubernetes-map-type: atomic
                                        resourceFieldRef:
                                          properties:
                                            containerName:
                                              type: string
                                            divisor:
                                              anyOf:
                                              - type: integer
                                              - type: string
                                              pattern: "^(\\+|-)?(([0-9]+(\\.[0-9]*)?)|(\\.[0-9]+))(([KMGTPE]i)|[numkMGTPE]|([eE](\\+|-)?(([0-9]+(\\.[0-9]*)?)|(\\.[0-9]+))))?$"
                                              x-kubernetes-int-or-string: true
                                            resource:
                                              type: string
                                          required:
                                          - resource
                                          type: object
                                          x-kubernetes-map-type: atomic
                                        secretKeyRef:
                                          properties:
                                            key:
                                              type: string
                                            name:
                                              default: ""
                                              type: string
                                            optional:
                                              type: boolean
                                          required:
                                          - key
                                          type: object
                                          x-kubernetes-map-type: atomic
                                      type: object
                                  required:
                                  - name
                                  type: object
                                maxItems: 100
                                type: array
                              extraVolumes:
                                items:
                                  properties:
                                    hostPath:
                                      maxLength: 512
                                      minLength: 1
                                      type: string
                                    mountPath:
                                      maxLength: 512
                                      minLength: 1
                                      type: string
                                    name:
                                      maxLength: 512
                                      minLength: 1
                                      type: string
                                    pathType:
                                      type: string
                                    readOnly:
                                      type: boolean
                                  required:
                                  - hostPath
                                  - mountPath
                                  - name
                                  type: object
                                maxItems: 100
                                type: array
                            type: object
                        type: object
                      diskSetup:
                        properties:
                          filesystems:
                            items:
                              properties:
                                device:
                                  maxLength: 256
                                  minLength: 1
                                  type: string
                                extraOpts:
                                  items:
                                    maxLength: 256
                                    minLength: 1
                                    type: string
                                  maxItems: 100
                                  type: array
                                filesystem:
                                  maxLength: 128
                                  minLength: 1
                                  type: string
                                label:
                                  maxLength: 512
                                  minLength: 1
                                  type: string
                                overwrite:
                                  type: boolean
                                partition:
                                  maxLength: 128
                                  minLength: 1
                                  type: string
                                replaceFS:
                                  maxLength: 128
                                  minLength: 1
                                  type: string
                              required:
                              - device
                              - filesystem
                              type: object
                            maxItems: 100
                            type: array
                          partitions:
                            items:
                              properties:
                                device:
                                  maxLength: 256
                                  minLength: 1
                                  type: string
                                diskLayout:
                                  items:
                                    properties:
                                      partitionType:
                                        maxLength: 36
                                        minLength: 1
                                        type: string
                                        x-kubernetes-validations:
                                        - message: write Linux, LinuxSwap, LinuxRAID, LVM, Fat32, NTFS, LinuxExtended or a GUID
                                          rule: self.matches('^(Linux|LinuxSwap|LinuxRAID|LVM|Fat32|NTFS|LinuxExtended|[0-9A-Fa-f]{8}(-[0-9A-Fa-f]{4}){3}-[0-9A-Fa-f]{12})$')
                                      percentage:
                                        format: int32
                                        maximum: 100
                                        minimum: 1
                                        type: integer
                                    required:
                                    - percentage
                                    type: object
                                  maxItems: 100
                                  minItems: 1
                                  type: array
                                layout:
                                  type: boolean
                                overwrite:
                                  type: boolean
                                tableType:
                                  enum:
                                  - mbr
                                  - gpt
                                  type: string
                              required:
                              - device
                              - layout
                              type: object
                            maxItems: 100
                            type: array
                        type: object
                      files:
                        items:
                          properties:
                            append:
                              type: boolean
                            content:
                              maxLength: 10240
                              minLength: 1
                              type: string
                            contentFormat:
                              enum:
                              - Raw
                              - Template
                              type: string
                            contentFrom:
                              properties:
                                secret:
                                  properties:
                                    key:
                                      maxLength: 256
                                      minLength: 1
                                      type: string
                                    name:
                                      maxLength: 253
                                      minLength: 1
                                      type: string
                                  required:
                                  - key
                                  - name
                                  type: object
                              required:
                              - secret
                              type: object
                            encoding:
                              enum:
                              - base64
                              - gzip
                              - gzip+base64
                              type: string
                            owner:
                              maxLength: 256
                              minLength: 1
                              type: string
                            path:
                              maxLength: 512
                              minLength: 1
                              type: string
                            permissions:
                              maxLength: 16
                              minLength: 1
                              type: string
                          required:
                          - path
                          type: object
                        maxItems: 200
                        type: array
                      format:
                        enum:
                        - cloud-config
                        - ignition
                        type: string
                      ignition:
                        properties:
                          containerLinuxConfig:
                            properties:
                              additionalConfig:
                                maxLength: 32768
                                minLength: 1
                                type: string
                              strict:
                                type: boolean
                            type: object
                        type: object
                      initConfiguration:
                        properties:
                          apiVersion:
                            type: string
                          bootstrapTokens:
                            items:
                              properties:
                                description:
                                  maxLength: 512
                                  minLength: 1
                                  type: string
                                expires:
                                  format: date-time
                                  type: string
                                groups:
                                  items:
                                    maxLength: 256
                                    minLength: 1
                                    type: string
                                  maxItems: 100
                                  type: array
                                token:
                                  type: string
                                ttl:
                                  type: string
                                usages:
                                  items:
                                    maxLength: 256
                                    minLength: 1
                                    type: string
                                  maxItems: 100
                                  type: array
                              required:
                              - token
                              type: object
                            maxItems: 100
                            type: array
                          kind:
                            type: string
                          localAPIEndpoint:
                            properties:
                              advertiseAddress:
                                maxLength: 39
                                minLength: 1
                                type: string
                              bindPort:
                                format: int32
                                type: integer
                            type: object
                          nodeRegistration:
                            properties:
                              criSocket:
                                maxLength: 512
                                minLength: 1
                                type: string
                              ignorePreflightErrors:
                                items:
                                  maxLength: 512
                                  minLength: 1
                                  type: string
                                maxItems: 50
                                type: array
                              imagePullPolicy:
                                enum:
                                - Always
                                - IfNotPresent
                                - Never
                                type: string
                              imagePullSerial:
                                type: boolean
                              kubeletExtraArgs:
                                additionalProperties:
                                  type: string
                                type: object
                              name:
                                maxLength: 253
                                minLength: 1
                                type: string
                              taints:
                                items:
                                  properties:
                                    effect:
                                      type: string
                                    key:
                                      type: string
                                    timeAdded:
                                      format: date-time
                                      type: string
                                    value:
                                      type: string
                                  required:
                                  - effect
                                  - key
                                  type: object
                                maxItems: 100
                                type: array
                            type: object
                          patches:
                            properties:
                              directory:
                                maxLength: 512
                                minLength: 1
                                type: string
                            type: object
                          skipPhases:
                            items:
                              maxLength: 256
                              minLength: 1
                              type: string
                            maxItems: 50
                            type: array
                        type: object
                      joinConfiguration:
                        properties:
                          apiVersion:
                            type: string
                          caCertPath:
                            maxLength: 512
                            minLength: 1
                            type: string
                          controlPlane:
                            properties:
                              localAPIEndpoint:
                                properties:
                                  advertiseAddress:
                                    maxLength: 39
                                    minLength: 1
                                    type: string
                                  bindPort:
                                    format: int32
                                    type: integer
                                type: object
                            type: object
                          discovery:
                            properties:
                              bootstrapToken:
                                properties:
                                  apiServerEndpoint:
                                    maxLength: 512
                                    minLength: 1
                                    type: string
                                  caCertHashes:
                                    items:
                                      maxLength: 512
                                      minLength: 1
                                      type: string
                                    maxItems: 100
                                    type: array
                                  token:
                                    maxLength: 512
                                    minLength: 1
                                    type: string
                                  unsafeSkipCAVerification:
                                    type: boolean
                                type: object
                              file:
                                properties:
                                  kubeConfig:
                                    properties:
                                      cluster:
                                        properties:
                                          certificateAuthorityData:
                                            format: byte
                                            maxLength: 51200
                                            minLength: 1
                                            type: string
                                          insecureSkipTLSVerify:
                                            type: boolean
                                          proxyURL:
                                            maxLength: 512
                                            minLength: 1
                                            type: string
                                          server:
                                            maxLength: 512
                                            minLength: 1
                                            type: string
                                          tlsServerName:
                                            maxLength: 512
                                            minLength: 1
                                            type: string
                                        type: object
                                      user:
                                        properties:
                                          authProvider:
                                            properties:
                                              config:
                                                additionalProperties:
                                                  type: string
                                                type: object
                                              name:
                                                maxLength: 256
                                                minLength: 1
                                                type: string
                                            required:
                                            - name
                                            type: object
                                          exec:
                                            properties:
                                              apiVersion:
                                                maxLength: 512
                                                minLength: 1
                                                type: string
                                              args:
                                                items:
                                                  maxLength: 512
                                                  minLength: 1
                                                  type: string
                                                maxItems: 100
                                                type: array
                                              command:
                                                maxLength: 1024
                                                minLength: 1
                                                type: string
                                              env:
                                                items:
                                                  properties:
                                                    name:
                                                      maxLength: 512
                                                      minLength: 1
                                                      type: string
                                                    value:
                                                      maxLength: 512
                                                      minLength: 1
                                                      type: string
                                                  required:
                                                  - name
                                                  - value
                                                  type: object
                                                maxItems: 100
                                                type: array
                                              provideClusterInfo:
                                                type: boolean
                                            required:
                                            - command
                                            type: object
                                        type: object
                                    required:
                                    - user
                                    type: object
                                  kubeConfigPath:
                                    maxLength: 512
                                    minLength: 1
                                    type: string
                                required:
                                - kubeConfigPath
                                type: object
                              timeout:
                                type: string
                              tlsBootstrapToken:
                                maxLength: 512
                                minLength: 1
                                type: string
                            type: object
                          kind:
                            type: string
                          nodeRegistration:
                            properties:
                              criSocket:
                                maxLength: 512
                                minLength: 1
                                type: string
                              ignorePreflightErrors:
                                items:
                                  maxLength: 512
                                  minLength: 1
                                  type: string
                                maxItems: 50
                                type: array
                              imagePullPolicy:
                                enum:
                                - Always
                                - IfNotPresent
                                - Never
                                type: string
                              imagePullSerial:
                                type: boolean
                              kubeletExtraArgs:
                                additionalProperties:
                                  type: string
                                type: object
                              name:
                                maxLength: 253
                                minLength: 1
                                type: string
                              taints:
                                items:
                                  properties:
                                    effect:
                                      type: string
                                    key:
                                      type: string
                                    timeAdded:
                                      format: date-time
                                      type: string
                                    value:
                                      type: string
                                  required:
                                  - effect
                                  - key
                                  type: object
                                maxItems: 100
                                type: array
                            type: object
                          patches:
                            properties:
                              directory:
                                maxLength: 512
                                minLength: 1
                                type: string
                            type: object
                          skipPhases:
                            items:
                              maxLength: 256
                              minLength: 1
                              type: string
                            maxItems: 50
                            type: array
                        type: object
                      mounts:
                        items:
                          items:
                            maxLength: 512
                            minLength: 1
                            type: string
                          type: array
                        maxItems: 100
                        type: array
                      ntp:
                        properties:
                          enabled:
                            type: boolean
                          servers:
                            items:
                              maxLength: 512
                              minLength: 1
                              type: string
                            maxItems: 100
                            type: array
                        type: object
                      postKubeadmCommands:
                        items:
                          maxLength: 10240
                          minLength: 1
                          type: string
                        maxItems: 1000
                        type: array
                      preKubeadmCommands:
                        items:
                          maxLength: 10240
                          minLength: 1
                          type: string
                        maxItems: 1000
                        type: array
                      useExperimentalRetryJoin:
                        type: boolean
                      users:
                        items:
                          properties:
                            gecos:
                              maxLength: 256
                              minLength: 1
                              type: string
                            groups:
                              maxLength: 256
                              minLength: 1
                              type: string
                            homeDir:
                              maxLength: 256
                              minLength: 1
                              type: string
                            inactive:
                              type: boolean
                            lockPassword:
                              type: boolean
                            name:
                              maxLength: 256
                              minLength: 1
                              type: string
                            passwd:
                              maxLength: 256
                              minLength: 1
                              type: string
                            passwdFrom:
                              properties:
                                secret:
                                  properties:
                                    key:
                                      maxLength: 256
                                      minLength: 1
                                      type: string
                                    name:
                                      maxLength: 253
                                      minLength: 1
                                      type: string
                                  required:
                                  - key
                                  - name
                                  type: object
                              required:
                              - secret
                              type: object
                            primaryGroup:
                              maxLength: 256
                              minLength: 1
                              type: string
                            shell:
                              maxLength: 256
                              minLength: 1
                              type: string
                            sshAuthorizedKeys:
                              items:
                                maxLength: 2048
                                minLength: 1
                                type: string
                              maxItems: 100
                              type: array
                            sudo:
                              maxLength: 256
                              minLength: 1
                              type: string
                          required:
                          - name
                          type: object
                        maxItems: 100
                        type: array
                      verbosity:
                        format: int32
                        type: integer
                    type: object
                type: object
            required:
            - template
            type: object
        type: object
    served: true
    storage: false
  - additionalPrinterColumns:
    - jsonPath: ".metadata.ownerReferences[?(@.kind==\"ClusterClass\")].name"
      name: ClusterClass
      type: string
    - jsonPath: ".metadata.ownerReferences[?(@.kind==\"Cluster\")].name"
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
              template:
                minProperties: 1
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
                    minProperties: 1
                    properties:
                      bootCommands:
                        items:
                          maxLength: 10240
                          minLength: 1
                          type: string
                        maxItems: 1000
                        minItems: 1
                        type: array
                      clusterConfiguration:
                        minProperties: 1
                        properties:
                          apiServer:
                            minProperties: 1
                            properties:
                              certSANs:
                                items:
                                  maxLength: 253
                                  minLength: 1
                                  type: string
                                maxItems: 100
                                minItems: 1
                                type: array
                              extraArgs:
                                items:
                                  properties:
                                    name:
                                      maxLength: 256
                                      minLength: 1
                                      type: string
                                    value:
                                      maxLength: 1024
                                      type: string
                                  required:
                                  - name
                                  - value
                                  type: object
                                maxItems: 100
                                minItems: 1
                                type: array
                                x-kubernetes-list-map-keys:
                                - name
                                - value
                                x-kubernetes-list-type: map
                                x-kubernetes-validations:
                                - message: names a flag twice; keep one value
                                  rule: self.all(x, self.exists_one(y, x.name == y.name))
                              extraEnvs:
                                items:
                                  properties:
                                    name:
                                      type: string
                                    value:
                                      type: string
                                    valueFrom:
                                      properties:
                                        configMapKeyRef:
                                          properties:
                                            key:
                                              type: string
                                            name:
                                              default: ""
                                              type: string
                                            optional:
                                              type: boolean
                                          required:
                                          - key
                                          type: object
                                          x-kubernetes-map-type: atomic
                                        fieldRef:
                                          properties:
                                            apiVersion:
                                              type: string
                                            fieldPath:
                                              type: string
                                          required:
                                          - fieldPath
                                          type: object
                                          x-kubernetes-map-type: atomic
                                        fileKeyRef:
                                          properties:
                                            key:
                                              type: string
                                            optional:
                                              default: false
                                              type: boolean
                                            path:
                                              type: string
                                            volumeName:
                                              type: string
                                          required:
                                          - key
                                          - path
                                          - volumeName
                                          type: object
                                          x-kubernetes-map-type: atomic
                                        resourceFieldRef:
                                          properties:
                                            containerName:
                                              type: string
                                            divisor:
                                              anyOf:
                                              - type: integer
                                              - type: string
                                              pattern: "^(\\+|-)?(([0-9]+(\\.[0-9]*)?)|(\\.[0-9]+))(([KMGTPE]i)|[numkMGTPE]|([eE](\\+|-)?(([0-9]+(\\.[0-9]*)?)|(\\.[0-9]+))))?$"
                                              x-kubernetes-int-or-string: true
                                            resource:
                                              type: string
                                          required:
                                          - resource
                                          type: object
                                          x-kubernetes-map-type: atomic
                                        secretKeyRef:
                                          properties:
                                            key:
                                              type: string
                                            name:
                                              default: ""
                                              type: string
                                            optional:
                                              type: boolean
                                          required:
                                          - key
                                          type: object
                                          x-kubernetes-map-type: atomic
                                      type: object
                                  required:
                                  - name
                                  type: object
                                maxItems: 100
                                minItems: 1
                                type: array
                              extraVolumes:
                                items:
                                  properties:
                                    hostPath:
                                      maxLength: 512
                                      minLength: 1
                                      type: string
                                    mountPath:
                                      maxLength: 512
                                      minLength: 1
                                      type: string
                                    name:
                                      maxLength: 512
                                      minLength: 1
                                      type: string
                                    pathType:
                                      type: string
                                    readOnly:
                                      type: boolean
                                  required:
                                  - hostPath
                                  - mountPath
                                  - name
                                  type: object
                                maxItems: 100
                                minItems: 1
                                type: array
                            type: object
                          caCertificateValidityPeriodDays:
                            format: int32
                            maximum: 36500
                            minimum: 1
                            type: integer
                          certificateValidityPeriodDays:
                            format: int32
                            maximum: 1095
                            minimum: 1
                            type: integer
                          certificatesDir:
                            maxLength: 512
                            minLength: 1
                            type: string
                          controlPlaneEndpoint:
                            maxLength: 512
                            minLength: 1
                            type: string
                          controllerManager:
                            minProperties: 1
                            properties:
                              extraArgs:
                                items:
                                  properties:
                                    name:
                                      maxLength: 256
                                      minLength: 1
                                      type: string
                                    value:
                                      maxLength: 1024
                                      type: string
                                  required:
                                  - name
                                  - value
                                  type: object
                                maxItems: 100
                                minItems: 1
                                type: array
                                x-kubernetes-list-map-keys:
                                - name
                                - value
                                x-kubernetes-list-type: map
                                x-kubernetes-validations:
                                - message: names a flag twice; keep one value
                                  rule: self.all(x, self.exists_one(y, x.name == y.name))
                              extraEnvs:
                                items:
                                  properties:
                                    name:
                                      type: string
                                    value:
                                      type: string
                                    valueFrom:
                                      properties:
                                        configMapKeyRef:
                                          properties:
                                            key:
                                              type: string
                                            name:
                                              default: ""
                                              type: string
                                            optional:
                                              type: boolean
                                          required:
                                          - key
                                          type: object
                                          x-kubernetes-map-type: atomic
                                        fieldRef:
                                          properties:
                                            apiVersion:
                                              type: string
                                            fieldPath:
                                              type: string
                                          required:
                                          - fieldPath
                                          type: object
                                          x-kubernetes-map-type: atomic
                                        fileKeyRef:
                                          properties:
                                            key:
                                              type: string
                                            optional:
                                              default: false
                                              type: boolean
                                            path:
                                              type: string
                                            volumeName:
                                              type: string
                                          required:
                                          - key
                                          - path
                                          - volumeName
                                          type: object
                                          x-kubernetes-map-type: atomic
                                        resourceFieldRef:
                                          properties:
                                            containerName:
                                              type: string
                                            divisor:
                                              anyOf:
                                              - type: integer
                                              - type: string
                                              pattern: "^(\\+|-)?(([0-9]+(\\.[0-9]*)?)|(\\.[0-9]+))(([KMGTPE]i)|[numkMGTPE]|([eE](\\+|-)?(([0-9]+(\\.[0-9]*)?)|(\\.[0-9]+))))?$"
                                              x-kubernetes-int-or-string: true
                                            resource:
                                              type: string
                                          required:
                                          - resource
                                          type: object
                                          x-kubernetes-map-type: atomic
                                        secretKeyRef:
                                          properties:
                                            key:
                                              type: string
                                            name:
                                              default: ""
                                              type: string
                                            optional:
                                              type: boolean
                                          required:
                                          - key
                                          type: object
                                          x-kubernetes-map-type: atomic
                                      type: object
                                  required:
                                  - name
                                  type: object
                                maxItems: 100
                                minItems: 1
                                type: array
                              extraVolumes:
                                items:
                                  properties:
                                    hostPath:
                                      maxLength: 512
                                      minLength: 1
                                      type: string
                                    mountPath:
                                      maxLength: 512
                                      minLength: 1
                                      type: string
                                    name:
                                      maxLength: 512
                                      minLength: 1
                                      type: string
                                    pathType:
                                      type: string
                                    readOnly:
                                      type: boolean
                                  required:
                                  - hostPath
                                  - mountPath
                                  - name
                                  type: object
                                maxItems: 100
                                minItems: 1
                                type: array
                            type: object
                          dns:
                            minProperties: 1
                            properties:
                              imageRepository:
                                maxLength: 512
                                minLength: 1
                                type: string
                              imageTag:
                                maxLength: 256
                                minLength: 1
                                type: string
                            type: object
                          encryptionAlgorithm:
                            enum:
                            - ECDSA-P256
                            - ECDSA-P384
                            - RSA-2048
                            - RSA-3072
                            - RSA-4096
                            type: string
                          etcd:
                            minProperties: 1
                            properties:
                              external:
                                properties:
                                  caFile:
                                    maxLength: 512
                                    minLength: 1
                                    type: string
                                  certFile:
                                    maxLength: 512
                                    minLength: 1
                                    type: string
                                  endpoints:
                                    items:
                                      maxLength: 512
                                      minLength: 1
                                      type: string
                                    maxItems: 50
                                    minItems: 1
                                    type: array
                                  keyFile:
                                    maxLength: 512
                                    minLength: 1
                                    type: string
                                required:
                                - caFile
                                - certFile
                                - endpoints
                                - keyFile
                                type: object
                              local:
                                minProperties: 1
                                properties:
                                  dataDir:
                                    maxLength: 512
                                    minLength: 1
                                    type: string
                                  extraArgs:
                                    items:
                                      properties:
                                        name:
                                          maxLength: 256
                                          minLength: 1
                                          type: string
                                        value:
                                          maxLength: 1024
                                          type: string
                                      required:
                                      - name
                                      - value
                                      type: object
                                    maxItems: 100
                                    minItems: 1
                                    type: array
                                    x-kubernetes-list-map-keys:
                                    - name
                                    - value
                                    x-kubernetes-list-type: map
                                    x-kubernetes-validations:
                                    - message: names a flag twice; keep one value
                                      rule: self.all(x, self.exists_one(y, x.name == y.name))
                                  extraEnvs:
                                    items:
                                      properties:
                                        name:
                                          type: string
                                        value:
                                          type: string
                                        valueFrom:
                                          properties:
                                            configMapKeyRef:
                                              properties:
                                                key:
                                                  type: string
                                                name:
                                                  default: ""
                                                  type: string
                                                optional:
                                                  type: boolean
                                              required:
                                              - key
                                              type: object
                                              x-kubernetes-map-type: atomic
                                            fieldRef:
                                              properties:
                                                apiVersion:
                                                  type: string
                                                fieldPath:
                                                  type: string
                                              required:
                                              - fieldPath
                                              type: object
                                              x-kubernetes-map-type: atomic
                                            fileKeyRef:
                                              properties:
                                                key:
                                                  type: string
                                                optional:
                                                  default: false
                                                  type: boolean
                                                path:
                                                  type: string
                                                volumeName:
                                                  type: string
                                              required:
                                              - key
                                              - path
                                              - volumeName
                                              type: object
                                              x-kubernetes-map-type: atomic
                                            resourceFieldRef:
                                              properties:
                                                containerName:
                                                  type: string
                                                divisor:
                                                  anyOf:
                                                  - type: integer
                                                  - type: string
                                                  pattern: "^(\\+|-)?(([0-9]+(\\.[0-9]*)?)|(\\.[0-9]+))(([KMGTPE]i)|[numkMGTPE]|([eE](\\+|-)?(([0-9]+(\\.[0-9]*)?)|(\\.[0-9]+))))?$"
                                                  x-kubernetes-int-or-string: true
                                                resource:
                                                  type: string
                                              required:
                                              - resource
                                              type: object
                                              x-kubernetes-map-type: atomic
                                            secretKeyRef:
                                              properties:
                                                key:
                                                  type: string
                                                name:
                                                  default: ""
                                                  type: string
                                                optional:
                                                  type: boolean
                                              required:
                                              - key
                                              type: object
                                              x-kubernetes-map-type: atomic
                                          type: object
                                      required:
                                      - name
                                      type: object
                                    maxItems: 100
                                    minItems: 1
                                    type: array
                                  imageRepository:
                                    maxLength: 512
                                    minLength: 1
                                    type: string
                                  imageTag:
                                    maxLength: 256
                                    minLength: 1
                                    type: string
                                  peerCertSANs:
                                    items:
                                      maxLength: 253
                                      minLength: 1
                                      type: string
                                    maxItems: 100
                                    minItems: 1
                                    type: array
                                  serverCertSANs:
                                    items:
                                      maxLength: 253
                                      minLength: 1
                                      type: string
                                    maxItems: 100
                                    minItems: 1
                                    type: array
                                type: object
                            type: object
                          featureGates:
                            additionalProperties:
                              type: boolean
                            type: object
                          imageRepository:
                            maxLength: 512
                            minLength: 1
                            type: string
                          scheduler:
                            minProperties: 1
                            properties:
                              extraArgs:
                                items:
                                  properties:
                                    name:
                                      maxLength: 256
                                      minLength: 1
                                      type: string
                                    value:
                                      maxLength: 1024
                                      type: string
                                  required:
                                  - name
                                  - value
                                  type: object
                                maxItems: 100
                                minItems: 1
                                type: array
                                x-kubernetes-list-map-keys:
                                - name
                                - value
                                x-kubernetes-list-type: map
                                x-kubernetes-validations:
                                - message: names a flag twice; keep one value
                                  rule: self.all(x, self.exists_one(y, x.name == y.name))
                              extraEnvs:
                                items:
                                  properties:
                                    name:
                                      type: string
                                    value:
                                      type: string
                                    valueFrom:
                                      properties:
                                        configMapKeyRef:
                                          properties:
                                            key:
                                              type: string
                                            name:
                                              default: ""
                                              type: string
                                            optional:
                                              type: boolean
                                          required:
                                          - key
                                          type: object
                                          x-kubernetes-map-type: atomic
                                        fieldRef:
                                          properties:
                                            apiVersion:
                                              type: string
                                            fieldPath:
                                              type: string
                                          required:
                                          - fieldPath
                                          type: object
                                          x-kubernetes-map-type: atomic
                                        fileKeyRef:
                                          properties:
                                            key:
                                              type: string
                                            optional:
                                              default: false
                                              type: boolean
                                            path:
                                              type: string
                                            volumeName:
                                              type: string
                                          required:
                                          - key
                                          - path
                                          - volumeName
                                          type: object
                                          x-kubernetes-map-type: atomic
                                        resourceFieldRef:
                                          properties:
                                            containerName:
                                              type: string
                                            divisor:
                                              anyOf:
                                              - type: integer
                                              - type: string
                                              pattern: "^(\\+|-)?(([0-9]+(\\.[0-9]*)?)|(\\.[0-9]+))(([KMGTPE]i)|[numkMGTPE]|([eE](\\+|-)?(([0-9]+(\\.[0-9]*)?)|(\\.[0-9]+))))?$"
                                              x-kubernetes-int-or-string: true
                                            resource:
                                              type: string
                                          required:
                                          - resource
                                          type: object
                                          x-kubernetes-map-type: atomic
                                        secretKeyRef:
                                          properties:
                                            key:
                                              type: string
                                            name:
                                              default: ""
                                              type: string
                                            optional:
                                              type: boolean
                                          required:
                                          - key
                                          type: object
                                          x-kubernetes-map-type: atomic
                                      type: object
                                  required:
                                  - name
                                  type: object
                                maxItems: 100
                                minItems: 1
                                type: array
                              extraVolumes:
                                items:
                                  properties:
                                    hostPath:
                                      maxLength: 512
                                      minLength: 1
                                      type: string
                                    mountPath:
                                      maxLength: 512
                                      minLength: 1
                                      type: string
                                    name:
                                      maxLength: 512
                                      minLength: 1
                                      type: string
                                    pathType:
                                      type: string
                                    readOnly:
                                      type: boolean
                                  required:
                                  - hostPath
                                  - mountPath
                                  - name
                                  type: object
                                maxItems: 100
                                minItems: 1
                                type: array
                            type: object
                        type: object
                      diskSetup:
                        minProperties: 1
                        properties:
                          filesystems:
                            items:
                              properties:
                                device:
                                  maxLength: 256
                                  minLength: 1
                                  type: string
                                extraOpts:
                                  items:
                                    maxLength: 256
                                    minLength: 1
                                    type: string
                                  maxItems: 100
                                  type: array
                                filesystem:
                                  maxLength: 128
                                  minLength: 1
                                  type: string
                                label:
                                  maxLength: 512
                                  minLength: 1
                                  type: string
                                overwrite:
                                  type: boolean
                                partition:
                                  maxLength: 128
                                  minLength: 1
                                  type: string
                                replaceFS:
                                  maxLength: 128
                                  minLength: 1
                                  type: string
                              required:
                              - device
                              - filesystem
                              type: object
                            maxItems: 100
                            type: array
                          partitions:
                            items:
                              properties:
                                device:
                                  maxLength: 256
                                  minLength: 1
                                  type: string
                                diskLayout:
                                  items:
                                    properties:
                                      partitionType:
                                        maxLength: 36
                                        minLength: 1
                                        type: string
                                        x-kubernetes-validations:
                                        - message: write Linux, LinuxSwap, LinuxRAID, LVM, Fat32, NTFS, LinuxExtended or a GUID
                                          rule: self.matches('^(Linux|LinuxSwap|LinuxRAID|LVM|Fat32|NTFS|LinuxExtended|[0-9A-Fa-f]{8}(-[0-9A-Fa-f]{4}){3}-[0-9A-Fa-f]{12})$')
                                      percentage:
                                        format: int32
                                        maximum: 100
                                        minimum: 1
                                        type: integer
                                    required:
                                    - percentage
                                    type: object
                                  maxItems: 100
                                  minItems: 1
                                  type: array
                                layout:
                                  type: boolean
                                overwrite:
                                  type: boolean
                                tableType:
                                  enum:
                                  - mbr
                                  - gpt
                                  type: string
                              required:
                              - device
                              type: object
                              x-kubernetes-validations:
                              - message: needs either layout or diskLayout, but not both
                                rule: "[has(self.layout),has(self.diskLayout)].filter(x,x==true).size() == 1"
                            maxItems: 100
                            type: array
                        type: object
                      files:
                        items:
                          properties:
                            append:
                              type: boolean
                            content:
                              maxLength: 10240
                              minLength: 1
                              type: string
                            contentFormat:
                              enum:
                              - Raw
                              - Template
                              type: string
                            contentFrom:
                              properties:
                                secret:
                                  properties:
                                    key:
                                      maxLength: 256
                                      minLength: 1
                                      type: string
                                    name:
                                      maxLength: 253
                                      minLength: 1
                                      type: string
                                  required:
                                  - key
                                  - name
                                  type: object
                              required:
                              - secret
                              type: object
                            encoding:
                              enum:
                              - base64
                              - gzip
                              - gzip+base64
                              type: string
                            owner:
                              maxLength: 256
                              minLength: 1
                              type: string
                            path:
                              maxLength: 512
                              minLength: 1
                              type: string
                            permissions:
                              maxLength: 16
                              minLength: 1
                              type: string
                          required:
                          - path
                          type: object
                        maxItems: 200
                        minItems: 1
                        type: array
                      format:
                        enum:
                        - cloud-config
                        - ignition
                        type: string
                      ignition:
                        minProperties: 1
                        properties:
                          containerLinuxConfig:
                            minProperties: 1
                            properties:
                              additionalConfig:
                                maxLength: 32768
                                minLength: 1
                                type: string
                              strict:
                                type: boolean
                            type: object
                        type: object
                      initConfiguration:
                        minProperties: 1
                        properties:
                          bootstrapTokens:
                            items:
                              properties:
                                description:
                                  maxLength: 512
                                  minLength: 1
                                  type: string
                                expires:
                                  format: date-time
                                  type: string
                                groups:
                                  items:
                                    maxLength: 256
                                    minLength: 1
                                    type: string
                                  maxItems: 100
                                  minItems: 1
                                  type: array
                                token:
                                  maxLength: 23
                                  minLength: 1
                                  type: string
                                ttlSeconds:
                                  format: int32
                                  minimum: 0
                                  type: integer
                                usages:
                                  items:
                                    maxLength: 256
                                    minLength: 1
                                    type: string
                                  maxItems: 100
                                  minItems: 1
                                  type: array
                              required:
                              - token
                              type: object
                            maxItems: 100
                            minItems: 1
                            type: array
                          localAPIEndpoint:
                            minProperties: 1
                            properties:
                              advertiseAddress:
                                maxLength: 39
                                minLength: 1
                                type: string
                              bindPort:
                                format: int32
                                minimum: 1
                                type: integer
                            type: object
                          nodeRegistration:
                            minProperties: 1
                            properties:
                              criSocket:
                                maxLength: 512
                                minLength: 1
                                type: string
                              ignorePreflightErrors:
                                items:
                                  maxLength: 512
                                  minLength: 1
                                  type: string
                                maxItems: 50
                                minItems: 1
                                type: array
                              imagePullPolicy:
                                enum:
                                - Always
                                - IfNotPresent
                                - Never
                                type: string
                              imagePullSerial:
                                type: boolean
                              kubeletExtraArgs:
                                items:
                                  properties:
                                    name:
                                      maxLength: 256
                                      minLength: 1
                                      type: string
                                    value:
                                      maxLength: 1024
                                      type: string
                                  required:
                                  - name
                                  - value
                                  type: object
                                maxItems: 100
                                minItems: 1
                                type: array
                                x-kubernetes-list-map-keys:
                                - name
                                - value
                                x-kubernetes-list-type: map
                                x-kubernetes-validations:
                                - message: names a flag twice; keep one value
                                  rule: self.all(x, self.exists_one(y, x.name == y.name))
                              name:
                                maxLength: 253
                                minLength: 1
                                type: string
                              taints:
                                items:
                                  properties:
                                    effect:
                                      type: string
                                    key:
                                      type: string
                                    timeAdded:
                                      format: date-time
                                      type: string
                                    value:
                                      type: string
                                  required:
                                  - effect
                                  - key
                                  type: object
                                maxItems: 100
                                type: array
                            type: object
                          patches:
                            minProperties: 1
                            properties:
                              directory:
                                maxLength: 512
                                minLength: 1
                                type: string
                            type: object
                          skipPhases:
                            items:
                              maxLength: 256
                              minLength: 1
                              type: string
                            maxItems: 50
                            minItems: 1
                            type: array
                          timeouts:
                            minProperties: 1
                            properties:
                              controlPlaneComponentHealthCheckSeconds:
                                format: int32
                                minimum: 0
                                type: integer
                              discoverySeconds:
                                format: int32
                                minimum: 0
                                type: integer
                              etcdAPICallSeconds:
                                format: int32
                                minimum: 0
                                type: integer
                              kubeletHealthCheckSeconds:
                                format: int32
                                minimum: 0
                                type: integer
                              kubernetesAPICallSeconds:
                                format: int32
                                minimum: 0
                                type: integer
                              tlsBootstrapSeconds:
                                format: int32
                                minimum: 0
                                type: integer
                            type: object
                        type: object
                      joinConfiguration:
                        minProperties: 1
                        properties:
                          caCertPath:
                            maxLength: 512
                            minLength: 1
                            type: string
                          controlPlane:
                            properties:
                              localAPIEndpoint:
                                minProperties: 1
                                properties:
                                  advertiseAddress:
                                    maxLength: 39
                                    minLength: 1
                                    type: string
                                  bindPort:
                                    format: int32
                                    minimum: 1
                                    type: integer
                                type: object
                            type: object
                          discovery:
                            minProperties: 1
                            properties:
                              bootstrapToken:
                                minProperties: 1
                                properties:
                                  apiServerEndpoint:
                                    maxLength: 512
                                    minLength: 1
                                    type: string
                                  caCertHashes:
                                    items:
                                      maxLength: 512
                                      minLength: 1
                                      type: string
                                    maxItems: 100
                                    minItems: 1
                                    type: array
                                  token:
                                    maxLength: 512
                                    minLength: 1
                                    type: string
                                  unsafeSkipCAVerification:
                                    type: boolean
                                type: object
                              file:
                                properties:
                                  kubeConfig:
                                    properties:
                                      cluster:
                                        minProperties: 1
                                        properties:
                                          certificateAuthorityData:
                                            format: byte
                                            maxLength: 51200
                                            minLength: 1
                                            type: string
                                          insecureSkipTLSVerify:
                                            type: boolean
                                          proxyURL:
                                            maxLength: 512
                                            minLength: 1
                                            type: string
                                          server:
                                            maxLength: 512
                                            minLength: 1
                                            type: string
                                          tlsServerName:
                                            maxLength: 512
                                            minLength: 1
                                            type: string
                                        type: object
                                      user:
                                        minProperties: 1
                                        properties:
                                          authProvider:
                                            properties:
                                              config:
                                                additionalProperties:
                                                  type: string
                                                type: object
                                              name:
                                                maxLength: 256
                                                minLength: 1
                                                type: string
                                            required:
                                            - name
                                            type: object
                                          exec:
                                            properties:
                                              apiVersion:
                                                maxLength: 512
                                                minLength: 1
                                                type: string
                                              args:
                                                items:
                                                  maxLength: 512
                                                  minLength: 1
                                                  type: string
                                                maxItems: 100
                                                minItems: 1
                                                type: array
                                              command:
                                                maxLength: 1024
                                                minLength: 1
                                                type: string
                                              env:
                                                items:
                                                  properties:
                                                    name:
                                                      maxLength: 512
                                                      minLength: 1
                                                      type: string
                                                    value:
                                                      maxLength: 512
                                                      minLength: 1
                                                      type: string
                                                  required:
                                                  - name
                                                  - value
                                                  type: object
                                                maxItems: 100
                                                minItems: 1
                                                type: array
                                              provideClusterInfo:
                                                type: boolean
                                            required:
                                            - command
                                            type: object
                                        type: object
                                    required:
                                    - user
                                    type: object
                                  kubeConfigPath:
                                    maxLength: 512
                                    minLength: 1
                                    type: string
                                required:
                                - kubeConfigPath
                                type: object
                              tlsBootstrapToken:
                                maxLength: 512
                                minLength: 1
                                type: string
                            type: object
                          nodeRegistration:
                            minProperties: 1
                            properties:
                              criSocket:
                                maxLength: 512
                                minLength: 1
                                type: string
                              ignorePreflightErrors:
                                items:
                                  maxLength: 512
                                  minLength: 1
                                  type: string
                                maxItems: 50
                                minItems: 1
                                type: array
                              imagePullPolicy:
                                enum:
                                - Always
                                - IfNotPresent
                                - Never
                                type: string
                              imagePullSerial:
                                type: boolean
                              kubeletExtraArgs:
                                items:
                                  properties:
                                    name:
                                      maxLength: 256
                                      minLength: 1
                                      type: string
                                    value:
                                      maxLength: 1024
                                      type: string
                                  required:
                                  - name
                                  - value
                                  type: object
                                maxItems: 100
                                minItems: 1
                                type: array
                                x-kubernetes-list-map-keys:
                                - name
                                - value
                                x-kubernetes-list-type: map
                                x-kubernetes-validations:
                                - message: names a flag twice; keep one value
                                  rule: self.all(x, self.exists_one(y, x.name == y.name))
                              name:
                                maxLength: 253
                                minLength: 1
                                type: string
                              taints:
                                items:
                                  properties:
                                    effect:
                                      type: string
                                    key:
                                      type: string
                                    timeAdded:
                                      format: date-time
                                      type: string
                                    value:
                                      type: string
                                  required:
                                  - effect
                                  - key
                                  type: object
                                maxItems: 100
                                type: array
                            type: object
                          patches:
                            minProperties: 1
                            properties:
                              directory:
                                maxLength: 512
                                minLength: 1
                                type: string
                            type: object
                          skipPhases:
                            items:
                              maxLength: 256
                              minLength: 1
                              type: string
                            maxItems: 50
                            minItems: 1
                            type: array
                          timeouts:
                            minProperties: 1
                            properties:
                              controlPlaneComponentHealthCheckSeconds:
                                format: int32
                                minimum: 0
                                type: integer
                              discoverySeconds:
                                format: int32
                                minimum: 0
                                type: integer
                              etcdAPICallSeconds:
                                format: int32
                                minimum: 0
                                type: integer
                              kubeletHealthCheckSeconds:
                                format: int32
                                minimum: 0
                                type: integer
                              kubernetesAPICallSeconds:
                                format: int32
                                minimum: 0
                                type: integer
                              tlsBootstrapSeconds:
                                format: int32
                                minimum: 0
                                type: integer
                            type: object
                        type: object
                      mounts:
                        items:
                          items:
                            maxLength: 512
                            minLength: 1
                            type: string
                          maxItems: 100
                          minItems: 1
                          type: array
                        maxItems: 100
                        minItems: 1
                        type: array
                      ntp:
                        minProperties: 1
                        properties:
                          enabled:
                            type: boolean
                          servers:
                            items:
                              maxLength: 512
                              minLength: 1
                              type: string
                            maxItems: 100
                            type: array
                        type: object
                      postKubeadmCommands:
                        items:
                          maxLength: 10240
                          minLength: 1
                          type: string
                        maxItems: 1000
                        minItems: 1
                        type: array
                      preKubeadmCommands:
                        items:
                          maxLength: 10240
                          minLength: 1
                          type: string
                        maxItems: 1000
                        minItems: 1
                        type: array
                      users:
                        items:
                          properties:
                            gecos:
                              maxLength: 256
                              minLength: 1
                              type: string
                            groups:
                              maxLength: 256
                              minLength: 1
                              type: string
                            homeDir:
                              maxLength: 256
                              minLength: 1
                              type: string
                            inactive:
                              type: boolean
                            lockPassword:
                              type: boolean
                            name:
                              maxLength: 256
                              minLength: 1
                              type: string
                            passwd:
                              maxLength: 256
                              minLength: 1
                              type: string
                            passwdFrom:
                              properties:
                                secret:
                                  properties:
                                    key:
                                      maxLength: 256
                                      minLength: 1
                                      type: string
                                    name:
                                      maxLength: 253
                                      minLength: 1
                                      type: string
                                  required:
                                  - key
                                  - name
                                  type: object
                              required:
                              - secret
                              type: object
                            primaryGroup:
                              maxLength: 256
                              minLength: 1
                              type: string
                            shell:
                              maxLength: 256
                              minLength: 1
                              type: string
                            sshAuthorizedKeys:
                              items:
                                maxLength: 2048
                                minLength: 1
                                type: string
                              maxItems: 100
                              type: array
                            sudo:
                              maxLength: 256
                              minLength: 1
                              type: string
                          required:
                          - name
                          type: object
                        maxItems: 100
                        minItems: 1
                        type: array
                      verbosity:
                        format: int32
                        type: integer
                    type: object
                type: object
            required:
            - template
            type: object
        type: object
    served: true
    storage: true
