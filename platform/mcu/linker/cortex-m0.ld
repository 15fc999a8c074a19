/* The BBC micro:bit's nRF51822. A larger part defines flash_size and ram_size with --defsym. */
MEMORY
{
    FLASH (rx) : ORIGIN = 0x00000000, LENGTH = DEFINED(flash_size) ? flash_size : 256K
    RAM (rw) : ORIGIN = 0x20000000, LENGTH = DEFINED(ram_size) ? ram_size : 16K
}
INCLUDE sections.ld
