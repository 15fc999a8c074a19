/* What moves the vehicle: a driver, the tour, the course that was given, or a route to a click. */
#include "view/surface/surface.h"

#define LOCKS_A_SECOND 2.5

/* However slow a frame was, it takes no more steps than this. */
enum { STEPS_A_WHEELBASE = 8, MOST_STEPS = 200 };

static void add_mark(struct journey *journey, struct vector3 scrape) {
    const struct vector last = journey->marks[(journey->marks_made - 1) % MOST_SCRAPE_MARKS];
    if (journey->marks_made == 0 ||
        norm(minus(plan_of(scrape), last)) > ride_wheelbase(&journey->at.ride) / 20) {
        journey->marks[journey->marks_made++ % MOST_SCRAPE_MARKS] = plan_of(scrape);
    }
}

void journey_measure(struct journey *journey) {
    struct standpoint *at = &journey->at;
    trail_follow(&at->trail, &at->ride);
    at->gap = ride_gap(&at->ride, PASSAGE_UNDER);
    if (at->gap.clearance < journey->least) {
        journey->least = at->gap.clearance;
        journey->at_least = *at;
    }
    if (at->gap.clearance < 0) {
        add_mark(journey, at->gap.on_site);
    }
}

/* ---- Following a course ---- */

/* Goes along it by whichever end of the vehicle goes further. It takes the metres that it uses from
 * those given, and returns the progress reached. A given course ends where its check says that the
 * vehicle can get no further. */
static double walk(const struct surface_world *self, double *metres) {
    const struct course *course = self->now.at.course;
    const double end = self->replays ? self->checked.drives[0].reached : (double)course->step_count;
    const bool onward = *metres > 0;
    double progress = self->now.at.progress;
    while (*metres != 0 && (onward ? progress < end : progress > 0)) {
        const double step = onward ? floor(progress) : ceil(progress) - 1;
        const double stop = onward ? fmin(step + 1, end) : step;
        const struct course_pose from = course_at(course, step);
        const struct course_pose to = course_at(course, step + 1);
        const double turn = fabs(remainder(to.headings[0] - from.headings[0], 2 * M_PI));
        const double effort =
            fmax(to.distance - from.distance, turn * course->kinematics.drawbars[0]);
        const double needed = (stop - progress) * effort;
        const bool passes = fabs(needed) <= fabs(*metres);
        progress = passes ? stop : progress + *metres / effort;
        *metres = passes ? *metres - needed : 0;
    }
    return progress;
}

/* Where there is no pose, the last one stays on show. */
static trundle_status go_to(struct standpoint *at, double progress) {
    ride_roll_wheels(&at->ride, at->course, at->progress, progress);
    at->progress = progress;
    return ride_stand(&at->ride, at->course, progress);
}

/* False at an end. */
static bool follow(struct viewer *viewer, double metres) {
    struct surface_world *self = viewer->surface;
    const struct stop *stop = &self->checked.drives[0].stop;
    const trundle_status status = go_to(&self->now.at, walk(self, &metres));
    if (status == TRUNDLE_OK) {
        journey_measure(&self->now);
    } else {
        viewer->notice = phrase("%s", ride_obstacle(status));
    }
    if (stop->cause != STOPPED_BY_NOTHING && self->now.at.progress >= stop->at.progress) {
        viewer->notice = phrase("blocked: %s", reason_phrase(&self->checked).text);
    }
    return metres == 0;
}

/* The marks are shared evenly among the stretches, or with too many, among some of them. */
static void mark_stretches(struct journey *now, const struct gaps *gaps) {
    const struct course *course = now->at.course;
    const size_t stride = 1 + gaps->count / (MOST_SCRAPE_MARKS / 4);
    const size_t count = MOST_SCRAPE_MARKS / (gaps->count / stride + 1) - 1;
    struct ride ride = now->at.ride;
    for (size_t i = 0; i < gaps->count; i += stride) {
        const struct stretch *stretch = &gaps->items[i];
        add_mark(now, stretch->worst.on_site);
        for (size_t j = 0; j < count; j++) {
            const double along =
                stretch->from + ((double)j + 0.5) / (double)count * (stretch->to - stretch->from);
            if (ride_stand(&ride, course, course_progress_at(course, along)) == TRUNDLE_OK &&
                ride_gap(&ride, PASSAGE_UNDER).clearance < 0) {
                add_mark(now, ride_gap(&ride, PASSAGE_UNDER).on_site);
            }
        }
    }
}

bool replay_start(struct surface_world *self, const struct view_settings *settings) {
    const struct drive *drive = &self->checked.drives[0];
    const struct finding *worst = &drive->gaps[GAP_UNDER].least;
    const double along = decimal_to_double(settings->along.metres);
    struct journey *now = &self->now;
    now->at.course = &drive->course;
    now->at_least = now->at;
    if (isfinite(worst->value) && go_to(&now->at_least, worst->progress) == TRUNDLE_OK) {
        now->least = worst->value;
        trail_start(&now->at_least.trail, &now->at_least.ride);
        now->at_least.gap = ride_gap(&now->at_least.ride, PASSAGE_UNDER);
        mark_stretches(now, &drive->gaps[GAP_UNDER]);
    } else if (settings->worst) {
        return fail("--worst needs an underside, and a pose somewhere along the path");
    }
    if (along < 0 || along > drive->course.length + 1e-5) {
        return fail("--along must be from 0 to the path's length, %.3f m", drive->course.length);
    }
    const double asked = along > 0 ? course_progress_at(&drive->course, along) : 0;
    const trundle_status status = go_to(&now->at, settings->worst ? worst->progress : asked);
    return status == TRUNDLE_OK ||
           fail("the vehicle cannot start %.3f m along the path: %s; give another --along", along,
                ride_obstacle(status));
}

/* A path is shown to its end, and faster if that would be long and no speed was given. */
double surface_film_length(struct viewer *viewer) {
    if (!viewer->surface->replays) {
        return 0;
    }
    const double plenty = copysign(1e8, viewer->speed);
    double left = plenty;
    (void)walk(viewer->surface, &left);
    const double frames = (plenty - left) / viewer->speed / FRAME_SECONDS;
    const double haste = viewer->settings->speed.given ? 1 : fmax(frames / (2 * USUAL_FRAMES), 1);
    viewer->speed *= haste;
    return frames / haste;
}

/* ---- A route to a click ---- */

static void plan_route(void *context) {
    struct surface_world *self = context;
    const struct route_ends ends = {.from = {self->from.axles[0], self->from.headings[0]},
                                    .to.rear = self->to,
                                    .trailer_headings = &self->from.headings[1],
                                    .any_heading = true};
    route_free(&self->route);
    (void)route_plan(&self->route, &self->job, &ends, &self->said);
}

/* Gives the vehicle back to its driver, if it is on a route, and stops any planning. */
static void leave_route(struct surface_world *self) {
    worker_cancel(&self->planner);
    if (self->now.at.course != NULL && !self->replays) {
        self->now.at.course = NULL;
        ride_resume(&self->now.at.ride);
    }
}

void surface_click(struct viewer *viewer) {
    struct surface_world *self = viewer->surface;
    struct vector to;
    if (self->replays) {
        viewer->notice = phrase("it keeps to the path; start with none to plan routes");
    } else if (!plan_pick(viewer, &to)) {
        viewer->notice = phrase("click on the ground, or on the plan, to go there");
    } else {
        leave_route(self);
        self->from = ride_pose(&self->now.at.ride).plan;
        self->to = to;
        self->said = (struct diagnostics){.progress = worker_goes_on, .user = &self->planner};
        viewer->paused = true;
        viewer->notice = phrase("planning a route; an arrow key stops that");
        worker_start(&self->planner, plan_route, self);
    }
}

bool surface_update(struct viewer *viewer) {
    struct surface_world *self = viewer->surface;
    if (!worker_has_ended(&self->planner, false)) {
        return false;
    }
    const bool failed = self->said.error[0] != '\0';
    viewer->notice = phrase("%s", failed ? self->said.error : self->route.summary.text);
    if (!failed && self->route.count > 0) {
        self->now.at.course = &self->route.report.drives[0].course;
        self->now.at.progress = 0;
        viewer->speed = fabs(viewer->speed);
        viewer->paused = false;
    }
    return true;
}

/* ---- Driving ---- */

enum motion { BY_HAND, ON_TOUR, ON_THE_SPOT, ON_ROUTE };

/* On the spot, the metres are those of a point half a wheelbase from the middle. False if it can go
 * no further; the tour always finds another way. */
static bool take_step(struct viewer *viewer, double metres, enum motion motion) {
    struct journey *now = &viewer->surface->now;
    struct ride *ride = &now->at.ride;
    if (motion == ON_ROUTE) {
        return follow(viewer, metres);
    }
    const trundle_status status = motion == ON_TOUR ? tour_step(&now->tour, ride, metres)
                                  : motion == BY_HAND
                                      ? ride_step(ride, metres)
                                      : ride_turn(ride, 2 * metres / ride_wheelbase(ride));
    if (status == TRUNDLE_OK) {
        journey_measure(now);
    } else if (motion != ON_TOUR) {
        viewer->notice = phrase("stopped: %s", ride_obstacle(status));
    }
    return status == TRUNDLE_OK || motion == ON_TOUR;
}

/* A route is taken in shorter steps, so that the trail has its every bend. */
static bool roll(struct viewer *viewer, double metres, enum motion motion) {
    const double longest =
        viewer->model.wheelbase / (motion == ON_ROUTE ? 2.0 : 1.0) / (double)STEPS_A_WHEELBASE;
    const int32_t steps = (int32_t)fmin(1 + fabs(metres) / longest, MOST_STEPS);
    bool goes_on = true;
    for (int32_t i = 0; i < steps && goes_on; i++) {
        goes_on = take_step(viewer, copysign(fmin(fabs(metres) / steps, longest), metres), motion);
    }
    return goes_on;
}

static void drive_by_hand(struct viewer *viewer, double metres, enum motion motion) {
    viewer->paused = true;
    if (metres != 0) {
        viewer->notice.text[0] = '\0';
    }
    leave_route(viewer->surface);
    if (!viewer->surface->replays) {
        roll(viewer, metres, motion);
    } else if (!follow(viewer, metres) && viewer->notice.text[0] == '\0') {
        viewer->notice = phrase("the path ends there");
    }
}

static void drive_itself(struct viewer *viewer, double metres) {
    struct surface_world *self = viewer->surface;
    if (self->replays) {
        viewer->speed = follow(viewer, metres) ? viewer->speed : -viewer->speed;
    } else if (self->now.at.course == NULL) {
        leave_route(self); /* one that is being planned would start from the wrong place */
        roll(viewer, metres, ON_TOUR);
    } else if (!roll(viewer, metres, ON_ROUTE)) {
        viewer->notice = phrase("that is the end of the route; E saves the drive");
        leave_route(self);
        viewer->paused = true;
    }
}

/* The wheels come straight when they are let go, but only while it moves. */
bool surface_advance(struct viewer *viewer, double seconds) {
    struct ride *ride = &viewer->surface->now.at.ride;
    const double metres = fabs(viewer->speed) * seconds;
    const float pedal = controls_axis(viewer, DISPLAY_KEY_UP, DISPLAY_KEY_DOWN, viewer->stick.y);
    const float wheel =
        controls_axis(viewer, DISPLAY_KEY_LEFT, DISPLAY_KEY_RIGHT, -viewer->stick.x);
    if (pedal == 0 && (wheel == 0 || viewer->surface->replays)) {
        if (!viewer->paused && seconds > 0) {
            drive_itself(viewer, viewer->speed * seconds);
        }
        return !viewer->paused;
    }
    if (pedal == 0 && ride_can_turn(ride)) {
        drive_by_hand(viewer, wheel * metres / 2, ON_THE_SPOT);
    } else {
        ride_steer(ride, wheel, LOCKS_A_SECOND * seconds);
        drive_by_hand(viewer, pedal * metres, BY_HAND);
    }
    return true;
}

void surface_nudge(struct viewer *viewer, double metres) {
    drive_by_hand(viewer, metres, BY_HAND);
}

void surface_go_to_worst(struct viewer *viewer) {
    struct journey *now = &viewer->surface->now;
    if (isinf(now->least)) {
        viewer->notice = phrase("no clearance is known yet");
    } else {
        viewer->paused = true;
        now->at = now->at_least;
        leave_route(viewer->surface);
    }
}

/* Nothing here can change the ground or the vehicle, so there is nothing more to reset. */
void surface_restart(struct viewer *viewer, G_GNUC_UNUSED bool resets) {
    struct surface_world *self = viewer->surface;
    leave_route(self);
    self->now = self->start;
    trail_start(&self->now.at.trail, &self->now.at.ride);
}

/* ---- Keys ---- */

static void write_trail(const struct viewer *viewer, FILE *out) {
    const struct trail *trail = &viewer->surface->now.at.trail;
    const size_t count = MIN(trail->made, TRAIL_POSES);
    struct course_pose *poses = g_new(struct course_pose, count + 1);
    for (size_t i = 0; i < count; i++) {
        poses[i] = trail->poses[(trail->made - count + i) % TRAIL_POSES];
    }
    poses[count] = trail->now;
    poses_write(out, &viewer->surface->job, poses, count + 1);
    g_free(poses);
}

static void save_drive(struct viewer *viewer) {
    if (viewer->surface->replays) {
        viewer->notice = phrase("this drive came from a file already");
    } else {
        (void)save_table(viewer, "poses", write_trail);
    }
}

static void explain_steering(struct viewer *viewer) {
    if (viewer->surface->replays) {
        viewer->notice = phrase("the path steers; Up and Down move along it");
    }
}

const struct key_binding surface_keys[] = {
    {"Up Down", "drive", .keys = {DISPLAY_KEY_UP, DISPLAY_KEY_DOWN}},
    {"Left Right", "steer, turn", {DISPLAY_KEY_LEFT, DISPLAY_KEY_RIGHT}, .act = explain_steering},
    {"click", .does = "go there"},
    {"E", "save drive", {'e'}, .act = save_drive},
    {0}};
