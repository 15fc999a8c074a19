/* From reset to main. */
#include "mcu/board.h"
#include "mcu/processor.h"

int main(void);

void start(void) {
    const uint32_t *initial = data_image;
    for (uint32_t *word = data_start; word != data_end; word++) {
        *word = *initial++;
    }
    for (uint32_t *word = bss_start; word != bss_end; word++) {
        *word = 0;
    }
    board_exit(main());
}

void fault(void) {
    board_write("processor fault\n");
    board_exit(3);
}
