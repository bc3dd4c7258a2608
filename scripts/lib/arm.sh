# shellcheck shell=bash
# What the ARM scripts share. Sourcing it moves to the top of the checkout.

cd "$(dirname "${BASH_SOURCE[0]}")/../.." || exit
target_dir=$(realpath -m "${CARGO_TARGET_DIR:-target}")
PATH=$PATH:$target_dir/tools/bin

declare -A rust_target=([aarch64]=aarch64-unknown-linux-gnu [armv7]=armv7-unknown-linux-gnueabihf)

fail() {
    echo "${0##*/}: $*" >&2
    exit 1
}

# Sets `architectures` to the arguments, or to both when there are none.
choose_architectures() {
    architectures=("$@")
    (($#)) || architectures=(aarch64 armv7)
    local arch
    for arch in "${architectures[@]}"; do
        if [[ $arch != aarch64 && $arch != armv7 ]]; then
            echo "usage: scripts/${0##*/} [aarch64] [armv7]" >&2
            exit 2
        fi
    done
}

# Prints a compiler that has the standard library of both boards: yours, else Debian's.
find_rustc() {
    local rustc target
    for rustc in "${RUSTC:-rustc}" /usr/bin/rustc; do
        for target in "${rust_target[@]}"; do
            [[ -d $("$rustc" --print target-libdir --target "$target" 2>/dev/null) ]] || continue 2
        done
        echo "$rustc"
        return
    done
    return 1
}
