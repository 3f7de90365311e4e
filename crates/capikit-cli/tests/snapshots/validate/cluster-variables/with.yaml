apiVersion: cluster.x-k8s.io/v1beta2
kind: ClusterClass
metadata: {name: small}
spec:
  variables:
  - {name: region, required: true, schema: {openAPIV3Schema: {type: string}}}
  - name: keywords
    required: false
    schema:
      openAPIV3Schema:
        type: object
        properties:
          type: {type: boolean}
          intOrString: {x-kubernetes-int-or-string: true}
          int64: {type: integer}
          overlooked: {type: string, format: date}
          enum: {type: string, enum: [red, green]}
          pattern: {type: string, pattern: '^\d+$'}
          minLength: {type: string, minLength: 3}
          maxLength: {type: string, maxLength: 1}
          minimum: {type: integer, minimum: 1}
          maximum: {type: integer, maximum: 1}
          exclusiveMinimum: {type: number, minimum: 1, exclusiveMinimum: true}
          exclusiveMaximum: {type: number, maximum: 1, exclusiveMaximum: true}
          minItems: {type: array, items: {type: integer}, minItems: 2}
          maxItems: {type: array, items: {type: integer}, maxItems: 1}
          uniqueItems: {type: array, items: {type: integer}, uniqueItems: true}
          required: {type: object, properties: {a: {type: integer}}, required: [a]}
          minProperties: {type: object, additionalProperties: {type: integer}, minProperties: 2}
          maxProperties: {type: object, additionalProperties: {type: integer}, maxProperties: 1}
          allOf: {type: integer, allOf: [{minimum: 1}, {maximum: 2}]}
          anyOf: {type: integer, anyOf: [{maximum: 1}, {minimum: 9}]}
          oneOf: {type: integer, oneOf: [{minimum: 1}, {minimum: 2}]}
          not: {type: integer, not: {minimum: 1}}
---
apiVersion: cluster.x-k8s.io/v1beta2
kind: ClusterClass
metadata: {name: extended}
spec:
  patches:
  - {name: a, external: {discoverVariablesExtension: a}}
---
apiVersion: cluster.x-k8s.io/v1beta2
kind: ClusterClass
metadata: {name: conflicting}
status:
  variables:
  - {name: region, definitionsConflict: true}
