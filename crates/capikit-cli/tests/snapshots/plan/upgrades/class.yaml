apiVersion: cluster.x-k8s.io/v1beta2
kind: ClusterClass
metadata: {name: listed}
spec:
  kubernetesVersions: [v1.29.0, v1.30.0, v1.30.4, v1.31.0, v1.32.0, v1.33.0, v1.34.1]
