# The image that the manifests of `cargo xtask manifests` run; see docs/deploying.md.

# The `rust-version` of Cargo.toml. Both images are of one Debian release, because the program links to its glibc.
ARG BUILD_IMAGE=rust:1.95-bookworm
ARG BASE_IMAGE=debian:bookworm-slim

FROM ${BUILD_IMAGE} AS build
WORKDIR /src
COPY . .
RUN cargo build --locked --release --package capikit-cli

FROM ${BASE_IMAGE}
COPY --from=build /src/target/release/capikit /usr/local/bin/capikit
COPY LICENSE /usr/share/doc/capikit/LICENSE
# The user of the manifests. It is a number so that the kubelet can check `runAsNonRoot`.
USER 65532:65532
EXPOSE 9443
ENTRYPOINT ["capikit"]
