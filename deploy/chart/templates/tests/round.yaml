# Adds, selects and annotates in a project of its own, so it passes only if every server does its part.
apiVersion: v1
kind: Pod
metadata:
  {{- include "nextclip.metadata" (list . "test") | nindent 2 }}
  annotations:
    helm.sh/hook: test
spec:
  restartPolicy: Never
  automountServiceAccountToken: false
  {{- include "nextclip.pod" . | nindent 2 }}
    {{- with .Values.gateway.tlsSecret }}
    - {name: tls, secret: {secretName: {{ quote . }}, items: [{key: tls.crt, path: tls.crt}]}}
    {{- end }}
  containers:
    - name: test
      command: [nextclip, check]
      {{- include "nextclip.container" . | nindent 6 }}
        {{- if .Values.gateway.tlsSecret }}
        - {name: tls, mountPath: /tls, readOnly: true}
        {{- end }}
      {{- include "nextclip.containerSecurity" true | nindent 6 }}
      env:
        - {name: NEXTCLIP_SERVER, value: "grpc{{ if .Values.gateway.tlsSecret }}s{{ end }}://{{ include "nextclip.name" . }}-gateway:50051"}
        {{- if .Values.gateway.tlsSecret }}
        - {name: NEXTCLIP_TLS_CA, value: /tls/tls.crt}
        {{- end }}
        {{- include "nextclip.fromSecret" (list . "NEXTCLIP_TOKEN" "operator-token") | nindent 8 }}
