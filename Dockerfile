FROM python:3.11-slim AS build
WORKDIR /source
COPY pyproject.toml constraints.txt README.md LICENSE ./
COPY adapters adapters
COPY bot bot
COPY storage storage
RUN python -m venv /opt/mancala
RUN /opt/mancala/bin/pip install --no-cache-dir -c constraints.txt .

FROM python:3.11-slim
RUN useradd --uid 10001 --no-create-home mancala && install -d -o mancala /data
COPY --from=build /opt/mancala /opt/mancala
ENV PATH=/opt/mancala/bin:$PATH \
    MANCALA_DATABASE=/data/mancala.sqlite3 \
    MANCALA_CACHE_DIR=/data/cache \
    MANCALA_HTTP_HOST=0.0.0.0
USER 10001
WORKDIR /data
VOLUME /data
EXPOSE 8080
HEALTHCHECK --interval=30s --timeout=15s --start-period=2m CMD ["mancala", "health"]
CMD ["mancala", "serve"]
