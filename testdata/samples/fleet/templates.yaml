apiVersion: infrastructure.example.com/v1
kind: MetalClusterTemplate
metadata: {name: metal, namespace: fleet}
spec:
  template:
    spec:
      loadBalancer: true
---
apiVersion: controlplane.cluster.x-k8s.io/v1beta2
kind: KubeadmControlPlaneTemplate
metadata: {name: metal, namespace: fleet}
spec:
  template:
    spec:
      kubeadmConfigSpec:
        clusterConfiguration:
          apiServer:
            extraArgs:
            - {name: profiling, value: "false"}
---
apiVersion: infrastructure.example.com/v1
kind: MetalMachineTemplate
metadata: {name: control-plane, namespace: fleet}
spec:
  template:
    spec:
      image: debian-13
      cores: 2
---
apiVersion: bootstrap.cluster.x-k8s.io/v1beta2
kind: KubeadmConfigTemplate
metadata: {name: general, namespace: fleet}
spec:
  template:
    spec:
      preKubeadmCommands: [swapoff -a]
---
apiVersion: infrastructure.example.com/v1
kind: MetalMachineTemplate
metadata: {name: general, namespace: fleet}
spec:
  template:
    spec:
      image: debian-13
      cores: 2
