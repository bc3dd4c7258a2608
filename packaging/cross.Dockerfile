# The image that Cross.toml names. cross mounts the host's Rust toolchain into it.
FROM debian:bookworm

RUN apt-get update \
    && apt-get install -y --no-install-recommends gcc libc6-dev libclang-dev \
        gcc-aarch64-linux-gnu libc6-dev-arm64-cross gcc-arm-linux-gnueabihf libc6-dev-armhf-cross \
        gcc-arm-linux-gnueabi libc6-dev-armel-cross \
    && rm -rf /var/lib/apt/lists/*

# Cargo looks for a configuration in every folder above the project.
COPY arm-cargo.toml /.cargo/config.toml
ENV RUSTC_BOOTSTRAP=1
