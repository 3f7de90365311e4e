apiVersion: controlplane.cluster.x-k8s.io/v1beta2
kind: KubeadmControlPlaneTemplate
metadata: {name: spec-changed}
spec:
  template:
    spec:
      kubeadmConfigSpec: {verbosity: 2}
---
apiVersion: controlplane.cluster.x-k8s.io/v1beta2
kind: KubeadmControlPlaneTemplate
metadata: {name: conflicts}
spec:
  template:
    spec:
      kubeadmConfigSpec:
        files:
        - path: /etc/motd
          content: hello
          contentFrom: {secret: {name: motd, key: text}}
        - path: /etc/motd
        users:
        - name: admin
          passwd: not-to-be-shown
          passwdFrom: {secret: {name: admin, key: hash}}
        diskSetup:
          partitions:
          - device: /dev/sdb
            diskLayout: [{percentage: 60}, {percentage: 60}]
        ignition: {containerLinuxConfig: {strict: true}}
        initConfiguration:
          bootstrapTokens:
          - token: not-to-be-shown
        joinConfiguration:
          discovery:
            file:
              kubeConfigPath: /etc/discovery
              kubeConfig:
                user:
                  authProvider: {name: oidc}
                  exec: {command: login}
---
apiVersion: controlplane.cluster.x-k8s.io/v1alpha4
kind: KubeadmControlPlaneTemplate
metadata: {name: secret-without-key-and-other-strategy}
spec:
  template:
    spec:
      version: v1.34.0
      machineTemplate:
        infrastructureRef: {apiVersion: metal.test/v1, kind: MetalMachineTemplate, name: a}
      rolloutStrategy: {type: Recreate}
      kubeadmConfigSpec:
        files:
        - path: /etc/motd
          contentFrom: {secret: {name: motd, key: ""}}
---
apiVersion: controlplane.cluster.x-k8s.io/v1beta2
kind: KubeadmControlPlaneTemplate
metadata: {name: beyond-ignition}
spec:
  template:
    spec:
      kubeadmConfigSpec:
        format: ignition
        bootCommands: [date]
        users:
        - {name: admin, inactive: true}
        files:
        - {path: /etc/motd, encoding: gzip}
        diskSetup:
          partitions:
          - {device: /dev/sdb, layout: true, tableType: mbr}
          filesystems:
          - device: /dev/sdb1
            filesystem: ext4
            replaceFS: xfs
            partition: auto
---
apiVersion: controlplane.cluster.x-k8s.io/v1beta2
kind: KubeadmControlPlaneTemplate
metadata: {name: bad-components}
spec:
  template:
    metadata:
      labels: {"not a key": a}
    spec:
      machineTemplate:
        spec:
          taints:
          - {effect: NoSchedule, propagation: Always,
            key: node.kubernetes.io/unreachable}
      machineNaming: {template: "{{ .zone }}"}
      rollout:
        before: {certificatesExpiryDays: 400}
        strategy:
          type: RollingUpdate
          rollingUpdate: {maxSurge: 2}
      kubeadmConfigSpec:
        clusterConfiguration:
          caCertificateValidityPeriodDays: 100
          certificateValidityPeriodDays: 365
          dns: {imageTag: v1.12.1+fips}
          etcd:
            local: {imageTag: 3.5+fips}
            external: {endpoints: [etcd.test], caFile: a, certFile: b, keyFile: c}
        joinConfiguration:
          timeouts: {controlPlaneComponentHealthCheckSeconds: 60}
---
apiVersion: controlplane.cluster.x-k8s.io/v1beta2
kind: KubeadmControlPlaneTemplate
metadata: {name: certificates-without-strategy}
spec:
  template:
    spec:
      kubeadmConfigSpec:
        clusterConfiguration:
          caCertificateValidityPeriodDays: 100
          certificateValidityPeriodDays: 365
