/* Counts instructions exactly. With -icount, QEMU's clocks advance by a fixed time for each one,
 * and a timer that ticks at least twice in that time tells how many there were. The
 * timers have 32 bits, which is enough for a call of 1.3 billion instructions. */
#include "mcu/board.h"
#include "verify/benchmark/trial.h"

#ifdef __riscv

/* -icount shift=0 makes minstret count instructions, as it does on a real core. */
static uint32_t ticks(void) {
    uint32_t count;
    __asm__ volatile(".option push\n.option arch, +zicsr\ncsrr %0, minstret\n.option pop"
                     : "=r"(count));
    return count;
}

static uint32_t instructions_in(uint32_t elapsed) {
    return elapsed;
}

#else

#define REGISTER(address) (*(volatile uint32_t *)(address))
#define HALF_NANOSECONDS_AN_INSTRUCTION 256U /* -icount shift=7 */

#ifdef __ARM_ARCH_6M__
#define HALF_NANOSECONDS_A_TICK 125U /* the nRF51's TIMER0, at 16 MHz */
static uint32_t ticks(void) {
    REGISTER(0x40008040) = 1; /* capture */
    return REGISTER(0x40008540);
}
#else
#define HALF_NANOSECONDS_A_TICK 80U /* the MPS2's cycle counter, at 25 MHz */
static uint32_t ticks(void) {
    return REGISTER(0x40028018);
}
#endif

static uint32_t instructions_in(uint32_t elapsed) {
    uint64_t time = (uint64_t)elapsed * HALF_NANOSECONDS_A_TICK;
    return (uint32_t)((time + HALF_NANOSECONDS_AN_INSTRUCTION / 2) /
                      HALF_NANOSECONDS_AN_INSTRUCTION);
}

#endif

static void start_ticking(void) {
#ifdef __ARM_ARCH_6M__
    REGISTER(0x40008508) = 3; /* 32 bits */
    REGISTER(0x40008510) = 0; /* no prescaler */
    REGISTER(0x40008000) = 1; /* start */
#endif
}

/* tools/bench --profile finds each call in a trace by this function's name. */
static __attribute__((noinline)) uint32_t count_call(void) {
    uint32_t before = ticks();
    trial_call();
    return instructions_in(ticks() - before);
}

static uint32_t overhead;

void meter_open(uint32_t calls) {
    (void)calls;
    const uint32_t idle_instructions = trial_idle(true);
    overhead = count_call() - idle_instructions;
    trial_idle(false);
}

uint64_t meter_call(void) {
    return count_call() - overhead;
}

int main(void) {
    static char wanted[512];
    if (!board_command_line(wanted, sizeof wanted)) {
        return 2;
    }
    start_ticking();
    run_trials(wanted, board_write);
    return 0;
}
