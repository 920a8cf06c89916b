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

{{- /* Only the S3 port asks for keys, so SeaweedFS's other servers stay on the pod's loopback. */}}
{{- define "nextclip.s3" -}}
command:
  - weed
  - server
  - -dir=/data
  - -ip=127.0.0.1
  - -master.peers=none
  - -master.telemetry=false
  - -master.volumeSizeLimitMB=1024
  - -volume.max=0
  - -s3
  - -s3.ip.bind=0.0.0.0
  - -s3.port=9000
  - -s3.port.iceberg=0
env:
  {{- include "nextclip.fromSecret" (list . "AWS_ACCESS_KEY_ID" "s3-access-key") | nindent 2 }}
  {{- include "nextclip.fromSecret" (list . "AWS_SECRET_ACCESS_KEY" "s3-secret-key") | nindent 2 }}
{{- end }}

{{- if not .Values.postgresql.url }}
{{- include "nextclip.bundled" (dict "root" . "name" "postgresql" "values" .Values.postgresql "port" 5432 "user" 70 "data" "/var/lib/postgresql/data") }}
{{- end }}
{{- if not .Values.nats.url }}
{{- include "nextclip.bundled" (dict "root" . "name" "nats" "values" .Values.nats "port" 4222 "user" 1000 "data" "/data") }}
{{- end }}
{{- if not .Values.s3.url }}
{{- if lookup "apps/v1" "StatefulSet" .Release.Namespace (printf "%s-minio" (include "nextclip.name" .)) }}
{{- fail "This release keeps its videos in MinIO, which the chart no longer bundles. CHANGELOG.md says how to move them." }}
{{- end }}
{{- include "nextclip.bundled" (dict "root" . "name" "s3" "values" .Values.s3 "port" 9000 "user" 1000 "data" "/data") }}
{{- end }}
