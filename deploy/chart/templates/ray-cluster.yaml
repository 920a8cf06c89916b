{{- /* Takes (list $ "head"|"workers"|"gpuWorkers"). */}}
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
  {{- $group := get $root.Values.ray (last .) }}
  {{- with $group.nodeSelector }}
  nodeSelector: {{ toJson . }}
  {{- end }}
  {{- with $group.tolerations }}
  tolerations: {{ toJson . }}
  {{- end }}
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
      resources: {{ toJson $group.resources }}
{{- end }}
{{- if not .Values.ray.address }}
{{- $workers := .Values.ray.workers }}
{{- $gpus := .Values.ray.gpuWorkers }}
apiVersion: ray.io/v1
kind: RayCluster
metadata:
  {{- include "nextclip.metadata" (list . "ray") | nindent 2 }}
spec:
  {{- if or (gt (int $workers.maxReplicas) (int $workers.replicas)) (gt (int $gpus.maxReplicas) (int $gpus.replicas)) }}
  enableInTreeAutoscaling: true
  autoscalerOptions:
    {{- include "nextclip.containerSecurity" false | nindent 4 }}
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
    {{- range $key := list "workers" "gpuWorkers" }}
    {{- $group := get $.Values.ray $key }}
    {{- if max $group.replicas $group.maxReplicas }}
    - groupName: {{ kebabcase $key }}
      replicas: {{ $group.replicas }}
      minReplicas: {{ $group.replicas }}
      maxReplicas: {{ max $group.replicas $group.maxReplicas }}
      rayStartParams: {}
      template:
        {{- include "nextclip.rayPod" (list $ $key) | nindent 8 }}
    {{- end }}
    {{- end }}
{{- end }}
