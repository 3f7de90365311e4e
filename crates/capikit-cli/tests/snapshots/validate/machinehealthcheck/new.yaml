apiVersion: cluster.x-k8s.io/v1beta2
kind: MachineHealthCheck
metadata: {name: moved-to-another-cluster}
spec:
  clusterName: edge
  selector:
    matchLabels: {cluster.x-k8s.io/cluster-name: core}
---
apiVersion: cluster.x-k8s.io/v1beta2
kind: MachineHealthCheck
metadata: {name: empty-selector-and-bad-limits}
spec:
  clusterName: edge
  selector: {}
  checks: {nodeStartupTimeoutSeconds: 5}
  remediation:
    triggerIf: {unhealthyLessThanOrEqualTo: half}
---
apiVersion: cluster.x-k8s.io/v1beta2
kind: MachineHealthCheck
metadata: {name: malformed-selector}
spec:
  clusterName: edge
  selector:
    matchLabels:
      Example.com/pool: a
      example.com/-pool: a
      a/b/c: a
      pool: "not a value"
    matchExpressions:
    - {key: pool, operator: In}
    - {key: pool, operator: Exists, values: [a]}
