apiVersion: cluster.x-k8s.io/v1beta1
kind: Machine
metadata: {name: "${CLUSTER_NAME}-0"}
spec:
  clusterName: ${CLUSTER_NAME}
  nodeDrainTimeout: 10m # the database is slow to stop
  bootstrap: {dataSecretName: join}
  infrastructureRef: {apiVersion: infrastructure.cluster.x-k8s.io/v1beta1, kind: MetalMachine, name: rack-7}
