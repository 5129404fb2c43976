# From the root of a clone: docker build --file deploy/Dockerfile --tag castlefall .
ARG BASE=docker.io/library/debian:12-slim

FROM $BASE AS python
RUN apt-get update && apt-get install -y --no-install-recommends python3 && rm -rf /var/lib/apt/lists/*

FROM python AS build
RUN apt-get update && apt-get install -y --no-install-recommends python3-venv
WORKDIR /source
COPY pyproject.toml setup.cfg constraints.txt README.md LICENSE ./
COPY app app
COPY wordlists wordlists
RUN python3 -m venv /opt/castlefall \
    && /opt/castlefall/bin/pip install --no-cache-dir --constraint constraints.txt '.[postgres,metrics]' \
    && /opt/castlefall/bin/pip uninstall --yes pip setuptools

FROM python
COPY --from=build /opt/castlefall /opt/castlefall
RUN useradd --uid 10001 --home-dir /data castlefall && install -d -o castlefall -m 700 /data
USER 10001
ENV PATH=/opt/castlefall/bin:$PATH CASTLEFALL_DATA=/data
WORKDIR /data
VOLUME /data
EXPOSE 8000
HEALTHCHECK --timeout=10s --start-period=30s \
    CMD ["python3", "-c", "import urllib.request; urllib.request.urlopen('http://127.0.0.1:8000/healthz')"]
CMD ["castlefall", "serve"]
