# docs/operating.md says how to use this.
FROM python:3.11-slim

WORKDIR /src
COPY pyproject.toml constraints.txt README.md LICENSE ./
COPY bot bot
COPY core core
COPY migrations migrations
COPY renderers renderers
RUN python -m venv /opt/fieldpost && /opt/fieldpost/bin/pip install --no-cache-dir -c constraints.txt ".[postgres]"
RUN useradd --uid 10001 --user-group --no-create-home --home-dir /data fieldpost
RUN install -d -m 700 -o 10001 -g 10001 /data

ENV PATH=/opt/fieldpost/bin:$PATH
USER 10001:10001
# The database is fieldpost.db in this folder, unless DATABASE_URL names another.
WORKDIR /data
VOLUME /data

HEALTHCHECK --interval=30s --timeout=15s --start-period=2m CMD ["python", "-m", "bot.operations.health_check"]
CMD ["fieldpost", "run"]
