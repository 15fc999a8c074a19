#include "view/surface/driving.h"

#define LOCKS_A_SECOND 2.5

/* However slow a frame was, it takes no more steps than this. */
enum { STEPS_A_WHEELBASE = 8, MOST_STEPS = 200 };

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

/* False at an end of the path. Where there is no pose, the last one stays on show. */
static bool follow_path(struct surface_world *self, double metres) {
    struct journey *now = &self->now;
    const double wanted = now->along + metres;
    now->along = fmin(fmax(wanted, 0), self->replay.path.course.length);
    const trundle_status status = replay_place(
        &self->replay, course_progress_at(&self->replay.path.course, now->along), &now->ride);
    if (status == TRUNDLE_OK) {
        now->gap_status = ride_clearance(&now->ride, &now->gap);
    } else {
        viewer_say(self->base.viewer, "%s", ride_obstacle(status));
    }
    return now->along == wanted;
}

static void roll(struct surface_world *self, double metres, bool touring) {
    struct journey *now = &self->now;
    const double longest = ride_wheelbase(&now->ride) / (double)STEPS_A_WHEELBASE;
    const int32_t steps = (int32_t)fmin(1 + fabs(metres) / longest, MOST_STEPS);
    const double step = copysign(fmin(fabs(metres) / steps, longest), metres);
    for (int32_t i = 0; i < steps; i++) {
        const trundle_status status =
            touring ? tour_step(&now->tour, &now->ride, step) : ride_step(&now->ride, step);
        if (status == TRUNDLE_OK) {
            journey_measure(now);
        } else if (!touring) {
            viewer_say(self->base.viewer, "%s", ride_obstacle(status));
            return;
        }
    }
}

static void drive_by_hand(struct surface_world *self, double metres) {
    struct viewer *viewer = self->base.viewer;
    viewer->paused = true;
    if (metres != 0) {
        viewer->notice[0] = '\0';
    }
    if (!self->replay.given) {
        roll(self, metres, false);
    } else if (!follow_path(self, metres)) {
        viewer_say(viewer, "the path ends there");
    }
}

static void drive_itself(struct surface_world *self, double seconds) {
    double *speed = &self->base.viewer->speed;
    if (!self->replay.given) {
        roll(self, *speed * seconds, true);
    } else if (!follow_path(self, *speed * seconds)) {
        *speed = -*speed;
    }
}

/* The wheels come straight when they are let go, but only while it moves. */
bool surface_advance(struct world *world, double seconds) {
    struct surface_world *self = (struct surface_world *)world;
    struct viewer *viewer = world->viewer;
    const float pedal =
        glm_clamp(viewer_axis(viewer, DISPLAY_KEY_UP, DISPLAY_KEY_DOWN) + viewer->stick.y, -1, 1);
    const float wheel = glm_clamp(
        viewer_axis(viewer, DISPLAY_KEY_LEFT, DISPLAY_KEY_RIGHT) - viewer->stick.x, -1, 1);
    if (pedal != 0 || (wheel != 0 && !self->replay.given)) {
        ride_steer(&self->now.ride, wheel, LOCKS_A_SECOND * seconds);
        drive_by_hand(self, pedal * fabs(viewer->speed) * seconds);
        return true;
    }
    if (!viewer->paused && seconds > 0) {
        drive_itself(self, seconds);
    }
    return !viewer->paused;
}

void surface_nudge(struct world *world, double wheelbases) {
    struct surface_world *self = (struct surface_world *)world;
    drive_by_hand(self, wheelbases * ride_wheelbase(&self->now.ride));
}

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
    case 'r':
        viewer_reverse(viewer);
        return true;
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

/* A path is shown to its end, and faster if that would be long and no speed was given. */
static uint32_t natural_frames(const struct surface_world *self) {
    struct viewer *viewer = self->base.viewer;
    if (viewer->paused || !self->replay.given) {
        return viewer->paused ? 1 : USUAL_FRAMES;
    }
    const double metres =
        viewer->speed > 0 ? self->replay.path.course.length - self->now.along : self->now.along;
    const double exact = metres / fabs(viewer->speed) * 100 / (double)FRAME_CENTISECONDS;
    const double frames =
        fmin(ceil(exact), viewer->settings->speed.given ? UINT32_MAX : 2 * USUAL_FRAMES);
    if (frames < 1) {
        return USUAL_FRAMES;
    }
    viewer->speed *= exact / frames;
    return (uint32_t)frames;
}

struct film_plan surface_plan_film(struct world *world, uint32_t frames) {
    struct surface_world *self = (struct surface_world *)world;
    frames = frames > 0 ? frames : natural_frames(self);
    self->film_speed = world->viewer->speed;
    return (struct film_plan){frames, FRAME_CENTISECONDS, true};
}

void surface_skip(struct world *world, uint32_t frames) {
    for (uint32_t i = 0; i < frames; i++) {
        (void)surface_advance(world, (double)FRAME_CENTISECONDS / 100.0);
    }
}

void surface_rewind(struct world *world) {
    struct surface_world *self = (struct surface_world *)world;
    self->now = self->start;
    world->viewer->speed = self->film_speed;
    world->viewer->notice[0] = '\0';
}
