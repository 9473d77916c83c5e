FROM python:3.11-slim-bookworm AS build
WORKDIR /src
COPY . .
RUN python -m venv /opt/highball \
    && /opt/highball/bin/pip install --no-cache-dir --constraint constraints.txt .

FROM python:3.11-slim-bookworm
RUN useradd --uid 10001 --user-group --no-create-home --shell /usr/sbin/nologin highball \
    && install -d -o highball -g highball -m 700 /data
COPY --from=build /opt/highball /opt/highball
ENV PATH=/opt/highball/bin:$PATH \
    HIGHBALL_DATABASE=/data/highball.db \
    HIGHBALL_EXIT_DELAY=900
USER 10001:10001
WORKDIR /data
VOLUME /data
HEALTHCHECK --interval=30s --timeout=10s --start-period=2m CMD ["highball", "health"]
# With no shell in between, the bot itself receives the SIGTERM of `docker stop`.
ENTRYPOINT ["highball"]
CMD ["run"]
