# Part 0 of a release file, which boot.cmd has checked. Part 1 is the kernel, and part 2 the initramfs.

setenv verify no
imxtract ${release_addr} 1
setenv kernel ${fileaddr}
imxtract ${release_addr} 2

setenv quiet quiet logo.nologo vt.global_cursor_default=0
# What an appliance with no network has no use for, and would wait for.
setenv unused cryptomgr.notests lsm=capability audit=0 ipv6.disable=1
setenv skipped initcall_blacklist=bpf_tcp_ca_kfunc_init,bpf_dummy_struct_ops_init,tracer_init_tracefs,trace_eval_init
setenv skipped ${skipped},jent_mod_init,crypto_kdf108_init,load_system_certificate_list
# No Pi's processor has the Meltdown flaw, and no stranger's program runs here.
setenv unused ${unused} kpti=0
# In quotes, because a command has at most 16 words.
setenv bootargs "@kernel_arguments@ ${extra_arguments} ${quiet} ${unused} ${skipped} panic=5 FBARCADE_RELEASE=${release}"
bootm ${kernel} ${fileaddr}:${filesize} ${fdt_addr}
