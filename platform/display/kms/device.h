/* One keyboard, mouse or game pad, grabbed so that nothing typed at the program reaches the shell.
 */
#ifndef DISPLAY_KMS_DEVICE_H
#define DISPLAY_KMS_DEVICE_H

#include "display/display.h"

struct kms_device {
    struct libevdev *evdev; /* NULL while closed */
    bool grabbed;
    bool catching_up;        /* after the kernel dropped events */
    bool stick_moved;        /* it has been moved */
    int32_t wanted_terminal; /* by Ctrl, Alt and a function key; or 0. Whoever obeys clears it */
};

/* Returns 0 or an errno. Other kinds of device, such as a power button, are left closed. */
int kms_device_open(struct kms_device *device, const char *path);

/* Takes the next event, if there is one. A device that was unplugged closes itself. */
bool kms_device_poll(struct kms_device *device, struct display_event *event);

bool kms_device_has_key_down(const struct kms_device *device);

/* Safe on a closed device. */
void kms_device_close(struct kms_device *device);

#endif
