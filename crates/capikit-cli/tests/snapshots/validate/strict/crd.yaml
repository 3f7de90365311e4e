apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: kettles.a.test}
spec:
  group: a.test
  names: {kind: Kettle, plural: kettles}
  scope: Namespaced
  versions:
  - name: v1
    served: true
    storage: true
    schema:
      openAPIV3Schema:
        type: object
        properties:
          spec:
            type: object
            properties:
              litres: {type: integer, maximum: 10}
              lid: {type: boolean, default: true}
