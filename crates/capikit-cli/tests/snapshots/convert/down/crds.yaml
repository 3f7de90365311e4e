apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: metalmachines.metal.test
  labels: {cluster.x-k8s.io/v1beta1: v1_v2}
spec: {group: metal.test, names: {kind: MetalMachine}}
