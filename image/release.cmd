# Part 0 of a release file, which boot.cmd has checked. Part 1 is the kernel, and part 2 the initramfs.

setenv verify no
imxtract ${release_addr} 1
setenv kernel ${fileaddr}
imxtract ${release_addr} 2

setenv quiet quiet loglevel=3 logo.nologo vt.global_cursor_default=0
setenv bootargs @kernel_arguments@ ${extra_arguments} ${quiet} cryptomgr.notests panic=5 FBARCADE_RELEASE=${release}
bootm ${kernel} ${fileaddr}:${filesize} ${fdt_addr}
