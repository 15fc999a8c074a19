/* The layout on every board. A board's own script says where FLASH and RAM are. */
ENTRY(reset)

SECTIONS
{
    .text : {
        reset = .;
        KEEP(*(.reset))
        *(.text .text.*)
        *(.rodata .rodata.* .srodata .srodata.*)
    } > FLASH

    .data : ALIGN(8) {
        data_start = .;
        *(.data .data.* .sdata .sdata.*)
        . = ALIGN(4);
        data_end = .;
    } > RAM AT > FLASH
    data_image = LOADADDR(.data);

    .bss (NOLOAD) : ALIGN(8) {
        bss_start = .;
        *(.bss .bss.* .sbss .sbss.* COMMON)
        . = ALIGN(4);
        bss_end = .;
    } > RAM

    .noinit (NOLOAD) : { *(.noinit) } > RAM
    stack_limit = ALIGN(4);
    stack_top = ORIGIN(RAM) + LENGTH(RAM);

    /* C has no exceptions to unwind. */
    /DISCARD/ : { *(.ARM.exidx* .ARM.extab* .eh_frame) }
}
