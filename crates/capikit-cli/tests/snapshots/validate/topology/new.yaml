apiVersion: topology.openstack.org/v1beta1
kind: Topology
metadata: {name: no-node-terms}
spec:
  affinity:
    nodeAffinity:
      requiredDuringSchedulingIgnoredDuringExecution:
        nodeSelectorTerms: []
      preferredDuringSchedulingIgnoredDuringExecution:
      - weight: 1
      - weight: 0
        preference:
          matchExpressions:
          - {key: disk, operator: In, values: ["very fast"]}
---
apiVersion: topology.openstack.org/v1beta1
kind: Topology
metadata: {name: bad-node-terms}
spec:
  affinity:
    nodeAffinity:
      requiredDuringSchedulingIgnoredDuringExecution:
        nodeSelectorTerms:
        - matchExpressions:
          - {key: disk, operator: Like}
          - {key: disk, operator: In}
          - {key: disk, operator: Exists, values: [ssd]}
          - {key: cores, operator: Gt}
          - {key: cores, operator: Lt, values: [many]}
        - matchFields:
          - {key: spec.name, operator: Exists}
          - {key: metadata.name, operator: In, values: [a, B]}
        - matchExpressions:
          - {key: cores, operator: Gt, values: ["8"]}
          - {key: cores, operator: Lt, values: ["4"]}
---
apiVersion: topology.openstack.org/v1beta1
kind: Topology
metadata: {name: bad-pod-terms}
spec:
  affinity:
    podAffinity:
      requiredDuringSchedulingIgnoredDuringExecution:
      - topologyKey: ""
        namespaces: [Fleet]
        matchLabelKeys: [app]
      - topologyKey: not a key
        labelSelector: {matchLabels: {app: "a b"}}
        matchLabelKeys: [app, tier]
        mismatchLabelKeys: [tier]
      - topologyKey: kubernetes.io/hostname
        labelSelector:
          matchLabels: {app: db}
          matchExpressions: [{key: app, operator: DoesNotExist}]
        matchLabelKeys: [app]
---
apiVersion: topology.openstack.org/v1beta1
kind: Topology
metadata: {name: near-and-apart}
spec:
  affinity:
    podAffinity:
      requiredDuringSchedulingIgnoredDuringExecution:
      - {topologyKey: rack, labelSelector: {matchLabels: {app: db}}}
    podAntiAffinity:
      requiredDuringSchedulingIgnoredDuringExecution:
      - {topologyKey: rack, labelSelector: {}}
---
apiVersion: topology.openstack.org/v1beta1
kind: Topology
metadata: {name: bad-spread}
spec:
  topologySpreadConstraints:
  - maxSkew: 0
    topologyKey: topology.kubernetes.io/hostname
    whenUnsatisfiable: Never
    minDomains: 0
    nodeTaintsPolicy: Obey
  - {maxSkew: 1, topologyKey: rack, whenUnsatisfiable: DoNotSchedule}
  - {maxSkew: 2, topologyKey: rack, whenUnsatisfiable: DoNotSchedule}
