apiVersion: cluster.x-k8s.io/v1beta2
kind: ClusterClass
metadata: {name: bad-names}
spec:
  infrastructure:
    templateRef: {apiVersion: metal.test/v1, kind: MetalClusterTemplate, name: a}
  controlPlane:
    templateRef: {apiVersion: metal.test/v1, kind: MetalPlaneTemplate, name: a}
  variables:
  - name: builtin
    required: false
    schema:
      openAPIV3Schema:
        type: string
        x-metadata:
          labels: {"not a key": a}
  - name: with.dot
    required: false
    schema:
      openAPIV3Schema:
        type: string
---
apiVersion: cluster.x-k8s.io/v1beta1
kind: ClusterClass
metadata: {name: variable-twice}
spec:
  infrastructure:
    ref: {apiVersion: metal.test/v1, kind: MetalClusterTemplate, name: a}
  controlPlane:
    ref: {apiVersion: metal.test/v1, kind: MetalPlaneTemplate, name: a}
  variables:
  - {name: a, required: false, schema: {openAPIV3Schema: {type: string}}}
  - {name: a, required: false, schema: {openAPIV3Schema: {type: string}}}
---
apiVersion: cluster.x-k8s.io/v1beta2
kind: ClusterClass
metadata: {name: bad-schemas}
spec:
  infrastructure:
    templateRef: {apiVersion: metal.test/v1, kind: MetalClusterTemplate, name: a}
  controlPlane:
    templateRef: {apiVersion: metal.test/v1, kind: MetalPlaneTemplate, name: a}
  variables:
  - name: structure
    required: false
    schema:
      openAPIV3Schema:
        type: object
        properties:
          untyped: {minimum: 1}
          unknownType: {type: text}
          noItems: {type: array}
          twoExtensions:
            x-kubernetes-int-or-string: true
            x-kubernetes-preserve-unknown-fields: true
          fieldsAndKeys:
            type: object
            properties: {a: {type: string}}
            additionalProperties: {type: string}
          typedBranch: {type: string, not: {type: integer}}
  - name: samples
    required: false
    schema:
      openAPIV3Schema:
        type: object
        properties:
          badDefault: {type: integer, default: one}
          wideDefault: {type: integer, format: int32, default: 3000000000}
          unknownInDefault: {type: object, default: {a: 1}}
          mapDefault:
            type: object
            additionalProperties: {type: integer, default: one}
          badExample: {type: integer, maximum: 1, example: 2}
          badEnum: {type: integer, enum: [1, two]}
---
apiVersion: cluster.x-k8s.io/v1beta2
kind: ClusterClass
metadata: {name: bad-patterns}
spec:
  infrastructure:
    templateRef: {apiVersion: metal.test/v1, kind: MetalClusterTemplate, name: a}
  controlPlane:
    templateRef: {apiVersion: metal.test/v1, kind: MetalPlaneTemplate, name: a}
  variables:
  - name: patterns
    required: false
    schema:
      openAPIV3Schema:
        type: object
        properties:
          valid: {type: string, pattern: '(?i)^\pL[[:alpha:]\d]{1,3}\Q.\E(?P<n>a|b)\z'}
          a: {type: string, pattern: '(a'}
          b: {type: string, pattern: 'a)'}
          c: {type: string, pattern: '[a'}
          d: {type: string, pattern: '[z-a]'}
          e: {type: string, pattern: '[[:vowel:]]'}
          f: {type: string, pattern: 'a**'}
          g: {type: string, pattern: '*a'}
          h: {type: string, pattern: 'a{2,1}'}
          i: {type: string, pattern: 'a{1001}'}
          j: {type: string, pattern: '(?=a)'}
          k: {type: string, pattern: '(?P<a-b>c)'}
          l: {type: string, pattern: '(?x)a'}
          m: {type: string, pattern: '\p{Elvish}'}
          o: {type: string, pattern: '\p'}
          p: {type: string, pattern: '(a)\1'}
          q: {type: string, pattern: '\xZ'}
          r: {type: string, pattern: '\Z'}
          s: {type: string, pattern: 'a\'}
