{{- $gateway := printf "%s-gateway" (include "nextclip.name" .) }}
apiVersion: v1
kind: Service
metadata:
  {{- include "nextclip.metadata" (list . "gateway") | nindent 2 }}
spec:
  selector:
    {{- include "nextclip.selector" (list . "gateway") | nindent 4 }}
  ports:
    - {name: grpc, port: 50051, targetPort: grpc{{ if not .Values.gateway.tlsSecret }}, appProtocol: kubernetes.io/h2c{{ end }}}
    - {name: page, port: 8750, targetPort: page}
{{- range $port := list "page" "grpc" }}
{{- $own := get $.Values.ingress $port }}
{{- if $own.host }}
---
apiVersion: networking.k8s.io/v1
kind: Ingress
metadata:
  {{- include "nextclip.metadata" (list $ $port) | nindent 2 }}
  annotations: {{ toJson $own.annotations }}
spec:
  {{- with $.Values.ingress.className }}
  ingressClassName: {{ quote . }}
  {{- end }}
  {{- with $own.tlsSecret }}
  tls:
    - {hosts: [{{ quote $own.host }}], secretName: {{ quote . }}}
  {{- end }}
  rules:
    - host: {{ quote $own.host }}
      http:
        paths:
          - path: /
            pathType: Prefix
            backend:
              service: {name: {{ $gateway }}, port: {name: {{ $port }}}}
{{- end }}
{{- end }}
