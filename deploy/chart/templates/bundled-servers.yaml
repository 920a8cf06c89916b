{{- /* One instance with one volume. Takes a dict of root, name, values, port, user and data. */}}
{{- define "nextclip.bundled" }}
{{- $both := list .root .name }}
---
apiVersion: v1
kind: Service
metadata:
  {{- include "nextclip.metadata" $both | nindent 2 }}
spec:
  selector:
    {{- include "nextclip.selector" $both | nindent 4 }}
  ports:
    - {name: main, port: {{ .port }}}
---
apiVersion: apps/v1
kind: StatefulSet
metadata:
  {{- include "nextclip.metadata" $both | nindent 2 }}
spec:
  serviceName: {{ include "nextclip.name" .root }}-{{ .name }}
  selector:
    matchLabels:
      {{- include "nextclip.selector" $both | nindent 6 }}
  template:
    metadata:
      labels:
        {{- include "nextclip.selector" $both | nindent 8 }}
    spec:
      automountServiceAccountToken: false
      {{- include "nextclip.podSecurity" .user | nindent 6 }}
      containers:
        - name: {{ .name }}
          image: {{ .values.image }}
          {{- include (printf "nextclip.%s" .name) .root | nindent 10 }}
          {{- include "nextclip.containerSecurity" false | nindent 10 }}
          ports:
            - {name: main, containerPort: {{ .port }}}
          readinessProbe:
            tcpSocket: {port: main}
            periodSeconds: 5
          resources: {{ toJson .values.resources }}
          volumeMounts:
            - {name: data, mountPath: {{ .data }}}
  volumeClaimTemplates:
    - metadata: {name: data}
      spec:
        accessModes: [ReadWriteOnce]
        {{- with .values.storageClass }}
        storageClassName: {{ quote . }}
        {{- end }}
        resources:
          requests: {storage: {{ .values.size }}}
{{- end }}

{{- define "nextclip.postgresql" -}}
env:
  - {name: POSTGRES_USER, value: nextclip}
  - {name: PGDATA, value: /var/lib/postgresql/data/nextclip}
  {{- include "nextclip.fromSecret" (list . "POSTGRES_PASSWORD" "postgres-password") | nindent 2 }}
args: [-c, max_connections=400]
{{- end }}

{{- define "nextclip.nats" -}}
command: [nats-server, --jetstream, --store_dir, /data, --addr, 0.0.0.0, --port, "4222", --auth, $(NATS_TOKEN)]
env:
  {{- include "nextclip.fromSecret" (list . "NATS_TOKEN" "nats-token") | nindent 2 }}
{{- end }}

{{- define "nextclip.minio" -}}
command: [minio, server, /data, --address, "0.0.0.0:9000", --certs-dir, /tmp/certs]
env:
  - {name: MINIO_BROWSER, value: "off"}
  - {name: MINIO_UPDATE, value: "off"}
  {{- include "nextclip.fromSecret" (list . "MINIO_ROOT_USER" "s3-access-key") | nindent 2 }}
  {{- include "nextclip.fromSecret" (list . "MINIO_ROOT_PASSWORD" "s3-secret-key") | nindent 2 }}
{{- end }}

{{- if not .Values.postgresql.url }}
{{- include "nextclip.bundled" (dict "root" . "name" "postgresql" "values" .Values.postgresql "port" 5432 "user" 70 "data" "/var/lib/postgresql/data") }}
{{- end }}
{{- if not .Values.nats.url }}
{{- include "nextclip.bundled" (dict "root" . "name" "nats" "values" .Values.nats "port" 4222 "user" 1000 "data" "/data") }}
{{- end }}
{{- if not .Values.s3.url }}
{{- include "nextclip.bundled" (dict "root" . "name" "minio" "values" .Values.s3 "port" 9000 "user" 1000 "data" "/data") }}
{{- end }}
