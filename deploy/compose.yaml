# Needs POSTIL_DOMAIN, POSTGRES_PASSWORD and MEILI_MASTER_KEY in .env: see docs/deployment.md.
name: postil

x-hardened: &hardened
  restart: unless-stopped
  security_opt: ["no-new-privileges:true"]
  logging:
    driver: local

services:
  postil:
    <<: *hardened
    build:
      context: ..
      dockerfile: deploy/Dockerfile
    init: true
    read_only: true
    cap_drop: [ALL]
    stop_grace_period: 30s
    env_file:
      - path: postil.env
        required: false
    environment:
      POSTIL_PUBLIC_URL: https://${POSTIL_DOMAIN:?Set POSTIL_DOMAIN to the public host name}
      POSTIL_DATABASE_URL: postgresql://postil:${POSTGRES_PASSWORD:?Set POSTGRES_PASSWORD to a new secret}@postgres/postil
      POSTIL_MEILI_URL: http://meilisearch:7700
      POSTIL_MEILI_KEY: ${MEILI_MASTER_KEY:?Set MEILI_MASTER_KEY to a new secret}
      POSTIL_BACKUP_DIR: /backups
    volumes:
      - data:/data
      - backups:/backups
    tmpfs: [/tmp]
    networks: [front, back]
    depends_on:
      postgres:
        condition: service_healthy
      meilisearch:
        condition: service_healthy

  postgres:
    <<: *hardened
    image: postgres:17-bookworm
    # By default a failed statement is logged with its values, which may be a note.
    command: [postgres, -c, log_min_error_statement=panic, -c, log_error_verbosity=terse]
    shm_size: 256mb
    environment:
      POSTGRES_USER: postil
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?Set POSTGRES_PASSWORD to a new secret}
    volumes:
      - postgres:/var/lib/postgresql/data
    networks: [back]
    healthcheck:
      test: [CMD, pg_isready, -h, 127.0.0.1, -U, postil]
      interval: 5s
      retries: 20

  meilisearch:
    <<: *hardened
    image: getmeili/meilisearch:v1.5.1
    environment:
      MEILI_MASTER_KEY: ${MEILI_MASTER_KEY:?Set MEILI_MASTER_KEY to a new secret}
      MEILI_ENV: production
      MEILI_NO_ANALYTICS: "true"
      MEILI_LOG_LEVEL: WARN
      # It refuses another version's folder. Change this with the image, and Postil reindexes.
      MEILI_DB_PATH: /meili_data/1.5.1
    volumes:
      - meilisearch:/meili_data
    networks: [back]
    healthcheck:
      test: [CMD, curl, -fsS, "http://127.0.0.1:7700/health"]
      interval: 5s
      retries: 20

  caddy:
    <<: *hardened
    image: caddy:2
    ports: ["80:80", "443:443", "443:443/udp"]
    environment:
      POSTIL_DOMAIN: ${POSTIL_DOMAIN:?Set POSTIL_DOMAIN to the public host name}
      POSTIL_UPSTREAMS: postil:7678
    volumes:
      - ./Caddyfile:/etc/caddy/Caddyfile:ro
      - certificates:/data
    networks: [front]
    depends_on:
      postil:
        condition: service_healthy
    healthcheck:
      test: [CMD, nc, -z, 127.0.0.1, "443"]
      interval: 15s

networks:
  front:
  back:
    internal: true

volumes:
  data:
  backups:
  postgres:
  meilisearch:
  certificates:
