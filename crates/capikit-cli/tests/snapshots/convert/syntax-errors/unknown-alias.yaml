spec: *spec
