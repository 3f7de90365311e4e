apiVersion: cluster.x-k8s.io/v1beta2
kind: ClusterClass
metadata: {name: valid}
spec:
  infrastructure:
    templateRef: {apiVersion: metal.test/v1, kind: MetalClusterTemplate, name: a}
  controlPlane:
    templateRef: {apiVersion: metal.test/v1, kind: MetalPlaneTemplate, name: a}
    naming: {template: '{{ if eq .cluster.name "a" }}a{{ else }}{{ printf "%s-%s" .cluster.name .random }}{{ end }}'}
---
apiVersion: cluster.x-k8s.io/v1beta2
kind: ClusterClass
metadata: {name: gives-no-name}
spec:
  infrastructure:
    templateRef: {apiVersion: metal.test/v1, kind: MetalClusterTemplate, name: a}
  controlPlane:
    templateRef: {apiVersion: metal.test/v1, kind: MetalPlaneTemplate, name: a}
    naming: {template: '{{ .cluster.name }}/{{ .random }}'}
---
apiVersion: cluster.x-k8s.io/v1beta2
kind: ClusterClass
metadata: {name: missing-key}
spec:
  infrastructure:
    templateRef: {apiVersion: metal.test/v1, kind: MetalClusterTemplate, name: a}
  controlPlane:
    templateRef: {apiVersion: metal.test/v1, kind: MetalPlaneTemplate, name: a}
    naming: {template: '{{ .cluster.zone }}'}
---
apiVersion: cluster.x-k8s.io/v1beta2
kind: ClusterClass
metadata: {name: missing-index}
spec:
  infrastructure:
    templateRef: {apiVersion: metal.test/v1, kind: MetalClusterTemplate, name: a}
  controlPlane:
    templateRef: {apiVersion: metal.test/v1, kind: MetalPlaneTemplate, name: a}
    naming: {template: '{{ index .cluster "zone" }}'}
---
apiVersion: cluster.x-k8s.io/v1beta2
kind: ClusterClass
metadata: {name: sprig-is-only-for-patches}
spec:
  infrastructure:
    templateRef: {apiVersion: metal.test/v1, kind: MetalClusterTemplate, name: a}
  controlPlane:
    templateRef: {apiVersion: metal.test/v1, kind: MetalPlaneTemplate, name: a}
    naming: {template: '{{ .random | upper }}'}
---
apiVersion: cluster.x-k8s.io/v1beta2
kind: ClusterClass
metadata: {name: conditions}
spec:
  infrastructure:
    templateRef: {apiVersion: metal.test/v1, kind: MetalClusterTemplate, name: a}
  controlPlane:
    templateRef: {apiVersion: metal.test/v1, kind: MetalPlaneTemplate, name: a}
  patches:
  - name: valid
    enabledIf: '{{ with .a }}{{ .b | default "\x41" }}{{ else with .c }}{{/* d */}}{{ end }}'
    external: {generatePatchesExtension: a}
  - name: unclosed-action
    enabledIf: '{{ .a'
    external: {generatePatchesExtension: a}
  - name: unclosed-block
    enabledIf: '{{ if .a }}true'
    external: {generatePatchesExtension: a}
  - name: stray-end
    enabledIf: '{{ end }}'
    external: {generatePatchesExtension: a}
  - name: unknown-function
    enabledIf: '{{ env "HOME" }}'
    external: {generatePatchesExtension: a}
  - name: unknown-variable
    enabledIf: '{{ $a }}'
    external: {generatePatchesExtension: a}
  - name: unknown-escape
    enabledIf: '{{ "\q" }}'
    external: {generatePatchesExtension: a}
  - name: template-by-value
    enabledIf: '{{ template (.a) }}'
    external: {generatePatchesExtension: a}
