apiVersion: bootstrap.cluster.x-k8s.io/v1beta2
kind: KubeadmConfig
metadata: {name: secrets-beside-faults}
spec:
  users:
  - {name: "", passwd: not-to-be-shown}
  - {passwd: not-to-be-shown, name: ""}
  joinConfiguration:
    discovery:
      bootstrapToken: {token: [not-to-be-shown]}
