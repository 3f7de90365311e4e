apiVersion: cluster.x-k8s.io/v1beta2
kind: MachineDrainRule
metadata: {name: came-with-v1beta1}
