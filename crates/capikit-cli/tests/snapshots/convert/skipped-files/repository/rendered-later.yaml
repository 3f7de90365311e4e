apiVersion: v1
kind: ConfigMap
{{- if .Values.data }}
data: {}
{{- end }}
