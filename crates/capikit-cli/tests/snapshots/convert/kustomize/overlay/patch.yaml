apiVersion: controlplane.cluster.x-k8s.io/v1beta1
kind: KubeadmControlPlane
metadata: {name: edge}
spec:
  rolloutAfter: null
  kubeadmConfigSpec:
    files: []
    clusterConfiguration:
      networking: null
      apiServer:
        extraArgs: {v: "2"}
