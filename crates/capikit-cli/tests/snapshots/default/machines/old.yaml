apiVersion: cluster.x-k8s.io/v1beta2
kind: MachinePool
metadata: {name: stored-count-above-maximum}
spec: {clusterName: edge, replicas: 9}
