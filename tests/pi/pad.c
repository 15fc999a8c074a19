/* Usage: virtual-pad RIGHT UP
 * Plugs in a game pad through the kernel's uinput, and rocks its stick out to that place, in
 * percent, until it is killed, which unplugs the pad. */
#include <libevdev/libevdev-uinput.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

int main(int argc, char **argv) {
    const struct input_absinfo range = {.minimum = 0, .maximum = 2000, .value = 1000};
    struct libevdev *kind = libevdev_new();
    struct libevdev_uinput *pad = NULL;
    libevdev_set_name(kind, "pad");
    libevdev_enable_event_code(kind, EV_KEY, BTN_SOUTH, NULL);
    libevdev_enable_event_code(kind, EV_ABS, ABS_X, &range);
    libevdev_enable_event_code(kind, EV_ABS, ABS_Y, &range);
    if (argc != 3 || libevdev_uinput_create_from_device(kind, LIBEVDEV_UINPUT_OPEN_MANAGED, &pad)) {
        fputs("pad: expected two numbers, and /dev/uinput\n", stderr);
        return 1;
    }
    const int x = 1000 + 10 * (int)strtol(argv[1], NULL, 10);
    const int y = 1000 - 10 * (int)strtol(argv[2], NULL, 10);
    /* The kernel reports only changes, and a hand is never still. */
    for (int tremor = 0;; tremor = !tremor) {
        libevdev_uinput_write_event(pad, EV_ABS, ABS_X, x + tremor);
        libevdev_uinput_write_event(pad, EV_ABS, ABS_Y, y);
        libevdev_uinput_write_event(pad, EV_SYN, SYN_REPORT, 0);
        usleep(500000);
    }
}
