apiVersion: cluster.x-k8s.io/v1beta2
kind: MachineDrainRule
metadata: {name: order-without-drain-and-bad-selectors}
spec:
  drain: {behavior: Skip, order: 1}
  machines:
  - clusterSelector: {matchLabels: {"a b": c}}
  pods:
  - namespaceSelector: {matchLabels: {a: "b c"}}
