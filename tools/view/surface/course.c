#include "view/surface/surface.h"

#include <stdlib.h>

/* ---- Following ---- */

/* Of the step that starts at a whole progress: how far the end that goes further goes. */
static double effort_of(const struct course *course, double step) {
    const struct course_pose from = course_at(course, step);
    const struct course_pose to = course_at(course, step + 1);
    const double turn = remainder(to.headings[0] - from.headings[0], 2 * M_PI);
    return fmax(to.distance - from.distance, fabs(turn) * course->kinematics.drawbars[0]);
}

/* A given course ends where its check says that the vehicle can get no further. */
static double end_of(const struct surface_world *self) {
    return surface_replays(self) ? self->checked.drives[0].reached
                                 : (double)self->now.at.course->step_count;
}

/* Takes the metres that it uses from those given, and returns the progress reached. */
static double walk(const struct surface_world *self, double *metres) {
    const struct course *course = self->now.at.course;
    const bool onward = *metres > 0;
    const double end = onward ? end_of(self) : 0;
    double progress = self->now.at.progress;
    while (*metres != 0 && (onward ? progress < end : progress > end)) {
        const double step = onward ? floor(progress) : ceil(progress) - 1;
        const double stop = onward ? fmin(step + 1, end) : step;
        const double effort = effort_of(course, step);
        const double needed = (stop - progress) * effort;
        const bool passes = fabs(needed) <= fabs(*metres);
        progress = passes ? stop : progress + *metres / effort;
        *metres = passes ? *metres - needed : 0;
    }
    return progress;
}

double course_remaining(const struct surface_world *self, double way) {
    const double plenty = copysign(1e8, way);
    double left = plenty;
    (void)walk(self, &left);
    return fabs(plenty - left);
}

static struct passage_pose place_at(const struct surface_world *self, const struct course *course,
                                    double progress) {
    const struct course_pose plan = course_at(course, progress);
    return passage_stand(&self->rules.passage, &plan);
}

/* Where there is no pose, the last one stays on show. */
bool course_follow(struct surface_world *self, double metres) {
    struct standpoint *at = &self->now.at;
    const double progress = walk(self, &metres);
    ride_roll_wheels(&at->ride, at->course, at->progress, progress);
    at->progress = progress;
    const struct passage_pose pose = place_at(self, at->course, at->progress);
    if (pose.status == TRUNDLE_OK) {
        ride_take(&at->ride, &pose);
        journey_measure(&self->now);
    } else {
        self->viewer->notice = phrase("%s", ride_obstacle(pose.status));
    }
    const struct stop *stop = &self->checked.drives[0].stop;
    if (stop->cause != STOPPED_BY_NOTHING && at->progress >= stop->spot.progress) {
        self->viewer->notice = phrase("blocked: %s", reason_phrase(&self->checked).text);
    }
    return metres == 0;
}

/* ---- The course that was given ---- */

/* The marks are shared evenly among the stretches, or with too many, among some of them. */
static void mark_stretches(struct surface_world *self) {
    const struct course *course = &self->checked.drives[0].course;
    const struct findings *gaps = &self->checked.drives[0].gaps[GAP_UNDER];
    const size_t stride = 1 + gaps->count / (MOST_SCRAPE_MARKS / 4);
    for (size_t i = 0; i < gaps->count; i += stride) {
        const struct finding *stretch = &gaps->stretches[i];
        const size_t count = MOST_SCRAPE_MARKS / (gaps->count / stride + 1) - 1;
        journey_mark(&self->now, plan_of(stretch->spot.point));
        for (size_t j = 0; j < count; j++) {
            const double along =
                stretch->from + ((double)j + 0.5) / (double)count * (stretch->to - stretch->from);
            const struct passage_pose pose =
                place_at(self, course, course_progress_at(course, along));
            const struct passage_gap gap = passage_gap(&self->rules.passage, &pose, PASSAGE_UNDER);
            if (gap.clearance < 0) {
                journey_mark(&self->now, plan_of(gap.on_site));
            }
        }
    }
}

static trundle_status stand_at_progress(const struct surface_world *self, double progress,
                                        struct standpoint *at) {
    at->course = &self->checked.drives[0].course;
    const struct passage_pose pose = place_at(self, at->course, progress);
    at->progress = progress;
    if (pose.status == TRUNDLE_OK) {
        ride_take(&at->ride, &pose);
        ride_roll_wheels(&at->ride, at->course, 0, progress);
        trail_start(&at->trail, &at->ride);
    }
    return pose.status;
}

bool course_start(struct surface_world *self, const struct view_settings *settings) {
    program.doing = "checking";
    struct journey *now = &self->now;
    const struct course *course = &self->checked.drives[0].course;
    const struct finding *worst = &self->checked.drives[0].gaps[GAP_UNDER].least;
    const double along = decimal_to_double(settings->along.metres);
    if (!print_outcome(check_run(&self->checked, &self->job, &program.context))) {
        return false;
    }
    now->at_least = now->at;
    if (isfinite(worst->gap) &&
        stand_at_progress(self, worst->spot.progress, &now->at_least) == TRUNDLE_OK) {
        now->least = worst->gap;
        mark_stretches(self);
    } else if (settings->worst) {
        return fail("--worst needs an underside, and a pose somewhere along the path");
    }
    if (along < 0 || along > course->length + 1e-5) {
        return fail("--along must be from 0 to the path's length, %.3f m", course->length);
    }
    const double progress = settings->worst ? worst->spot.progress
                            : along > 0     ? course_progress_at(course, along)
                                            : 0;
    const trundle_status status = stand_at_progress(self, progress, &now->at);
    return status == TRUNDLE_OK ||
           fail("the vehicle cannot start %.3f m along the path: %s; give another --along", along,
                ride_obstacle(status));
}

/* ---- A route to a click ---- */

static void plan_route(void *context) {
    struct surface_world *self = context;
    struct planning *planning = &self->planning;
    const struct course_pose *from = &planning->from;
    const struct route_ends ends = {.from = {from->axles[0], from->headings[0]},
                                    .to.rear = planning->to,
                                    .trailer_headings = &from->headings[1],
                                    .any_heading = true};
    route_free(&planning->route);
    (void)route_plan(&planning->route, &self->job, &ends, &planning->said);
}

void course_leave_route(struct surface_world *self) {
    struct standpoint *at = &self->now.at;
    (void)worker_cancel(&self->planning.worker);
    if (at->course != NULL && !surface_replays(self)) {
        at->course = NULL;
        ride_resume(&at->ride);
    }
}

void surface_click(struct viewer *viewer) {
    struct surface_world *self = viewer->surface;
    struct planning *planning = &self->planning;
    struct vector to;
    if (surface_replays(self)) {
        viewer->notice = phrase("it keeps to the path; start with none to plan routes");
    } else if (!plan_pick(self, &to)) {
        viewer->notice = phrase("click on the ground, or on the plan, to go there");
    } else {
        course_leave_route(self);
        viewer->paused = true;
        planning->from = ride_pose(&self->now.at.ride).plan;
        planning->to = to;
        planning->said =
            (struct diagnostics){.progress = worker_goes_on, .user = &planning->worker};
        viewer->notice = phrase("planning a route; an arrow key stops that");
        worker_start(&planning->worker, plan_route, self);
    }
}

bool surface_update(struct viewer *viewer, bool wait) {
    struct surface_world *self = viewer->surface;
    struct planning *planning = &self->planning;
    if (!worker_has_ended(&planning->worker, wait)) {
        return false;
    }
    const bool failed = planning->said.error[0] != '\0';
    viewer->notice = phrase("%s", failed ? planning->said.error : planning->route.summary.text);
    if (!failed && planning->route.count > 0) {
        self->now.at.course = &planning->route.report.drives[0].course;
        self->now.at.progress = 0;
        viewer->speed = fabs(viewer->speed);
        viewer->paused = false;
    }
    return true;
}

/* ---- Saving ---- */

static bool write_trail(const struct viewer *viewer, FILE *out) {
    const struct trail *trail = &viewer->surface->now.at.trail;
    const size_t count = MIN(trail->made, TRAIL_POSES);
    struct course_pose *poses = calloc(count + 1, sizeof *poses);
    if (poses == NULL) {
        return fail("out of memory");
    }
    for (size_t i = 0; i < count; i++) {
        poses[i] = trail->poses[(trail->made - count + i) % TRAIL_POSES];
    }
    poses[count] = trail->now;
    poses_write(out, &viewer->surface->job, poses, count + 1);
    free(poses);
    return true;
}

void course_save_drive(struct viewer *viewer) {
    if (surface_replays(viewer->surface)) {
        viewer->notice = phrase("this drive came from a file already");
    } else {
        (void)viewer_save(viewer, "poses", write_trail);
    }
}
