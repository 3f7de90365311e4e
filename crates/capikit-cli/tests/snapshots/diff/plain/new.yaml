apiVersion: cluster.x-k8s.io/v1beta1
kind: Cluster
metadata:
  name: edge
  namespace: fleet
spec:
  clusterNetwork:
    pods:
      cidrBlocks: [192.168.0.0/16]
  controlPlaneRef:
    apiVersion: controlplane.cluster.x-k8s.io/v1beta1
    kind: KubeadmControlPlane
    name: edge
  infrastructureRef:
    apiVersion: infrastructure.cluster.x-k8s.io/v1beta1
    kind: OpenStackCluster
    name: edge
---
apiVersion: controlplane.cluster.x-k8s.io/v1beta1
kind: KubeadmControlPlane
metadata:
  name: edge
  namespace: fleet
spec:
  replicas: 5
  version: v1.34.1
  machineTemplate:
    nodeDrainTimeout: 5m
    infrastructureRef:
      apiVersion: infrastructure.cluster.x-k8s.io/v1beta1
      kind: OpenStackMachineTemplate
      name: edge-control-plane
  kubeadmConfigSpec:
    clusterConfiguration:
      certificatesDir: /etc/certificates
      apiServer:
        extraArgs:
          audit-log-maxage: "60"
    files:
    - path: /etc/motd
      permissions: "0644"
      content: |
        This host belongs to the edge cluster.
---
# Kinds of other projects pass through.
apiVersion: infrastructure.cluster.x-k8s.io/v1beta1
kind: OpenStackMachineTemplate
metadata:
  name: edge-control-plane
  namespace: fleet
spec:
  template:
    spec:
      flavor: m1.xlarge
