FROM python:3.11-slim AS build
WORKDIR /source
RUN python -m venv /opt/jaipur
COPY requirements/postgres.txt requirements/
RUN /opt/jaipur/bin/pip install --no-cache-dir --no-deps --require-hashes -r requirements/postgres.txt
COPY pyproject.toml README.md LICENSE ./
COPY app app
COPY migrations migrations
COPY static static
RUN /opt/jaipur/bin/pip install --no-cache-dir --no-deps .

FROM python:3.11-slim
RUN useradd --uid 10001 --user-group --no-create-home jaipur && install -d -o jaipur -g jaipur -m 700 /data
COPY --from=build /opt/jaipur /opt/jaipur
ENV PATH=/opt/jaipur/bin:$PATH
ENV JAIPUR_DATABASE_URL=sqlite:////data/jaipur.db
USER 10001
WORKDIR /data
VOLUME /data
EXPOSE 8000
HEALTHCHECK --interval=10s --timeout=8s --start-period=30s CMD ["python", "-c", "import http.client, sys; c = http.client.HTTPConnection('127.0.0.1', 8000); c.request('GET', '/healthz'); sys.exit(c.getresponse().status != 200)"]
ENTRYPOINT ["jaipur"]
CMD ["serve", "--host", "0.0.0.0"]
