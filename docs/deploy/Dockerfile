# From the project's folder: docker build -f docs/deploy/Dockerfile -t traitsheet .
FROM python:3.11-slim

WORKDIR /src
COPY pyproject.toml README.md ./
COPY rules rules
COPY traitsheet traitsheet
COPY templates templates
COPY static static
RUN python -m venv /opt/traitsheet \
 && /opt/traitsheet/bin/pip install --no-cache-dir ".[postgres]" \
 && useradd --system traitsheet \
 && install -d -o traitsheet -m 700 /data

USER traitsheet
WORKDIR /data
ENV PATH=/opt/traitsheet/bin:$PATH TRAITSHEET_DATA_DIR=/data
VOLUME /data
EXPOSE 8000
HEALTHCHECK CMD ["python", "-c", "from urllib.request import urlopen; urlopen('http://127.0.0.1:8000/healthz')"]
CMD ["traitsheet", "--host", "--no-browser", "--workers", "2"]
