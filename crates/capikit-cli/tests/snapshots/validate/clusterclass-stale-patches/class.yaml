apiVersion: cluster.x-k8s.io/v1beta2
kind: ClusterClass
metadata: {name: stale}
spec:
  infrastructure:
    templateRef: {apiVersion: example.com/v1, kind: NetTemplate, name: base}
  controlPlane:
    templateRef: {apiVersion: controlplane.cluster.x-k8s.io/v1beta2, kind: KubeadmControlPlaneTemplate, name: base}
  patches:
  - name: written-for-v1beta1
    enabledIf: '{{ eq .builtin.cluster.network.ipFamily "IPv6" }}'
    definitions:
    - selector:
        apiVersion: controlplane.cluster.x-k8s.io/v1beta2
        kind: KubeadmControlPlaneTemplate
        matchResources: {controlPlane: true}
      jsonPatches:
      - {op: remove, path: /spec/template/spec/kubeadmConfigSpec/clusterConfiguration/apiServer/extraArgs/profiling}
      - {op: add, path: /spec/template/spec/kubeadmConfigSpec/preKubeadmCommands/-, value: sync}
