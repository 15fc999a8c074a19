/* The virtual terminal that the picture stands in for. The kernel asks before it shows another, so
 * that the screen can be given up first. It asks with SIGUSR1. */
#ifndef DISPLAY_KMS_TERMINAL_H
#define DISPLAY_KMS_TERMINAL_H

#include <stdbool.h>
#include <stdint.h>

struct kms_terminal {
    int node; /* -1 if there is none that this user may open; then every call does nothing */
    int32_t number;
};

/* Takes the terminal that is shown now. */
void kms_terminal_open(struct kms_terminal *terminal);
void kms_terminal_close(struct kms_terminal *terminal);

/* True once for each time that the kernel has asked. Answer with kms_terminal_release. */
bool kms_terminal_must_release(void);
void kms_terminal_release(const struct kms_terminal *terminal);

bool kms_terminal_is_shown(const struct kms_terminal *terminal);

/* Asks for another to be shown, unless the number is 0. */
void kms_terminal_change(const struct kms_terminal *terminal, int32_t number);

#endif
