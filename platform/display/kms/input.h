/* Every keyboard, mouse and game pad, those plugged in later too. */
#ifndef DISPLAY_KMS_INPUT_H
#define DISPLAY_KMS_INPUT_H

#include "display/kms/device.h"

enum { INPUT_NODES = 64 };

struct kms_input {
    struct kms_device devices[INPUT_NODES]; /* by the number in /dev/input/eventN */
    int changes;                            /* inotify */
    bool watching;                          /* false until /dev/input exists */
};

/* Cannot fail: the program runs without the devices that it may not open, and says so. */
void kms_input_open(struct kms_input *input);

bool kms_input_poll(struct kms_input *input, struct display_event *event);

void kms_input_wait(const struct kms_input *input, double seconds);

/* The virtual terminal that the user has asked for since the last call, or 0. */
int32_t kms_input_wanted_terminal(struct kms_input *input);

void kms_input_close(struct kms_input *input);

#endif
