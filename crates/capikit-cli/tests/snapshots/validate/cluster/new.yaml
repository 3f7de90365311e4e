apiVersion: cluster.x-k8s.io/v1beta2
kind: Cluster
metadata: {name: everything-removed}
spec: {paused: true}
---
apiVersion: cluster.x-k8s.io/v1beta2
kind: Cluster
metadata: {name: topology-added}
spec:
  topology:
    classRef: {name: small}
    version: v1.34.0
---
apiVersion: cluster.x-k8s.io/v1beta2
kind: Cluster
metadata: {name: class-missing-on-create}
spec:
  topology:
    classRef: {name: gone}
    version: v1.34.0
---
apiVersion: cluster.x-k8s.io/v1beta2
kind: Cluster
metadata: {name: class-missing-on-update}
spec:
  topology:
    classRef: {name: gone}
    version: v1.34.0
---
apiVersion: cluster.x-k8s.io/v1beta2
kind: Cluster
metadata: {name: moved-to-unlike-class}
spec:
  topology:
    classRef: {name: other-provider}
    version: v1.34.0
---
apiVersion: cluster.x-k8s.io/v1beta2
kind: Cluster
metadata: {name: moved-from-missing-class}
spec:
  topology:
    classRef: {name: small}
    version: v1.34.0
---
apiVersion: cluster.x-k8s.io/v1beta2
kind: Cluster
metadata: {name: name-that-has-more-characters-than-the-value-of-a-label-can-hold}
spec:
  topology:
    classRef: {name: small}
    version: v1.34.0
---
apiVersion: cluster.x-k8s.io/v1beta2
kind: Cluster
metadata:
  name: bad-network-and-concurrency
  annotations:
    topology.cluster.x-k8s.io/upgrade-concurrency: "0"
spec:
  clusterNetwork:
    pods: {cidrBlocks: [10.0.0.0]}
  topology: {classRef: {name: small}, version: v1.34.0}
---
apiVersion: cluster.x-k8s.io/v1beta2
kind: Cluster
metadata: {name: bad-groups}
spec:
  topology:
    classRef: {name: small}
    version: v1.34.0
    controlPlane:
      healthCheck:
        checks: {nodeStartupTimeoutSeconds: 60}
    workers:
      machineDeployments:
      - name: bad-settings
        class: general
        metadata:
          labels: {"not a key": a}
        taints:
        - {effect: NoSchedule, propagation: Always,
          key: node.kubernetes.io/unreachable}
        rollout:
          strategy:
            type: RollingUpdate
            rollingUpdate: {maxSurge: plenty}
        healthCheck:
          checks: {nodeStartupTimeoutSeconds: 5}
          remediation: {maxInFlight: some}
      - {name: unknown-class, class: gpu}
      - {name: class-autoscales, class: scaled, replicas: 3}
      - name: entry-autoscales
        class: general
        replicas: 3
        metadata:
          annotations: {cluster.x-k8s.io/cluster-api-autoscaler-node-group-max-size: "9"}
      - name: nothing-to-enable
        class: general
        healthCheck: {enabled: true}
      machinePools:
      - {name: unknown-class, class: spot}
---
apiVersion: cluster.x-k8s.io/v1alpha4
kind: Cluster
metadata: {name: worker-named-twice}
spec:
  topology:
    class: small
    version: v1.34.0
    workers:
      machineDeployments:
      - {name: a, class: general}
      - {name: a, class: general}
      - {name: "", class: general}
---
apiVersion: cluster.x-k8s.io/v1alpha4
kind: Cluster
metadata: {name: class-without-name}
spec:
  topology: {class: "", version: v1.34.0}
