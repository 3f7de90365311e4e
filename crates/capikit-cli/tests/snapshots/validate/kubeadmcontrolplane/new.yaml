apiVersion: controlplane.cluster.x-k8s.io/v1beta2
kind: KubeadmControlPlane
metadata: {name: conflicts}
spec:
  version: v1.34.0
  machineTemplate:
    spec:
      infrastructureRef: {apiGroup: metal.test, kind: MetalMachineTemplate, name: a}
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
kind: KubeadmControlPlane
metadata: {name: secret-without-key}
spec:
  version: v1.34.0
  machineTemplate:
    infrastructureRef: {apiVersion: metal.test/v1, kind: MetalMachineTemplate, name: a}
  kubeadmConfigSpec:
    files:
    - path: /etc/motd
      contentFrom: {secret: {name: motd, key: ""}}
---
apiVersion: controlplane.cluster.x-k8s.io/v1beta2
kind: KubeadmControlPlane
metadata: {name: beyond-ignition}
spec:
  version: v1.34.0
  machineTemplate:
    spec:
      infrastructureRef: {apiGroup: metal.test, kind: MetalMachineTemplate, name: a}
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
kind: KubeadmControlPlane
metadata: {name: bad-components}
spec:
  version: v1.34
  machineTemplate:
    spec:
      infrastructureRef: {apiGroup: metal.test, kind: MetalMachineTemplate, name: a}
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
      dns: {imageTag: latest}
      etcd:
        local: {imageTag: 3.5+fips}
        external: {endpoints: [etcd.test], caFile: a, certFile: b, keyFile: c}
    initConfiguration:
      timeouts: {controlPlaneComponentHealthCheckSeconds: 60}
---
apiVersion: controlplane.cluster.x-k8s.io/v1beta2
kind: KubeadmControlPlane
metadata: {name: bad-machines}
spec:
  version: v1.34.0
  replicas: 2
  rollout:
    strategy:
      rollingUpdate: {maxSurge: 50%}
  machineTemplate:
    metadata:
      labels: {"not a key": a}
    spec:
      infrastructureRef: {apiGroup: metal.test, kind: MetalMachine, name: a}
      taints:
      - {effect: NoSchedule, propagation: Always,
        key: node.kubernetes.io/unreachable}
---
apiVersion: controlplane.cluster.x-k8s.io/v1beta1
kind: KubeadmControlPlane
metadata: {name: no-version-replicas-or-template}
spec:
  replicas: 0
  kubeadmConfigSpec: {}
  machineTemplate:
    infrastructureRef: {apiVersion: metal.test/v1, name: a}
