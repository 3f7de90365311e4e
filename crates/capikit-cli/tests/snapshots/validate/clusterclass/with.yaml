apiVersion: metal.test/v2
kind: MetalPlaneTemplate
metadata:
  name: a
  namespace: upgraded
