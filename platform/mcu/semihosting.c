/* board.h through semihosting, whose requests are the same on Arm and RISC-V. */
#include "mcu/board.h"
#include "mcu/processor.h"

enum { WRITE_TEXT = 0x04, GET_COMMAND_LINE = 0x15, EXIT_WITH_STATUS = 0x20 };
#define APPLICATION_ENDED 0x20026U

void board_write(const char *text) {
    semihost(WRITE_TEXT, text);
}

/* NOLINTNEXTLINE(readability-non-const-parameter): the host writes it. */
bool board_command_line(char *text, size_t size) {
    uintptr_t request[] = {(uintptr_t)text, size};
    return semihost(GET_COMMAND_LINE, request) == 0;
}

void board_exit(int status) {
    const uintptr_t request[] = {APPLICATION_ENDED, (uintptr_t)status};
    for (;;) {
        semihost(EXIT_WITH_STATUS, request);
    }
}
