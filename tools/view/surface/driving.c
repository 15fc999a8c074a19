#include "view/surface/surface.h"

#define LOCKS_A_SECOND 2.5

/* However slow a frame was, it takes no more steps than this. */
enum { STEPS_A_WHEELBASE = 8, MOST_STEPS = 200 };

const struct key_help surface_keys[] = {{"Up Down", "drive"},
                                        {"Left Right", "steer, turn"},
                                        {"click", "go there"},
                                        {"E", "save the drive"},
                                        {NULL, NULL}};

void journey_mark(struct journey *journey, struct vector at) {
    const struct vector last = journey->marks[(journey->marks_made - 1) % MOST_SCRAPE_MARKS];
    if (journey->marks_made == 0 ||
        norm(minus(at, last)) > ride_wheelbase(&journey->at.ride) / 20) {
        journey->marks[journey->marks_made++ % MOST_SCRAPE_MARKS] = at;
    }
}

void journey_measure(struct journey *journey) {
    trail_follow(&journey->at.trail, &journey->at.ride);
    journey->gap = ride_gap(&journey->at.ride, PASSAGE_UNDER);
    if (journey->gap.clearance < journey->least) {
        journey->least = journey->gap.clearance;
        journey->at_least = journey->at;
    }
    if (journey->gap.clearance < 0) {
        journey_mark(journey, plan_of(journey->gap.on_site));
    }
}

enum motion { BY_HAND, ON_TOUR, ON_THE_SPOT };

/* On the spot, the metres are those of a point half a wheelbase from the middle. */
static void roll(struct surface_world *self, double metres, enum motion motion) {
    struct ride *ride = &self->now.at.ride;
    const double longest = ride_wheelbase(ride) / (double)STEPS_A_WHEELBASE;
    const int32_t steps = (int32_t)fmin(1 + fabs(metres) / longest, MOST_STEPS);
    const double step = copysign(fmin(fabs(metres) / steps, longest), metres);
    for (int32_t i = 0; i < steps; i++) {
        const trundle_status status = motion == ON_TOUR ? tour_step(&self->now.tour, ride, step)
                                      : motion == BY_HAND
                                          ? ride_step(ride, step)
                                          : ride_turn(ride, 2 * step / ride_wheelbase(ride));
        if (status == TRUNDLE_OK) {
            journey_measure(&self->now);
        } else if (motion != ON_TOUR) {
            viewer_say(self->base.viewer, "stopped: %s", ride_obstacle(status));
            return;
        }
    }
}

static void drive_by_hand(struct surface_world *self, double metres, enum motion motion) {
    struct viewer *viewer = self->base.viewer;
    viewer->paused = true;
    if (metres != 0) {
        viewer->notice[0] = '\0';
    }
    course_leave_route(self);
    if (!surface_replays(self)) {
        roll(self, metres, motion);
    } else if (!course_follow(self, metres) && viewer->notice[0] == '\0') {
        viewer_say(viewer, "the path ends there");
    }
}

/* A route is taken in short steps, so that the trail has its every bend. False at its end. */
static bool follow_route(struct surface_world *self, double metres) {
    const double longest = ride_wheelbase(&self->now.at.ride) / (2 * (double)STEPS_A_WHEELBASE);
    const int32_t steps = (int32_t)fmin(1 + fabs(metres) / longest, MOST_STEPS);
    bool goes_on = true;
    for (int32_t i = 0; i < steps && goes_on; i++) {
        goes_on = course_follow(self, copysign(fmin(fabs(metres) / steps, longest), metres));
    }
    return goes_on;
}

static void drive_itself(struct surface_world *self, double seconds) {
    struct viewer *viewer = self->base.viewer;
    const double metres = viewer->speed * seconds;
    if (self->now.at.course == NULL) {
        course_leave_route(self); /* one that is being planned would start from the wrong place */
        roll(self, metres, ON_TOUR);
    } else if (surface_replays(self)) {
        viewer->speed = course_follow(self, metres) ? viewer->speed : -viewer->speed;
    } else if (!follow_route(self, metres)) {
        viewer_say(viewer, "that is the end of the route; E saves the drive");
        course_leave_route(self);
        viewer->paused = true;
    }
}

/* The wheels come straight when they are let go, but only while it moves. */
bool surface_advance(struct world *world, double seconds) {
    struct surface_world *self = (struct surface_world *)world;
    struct viewer *viewer = world->viewer;
    const double metres = fabs(viewer->speed) * seconds;
    const float pedal =
        glm_clamp(viewer_axis(viewer, DISPLAY_KEY_UP, DISPLAY_KEY_DOWN) + viewer->stick.y, -1, 1);
    const float wheel = glm_clamp(
        viewer_axis(viewer, DISPLAY_KEY_LEFT, DISPLAY_KEY_RIGHT) - viewer->stick.x, -1, 1);
    if (pedal == 0 && (wheel == 0 || surface_replays(self))) {
        if (!viewer->paused && seconds > 0) {
            drive_itself(self, seconds);
        }
        return !viewer->paused;
    }
    if (pedal == 0 && ride_can_turn(&self->now.at.ride)) {
        drive_by_hand(self, wheel * metres / 2, ON_THE_SPOT);
    } else {
        ride_steer(&self->now.at.ride, wheel, LOCKS_A_SECOND * seconds);
        drive_by_hand(self, pedal * metres, BY_HAND);
    }
    return true;
}

void surface_nudge(struct world *world, double wheelbases) {
    struct surface_world *self = (struct surface_world *)world;
    drive_by_hand(self, wheelbases * ride_wheelbase(&self->now.at.ride), BY_HAND);
}

static void go_to_worst(struct surface_world *self) {
    struct viewer *viewer = self->base.viewer;
    struct journey *now = &self->now;
    if (!rig_has_underside(self->job.rig)) {
        viewer_say(viewer, "no underside: give --clearance or --vehicle");
    } else if (isinf(now->least)) {
        viewer_say(viewer, "no clearance is known yet");
    } else {
        viewer->paused = true;
        now->at = now->at_least;
        course_leave_route(self);
        now->gap = ride_gap(&now->at.ride, PASSAGE_UNDER);
    }
}

bool surface_press(struct world *world, int32_t key, bool repeated) {
    struct surface_world *self = (struct surface_world *)world;
    if (key == DISPLAY_KEY_UP || key == DISPLAY_KEY_DOWN || key == DISPLAY_KEY_LEFT ||
        key == DISPLAY_KEY_RIGHT) {
        if (surface_replays(self) && (key == DISPLAY_KEY_LEFT || key == DISPLAY_KEY_RIGHT)) {
            viewer_say(world->viewer, "the path steers; Up and Down move along it");
        }
        return true; /* see surface_advance */
    }
    switch (repeated ? 0 : key) {
    case 'x':
        go_to_worst(self);
        return true;
    case 'e':
        course_save_drive(self);
        return true;
    case DISPLAY_KEY_BACKSPACE:
    case DISPLAY_KEY_HOME:
        if (key == DISPLAY_KEY_BACKSPACE) {
            viewer_reset(world->viewer, true);
        }
        course_leave_route(self);
        self->now = self->start;
        trail_start(&self->now.at.trail, &self->now.at.ride);
        return true;
    default:
        return false;
    }
}

/* A path is shown to its end, and faster if that would be long and no speed was given. */
static uint32_t natural_frames(const struct surface_world *self) {
    struct viewer *viewer = self->base.viewer;
    if (viewer->paused || !surface_replays(self)) {
        return viewer->paused ? 1 : USUAL_FRAMES;
    }
    const double exact =
        course_remaining(self, viewer->speed) / fabs(viewer->speed) / film_seconds(1);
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
    struct viewer *viewer = world->viewer;
    if (!viewer->paused) {
        drive_by_hand((struct surface_world *)world, -viewer->speed * film_seconds(frames),
                      BY_HAND);
        viewer->paused = false;
        viewer->notice[0] = '\0';
    }
}
