# A lab with two more workers, on PostgreSQL, Redis and SeaweedFS. See docs/operating/deployment.md.
name: tandem

x-tandem: &tandem
  build: .
  restart: unless-stopped
  shm_size: 1gb
  stop_grace_period: 30s
  environment:
    DATABASE_URL: postgresql://tandem:${POSTGRES_PASSWORD:?set it in .env}@postgres/tandem
    REDIS_URL: redis://:${REDIS_PASSWORD:?set it in .env}@redis
    S3_ENDPOINT: http://s3:8333
    S3_BUCKET: tandem
    S3_ACCESS_KEY_ID: tandem
    S3_SECRET_ACCESS_KEY: ${S3_SECRET_ACCESS_KEY:?set it in .env}
    TANDEM_ENCRYPTION_KEY: ${TANDEM_ENCRYPTION_KEY:?set it in .env}
    TANDEM_PUBLIC_URL: ${TANDEM_PUBLIC_URL:-http://localhost:3000}
    TANDEM_RUNNERS: ${TANDEM_RUNNERS:-2}
    HF_TOKEN: ${HF_TOKEN:-}

services:
  lab:
    <<: *tandem
    ports: ["127.0.0.1:3000:3000"]
    volumes: ["home:/var/lib/tandem", "cache:/var/cache/tandem"]
    healthcheck:
      test:
        - CMD
        - node
        - -e
        - 'fetch("http://127.0.0.1:3000/api/v1/health").then((r) => process.exit(r.ok ? 0 : 1))'
      interval: 10s
      start_period: 5m
    depends_on:
      postgres: { condition: service_healthy }
      redis: { condition: service_started }
      s3: { condition: service_healthy }

  worker: &worker
    <<: *tandem
    command: worker
    volumes: ["cache:/var/cache/tandem"]
    deploy: { replicas: 2 }
    depends_on:
      lab: { condition: service_healthy }

  # Only one, since a worker hands out every GPU that it sees.
  gpu-worker:
    <<: *worker
    profiles: [gpu]
    # NCCL passes gradients between a job's processes through shared memory.
    shm_size: 8gb
    volumes: ["gpu-home:/var/lib/tandem", "cache:/var/cache/tandem"]
    deploy:
      resources:
        reservations:
          devices: [{ driver: nvidia, count: all, capabilities: [gpu] }]

  postgres:
    image: postgres:17
    restart: unless-stopped
    command: postgres -c max_connections=500
    environment:
      POSTGRES_USER: tandem
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?set it in .env}
    volumes: ["postgres:/var/lib/postgresql/data"]
    healthcheck:
      test: pg_isready --host 127.0.0.1 --username tandem
      interval: 3s
      retries: 20

  # It holds only messages that are sent again, so it needs no disk.
  redis:
    image: redis:7
    restart: unless-stopped
    command: ["redis-server", "--save", "", "--requirepass", "${REDIS_PASSWORD:?set it in .env}"]

  # Only its S3 port asks for a key, so the others stay on the container's loopback.
  s3:
    image: chrislusf/seaweedfs:4.18
    restart: unless-stopped
    command: >-
      server -dir=/data -ip=127.0.0.1 -ip.bind=127.0.0.1 -master.peers=none -master.telemetry=false
      -master.volumeSizeLimitMB=1024 -volume.max=0
      -s3 -s3.ip.bind=0.0.0.0 -s3.port.iceberg=0 -s3.config=/s3.json
    configs: [{ source: s3, target: /s3.json }]
    volumes: ["blobs:/data"]
    healthcheck:
      test: wget -q -O /dev/null http://127.0.0.1:8333/healthz
      interval: 3s
      retries: 40

configs:
  s3:
    content: |
      {"identities": [{"name": "tandem", "actions": ["Admin", "Read", "Write", "List"],
        "credentials": [{"accessKey": "tandem", "secretKey": "${S3_SECRET_ACCESS_KEY:?set it in .env}"}]}]}

volumes:
  home:
  gpu-home:
  cache:
  postgres:
  blobs:
