# Not a hook: one would run before the bundled database exists. Pods that start first migrate under the
# same lock, so the order does not matter; this job is where a failed migration shows.
apiVersion: batch/v1
kind: Job
metadata:
  {{- include "nextclip.metadata" (list . (printf "migrate-%d" .Release.Revision)) | nindent 2 }}
spec:
  backoffLimit: 3
  template:
    metadata:
      labels:
        {{- include "nextclip.selector" (list . "migrate") | nindent 8 }}
    spec:
      restartPolicy: Never
      serviceAccountName: {{ include "nextclip.name" . }}
      {{- include "nextclip.pod" . | nindent 6 }}
      containers:
        - name: migrate
          command: [nextclip, migrate]
          {{- include "nextclip.container" . | nindent 10 }}
          {{- include "nextclip.containerSecurity" true | nindent 10 }}
          env:
            {{- include "nextclip.roleEnv" . | nindent 12 }}
          resources:
            requests: {cpu: 100m, memory: 256Mi}
            limits: {memory: 1Gi}
