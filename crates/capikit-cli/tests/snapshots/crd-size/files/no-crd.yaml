apiVersion: v1
kind: ConfigMap
metadata: {name: of-another-kind}
