#include "view/interrupt.h"

#include "options/message.h"

#include <signal.h>
#include <stdatomic.h>

static atomic_int caught;

static void remember(int number) {
    caught = number;
}

void interrupt_catch(void) {
    static const int signals[] = {SIGINT, SIGTERM, SIGHUP, SIGQUIT, SIGPIPE};
    const struct sigaction action = {.sa_handler = remember};
    for (size_t i = 0; i < COUNT_OF(signals); i++) {
        struct sigaction old;
        /* Under nohup, a hang-up stays ignored. */
        if (signals[i] != SIGHUP ||
            (sigaction(SIGHUP, NULL, &old) == 0 && old.sa_handler != SIG_IGN)) {
            sigaction(signals[i], &action, NULL);
        }
    }
}

bool interrupted(void) {
    return caught != 0;
}

void interrupt_pass_on(void) {
    if (caught != 0) {
        (void)signal(caught, SIG_DFL);
        (void)raise(caught);
    }
}
