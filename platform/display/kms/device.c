#include "display/kms/device.h"

#include "display/kms/keys.h"

#include <errno.h>
#include <fcntl.h>
#include <libevdev/libevdev.h>
#include <unistd.h>

static bool is_pad(const struct libevdev *evdev) {
    return libevdev_has_event_code(evdev, EV_KEY, BTN_GAMEPAD) ||
           libevdev_has_event_code(evdev, EV_KEY, BTN_JOYSTICK);
}

static bool is_wanted(const struct libevdev *evdev) {
    return is_pad(evdev) || libevdev_has_event_code(evdev, EV_KEY, KEY_ENTER) ||
           libevdev_has_event_code(evdev, EV_KEY, KEY_KPENTER) ||
           libevdev_has_event_code(evdev, EV_REL, REL_X);
}

static bool is_down(const struct kms_device *device, uint32_t code) {
    return libevdev_get_event_value(device->evdev, EV_KEY, code) != 0;
}

/* The first key that is down, or KEY_CNT. */
static uint16_t key_down(const struct kms_device *device) {
    uint16_t code = 0;
    while (code < KEY_CNT && !is_down(device, code)) {
        code++;
    }
    return code;
}

bool kms_device_has_key_down(const struct kms_device *device) {
    return device->evdev != NULL && key_down(device) < KEY_CNT;
}

/* Not while a key is down, such as the Enter that started the program: the console would never
 * see it come up. */
static void grab_when_idle(struct kms_device *device) {
    if (!device->grabbed && !kms_device_has_key_down(device)) {
        device->grabbed = libevdev_grab(device->evdev, LIBEVDEV_GRAB) == 0;
    }
}

int kms_device_open(struct kms_device *device, const char *path) {
    *device = (struct kms_device){0};
    const int node = open(path, O_RDONLY | O_NONBLOCK | O_CLOEXEC);
    if (node < 0) {
        return errno;
    }
    const int cause = -libevdev_new_from_fd(node, &device->evdev);
    if (cause != 0) {
        close(node);
    } else if (is_wanted(device->evdev)) {
        grab_when_idle(device);
    } else {
        kms_device_close(device);
    }
    return cause;
}

void kms_device_close(struct kms_device *device) {
    if (device->evdev != NULL) {
        close(libevdev_get_fd(device->evdev));
        libevdev_free(device->evdev);
    }
    *device = (struct kms_device){0};
}

/* A key that was down when its keyboard was unplugged must not drive the car for ever. */
static bool release_or_close(struct kms_device *device, struct input_event *raw) {
    *raw = (struct input_event){.type = EV_KEY, .code = key_down(device)};
    if (raw->code == KEY_CNT) {
        kms_device_close(device);
        return false;
    }
    return libevdev_set_event_value(device->evdev, EV_KEY, raw->code, 0) == 0;
}

static bool read_event(struct kms_device *device, struct input_event *raw) {
    if (device->catching_up &&
        libevdev_next_event(device->evdev, LIBEVDEV_READ_FLAG_SYNC, raw) >= 0) {
        return true;
    }
    const int status = libevdev_next_event(device->evdev, LIBEVDEV_READ_FLAG_NORMAL, raw);
    device->catching_up = status == LIBEVDEV_READ_STATUS_SYNC;
    if (status == -EAGAIN) {
        grab_when_idle(device);
        return false;
    }
    return status >= 0 || release_or_close(device, raw);
}

static bool translate_key(struct kms_device *device, const struct input_event *raw,
                          struct display_event *event) {
    static const enum display_event_type types[] = {DISPLAY_RELEASE, DISPLAY_PRESS, DISPLAY_REPEAT};
    const bool control = is_down(device, KEY_LEFTCTRL) || is_down(device, KEY_RIGHTCTRL);
    const bool shift = is_down(device, KEY_LEFTSHIFT) || is_down(device, KEY_RIGHTSHIFT);
    *event = (struct display_event){.type = types[(uint32_t)raw->value % 3],
                                    .key = kms_keys_translate(raw->code, shift)};
    /* A grabbed keyboard raises no SIGINT, and changes no terminal. */
    if (event->type == DISPLAY_PRESS && control && event->key == 'c') {
        event->type = DISPLAY_QUIT;
    }
    if (event->type == DISPLAY_PRESS && control && is_down(device, KEY_LEFTALT) &&
        raw->code >= KEY_F1 && raw->code <= KEY_F10) {
        device->wanted_terminal = raw->code - KEY_F1 + 1;
    }
    return event->key != 0;
}

static bool translate_movement(const struct input_event *raw, struct display_event *event) {
    const float amount = (float)raw->value;
    switch (raw->code) {
    case REL_X:
        *event = (struct display_event){.type = DISPLAY_MOTION, .x = amount};
        return true;
    case REL_Y:
        *event = (struct display_event){.type = DISPLAY_MOTION, .y = amount};
        return true;
    case REL_WHEEL:
        *event = (struct display_event){.type = DISPLAY_SCROLL, .y = amount};
        return true;
    default:
        return false;
    }
}

/* From -1 to 1. */
static float axis_of(const struct kms_device *device, uint32_t code) {
    const struct input_absinfo *axis = libevdev_get_abs_info(device->evdev, code);
    if (axis == NULL || axis->maximum <= axis->minimum) {
        return 0;
    }
    return 2 * ((float)axis->value - (float)axis->minimum) /
               ((float)axis->maximum - (float)axis->minimum) -
           1;
}

static bool translate_stick(struct kms_device *device, const struct input_event *raw,
                            struct display_event *event) {
    if (!is_pad(device->evdev) || (raw->code != ABS_X && raw->code != ABS_Y)) {
        return false;
    }
    *event = (struct display_event){
        .type = DISPLAY_STICK, .x = axis_of(device, ABS_X), .y = -axis_of(device, ABS_Y)};
    device->stick_moved = true;
    return true;
}

bool kms_device_poll(struct kms_device *device, struct display_event *event) {
    const bool stick_moved = device->stick_moved;
    struct input_event raw;
    while (device->evdev != NULL && read_event(device, &raw)) {
        if ((raw.type == EV_KEY && translate_key(device, &raw, event)) ||
            (raw.type == EV_REL && translate_movement(&raw, event)) ||
            (raw.type == EV_ABS && translate_stick(device, &raw, event))) {
            return true;
        }
    }
    /* An unplugged pad lets go of its stick. */
    *event = (struct display_event){.type = DISPLAY_STICK};
    return stick_moved && device->evdev == NULL;
}
