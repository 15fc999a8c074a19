/* What moves the vehicle on a surface: a driver, the tour, a path or a recording. */
#include "view/surface/surface.h"

void journey_mark(struct journey *journey, trundle_point3 at) {
    const trundle_point3 last = journey->marks[(journey->marks_made - 1) % MOST_SCRAPE_MARKS];
    const float apart =
        hypotf(to_metres((int64_t)at.x - last.x), to_metres((int64_t)at.z - last.z));
    if (journey->marks_made == 0 || apart > ride_wheelbase(&journey->ride) / 20) {
        journey->marks[journey->marks_made++ % MOST_SCRAPE_MARKS] = at;
    }
}

void journey_measure(struct journey *journey) {
    journey->gap_status = ride_clearance(&journey->ride, &journey->gap);
    if (journey->gap_status != TRUNDLE_OK) {
        return;
    }
    if (journey->gap.clearance < journey->least) {
        journey->least = journey->gap.clearance;
        journey->at_least = journey->ride;
    }
    if (journey->gap.clearance < 0) {
        journey_mark(journey, journey->gap.on_ground);
    }
}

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

/* A path is shown to its end, and faster if that would be long and no speed was given. */
static uint32_t natural_frames(const struct surface_world *self) {
    struct viewer *viewer = self->base.viewer;
    if (viewer->paused || !self->replay.given) {
        return viewer->paused ? 1 : USUAL_FRAMES;
    }
    const double metres =
        viewer->speed > 0 ? self->replay.path.course.length - self->now.along : self->now.along;
    const double exact = metres / fabs(viewer->speed) / film_seconds(1);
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
        (void)surface_advance(world, film_seconds(1));
    }
}

void surface_rewind(struct world *world) {
    struct surface_world *self = (struct surface_world *)world;
    self->now = self->start;
    world->viewer->speed = self->film_speed;
    world->viewer->notice[0] = '\0';
}

void surface_back_up(struct world *world, uint32_t frames) {
    if (!world->viewer->paused) {
        surface_move((struct surface_world *)world, -world->viewer->speed * film_seconds(frames));
        world->viewer->notice[0] = '\0';
    }
}
