/* board.h for an ATmega2560 at 16 MHz, on avr-libc's start-up code. Text goes to the first UART at
 * 115,200 baud, and the exit status follows it as a last line. */
#include "mcu/board.h"

#include <avr/interrupt.h>
#include <avr/io.h>
#include <avr/sleep.h>

enum { BAUD_DIVISOR = 16 }; /* 16 MHz / (8 * 115,200) - 1, at double speed */

void board_write(const char *text) {
    UBRR0 = BAUD_DIVISOR;
    UCSR0A = _BV(U2X0);
    UCSR0B = _BV(TXEN0);
    for (; *text != '\0'; text++) {
        loop_until_bit_is_set(UCSR0A, UDRE0);
        UDR0 = (uint8_t)*text;
    }
}

bool board_command_line(char *text, size_t size) {
    if (size > 0) {
        text[0] = '\0';
    }
    return size > 0;
}

void board_exit(int status) {
    board_write(status == 0 ? "exit 0\n" : "exit 1\n");
    cli();
    for (;;) {
        sleep_mode(); /* with interrupts off, this ends simavr */
    }
}

/* Takes the place of libgcc's, which main returns to. */
_Noreturn void exit(int status);
void exit(int status) {
    board_exit(status);
}
