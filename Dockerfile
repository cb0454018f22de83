FROM --platform=$BUILDPLATFORM node:22-trixie-slim AS assets
WORKDIR /src
COPY package.json package-lock.json ./
COPY graphiql/package.json graphiql/
COPY test/clients/package.json test/clients/
COPY typescript/package.json typescript/
COPY web/package.json web/
RUN npm ci --workspace web --workspace graphiql
COPY . .
RUN npm run build --workspace web --workspace graphiql

FROM --platform=$BUILDPLATFORM golang:1.26-trixie AS binaries
WORKDIR /src
COPY go.mod go.sum ./
RUN go mod download
COPY . .
COPY --from=assets /src/internal/ui/dist internal/ui/dist
ARG TARGETARCH
ARG VERSION=dev
RUN CGO_ENABLED=0 GOARCH=$TARGETARCH go build -trimpath -ldflags "-s -w -X main.version=$VERSION" -o /out/ ./cmd/server ./cmd/quorate \
 && mv /out/server /out/quorate-server

# PostgreSQL is for the embedded database and for backups. Its major version is pinned,
# since a volume opens only with the one that wrote it.
FROM debian:trixie-slim
RUN apt-get update \
 && apt-get install -y --no-install-recommends ca-certificates curl postgresql-17 tini \
 && pg_dropcluster 17 main \
 && rm -rf /var/lib/apt/lists/* \
 && useradd --uid 10001 --home-dir /var/lib/quorate quorate \
 && install -d -m 0700 -o quorate -g quorate /var/lib/quorate
COPY --from=binaries /out/ /usr/local/bin/
USER 10001
ENV QUORATE_ADDR=:8080 QUORATE_DATA_DIR=/var/lib/quorate QUORATE_LOG_FORMAT=json
VOLUME /var/lib/quorate
EXPOSE 8080
HEALTHCHECK --start-period=30s CMD ["curl", "-fsS", "http://localhost:8080/readyz"]
ENTRYPOINT ["tini", "--", "quorate-server"]
