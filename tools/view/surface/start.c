#include "view/surface/surface.h"

#include "options/shared.h"

#define USUAL_LOCK 0.6 /* radians, for a vehicle that states none */

/* The marks are shared evenly among the stretches, or with too many, among some of them. */
static void mark_stretches(struct surface_world *self) {
    const struct route_result *result = &self->replay.result;
    const struct route *route = &self->replay.path.route;
    const size_t stride = 1 + result->stretch_count / (MOST_SCRAPE_MARKS / 4);
    for (size_t i = 0; i < result->stretch_count; i += stride) {
        const struct route_stretch *stretch = &result->stretches[i];
        const size_t count = MOST_SCRAPE_MARKS / (result->stretch_count / stride + 1) - 1;
        for (size_t j = 0; j <= count; j++) {
            const double share = ((double)j + 0.5) / (double)count;
            const struct route_pose pose =
                route_place(route, j < count ? stretch->from + share * (stretch->to - stretch->from)
                                             : stretch->worst.progress);
            const struct route_gap gap = route_clearance(route, &pose);
            if (gap.clearance < 0) {
                journey_mark(&self->now,
                             (trundle_point3){.x = (q16)lround(gap.on_ground.x * Q16_ONE),
                                              .z = (q16)lround(gap.on_ground.z * Q16_ONE)});
            }
        }
    }
}

static bool start_on_path(struct surface_world *self, const struct view_settings *settings) {
    struct replay *replay = &self->replay;
    struct journey *now = &self->now;
    if (!replay_load(replay, &self->job, settings->path, &settings->request.format)) {
        return false;
    }
    const struct route_least *worst = &replay->result.worst;
    now->at_least = now->ride;
    if (replay->checked && !isnan(worst->gap.clearance) &&
        replay_place(replay, worst->progress, &now->at_least) == TRUNDLE_OK) {
        now->least = (q16)lround(worst->gap.clearance * Q16_ONE);
        mark_stretches(self);
    }
    if (settings->worst && now->least == Q16_MAX) {
        return fail("--worst needs an underside, and a pose somewhere along the path");
    }
    now->along = settings->worst ? replay->worst : decimal_to_double(settings->along.metres);
    if (now->along < 0 || now->along > replay->path.course.length + 1e-5) {
        return fail("--along must be from 0 to the path's length, %.3f m",
                    replay->path.course.length);
    }
    const double progress =
        settings->worst ? worst->progress : course_progress_at(&replay->path.course, now->along);
    const trundle_status status = replay_place(replay, progress, &now->ride);
    if (status != TRUNDLE_OK) {
        return fail("the vehicle cannot start %.3f m along the path: %s; give another --along",
                    now->along, ride_obstacle(status));
    }
    now->gap_status = ride_clearance(&now->ride, &now->gap);
    return true;
}

static bool stand_as_told(const struct job *job, struct ride *ride) {
    const struct asked_pose *asked = &job->poses[0];
    trundle_placement placement;
    if (!surface_contains(&job->surface, asked->own) || !job_placement(job, asked, &placement)) {
        return fail("--at is off the surface: %s",
                    surface_explain_miss(&job->surface, asked->own).text);
    }
    const trundle_status status =
        trundle_surface_train_start(&job->surface_train, &placement, NULL, &ride->drive);
    return status == TRUNDLE_OK ||
           fail("the vehicle cannot start there: %s; give another --at, or none",
                ride_obstacle(status));
}

static bool start_freely(struct surface_world *self, const struct view_settings *settings) {
    const struct surface_request *request = &settings->request.surface;
    struct job *job = &self->job;
    struct ride *ride = &self->now.ride;
    if (job->pose_count > 0 && !stand_as_told(job, ride)) {
        return false;
    }
    if (job->pose_count == 0 &&
        !tour_find_start(ride, (q16)lround(request->heading.radians * Q16_ONE))) {
        return fail("found nowhere on %s for %s to stand; give --at, or a smaller --vehicle",
                    job->surface.name, job->rig->name);
    }
    ride->steer = fmin(fmax(request->steer.radians, -metres_of(TRUNDLE_MAX_DRIVE_STEER)),
                       metres_of(TRUNDLE_MAX_DRIVE_STEER));
    (void)ride_step(ride, 0);
    self->now.tour = tour_from(ride);
    journey_measure(&self->now);
    return true;
}

bool surface_prepare_start(struct surface_world *world, const struct view_settings *settings) {
    if (!job_open(&world->job, &settings->request)) {
        return false;
    }
    const struct given_angle lock = world->job.rig->vehicle.sizes.max_steer;
    world->now.least = Q16_MAX;
    world->now.ride = (struct ride){
        .train = &world->job.surface_train,
        .lock = lock.given ? fmin(lock.radians, metres_of(TRUNDLE_MAX_DRIVE_STEER)) : USUAL_LOCK};
    if (!(settings->path != NULL ? start_on_path(world, settings)
                                 : start_freely(world, settings))) {
        return false;
    }
    return true;
}
