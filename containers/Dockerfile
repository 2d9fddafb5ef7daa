# From the checkout's root: docker build -f containers/Dockerfile -t fhe-assay .
ARG BASE=debian:bookworm-slim

FROM ${BASE} AS base
# Debian keeps only the latest version of a package, so a pin would soon break the build.
# hadolint ignore=DL3008
RUN apt-get update \
    && DEBIAN_FRONTEND=noninteractive apt-get install -y --no-install-recommends \
        ca-certificates python3 python3-venv \
    && rm -rf /var/lib/apt/lists/*
ENV PATH=/opt/assay/venv/bin:/usr/local/sbin:/usr/local/bin:/usr/sbin:/usr/bin:/sbin:/bin \
    LANG=C.UTF-8


FROM base AS builder
# For a network that needs them: a mounted certificate bundle, and a mounted folder of datasets.
ARG SSL_CERT_FILE=/etc/ssl/certs/ca-certificates.crt
ARG ASSAY_MIRROR
ENV PIP_CERT=${SSL_CERT_FILE} REQUESTS_CA_BUNDLE=${SSL_CERT_FILE} PIP_NO_CACHE_DIR=1 \
    CARGO_HTTP_CAINFO=${SSL_CERT_FILE} ASSAY_CACHE=/opt/assay/cache
WORKDIR /source
COPY requirements/run.txt requirements/
RUN python3 -m venv /opt/assay/venv \
    && pip install --require-hashes --no-deps -r requirements/run.txt
COPY . .
RUN pip install --no-deps .

# "all", or names with spaces between them.
ARG BACKENDS=all
# `--portable` leaves a build that is tuned to the CPU for the machine that runs the image.
RUN set --; \
    if [ "$BACKENDS" != all ]; then \
        for name in model $BACKENDS; do set -- "$@" --backend "$name"; done; \
    fi; \
    assay fetch --strict --portable "$@" \
    && rm -rf "$ASSAY_CACHE/packages" "$ASSAY_CACHE/incremental" "$ASSAY_CACHE/locks" \
    && chmod -R a+rX /opt/assay


FROM base
LABEL org.opencontainers.image.title=fhe-assay org.opencontainers.image.licenses=Apache-2.0
COPY --from=builder /opt/assay /opt/assay
RUN useradd --uid 1000 --no-create-home assay && install -d -o assay -m 1777 /work
# The image is only read, so it runs as any user, and under Apptainer. What a run adds to the
# cache, and the locks that keep two containers' timed cases apart, go to the mounted folder.
ENV ASSAY_PREBUILT=/opt/assay/cache ASSAY_CACHE=/work/.assay-cache \
    HOME=/tmp XDG_CACHE_HOME=/tmp/.cache USER=assay PYTHONNOUSERSITE=1
USER 1000
WORKDIR /work
ENTRYPOINT ["assay"]
CMD ["--help"]
