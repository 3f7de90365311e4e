apiVersion: cluster.x-k8s.io/v1
kind: Machine
metadata: {name: unknown-version}
---
apiVersion: cluster.x-k8s.io/v1alpha4
kind: MachineDrainRule
metadata: {name: not-at-this-version}
---
apiVersion: cluster.x-k8s.io/v1alpha4
kind: MachineHealthCheck
metadata: {name: no-longer-served}
spec:
  clusterName: edge
  selector: {matchLabels: {pool: a}}
  unhealthyConditions: [{type: Ready, status: Unknown, timeout: soon}]
---
apiVersion: cluster.x-k8s.io/v1beta2
kind: MachineDeployment
metadata: {name: every-keyword-broken}
spec:
  clusterName: edge
  replicas: -1
  paused: "no"
  selector: {}
  deletion: {order: Largest}
  remediation: {}
  rollout: {after: tomorrow}
  template:
    spec:
      clusterName: edge
      providerID: ""
      minReadySeconds: -1
      bootstrap: {dataSecretName: join}
      infrastructureRef:
        apiGroup: Metal
        kind: AKindThatHasManyMoreCharactersThanTheSchemaOfAReferenceWillEverAllow
      readinessGates:
      - conditionType: Cooled
      - conditionType: Cooled
      taints: []
---
apiVersion: addons.cluster.x-k8s.io/v1beta2
kind: ClusterResourceSetBinding
metadata:
  name: Bad_Metadata
  namespace: a.b
  labels: {pool: "not a value"}
  annotations: {"not a key": a}
  finalizers: ["not a key"]
  ownerReferences:
  - {apiVersion: v1, kind: Secret, name: a, controller: true}
  - {apiVersion: v1, kind: Secret, name: b, uid: "2", controller: true}
spec: {clusterName: edge}
---
apiVersion: addons.cluster.x-k8s.io/v1beta2
kind: ClusterResourceSetBinding
spec: {clusterName: no-name}
