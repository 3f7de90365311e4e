apiVersion: cluster.x-k8s.io/v1beta1
kind: MachineDeployment
metadata: {name: values}
spec:
  replicas: ${WORKERS:=3}
  revisionHistoryLimit: ${HISTORY}
  strategy: ${STRATEGY}
  ${FIELD}: a
  template:
    spec:
      nodeDrainTimeout: ${DRAIN}
      nodeDeletionTimeout: ${MINUTES}m
      bootstrap:
        configRef:
          apiVersion: ${BOOTSTRAP_API}
      infrastructureRef:
        apiVersion: metal.test/${METAL_VERSION}
---
apiVersion: bootstrap.cluster.x-k8s.io/v1beta1
kind: KubeadmConfig
metadata: {name: flags-and-lines}
spec:
  clusterConfiguration:
    apiServer:
      extraArgs: ${FLAGS}
      timeoutForControlPlane: ${TIMEOUT}
  files:
${FILES}
---
apiVersion: cluster.x-k8s.io/${API}
kind: Machine
metadata: {name: hidden-version}
