apiVersion: cluster.x-k8s.io/v1beta2
kind: Cluster
metadata: {name: variables-filled-in}
spec:
  topology:
    classRef: {name: small}
    version: 1.34.0
    variables:
    - {name: serial, value: 9007199254740993}
    - name: disk
      value:
        size: 50 # stays
    workers:
      machineDeployments:
      - name: a
        class: general
        version: 1.34.0
        variables:
          overrides:
          - {name: disk, value: {kind: hdd}}
