/* What the start-up code of each processor shares with the portable part. */
#ifndef MCU_PROCESSOR_H
#define MCU_PROCESSOR_H

#include <stdint.h>

/* Placed by linker/sections.ld. The stack grows down from stack_top towards stack_limit. */
extern const uint32_t data_image[];
extern uint32_t data_start[], data_end[], bss_start[], bss_end[], stack_limit[], stack_top[];

/* Each processor's file defines this, and sends reset and faults to the two below. */
uintptr_t semihost(uintptr_t operation, const void *argument);

_Noreturn void start(void);
_Noreturn void fault(void);

#endif
