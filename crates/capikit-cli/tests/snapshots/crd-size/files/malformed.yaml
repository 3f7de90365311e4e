apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: versions-are-no-list.metal.test}
spec: {versions: v1}
