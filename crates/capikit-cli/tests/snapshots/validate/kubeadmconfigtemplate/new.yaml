apiVersion: bootstrap.cluster.x-k8s.io/v1beta2
kind: KubeadmConfigTemplate
metadata: {name: conflicts}
spec:
  template:
    metadata:
      labels: {"not a key": a}
    spec:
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
apiVersion: bootstrap.cluster.x-k8s.io/v1alpha4
kind: KubeadmConfigTemplate
metadata: {name: secret-without-key}
spec:
  template:
    spec:
      files:
      - path: /etc/motd
        contentFrom: {secret: {name: motd, key: ""}}
---
apiVersion: bootstrap.cluster.x-k8s.io/v1beta2
kind: KubeadmConfigTemplate
metadata: {name: beyond-ignition}
spec:
  template:
    spec:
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
