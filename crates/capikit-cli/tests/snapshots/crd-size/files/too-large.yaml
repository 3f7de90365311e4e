apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: giants.metal.test}
spec:
  versions:
  - name: v1
    schema:
      openAPIV3Schema:
        type: object
        properties:
          a: &a
            type: string
            description: >-
              Aliases repeat this description more than fifteen hundred times, which makes the CRD larger than
              the annotation in which a client-side apply keeps its copy of an object.
          b: &b {type: object, properties: {p: *a, q: *a, r: *a, s: *a, t: *a, u: *a}}
          c: &c {type: object, properties: {p: *b, q: *b, r: *b, s: *b, t: *b, u: *b}}
          d: &d {type: object, properties: {p: *c, q: *c, r: *c, s: *c, t: *c, u: *c}}
          e: &e {type: object, properties: {p: *d, q: *d, r: *d, s: *d, t: *d, u: *d}}
