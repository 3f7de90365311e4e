apiVersion: cluster.x-k8s.io/v1beta2
kind: Cluster
metadata: {name: every-keyword-broken}
spec:
  topology:
    classRef: {name: small}
    version: v1.34.0
    variables:
    - {name: region, value: north}
    - name: keywords
      value:
        type: "true"
        intOrString: 1.5
        int64: 1.0e+19
        overlooked: [today]
        enum: blue
        pattern: one
        minLength: éé
        maxLength: ab
        minimum: 0
        maximum: 9007199254740993
        exclusiveMinimum: 1
        exclusiveMaximum: 1
        minItems: [1]
        maxItems: [1, 2]
        uniqueItems: [1, 1]
        required: {}
        minProperties: {a: 1}
        maxProperties: {a: 1, b: 2}
        allOf: 3
        anyOf: 3
        oneOf: 3
        not: 3
        patern: "1"
        colour: red
---
apiVersion: cluster.x-k8s.io/v1beta2
kind: Cluster
metadata: {name: bad-names}
spec:
  topology:
    classRef: {name: small}
    version: v1.34.0
    variables:
    - {name: regoin, value: north}
    controlPlane:
      variables:
        overrides:
        - {name: colour, value: red}
        - {name: region, value: 7}
---
apiVersion: cluster.x-k8s.io/v1beta2
kind: Cluster
metadata: {name: defined-by-extension}
spec:
  topology:
    classRef: {name: extended}
    version: v1.34.0
    variables:
    - {name: region, value: north}
---
apiVersion: cluster.x-k8s.io/v1beta2
kind: Cluster
metadata: {name: definitions-conflict}
spec:
  topology:
    classRef: {name: conflicting}
    version: v1.34.0
    variables:
    - {name: region, value: north}
