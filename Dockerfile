# One image for the lab and its workers. See docs/operating/deployment.md.
FROM node:24-bookworm-slim

# pip fetches the MiniWoB++ pages, and a venv holds the trainer of vision-language models.
# On a GPU the trainer compiles Triton's launcher, which takes gcc and the headers of C and Python.
RUN apt-get update \
  && apt-get install -y --no-install-recommends \
    ca-certificates chromium chromium-headless-shell fonts-liberation procps tini \
    gcc libc6-dev python3-dev python3-pip python3-venv \
  && rm -rf /var/lib/apt/lists/*

WORKDIR /opt/tandem
COPY . .
# The install and the build of a first start, so that a container does neither.
RUN node bin/prepare.js \
  && NEXT_TELEMETRY_DISABLED=1 TURBO_TELEMETRY_DISABLED=1 node --import tsx --input-type=module \
    -e 'await (await import("./apps/cli/src/lab/build.ts")).ensureWebBuild()' \
  && npm cache clean --force \
  && ln -s /opt/tandem/bin/tandem.js /usr/local/bin/tandem

# It stays root: for any other user Chromium wants its sandbox, which a container's defaults forbid.
ENV TANDEM_LOGS=stdout
# Downloaded models go to the cache's volume, so that they outlive a container.
ENV HF_HOME=/var/cache/tandem/huggingface
VOLUME ["/var/lib/tandem", "/var/cache/tandem"]
EXPOSE 3000
ENTRYPOINT ["tini", "--", "tandem"]
CMD ["start", "--host", "0.0.0.0"]
