/* All that firmware needs of a board. Text and the exit status travel by semihosting, which QEMU
 * and debug probes both serve. A board that runs alone wants its own UART behind these instead. */
#ifndef MCU_BOARD_H
#define MCU_BOARD_H

#include <stdbool.h>
#include <stddef.h>

void board_write(const char *text);

/* The words that the host started the firmware with. False if they do not fit. */
bool board_command_line(char *text, size_t size);

/* Also reached by returning from main. */
_Noreturn void board_exit(int status);

#endif
