#include "view/surface/surface.h"

const struct key_help surface_keys[] = {{"Up Down", "drive"},
                                        {"Left Right", "steer"},
                                        {"Space", "tour, pause"},
                                        {", .", "step"},
                                        {"PgUp PgDn", "speed"},
                                        {"R", "reverse"},
                                        {"1 2 3", "camera"},
                                        {"WASD, drag", "orbit"},
                                        {"- +, wheel", "zoom"},
                                        {"Home", "start"},
                                        {"Backspace", "reset"},
                                        {"X", "worst scrape"},
                                        {"Enter", "print view"},
                                        {"P", "panel"},
                                        {"K", "these keys"},
                                        {"Q", "quit"},
                                        {NULL, NULL}};

static void go_to_worst(struct surface_world *self) {
    struct viewer *viewer = self->base.viewer;
    struct journey *now = &self->now;
    if (now->gap_status == TRUNDLE_NO_UNDERSIDE) {
        viewer_say(viewer, "no underside: give --clearance or --vehicle");
    } else if (now->least == Q16_MAX) {
        viewer_say(viewer, "no clearance is known yet");
    } else {
        viewer->paused = true;
        now->ride = now->at_least;
        now->along = self->replay.worst;
        now->gap_status = ride_clearance(&now->ride, &now->gap);
    }
}

bool surface_press(struct world *world, int32_t key, bool repeated) {
    struct surface_world *self = (struct surface_world *)world;
    struct viewer *viewer = world->viewer;
    if (key == DISPLAY_KEY_UP || key == DISPLAY_KEY_DOWN || key == DISPLAY_KEY_LEFT ||
        key == DISPLAY_KEY_RIGHT) {
        if (self->replay.given && (key == DISPLAY_KEY_LEFT || key == DISPLAY_KEY_RIGHT)) {
            viewer_say(viewer, "the path steers; Up and Down move along it");
        }
        return true; /* see surface_advance */
    }
    switch (repeated ? 0 : key) {
    case 'x':
        go_to_worst(self);
        return true;
    case DISPLAY_KEY_BACKSPACE:
        viewer_reset(viewer, true);
        self->now = self->start;
        return true;
    case DISPLAY_KEY_HOME:
        self->now = self->start;
        return true;
    default:
        return false;
    }
}
