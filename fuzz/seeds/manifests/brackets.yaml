--- # one
{apiVersion: cluster.x-k8s.io/v1beta1, kind: MachineSet, spec: {
  deletePolicy: "Oldest", # two
  template: {spec: {nodeDrainTimeout: 1m, readinessGates: [{conditionType: a}]}},
  # three
  replicas: 0x1}}
...
