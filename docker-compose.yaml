# Patchbay on http://127.0.0.1:8080, and its traces in Jaeger on http://127.0.0.1:16686.
services:
  patchbay:
    build:
      context: .
      dockerfile: deployments/Dockerfile
      target: server
    ports:
    - 127.0.0.1:8080:8080
    volumes:
    - ./examples/specs:/etc/patchbay/specs:ro
    environment:
      PATCHBAY_SPEC_DIR: /etc/patchbay/specs
      OTEL_EXPORTER_OTLP_TRACES_ENDPOINT: http://jaeger:4318/v1/traces
    read_only: true
    cap_drop: [ALL]
    security_opt: ["no-new-privileges:true"]
    # A flood of heavy requests takes up to 1 GB on two processors, and more on more.
    cpus: 2
    mem_limit: 1536m
    # Longer than the shutdown timeout and the flush of spans together.
    stop_grace_period: 25s
    depends_on: [jaeger]
  jaeger:
    image: jaegertracing/all-in-one:1.76.0
    environment:
      COLLECTOR_OTLP_HTTP_HOST_PORT: 0.0.0.0:4318
    ports:
    - 127.0.0.1:16686:16686
