apiVersion: bootstrap.cluster.x-k8s.io/v1beta1
kind: KubeadmConfig
spec: # one
  initConfiguration:
    nodeRegistration: &n
      # two
      kubeletExtraArgs: &f
        v: '2' # three
        c: >-
          d
  joinConfiguration:
    nodeRegistration:
      <<: *n
      name: !!str 1
  clusterConfiguration:
    dns: {} # four
    apiServer: {extraArgs: *f}
