#include "view/surface/driving.h"

#define LOCKS_A_SECOND 2.5

/* However slow a frame was, it takes no more steps than this. */
enum { STEPS_A_WHEELBASE = 8, MOST_STEPS = 200 };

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

void surface_move(struct surface_world *self, double metres) {
    if (!self->replay.given) {
        roll(self, metres, false);
    } else if (!follow_path(self, metres)) {
        viewer_say(self->base.viewer, "the path ends there");
    }
}

static void drive_by_hand(struct surface_world *self, double metres) {
    struct viewer *viewer = self->base.viewer;
    viewer->paused = true;
    if (metres != 0) {
        viewer->notice[0] = '\0';
    }
    surface_move(self, metres);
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
