#include "view/surface/surface.h"

#define LOCKS_A_SECOND 2.5

/* However slow a frame was, it takes no more steps than this. */
enum { STEPS_A_WHEELBASE = 8, MOST_STEPS = 200 };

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

enum motion { BY_HAND, ON_TOUR, ON_THE_SPOT, ON_ROUTE };

/* On the spot, the metres are those of a point half a wheelbase from the middle. False if it can go
 * no further; the tour always finds another way. */
static bool take_step(struct surface_world *self, double metres, enum motion motion) {
    struct ride *ride = &self->now.at.ride;
    if (motion == ON_ROUTE) {
        return course_follow(self, metres);
    }
    const trundle_status status = motion == ON_TOUR ? tour_step(&self->now.tour, ride, metres)
                                  : motion == BY_HAND
                                      ? ride_step(ride, metres)
                                      : ride_turn(ride, 2 * metres / ride_wheelbase(ride));
    if (status == TRUNDLE_OK) {
        journey_measure(&self->now);
    } else if (motion != ON_TOUR) {
        self->viewer->notice = phrase("stopped: %s", ride_obstacle(status));
    }
    return status == TRUNDLE_OK || motion == ON_TOUR;
}

/* A route is taken in shorter steps, so that the trail has its every bend. */
static bool roll(struct surface_world *self, double metres, enum motion motion) {
    const double longest = ride_wheelbase(&self->now.at.ride) / (motion == ON_ROUTE ? 2 : 1) /
                           (double)STEPS_A_WHEELBASE;
    const int32_t steps = (int32_t)fmin(1 + fabs(metres) / longest, MOST_STEPS);
    bool goes_on = true;
    for (int32_t i = 0; i < steps && goes_on; i++) {
        goes_on = take_step(self, copysign(fmin(fabs(metres) / steps, longest), metres), motion);
    }
    return goes_on;
}

static void drive_by_hand(struct surface_world *self, double metres, enum motion motion) {
    struct viewer *viewer = self->viewer;
    viewer->paused = true;
    if (metres != 0) {
        viewer->notice.text[0] = '\0';
    }
    course_leave_route(self);
    if (!surface_replays(self)) {
        roll(self, metres, motion);
    } else if (!course_follow(self, metres) && viewer->notice.text[0] == '\0') {
        viewer->notice = phrase("the path ends there");
    }
}

static void drive_itself(struct surface_world *self, double seconds) {
    struct viewer *viewer = self->viewer;
    const double metres = viewer->speed * seconds;
    if (self->now.at.course == NULL) {
        course_leave_route(self); /* one that is being planned would start from the wrong place */
        roll(self, metres, ON_TOUR);
    } else if (surface_replays(self)) {
        viewer->speed = course_follow(self, metres) ? viewer->speed : -viewer->speed;
    } else if (!roll(self, metres, ON_ROUTE)) {
        viewer->notice = phrase("that is the end of the route; E saves the drive");
        course_leave_route(self);
        viewer->paused = true;
    }
}

/* The wheels come straight when they are let go, but only while it moves. */
bool surface_advance(struct viewer *viewer, double seconds) {
    struct surface_world *self = viewer->surface;
    const double metres = fabs(viewer->speed) * seconds;
    const float pedal = controls_axis(viewer, DISPLAY_KEY_UP, DISPLAY_KEY_DOWN, viewer->stick.y);
    const float wheel =
        controls_axis(viewer, DISPLAY_KEY_LEFT, DISPLAY_KEY_RIGHT, -viewer->stick.x);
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

void surface_nudge(struct viewer *viewer, double metres) {
    drive_by_hand(viewer->surface, metres, BY_HAND);
}

void surface_go_to_worst(struct viewer *viewer) {
    struct surface_world *self = viewer->surface;
    struct journey *now = &self->now;
    if (!rig_has_underside(self->job.rig)) {
        viewer->notice = phrase("no underside: give --clearance or --vehicle");
    } else if (isinf(now->least)) {
        viewer->notice = phrase("no clearance is known yet");
    } else {
        viewer->paused = true;
        now->at = now->at_least;
        course_leave_route(self);
        now->gap = ride_gap(&now->at.ride, PASSAGE_UNDER);
    }
}

void surface_rewind(struct viewer *viewer) {
    struct surface_world *self = viewer->surface;
    course_leave_route(self);
    self->now = self->start;
    trail_start(&self->now.at.trail, &self->now.at.ride);
}

void surface_restart(struct viewer *viewer, bool resets) {
    if (resets) {
        viewer_reset(viewer);
    }
    surface_rewind(viewer);
}

/* A path is shown to its end, and faster if that would be long and no speed was given. */
uint32_t surface_count_frames(struct viewer *viewer) {
    if (!surface_replays(viewer->surface)) {
        return USUAL_FRAMES;
    }
    const double exact =
        course_remaining(viewer->surface, viewer->speed) / fabs(viewer->speed) / FRAME_SECONDS;
    const double frames =
        fmin(ceil(exact), viewer->settings->speed.given ? UINT32_MAX : 2 * USUAL_FRAMES);
    if (frames < 1) {
        return USUAL_FRAMES;
    }
    viewer->speed *= exact / frames;
    return (uint32_t)frames;
}

static void explain_steering(struct viewer *viewer) {
    if (surface_replays(viewer->surface)) {
        viewer->notice = phrase("the path steers; Up and Down move along it");
    }
}

const struct key_binding surface_keys[] = {
    {{"Up Down", "drive"}, .keys = {DISPLAY_KEY_UP, DISPLAY_KEY_DOWN}},
    {{"Left Right", "steer, turn"}, {DISPLAY_KEY_LEFT, DISPLAY_KEY_RIGHT}, .act = explain_steering},
    {.help = {"click", "go there"}},
    {{"E", "save the drive"}, {'e'}, .act = course_save_drive},
    {.help = {NULL, NULL}}};
