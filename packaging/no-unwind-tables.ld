/* A panic aborts and the binary is stripped, so nothing ever reads its quarter of a megabyte of
   unwind tables. The C runtime keeps its own, which it registers at start-up. */
SECTIONS {
    /DISCARD/ : { EXCLUDE_FILE(*crt*.o *libgcc*) *(.eh_frame) *(.gcc_except_table*) }
} INSERT AFTER .text;
