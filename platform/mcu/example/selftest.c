/* Runs the self-test, and says what it gave. */
#include "mcu/board.h"

#include <trundle/selftest.h>

static void write_hex(const char *label, uint32_t value) {
    char text[9];
    for (int i = 0; i < 8; i++) {
        text[i] = "0123456789ABCDEF"[(value >> (28 - 4 * i)) & 15];
    }
    text[8] = '\0';
    board_write(label);
    board_write(text);
}

int main(void) {
    trundle_selftest_report report;
    int32_t passed = trundle_selftest(&report);
    board_write(passed ? "passed" : "FAILED");
    write_hex(": hash ", report.hash);
    write_hex(", arithmetic ", report.arithmetic_hash);
    board_write("\n");
    return passed ? 0 : 1;
}
