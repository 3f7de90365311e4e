apiVersion: cluster.x-k8s.io/v1beta2
kind: ClusterClass
metadata: {name: small}
spec:
  workers:
    machineDeployments: [{class: general}]
  variables:
  - {name: region, schema: {openAPIV3Schema: {type: string, default: north}}}
  - {name: serial, schema: {openAPIV3Schema: {type: integer}}}
  - name: disk
    required: false
    schema:
      openAPIV3Schema:
        type: object
        properties:
          size: {type: integer, default: 20}
          kind: {type: string, default: ssd}
