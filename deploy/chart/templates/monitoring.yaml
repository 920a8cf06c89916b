{{- $name := include "nextclip.name" . }}
{{- if .Values.monitoring.prometheusOperator }}
---
apiVersion: monitoring.coreos.com/v1
kind: PodMonitor
metadata: {name: {{ $name }}, labels: {{ toJson .Values.monitoring.labels }}}
spec:
  selector:
    matchLabels: {nextclip/release: {{ $name }}}
    matchExpressions:
      - {key: nextclip/component, operator: In, values: [gateway, coordinator]}
  podMetricsEndpoints:
    - {port: metrics}
---
apiVersion: monitoring.coreos.com/v1
kind: PrometheusRule
metadata: {name: {{ $name }}, labels: {{ toJson .Values.monitoring.labels }}}
spec:
  {{- .Files.Get "files/alerts.yaml" | nindent 2 }}
{{- end }}
{{- if .Values.monitoring.dashboard }}
---
apiVersion: v1
kind: ConfigMap
metadata: {name: {{ $name }}-dashboard, labels: {{ merge (dict "grafana_dashboard" "1") .Values.monitoring.labels | toJson }}}
data:
  nextclip.json: {{ .Files.Get "files/dashboard.json" | quote }}
{{- end }}
