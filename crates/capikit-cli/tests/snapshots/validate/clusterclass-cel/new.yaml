apiVersion: cluster.x-k8s.io/v1beta2
kind: ClusterClass
metadata: {name: bad-rules}
spec:
  infrastructure:
    templateRef: {apiVersion: metal.test/v1, kind: MetalClusterTemplate, name: a}
  controlPlane:
    templateRef: {apiVersion: metal.test/v1, kind: MetalPlaneTemplate, name: a}
  variables:
  - name: does-not-compile
    required: false
    schema:
      openAPIV3Schema:
        type: object
        properties:
          size: {type: integer}
          zones: {type: array, maxItems: 3, items: {type: string, maxLength: 9}}
        x-kubernetes-validations:
        - rule: self.size >
        - rule: self.size
        - rule: self.size && true
        - rule: size > 1
        - rule: self.colour == 'red'
        - rule: self.size.unit == 'GB'
        - rule: self.size[0] == 1
        - rule: self.size in [1, 'two']
        - rule: "self.size ? true : false"
        - rule: "self.size > 1 ? true : 'no'"
        - rule: self.size.all(a, true)
        - rule: self.zones.all(a, a)
        - rule: self.zones[0].matches('(')
        - rule: self.size + 'a' == 1
        - rule: self.size.isPrime()
        - rule: "google.protobuf.Duration{seconds: 1} > duration('0s')"
        - {rule: "true", messageExpression: self.size}
  - name: bad-texts
    required: false
    schema:
      openAPIV3Schema:
        type: object
        properties:
          size: {type: integer}
        x-kubernetes-validations:
        - {rule: " ", message: " ", messageExpression: " "}
        - {rule: "true", message: "two\nlines"}
        - {rule: "true &&\ntrue"}
        - {rule: 1 == 1, fieldPath: size}
        - {rule: 2 == 2, fieldPath: .colour}
        - {rule: 3 == 3, fieldPath: ".a\n.b"}
  - name: bad-places
    required: false
    schema:
      openAPIV3Schema:
        type: object
        properties:
          untyped:
            x-kubernetes-preserve-unknown-fields: true
            x-kubernetes-validations: [{rule: "true"}]
          unknownReason:
            type: string
            x-kubernetes-validations: [{rule: "true", reason: Because}]
          oldSelfInList:
            type: array
            maxItems: 3
            items:
              type: integer
              x-kubernetes-validations: [{rule: self >= oldSelf}]
          unbounded:
            type: array
            items: {type: string}
            x-kubernetes-validations:
            - rule: self.all(a, self.all(b, a.contains(b)))
  - name: rule-on-list
    required: false
    schema:
      openAPIV3Schema:
        type: array
        items: {type: string}
        x-kubernetes-validations: [{rule: self.size() > 0}]
