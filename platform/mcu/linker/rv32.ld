/* QEMU's virt machine. It has only RAM, whose first part stands for flash. */
MEMORY
{
    FLASH (rx) : ORIGIN = 0x80000000, LENGTH = 4M
    RAM (rw) : ORIGIN = 0x80400000, LENGTH = 4M
}
INCLUDE sections.ld
