# One machine of several, beside an outside PostgreSQL, Meilisearch, S3 and proxy.
# Start it with `--profile web` or `--profile worker`: see docs/deployment.md.
name: postil

x-postil: &postil
  build:
    context: ..
    dockerfile: deploy/Dockerfile
  restart: unless-stopped
  security_opt: ["no-new-privileges:true"]
  logging:
    driver: local
  init: true
  read_only: true
  cap_drop: [ALL]
  stop_grace_period: 30s
  env_file:
    - path: postil.env
      required: false
  tmpfs: [/tmp]

x-same-on-every-machine: &shared
  POSTIL_PUBLIC_URL: ${POSTIL_PUBLIC_URL:?Set POSTIL_PUBLIC_URL}
  POSTIL_SECRET_KEY: ${POSTIL_SECRET_KEY:?Set POSTIL_SECRET_KEY}
  POSTIL_DATABASE_URL: ${POSTIL_DATABASE_URL:?Set POSTIL_DATABASE_URL}
  POSTIL_MEILI_URL: ${POSTIL_MEILI_URL:?Set POSTIL_MEILI_URL}
  POSTIL_MEILI_KEY: ${POSTIL_MEILI_KEY:?Set POSTIL_MEILI_KEY}
  POSTIL_FILES_URL: ${POSTIL_FILES_URL:?Set POSTIL_FILES_URL}
  AWS_ACCESS_KEY_ID: ${AWS_ACCESS_KEY_ID:?Set AWS_ACCESS_KEY_ID}
  AWS_SECRET_ACCESS_KEY: ${AWS_SECRET_ACCESS_KEY:?Set AWS_SECRET_ACCESS_KEY}

services:
  web:
    <<: *postil
    profiles: [web]
    ports: ["${POSTIL_LISTEN:-127.0.0.1}:7678:7678"]
    environment:
      <<: *shared
      POSTIL_ROLE: web
      POSTIL_WORKERS: ${POSTIL_WORKERS:-2}
    volumes:
      - web:/data

  worker:
    <<: *postil
    profiles: [worker]
    environment:
      <<: *shared
      POSTIL_ROLE: worker
      POSTIL_BACKUP_DIR: /backups
    volumes:
      - worker:/data
      - backups:/backups
    healthcheck:
      disable: true # It has no port.

volumes:
  web:
  worker:
  backups:
