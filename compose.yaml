# Quorate on an external PostgreSQL:
#   echo "POSTGRES_PASSWORD=$(openssl rand -hex 16)" > .env
#   docker compose up
# The first start prints signed-in links.
services:
  quorate:
    build: .
    environment:
      DATABASE_URL: postgres://quorate@postgres/quorate?sslmode=disable
      PGPASSWORD: ${POSTGRES_PASSWORD:?put a password in .env}
      QUORATE_ADMIN_TOKEN: ${QUORATE_ADMIN_TOKEN:-}
    ports:
      - 127.0.0.1:8080:8080
    depends_on:
      postgres:
        condition: service_healthy
    stop_grace_period: 45s
    restart: unless-stopped

  postgres:
    image: postgres:17
    command: [postgres, -c, shared_buffers=256MB, -c, max_wal_size=2GB, -c, autovacuum_naptime=10s, -c, jit=off]
    environment:
      POSTGRES_USER: quorate
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?put a password in .env}
    volumes:
      - postgres:/var/lib/postgresql/data
    healthcheck:
      test: [CMD, pg_isready, -h, 127.0.0.1, -U, quorate]
      interval: 2s
      retries: 30
    restart: unless-stopped

volumes:
  postgres:
