# Build it from deploy/Containerfile, and push it where your cluster can pull it.
image:
  repository: nextclip
  # The chart's appVersion if empty.
  tag: ""
  pullPolicy: IfNotPresent
  pullSecrets: []

# A Secret to use instead of the generated one. docs/operations.md lists its keys.
existingSecret: ""

# Any other setting, such as `lease_seconds: 600` or `allowed_sources: ["s3://footage"]`.
settings: {}
# More variables, volumes and mounts for every pod that runs the image, such as a folder with the model.
extraEnv: []
extraVolumes: []
extraVolumeMounts: []

serviceAccount:
  # For example the role that lets pods reach S3 without keys.
  annotations: {}

gateway:
  replicas: 2
  resources:
    requests: {cpu: 500m, memory: 1Gi}
    limits: {memory: 4Gi}
  autoscaling:
    enabled: false
    maxReplicas: 10
    targetCPUUtilizationPercentage: 70
  # A kubernetes.io/tls Secret. With it, the gateway itself speaks only TLS.
  tlsSecret: ""

coordinator:
  # One works on each project; the others stand by.
  replicas: 2
  resources:
    requests: {cpu: "1", memory: 2Gi}
    limits: {memory: 8Gi}

ray:
  # An existing cluster that runs this image, as ray://host:10001, and its token. If the address is
  # empty, a RayCluster is made, which needs the KubeRay operator.
  address: ""
  token: ""
  head:
    resources:
      requests: {cpu: "1", memory: 4Gi}
      limits: {cpu: "1", memory: 4Gi}
  workers:
    replicas: 1
    # Above `replicas`, Ray's autoscaler adds workers while tasks wait.
    maxReplicas: 1
    resources:
      requests: {cpu: "2", memory: 6Gi}
      limits: {cpu: "2", memory: 6Gi}
  # For a model from `transformers`, with `settings.device: cuda` and an image built with that extra.
  gpuWorkers:
    replicas: 0
    maxReplicas: 0
    resources:
      requests: {cpu: "4", memory: 16Gi}
      limits: {cpu: "4", memory: 16Gi, nvidia.com/gpu: 1}
    nodeSelector: {}
    tolerations:
      - {key: nvidia.com/gpu, operator: Exists, effect: NoSchedule}

postgresql:
  # An existing server, 14 or later, as postgresql://user:password@host/name. If empty, one is bundled.
  url: ""
  image: postgres:17.6-alpine3.22
  size: 10Gi
  storageClass: ""
  resources:
    requests: {cpu: 250m, memory: 512Mi}
    limits: {memory: 2Gi}

nats:
  # An existing server with JetStream, as nats://token@host:4222. If empty, one is bundled.
  url: ""
  image: nats:2.11.9-alpine3.22
  size: 1Gi
  storageClass: ""
  resources:
    requests: {cpu: 50m, memory: 64Mi}
    limits: {memory: 512Mi}

s3:
  # An existing bucket, as s3://bucket/prefix. If empty, SeaweedFS is bundled.
  url: ""
  # For an existing bucket: leave out the endpoint on AWS, and the keys if the pods have a role.
  endpoint: ""
  region: us-east-1
  accessKey: ""
  secretKey: ""
  image: chrislusf/seaweedfs:4.18
  size: 100Gi
  storageClass: ""
  resources:
    requests: {cpu: 250m, memory: 512Mi}
    limits: {memory: 2Gi}

# Each is made if it has a host. Most controllers need an annotation to speak gRPC to a back end.
ingress:
  className: ""
  page: {host: "", tlsSecret: "", annotations: {}}
  grpc: {host: "", tlsSecret: "", annotations: {}}

networkPolicy:
  enabled: true
  # Who may reach the gateway; anyone in the cluster if empty. Tokens are needed either way.
  gatewayFrom: []
  # Who may read the metrics, which need no token and name the projects.
  metricsFrom:
    - namespaceSelector:
        matchLabels: {kubernetes.io/metadata.name: monitoring}
  # The KubeRay operator, which asks the head how it is.
  rayFrom:
    - namespaceSelector: {}
      podSelector:
        matchLabels: {app.kubernetes.io/name: kuberay-operator}

monitoring:
  # A PodMonitor and a PrometheusRule, which need the Prometheus operator.
  prometheusOperator: false
  # A ConfigMap that Grafana's sidecar picks up.
  dashboard: false
  labels: {}
