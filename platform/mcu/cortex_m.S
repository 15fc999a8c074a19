/* Cortex-M start-up. The processor loads its stack pointer and first address from this table. */
    .syntax unified
    .thumb

    .section .reset, "a"
    .word stack_top
    .word start
    .word fault /* NMI */
    .word fault /* HardFault, which every other fault becomes until it is enabled */

    .text
    .global semihost
    .type semihost, %function
semihost:
    bkpt 0xAB
    bx lr
