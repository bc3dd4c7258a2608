# shellcheck shell=bash
# What the ARM scripts share. Sourcing it moves to the top of the checkout.

cd "$(dirname "${BASH_SOURCE[0]}")/../.." || exit
target_dir=$(realpath -m "${CARGO_TARGET_DIR:-target}")
PATH=$PATH:$target_dir/tools/bin

# ARMv6 is soft-float, because Debian's hard-float C library needs ARMv7.
# shellcheck disable=SC2034 # The scripts that source this file use it.
declare -A rust_target=(
    [aarch64]=aarch64-unknown-linux-gnu
    [armv7]=armv7-unknown-linux-gnueabihf
    [armv6]=arm-unknown-linux-gnueabi
)

fail() {
    echo "${0##*/}: $*" >&2
    exit 1
}

# Sets `architectures` to the arguments, or to aarch64 and armv7 when there are none.
choose_architectures() {
    architectures=("$@")
    (($#)) || architectures=(aarch64 armv7)
    local arch
    for arch in "${architectures[@]}"; do
        if [[ ! $arch =~ ^(aarch64|armv7|armv6)$ ]]; then
            echo "usage: scripts/${0##*/} [aarch64] [armv7] [armv6]" >&2
            exit 2
        fi
    done
}

# Prints the folder of a Rust toolchain that has its standard library's source: yours, else Debian's.
find_toolchain() {
    local sysroot
    for sysroot in "$(rustc --print sysroot 2>/dev/null)" /usr; do
        if [[ -x $sysroot/bin/cargo && -d $sysroot/lib/rustlib/src/rust/library ]]; then
            echo "$sysroot/bin"
            return
        fi
    done
    return 1
}
