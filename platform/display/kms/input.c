#include "display/kms/input.h"

#include "display/kms/node.h"

#include <errno.h>
#include <libevdev/libevdev.h>
#include <limits.h>
#include <linux/kd.h>
#include <poll.h>
#include <stdio.h>
#include <sys/inotify.h>
#include <sys/ioctl.h>
#include <termios.h>
#include <unistd.h>

#define FOLDER "/dev/input"

enum { RELEASE_CHECKS = 300, RELEASE_CHECK_MICROSECONDS = 10000 };

/* A node that has just appeared is root's alone until udev gets to it, which is no fault. */
static void open_new_devices(struct kms_input *input, bool report) {
    for (uint32_t i = 0; i < INPUT_NODES; i++) {
        char path[32];
        (void)snprintf(path, sizeof path, FOLDER "/event%u", i);
        const int cause =
            input->devices[i].evdev == NULL ? kms_device_open(&input->devices[i], path) : 0;
        if (cause == EACCES && report) {
            kms_node_warn(path, cause, "keys and mouse may not work");
            report = false;
        }
    }
}

static bool nodes_changed(struct kms_input *input) {
    if (!input->watching) {
        /* IN_ATTRIB is udev giving a new node its group. */
        input->watching = inotify_add_watch(input->changes, FOLDER, IN_CREATE | IN_ATTRIB) >= 0;
        return input->watching;
    }
    char notices[sizeof(struct inotify_event) + NAME_MAX + 1];
    if (read(input->changes, notices, sizeof notices) <= 0) {
        return false;
    }
    /* The folder goes with its last device, and the watch with the folder. */
    input->watching = false;
    return true;
}

void kms_input_open(struct kms_input *input) {
    *input = (struct kms_input){.changes = inotify_init1(IN_NONBLOCK | IN_CLOEXEC)};
    open_new_devices(input, true);
}

static bool poll_devices(struct kms_input *input, struct display_event *event) {
    for (uint32_t i = 0; i < INPUT_NODES; i++) {
        if (kms_device_poll(&input->devices[i], event)) {
            return true;
        }
    }
    return false;
}

bool kms_input_poll(struct kms_input *input, struct display_event *event) {
    if (poll_devices(input, event)) {
        return true;
    }
    if (nodes_changed(input)) {
        open_new_devices(input, false);
    }
    return false;
}

void kms_input_wait(const struct kms_input *input, double seconds) {
    struct pollfd nodes[INPUT_NODES + 1] = {{.fd = input->changes, .events = POLLIN}};
    nfds_t count = 1;
    for (uint32_t i = 0; i < INPUT_NODES; i++) {
        if (input->devices[i].evdev != NULL) {
            nodes[count++] =
                (struct pollfd){.fd = libevdev_get_fd(input->devices[i].evdev), .events = POLLIN};
        }
    }
    (void)poll(nodes, count, (int)(1000 * seconds));
}

int32_t kms_input_wanted_terminal(struct kms_input *input) {
    int32_t wanted = 0;
    for (uint32_t i = 0; i < INPUT_NODES; i++) {
        wanted = wanted != 0 ? wanted : input->devices[i].wanted_terminal;
        input->devices[i].wanted_terminal = 0;
    }
    return wanted;
}

static bool any_key_down(struct kms_input *input) {
    struct display_event unwanted;
    while (poll_devices(input, &unwanted)) {
    }
    for (uint32_t i = 0; i < INPUT_NODES; i++) {
        if (kms_device_has_key_down(&input->devices[i])) {
            return true;
        }
    }
    return false;
}

/* What a keyboard sent before its grab, or without one, is waiting for the console's shell. */
static void discard_typing(void) {
    char keyboard_type = 0;
    if (ioctl(STDIN_FILENO, KDGKBTYPE, &keyboard_type) == 0 &&
        tcgetpgrp(STDIN_FILENO) == getpgrp()) {
        tcflush(STDIN_FILENO, TCIFLUSH);
    }
}

void kms_input_close(struct kms_input *input) {
    /* The key that quit the program would otherwise repeat into the shell. */
    for (uint32_t i = 0; i < RELEASE_CHECKS && any_key_down(input); i++) {
        usleep(RELEASE_CHECK_MICROSECONDS);
    }
    discard_typing();
    for (uint32_t i = 0; i < INPUT_NODES; i++) {
        kms_device_close(&input->devices[i]);
    }
    if (input->changes >= 0) {
        close(input->changes);
    }
}
