/* Code and constants in flash, variables in RAM. The emulator loads the segments and calls `firmware`. */
SECTIONS {
    . = 0x10000;
    .text : { *(.text*) *(.rodata*) }
    . = 0x20000000;
    .data : { *(.data*) }
    .bss : { *(.bss*) }
    /DISCARD/ : { *(.ARM.exidx*) *(.ARM.extab*) }
}
