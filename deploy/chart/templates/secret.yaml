{{- if not .Values.existingSecret }}
{{- $name := include "nextclip.name" . }}
{{- /* What an earlier install generated is kept: the volumes were set up with it. */}}
{{- $earlier := (lookup "v1" "Secret" .Release.Namespace $name).data | default dict }}
{{- $made := dict }}
{{- range list "operator-token" "ray-token" "postgres-password" "nats-token" "s3-secret-key" }}
{{- $_ := set $made . (get $earlier . | b64dec | default (randAlpha 40)) }}
{{- end }}
{{- $values := merge (dict
  "ray-token" (.Values.ray.token | default (get $made "ray-token"))
  "database-url" (.Values.postgresql.url | default (printf "postgresql://nextclip:%s@%s-postgresql:5432/nextclip" (get $made "postgres-password") $name))
  "queue-url" (.Values.nats.url | default (printf "nats://%s@%s-nats:4222" (get $made "nats-token") $name))
  "s3-access-key" (.Values.s3.accessKey | default "nextclip")
  "s3-secret-key" (.Values.s3.secretKey | default (get $made "s3-secret-key"))) $made }}
apiVersion: v1
kind: Secret
metadata:
  name: {{ $name }}
  annotations:
    helm.sh/resource-policy: keep  # like the volumes that it opens
data:
  {{- range $key, $value := $values }}
  {{ $key }}: {{ b64enc $value | quote }}
  {{- end }}
{{- end }}
