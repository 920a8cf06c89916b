apiVersion: v1
kind: ServiceAccount
metadata:
  name: {{ include "nextclip.name" . }}
  annotations: {{ toJson .Values.serviceAccount.annotations }}
automountServiceAccountToken: false
{{- range $role := list "gateway" "coordinator" }}
{{- $own := get $.Values $role }}
{{- $selector := include "nextclip.selector" (list $ $role) }}
---
apiVersion: apps/v1
kind: Deployment
metadata:
  {{- include "nextclip.metadata" (list $ $role) | nindent 2 }}
spec:
  {{- if not (($own.autoscaling).enabled) }}
  replicas: {{ $own.replicas }}
  {{- end }}
  selector:
    matchLabels:
      {{- $selector | nindent 6 }}
  template:
    metadata:
      labels:
        {{- $selector | nindent 8 }}
      annotations:
        prometheus.io/scrape: "true"
        prometheus.io/port: "9464"
        nextclip/connections: {{ list $.Values.postgresql.url $.Values.nats.url $.Values.s3.accessKey $.Values.s3.secretKey $.Values.ray.token | toJson | sha256sum | trunc 8 | quote }}
    spec:
      serviceAccountName: {{ include "nextclip.name" $ }}
      terminationGracePeriodSeconds: 40
      topologySpreadConstraints:
        - maxSkew: 1
          topologyKey: kubernetes.io/hostname
          whenUnsatisfiable: ScheduleAnyway
          labelSelector:
            matchLabels:
              {{- $selector | nindent 14 }}
      {{- include "nextclip.pod" $ | nindent 6 }}
        {{- with $own.tlsSecret }}
        - {name: tls, secret: {secretName: {{ quote . }}}}
        {{- end }}
      containers:
        - name: {{ $role }}
          command: [nextclip, {{ $role }}]
          {{- include "nextclip.container" $ | nindent 10 }}
            {{- if $own.tlsSecret }}
            - {name: tls, mountPath: /tls, readOnly: true}
            {{- end }}
          {{- include "nextclip.containerSecurity" true | nindent 10 }}
          env:
            {{- include "nextclip.roleEnv" $ | nindent 12 }}
            {{- if $own.tlsSecret }}
            - {name: NEXTCLIP_TLS_CERTIFICATE, value: /tls/tls.crt}
            - {name: NEXTCLIP_TLS_KEY, value: /tls/tls.key}
            {{- end }}
          ports:
            - {name: metrics, containerPort: 9464}
            {{- if eq $role "gateway" }}
            - {name: grpc, containerPort: 50051}
            - {name: page, containerPort: 8750}
          lifecycle:
            preStop:  # calls keep coming until every node has dropped this pod from the Service
              exec: {command: [sleep, "5"]}
            {{- end }}
          startupProbe:  # it waits up to five minutes for the database and S3
            httpGet: {path: /healthz, port: metrics}
            periodSeconds: 3
            failureThreshold: 120
          livenessProbe:
            httpGet: {path: /healthz, port: metrics}
            timeoutSeconds: 10
            failureThreshold: 6
          readinessProbe:
            httpGet: {path: /readyz, port: metrics}
            periodSeconds: 5
            timeoutSeconds: 5
          resources: {{ toJson $own.resources }}
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  {{- include "nextclip.metadata" (list $ $role) | nindent 2 }}
spec:
  maxUnavailable: 1
  selector:
    matchLabels:
      {{- $selector | nindent 6 }}
{{- end }}
