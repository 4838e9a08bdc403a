# Build from the repository's root: docker build -f deploy/Dockerfile -t postil .
FROM node:22-bookworm-slim AS node

FROM python:3.12-slim-bookworm AS build
COPY --from=node /usr/local/bin/node /usr/local/bin/node
COPY --from=node /usr/local/lib/node_modules/npm /usr/local/lib/node_modules/npm
RUN ln -s ../lib/node_modules/npm/bin/npm-cli.js /usr/local/bin/npm
WORKDIR /source
COPY . .
RUN python -m venv /opt/postil \
    && /opt/postil/bin/pip install --no-cache-dir -c constraints.txt '.[postgres]'

FROM python:3.12-slim-bookworm
RUN useradd --system --uid 10001 --home-dir /data postil \
    && install -d -o postil -m 700 /data /backups
COPY --from=build /opt/postil /opt/postil
ENV PATH=/opt/postil/bin:$PATH POSTIL_DATA=/data PYTHONUNBUFFERED=1
USER 10001
VOLUME /data
EXPOSE 7678
HEALTHCHECK --interval=15s --timeout=5s --start-period=60s \
    CMD ["python", "-c", "import urllib.request as r; r.urlopen('http://127.0.0.1:7678/api/v1/health')"]
ENTRYPOINT ["postil"]
CMD ["serve", "--host", "0.0.0.0", "--no-browser"]
