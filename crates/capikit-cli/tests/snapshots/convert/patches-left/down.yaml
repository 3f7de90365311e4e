apiVersion: cluster.x-k8s.io/v1beta2
kind: ClusterClass
metadata: {name: left}
spec:
  controlPlane:
    templateRef: {apiVersion: controlplane.cluster.x-k8s.io/v1beta2, kind: KubeadmControlPlaneTemplate, name: a}
  patches:
  - name: left
    definitions:
    - selector:
        apiVersion: controlplane.cluster.x-k8s.io/v1beta2
        kind: KubeadmControlPlaneTemplate
        matchResources: {controlPlane: true}
      jsonPatches:
      - op: add
        path: /spec/template/spec/kubeadmConfigSpec/clusterConfiguration/apiServer/extraArgs/-
        valueFrom: {variable: flag}
      - op: add
        path: /spec/template/spec/kubeadmConfigSpec/joinConfiguration/timeouts/etcdAPICallSeconds
        value: 60
