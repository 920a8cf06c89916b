{{- /* Takes (list $ "head"|"workers"). */}}
{{- define "nextclip.rayPod" -}}
{{- $root := first . -}}
{{- $isHead := eq (last .) "head" -}}
metadata:
  labels:
    {{- include "nextclip.selector" (list $root "ray") | nindent 4 }}
spec:
  {{- if not $isHead }}{{/* KubeRay gives the head an account of its own, for the autoscaler. */}}
  serviceAccountName: {{ include "nextclip.name" $root }}
  {{- end }}
  {{- include "nextclip.pod" $root | nindent 2 }}
  containers:
    - name: ray
      {{- include "nextclip.container" $root | nindent 6 }}
      {{- include "nextclip.containerSecurity" false | nindent 6 }}
      env:
        {{- include "nextclip.workerEnv" $root | nindent 8 }}
      {{- if $isHead }}
      ports:
        - {name: gcs-server, containerPort: 6379}
        - {name: dashboard, containerPort: 8265}
        - {name: client, containerPort: 10001}
      {{- end }}
      resources: {{ toJson (get $root.Values.ray (last .)).resources }}
{{- end }}
{{- if not .Values.ray.address }}
{{- $workers := .Values.ray.workers }}
apiVersion: ray.io/v1
kind: RayCluster
metadata:
  {{- include "nextclip.metadata" (list . "ray") | nindent 2 }}
spec:
  {{- if gt (int $workers.maxReplicas) (int $workers.replicas) }}
  enableInTreeAutoscaling: true
  autoscalerOptions:
    env:
      - {name: RAY_AUTH_MODE, value: token}
      {{- include "nextclip.fromSecret" (list . "RAY_AUTH_TOKEN" "ray-token") | nindent 6 }}
  {{- end }}
  # Ray's nodes must run the coordinator's code, so a new image replaces them all.
  upgradeStrategy: {type: Recreate}
  headGroupSpec:
    rayStartParams: {num-cpus: "0", ray-client-server-port: "10001"}
    template:
      {{- include "nextclip.rayPod" (list . "head") | nindent 6 }}
  workerGroupSpecs:
    - groupName: workers
      replicas: {{ $workers.replicas }}
      minReplicas: {{ $workers.replicas }}
      maxReplicas: {{ max $workers.replicas $workers.maxReplicas }}
      rayStartParams: {}
      template:
        {{- include "nextclip.rayPod" (list . "workers") | nindent 8 }}
{{- end }}
