/* Every keyboard and mouse, those plugged in later too. */
#ifndef DISPLAY_KMS_INPUT_H
#define DISPLAY_KMS_INPUT_H

#include "display/kms/device.h"

enum { INPUT_NODES = 64 };

typedef struct kms_input {
    kms_device devices[INPUT_NODES]; /* by the number in /dev/input/eventN */
    int changes;                     /* inotify */
    bool watching;                   /* false until /dev/input exists */
} kms_input;

/* Cannot fail: the program runs without the devices that it may not open, and says so. */
void kms_input_open(kms_input *input);

bool kms_input_poll(kms_input *input, display_event *event);

void kms_input_close(kms_input *input);

#endif
