apiVersion: cluster.x-k8s.io/v1beta2
kind: ClusterClass
metadata: {name: external-patch}
spec:
  infrastructure:
    templateRef: {apiVersion: example.com/v1, kind: SiteTemplate, name: a}
  controlPlane:
    templateRef: {apiVersion: example.com/v1, kind: PlaneTemplate, name: a}
  patches:
  - name: external
    external: {generatePatchesExtension: generate.mine}
---
apiVersion: cluster.x-k8s.io/v1beta2
kind: Cluster
metadata: {name: managed}
spec:
  topology:
    classRef: {name: external-patch}
    version: v1.33.4
---
apiVersion: cluster.x-k8s.io/v1beta2
kind: Cluster
metadata: {name: unmanaged}
spec:
  infrastructureRef: {apiGroup: example.com, kind: Vm, name: a}
---
apiVersion: cluster.x-k8s.io/v1beta2
kind: MachinePool
metadata: {name: pool}
spec:
  clusterName: unmanaged
  template:
    spec:
      clusterName: unmanaged
      bootstrap: {dataSecretName: join}
      infrastructureRef: {apiGroup: example.com, kind: Vm, name: a}
---
apiVersion: controlplane.cluster.x-k8s.io/v1beta2
kind: KubeadmControlPlaneTemplate
metadata: {name: template}
spec:
  template:
    spec:
      kubeadmConfigSpec: {format: cloud-config}
---
apiVersion: runtime.cluster.x-k8s.io/v1beta2
kind: ExtensionConfig
metadata: {name: mine}
spec:
  clientConfig:
    service: {namespace: extensions, name: mine}
