# Not yet built or run: see docs/self-hosting.md.
FROM python:3.11-slim

WORKDIR /src
COPY requirements.txt .
RUN pip install --no-cache-dir -r requirements.txt
COPY pyproject.toml README.md ./
COPY docs docs
COPY src src
RUN pip install --no-cache-dir --no-deps . \
    && useradd --system --create-home --home-dir /data arettic

USER arettic
WORKDIR /data
VOLUME /data
ENV ARETTIC_DATA_DIR=/data
EXPOSE 8787
HEALTHCHECK --start-period=60s CMD ["python", "-c", "import urllib.request as r; r.urlopen('http://127.0.0.1:8787/readyz')"]
CMD ["arettic", "serve", "--host", "0.0.0.0"]
