# The image that Cross.toml names. cross mounts the host's Rust toolchain into it.
FROM debian:bookworm

RUN apt-get update \
    && apt-get install -y --no-install-recommends gcc libc6-dev libclang-dev \
        gcc-aarch64-linux-gnu libc6-dev-arm64-cross gcc-arm-linux-gnueabihf libc6-dev-armhf-cross \
        gcc-arm-linux-gnueabi libc6-dev-armel-cross \
    && rm -rf /var/lib/apt/lists/*

# scripts/build-arm explains the flags.
ARG FLAGS="-C target-feature=+crt-static -C force-unwind-tables=no -C link-arg=-zmax-page-size=65536"
ENV CARGO_TARGET_AARCH64_UNKNOWN_LINUX_GNU_LINKER=aarch64-linux-gnu-gcc \
    CARGO_TARGET_AARCH64_UNKNOWN_LINUX_GNU_RUSTFLAGS="$FLAGS" \
    CARGO_TARGET_ARMV7_UNKNOWN_LINUX_GNUEABIHF_LINKER=arm-linux-gnueabihf-gcc \
    CARGO_TARGET_ARMV7_UNKNOWN_LINUX_GNUEABIHF_RUSTFLAGS="$FLAGS" \
    CARGO_TARGET_ARM_UNKNOWN_LINUX_GNUEABI_LINKER=arm-linux-gnueabi-gcc \
    CARGO_TARGET_ARM_UNKNOWN_LINUX_GNUEABI_RUSTFLAGS="$FLAGS"
