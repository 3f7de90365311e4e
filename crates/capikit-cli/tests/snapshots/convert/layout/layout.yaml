apiVersion: controlplane.cluster.x-k8s.io/v1beta1
kind: KubeadmControlPlane
metadata: {name: flags-anchors-and-scalars}
spec:
    version: "v1.34.0"
    kubeadmConfigSpec:
        clusterConfiguration:
            dns: {}
            apiServer:
                extraArgs: &flags
                    # Sorted by name in the result.
                    v: "2"
                    profiling: 'false' # off everywhere
            scheduler:
                extraArgs: *flags
            controllerManager:
                extraArgs:
                    <<: *flags
                    bind-address: "::"
        files:
            - &file
              path: /etc/motd
              permissions: "0644"
              content: |
                  Two lines,
                    one indented.
            - <<: *file
              path: /etc/issue
        ntp: {enabled: yes, servers: null}
        initConfiguration:
            nodeRegistration:
                taints: []
---
apiVersion: v1
kind: List
items:
- apiVersion: cluster.x-k8s.io/v1beta1
  kind: Machine
  metadata: {name: in-a-list}
  spec: {nodeDrainTimeout: 1h, providerID: "on"}
