/* RISC-V start-up. The processor begins at the first byte of flash, with no stack. */
    .option arch, +zicsr

    .section .reset, "ax"
    la sp, stack_top
    la t0, trap
    csrw mtvec, t0
    tail start

    .balign 4
trap:
    tail fault

/* The host knows a request by these three uncompressed instructions, all in one page. */
    .text
    .option norvc
    .balign 16
    .global semihost
    .type semihost, %function
semihost:
    slli zero, zero, 0x1F
    ebreak
    srai zero, zero, 7
    ret
