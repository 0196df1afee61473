# docker compose up --build --detach, then open http://localhost:3000. See docs/operations.md.
name: closing-countdown

x-app: &app
  build: .
  init: true
  restart: unless-stopped
  # The app gives itself 20 seconds to stop.
  stop_grace_period: 30s
  read_only: true
  tmpfs: [/tmp]
  cap_drop: [ALL]
  security_opt: ["no-new-privileges:true"]
  # Any other setting, such as Stripe's keys, goes in .env.
  env_file:
    - path: .env
      required: false
  environment:
    HOST: 0.0.0.0
    PORT: "3000"
    PUBLIC_URL: ${PUBLIC_URL:-http://localhost:${PORT:-3000}}
    DATA_DIR: /data
    BACKUP_DIR: /backups
    METRICS_PORT: "9464"
    DATABASE_URL: postgres://closings:${POSTGRES_PASSWORD:-closings}@postgres:5432/closings
    EVENTSTORE_URL: esdb://eventstore:2113?tls=false
    SMTP_URL: ${SMTP_URL:-smtp://mailpit:1025}
  volumes:
    - data:/data
    - ${BACKUP_DIR:-backups}:/backups
  networks: [default, stores]
  depends_on:
    postgres:
      condition: service_healthy
    eventstore:
      condition: service_healthy
    mailpit:
      condition: service_started

services:
  api:
    <<: *app
    command: [serve, --only, api]
    ports:
      - ${PUBLISH_ON:-0.0.0.0}:${PORT:-3000}:3000

  worker:
    <<: *app
    command: [serve, --only, worker]

  postgres:
    image: postgres:17.11-bookworm
    restart: unless-stopped
    shm_size: 256m
    environment:
      POSTGRES_USER: closings
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:-closings}
      POSTGRES_INITDB_ARGS: --data-checksums
    volumes:
      - postgres:/var/lib/postgresql/data
    networks: [stores]
    healthcheck:
      # Over TCP, since the server that runs during the first set-up listens only on its socket.
      test: [CMD, pg_isready, --host, 127.0.0.1, --username, closings]
      interval: 5s
      retries: 24

  eventstore:
    image: eventstore/eventstore:24.10.14
    restart: unless-stopped
    environment:
      # No TLS and no password, which is why it is only on the internal network.
      EVENTSTORE_INSECURE: "true"
      EVENTSTORE_TELEMETRY_OPTOUT: "true"
    volumes:
      - eventstore:/var/lib/eventstore
    networks: [stores]
    healthcheck:
      test: [CMD, curl, --fail, --silent, "http://127.0.0.1:2113/health/live"]
      interval: 5s
      retries: 24

  # Catches all mail until SMTP_URL names a real server. Its page shows sign-in codes, so it stays on loopback.
  mailpit:
    image: axllent/mailpit:v1.31.1
    restart: unless-stopped
    environment:
      MP_DATABASE: /data/mailpit.db
      # Otherwise a web page could read the codes by pointing a name of its own at loopback.
      MP_ALLOWED_HOSTS: 127.0.0.1,localhost
    volumes:
      - mailpit:/data
    ports:
      - 127.0.0.1:8025:8025

networks:
  stores:
    internal: true

volumes:
  backups:
  data:
  eventstore:
  mailpit:
  postgres:
