# Rules run at v1beta2, and their findings come back with the paths that the file has.
apiVersion: cluster.x-k8s.io/v1beta1
kind: MachineDeployment
metadata: {name: moved-fields}
spec:
  clusterName: edge
  selector: {}
  machineNamingStrategy: {template: worker}
  strategy:
    remediation: {maxInFlight: some}
    rollingUpdate: {maxSurge: plenty}
  template:
    spec:
      clusterName: edge
      bootstrap: {dataSecretName: join}
      infrastructureRef: {apiVersion: metal.test/v1, kind: MetalMachine, name: a}
---
apiVersion: bootstrap.cluster.x-k8s.io/v1beta1
kind: KubeadmConfig
metadata: {name: two-credentials}
spec:
  joinConfiguration:
    discovery:
      file:
        kubeConfigPath: /etc/discovery
        kubeConfig:
          user:
            authProvider: {name: oidc}
            exec: {command: login}
