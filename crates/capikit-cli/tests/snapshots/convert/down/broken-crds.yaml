apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: metalmachines.metal.test}
spec: {names: none}
