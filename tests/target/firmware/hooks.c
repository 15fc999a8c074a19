/* What -fstack-protector-all and -finstrument-functions expect a program to supply. */
#include "mcu/board.h"

#include <stdint.h>

const uintptr_t __stack_chk_guard = 0x5AFEC0DE;

void __stack_chk_fail(void) {
    board_write("the stack was overwritten\n");
    board_exit(3);
}

/* A real hook may change any register that a call may, so these do. */
__attribute__((no_instrument_function)) void __cyg_profile_func_enter(void *function, void *site) {
    (void)function, (void)site;
    __asm__ volatile("mov r0, sp\nmov r1, sp\nmov r2, sp\nmov r3, sp\nmov r12, sp" ::
                         : "r0", "r1", "r2", "r3", "r12");
}

__attribute__((no_instrument_function)) void __cyg_profile_func_exit(void *function, void *site) {
    __cyg_profile_func_enter(function, site);
}
