# From the repository's root:
#   docker build -f deployments/Dockerfile -t patchbay .
#   docker build -f deployments/Dockerfile -t localhost/patchbay-fn --target fn .

FROM --platform=$BUILDPLATFORM golang:1.26 AS build
WORKDIR /src
# The image's own Go may be an older patch release than go.mod asks for.
ENV GOTOOLCHAIN=auto
COPY go.mod go.sum ./
RUN go mod download
COPY . .
ARG VERSION=dev
ARG TARGETOS
ARG TARGETARCH
RUN GOOS=$TARGETOS GOARCH=$TARGETARCH make build BIN=/out VERSION=$VERSION

# The KRM function, for `kpt fn eval --image`.
FROM scratch AS fn
# kpt and kustomize run a function as the user nobody.
COPY deployments/images/etc/ /etc/
COPY --from=build /out/patchbay /patchbay
USER 65532:65532
ENTRYPOINT ["/patchbay", "fn"]

FROM scratch AS server
# Only for a collector that is reached over TLS.
COPY --from=build /etc/ssl/certs/ca-certificates.crt /etc/ssl/certs/
COPY --from=build /out/patchbay-server /patchbay-server
USER 65532:65532
ENV PATCHBAY_ADDR=:8080
EXPOSE 8080
ENTRYPOINT ["/patchbay-server"]
