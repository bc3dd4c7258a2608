# shellcheck shell=bash disable=SC2154 # scripts/image sets the variables.
# For scripts/image: Debian's packages, unpacked into the folder $debian and kept for the next run.

fetch_debian() {
    local tree=$work/debian version
    # shellcheck disable=SC2016 # The hooks' shell and dpkg-deb expand these.
    local hooks=(
        --setup-hook='for d in bin sbin lib; do mkdir -p "$1/usr/$d"; ln -s "usr/$d" "$1/$d"; done'
        --extract-hook='for deb in "$1"/var/cache/apt/archives/*.deb; do dpkg-deb --show "$deb"; done >"$1/packages.txt"'
    )
    # The kernel's source and headers, and its build tools for this machine, without their dependencies.
    # shellcheck disable=SC2016
    ((${#panel_drivers[@]} == 0)) || hooks+=(--extract-hook='cd "$1" && v=$(ls lib/modules) &&
        APT_CONFIG=$MMDEBSTRAP_APT_CONFIG apt-get -qq -o APT::Sandbox::User=root download linux-source-'"$linux"' linux-headers-$v \
            linux-headers-${v%-*}-common linux-kbuild-${v%-*}:$(dpkg --print-architecture)')

    mmdebstrap --quiet --mode=chrootless --variant=extract --skip=check/qemu "${hooks[@]}" \
        --arch="$debian_arch,$(dpkg --print-architecture)" --components=main,non-free-firmware \
        --include="${packages[*]}" bookworm "$tree"
    version=$(ls "$tree/lib/modules")
    ((${#panel_drivers[@]} == 0)) || build_panel_drivers "$tree" "$version"
    depmod --basedir "$tree" "$version"
    mv "$tree" "$debian"
}

# Debian's kernels leave out the drivers for SPI panels, so they are built from the same kernel's source.
build_panel_drivers() {
    local tree=$1 version=$2 kit=$work/kernel-kit deb drivers=(drm_mipi_dbi "${panel_drivers[@]}")
    mkdir -p "$kit/panels" "$tree/lib/modules/$version/extra"
    for deb in "$tree"/*.deb; do
        dpkg-deb --extract "$deb" "$kit"
        rm "$deb"
    done
    printf '*/drivers/gpu/drm/*%s.c\n' drm_mipi_dbi "${panel_drivers[@]/#/tiny/}" |
        tar --extract --file "$kit/usr/src/linux-source-$linux.tar.xz" --directory "$kit/panels" \
            --transform='s|.*/||' --wildcards --files-from=-
    # On a 64-bit machine, Debian's modpost misreads a 32-bit module's device table. modprobe.d stands in.
    [[ $kernel_arch != arm ]] || sed -i /MODULE_DEVICE_TABLE/d "$kit"/panels/*.c
    echo "obj-m := ${drivers[*]/%/.o}" >"$kit/panels/Kbuild"
    make --silent --directory "$kit/usr/src/linux-headers-$version" \
        --file "$kit/usr/src/linux-headers-${version%-*}-common/Makefile" M="$kit/panels" \
        ARCH="$kernel_arch" CROSS_COMPILE="$triplet-" CC="$triplet-gcc" CONFIG_DEBUG_INFO_BTF_MODULES= modules
    xz "$kit"/panels/*.ko
    mv "$kit"/panels/*.ko.xz "$tree/lib/modules/$version/extra"
    rm -r "$kit"
}
