{{- define "nextclip.name" -}}
{{- ternary .Release.Name (printf "%s-nextclip" .Release.Name) (contains "nextclip" .Release.Name) | trunc 36 | trimSuffix "-" -}}
{{- end }}

{{- define "nextclip.secret" -}}
{{- .Values.existingSecret | default (include "nextclip.name" .) -}}
{{- end }}

{{/* Takes (list $ component). Ray's pods are told apart by these too: KubeRay overwrites the usual name label. */}}
{{- define "nextclip.selector" -}}
nextclip/release: {{ include "nextclip.name" (first .) }}
nextclip/component: {{ last . }}
{{- end }}

{{/* Takes (list $ component). */}}
{{- define "nextclip.metadata" -}}
name: {{ include "nextclip.name" (first .) }}-{{ last . }}
labels:
  app.kubernetes.io/name: nextclip
  app.kubernetes.io/instance: {{ (first .).Release.Name }}
  app.kubernetes.io/version: {{ (first .).Chart.AppVersion | quote }}
  {{- include "nextclip.selector" . | nindent 2 }}
{{- end }}

{{/* Takes (list $ variable key). */}}
{{- define "nextclip.fromSecret" -}}
- name: {{ index . 1 }}
  valueFrom:
    secretKeyRef: {name: {{ include "nextclip.secret" (first .) }}, key: {{ last . }}}
{{- end }}

{{/* Takes a user id. */}}
{{- define "nextclip.podSecurity" -}}
enableServiceLinks: false
securityContext:
  runAsNonRoot: true
  runAsUser: {{ . }}
  runAsGroup: {{ . }}
  fsGroup: {{ . }}
  fsGroupChangePolicy: OnRootMismatch
  seccompProfile: {type: RuntimeDefault}
{{- end }}

{{/* Takes whether the root file system is read-only. */}}
{{- define "nextclip.containerSecurity" -}}
securityContext:
  allowPrivilegeEscalation: false
  readOnlyRootFilesystem: {{ . }}
  capabilities: {drop: [ALL]}
{{- end }}

{{/* The part of a pod's spec that all pods of the image share. It ends inside the list of volumes. */}}
{{- define "nextclip.pod" -}}
{{ include "nextclip.podSecurity" 10001 }}
{{- with .Values.image.pullSecrets }}
imagePullSecrets: {{ toJson . }}
{{- end }}
volumes:
  - {name: tmp, emptyDir: {}}
  {{- range .Values.extraVolumes }}
  - {{ toJson . }}
  {{- end }}
{{- end }}

{{/* The same for a container. It ends inside the list of mounts. */}}
{{- define "nextclip.container" -}}
image: {{ .Values.image.repository }}:{{ .Values.image.tag | default .Chart.AppVersion }}
imagePullPolicy: {{ .Values.image.pullPolicy }}
volumeMounts:
  - {name: tmp, mountPath: /tmp}
  {{- range .Values.extraVolumeMounts }}
  - {{ toJson . }}
  {{- end }}
{{- end }}

{{/* All that Ray's nodes need: they reach S3, but neither the database nor the queue. */}}
{{- define "nextclip.workerEnv" -}}
- {name: AWS_REGION, value: {{ .Values.s3.region | quote }}}
{{- if not .Values.s3.url }}
- {name: AWS_ENDPOINT_URL, value: "http://{{ include "nextclip.name" . }}-s3:9000"}
{{- else if .Values.s3.endpoint }}
- {name: AWS_ENDPOINT_URL, value: {{ .Values.s3.endpoint | quote }}}
{{- end }}
{{- if or (not .Values.s3.url) .Values.s3.accessKey }}
{{ include "nextclip.fromSecret" (list . "AWS_ACCESS_KEY_ID" "s3-access-key") }}
{{ include "nextclip.fromSecret" (list . "AWS_SECRET_ACCESS_KEY" "s3-secret-key") }}
{{- end }}
{{- if or (not .Values.ray.address) .Values.ray.token }}
- {name: RAY_AUTH_MODE, value: token}
{{ include "nextclip.fromSecret" (list . "RAY_AUTH_TOKEN" "ray-token") }}
{{- end }}
{{- range .Values.extraEnv }}
- {{ toJson . }}
{{- end }}
{{- end }}

{{- define "nextclip.roleEnv" -}}
{{ include "nextclip.workerEnv" . }}
- {name: NEXTCLIP_HOST, value: 0.0.0.0}
- {name: NEXTCLIP_STORAGE_URL, value: {{ .Values.s3.url | default "s3://nextclip" | quote }}}
- name: NEXTCLIP_RAY_ADDRESS
  value: {{ .Values.ray.address | default (printf "ray://%s-ray-head-svc:10001" (include "nextclip.name" .)) | quote }}
{{ include "nextclip.fromSecret" (list . "NEXTCLIP_DATABASE_URL" "database-url") }}
{{ include "nextclip.fromSecret" (list . "NEXTCLIP_QUEUE_URL" "queue-url") }}
{{ include "nextclip.fromSecret" (list . "NEXTCLIP_OPERATOR_TOKEN" "operator-token") }}
{{- range $name, $value := .Values.settings }}
- {name: NEXTCLIP_{{ upper $name }}, value: {{ ternary $value (toJson $value) (kindIs "string" $value) | quote }}}
{{- end }}
{{- end }}
