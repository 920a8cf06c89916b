{{- if .Values.networkPolicy.enabled }}
{{- $policy := .Values.networkPolicy }}
{{- /* For each component, those of this release that may call it. Outgoing traffic is left open, for the
model's download and for servers that are not bundled. */}}
{{- $callers := dict
  "gateway" (list "test")
  "coordinator" (list)
  "ray" (list "ray" "coordinator")
  "postgresql" (list "gateway" "coordinator" "migrate")
  "nats" (list "gateway" "coordinator")
  "s3" (list "gateway" "coordinator" "migrate" "ray") }}
{{- range $component, $from := $callers }}
---
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  {{- include "nextclip.metadata" (list $ $component) | nindent 2 }}
spec:
  podSelector:
    matchLabels:
      {{- include "nextclip.selector" (list $ $component) | nindent 6 }}
  policyTypes: [Ingress]
  ingress:
    {{- range $from }}
    - from:
        - podSelector:
            matchLabels:
              {{- include "nextclip.selector" (list $ .) | nindent 14 }}
      {{- if eq $component "s3" }}
      ports: [{port: 9000}]
      {{- end }}
    {{- end }}
    {{- if eq $component "gateway" }}
    - {ports: [{port: 50051}, {port: 8750}], from: {{ toJson $policy.gatewayFrom }}}
    {{- end }}
    {{- if and (has $component (list "gateway" "coordinator")) $policy.metricsFrom }}
    - {ports: [{port: 9464}], from: {{ toJson $policy.metricsFrom }}}
    {{- end }}
    {{- if and (eq $component "ray") $policy.rayFrom }}
    - {ports: [{port: 8265}], from: {{ toJson $policy.rayFrom }}}
    {{- end }}
{{- end }}
{{- end }}
