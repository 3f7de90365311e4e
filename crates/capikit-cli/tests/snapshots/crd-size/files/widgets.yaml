apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: widgets.metal.test}
spec:
  group: metal.test
  names: {kind: Widget, plural: widgets}
  scope: Namespaced
  versions:
  - name: v1
    schema: &schema
      openAPIV3Schema:
        type: object
        properties:
          spec:
            description: What the widget is to be like.
            type: object
            properties:
              front: &side
                description: One side of the widget, with the colour that it is painted in and its size.
                type: object
                properties:
                  colour: {type: string, description: The name of a colour in the catalogue of paints.}
                  width: {type: integer, description: The distance from edge to edge in millimetres.}
              back: *side
  - name: v2
    schema: *schema
---
apiVersion: v1
kind: ConfigMap
metadata: {name: of-another-kind}
