# The whole cluster column on one machine. From this folder:
#   for name in OPERATOR_TOKEN RAY_TOKEN POSTGRES_PASSWORD NATS_TOKEN S3_SECRET; do
#     echo "$name=$(openssl rand -hex 24)"; done > .env
#   docker compose up --build
name: nextclip

x-image: &image
  image: nextclip:0.1.0
  pull_policy: never
  restart: unless-stopped
  init: true

x-workers-environment: &workers-environment
  AWS_ENDPOINT_URL: http://s3:9000
  AWS_ACCESS_KEY_ID: nextclip
  AWS_SECRET_ACCESS_KEY: ${S3_SECRET:?see the top of compose.yaml}
  RAY_AUTH_MODE: token
  RAY_AUTH_TOKEN: ${RAY_TOKEN:?see the top of compose.yaml}

x-role: &role
  <<: *image
  depends_on: [postgres, nats, s3, ray]
  stop_grace_period: 30s
  environment:
    <<: *workers-environment
    NEXTCLIP_HOST: 0.0.0.0
    NEXTCLIP_OPERATOR_TOKEN: ${OPERATOR_TOKEN:?see the top of compose.yaml}
    NEXTCLIP_DATABASE_URL: postgresql://nextclip:${POSTGRES_PASSWORD:?see the top of compose.yaml}@postgres/nextclip
    NEXTCLIP_QUEUE_URL: nats://${NATS_TOKEN:?see the top of compose.yaml}@nats:4222
    NEXTCLIP_STORAGE_URL: s3://nextclip
    NEXTCLIP_RAY_ADDRESS: ray://ray:10001
  healthcheck:
    test: [CMD, wget, --quiet, --output-document=-, "http://127.0.0.1:9464/readyz"]
    interval: 10s

services:
  gateway:
    <<: *role
    command: [nextclip, gateway]
    ports: ["127.0.0.1:50051:50051", "127.0.0.1:8750:8750"]
  coordinator:
    <<: *role
    command: [nextclip, coordinator]
  ray:
    <<: *image
    # The others run the image that this one builds.
    build: {context: .., dockerfile: deploy/Containerfile}
    pull_policy: build
    command: [ray, start, --head, --block, --include-dashboard=false, --ray-client-server-port=10001]
    environment: *workers-environment
    shm_size: 4gb
  postgres:
    image: postgres:17.6-alpine3.22
    restart: unless-stopped
    environment:
      POSTGRES_USER: nextclip
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD}
    volumes: ["postgres:/var/lib/postgresql/data"]
  nats:
    image: nats:2.11.9-alpine3.22
    restart: unless-stopped
    command: [nats-server, --jetstream, --store_dir, /data, --auth, "${NATS_TOKEN}"]
  s3:
    image: chrislusf/seaweedfs:4.18
    restart: unless-stopped
    # Only the S3 port asks for keys, so SeaweedFS's other servers stay on the container's loopback.
    entrypoint: [weed, server]
    command:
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
    environment:
      AWS_ACCESS_KEY_ID: nextclip
      AWS_SECRET_ACCESS_KEY: ${S3_SECRET}
    volumes: ["s3:/data"]

volumes:
  postgres:
  s3:
