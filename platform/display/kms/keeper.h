/* Gives the console back, however the program ends.
 *
 * A signal handler would miss SIGKILL, so a small process waits for this one to end or to let go,
 * and then restores the CRTC. Nothing else needs undoing: the kernel ends input grabs by itself,
 * and stops asking a dead program before it changes terminal; the terminal's settings and stdin's
 * flags are never changed. */
#ifndef DISPLAY_KMS_KEEPER_H
#define DISPLAY_KMS_KEEPER_H

#include "display/kms/output.h"

#include <signal.h>
#include <sys/types.h>

struct kms_keeper {
    pid_t process;
    int leash; /* a pipe, whose closing wakes the process */
    struct sigaction on_suspend;
};

/* Call it before opening anything that must close when the program dies. */
bool kms_keeper_start(struct kms_keeper *keeper, const struct kms_output *output,
                      struct display_error *error);

/* Returns once the console is back. Safe on a zeroed keeper. */
void kms_keeper_finish(struct kms_keeper *keeper);

#endif
