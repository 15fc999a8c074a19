#include "view/surface/surface.h"

/* 1, 2 or 5 times a power of ten in the unit of results: some fifteen contours over the whole map,
 * but at least six to the vehicle's size. */
static double contour_interval(const struct loaded_surface *surface, float size) {
    const double unit = unit_in_metres(surface->elevation_unit);
    const double range = metres_of((int64_t)surface->highest - surface->lowest);
    const double most = fmax(fmin(range / 15, size / 6), size / 500) / unit;
    const double power = pow(10, floor(log10(most)));
    return unit * power * (most >= 5 * power ? 5 : most >= 2 * power ? 2 : 1);
}

static bool surface_start(struct viewer *viewer) {
    struct surface_world *self = viewer->surface;
    const struct loaded_surface *surface = &self->job.surface;
    viewer_set_model(viewer, self->job.rig, &self->job.surface_scene.vehicle);
    self->interval = contour_interval(surface, viewer->model.extent.size);
    const struct terrain_plan plan = {.scene = &self->job.surface_scene,
                                      .bounds = surface->bounds,
                                      .lowest = surface->lowest,
                                      .highest = surface->highest,
                                      .colour = self->drape.scale != 0 ? drape_colour : NULL,
                                      .context = self,
                                      .datum = (double)surface->origin_elevation,
                                      .interval = self->interval,
                                      .scale = viewer->model.extent.size};
    plan_paint(viewer, &plan);
    self->terrain = terrain_create(&viewer->device, &plan);
    return self->terrain != NULL;
}

static void surface_world_free(struct viewer *viewer) {
    struct surface_world *self = viewer->surface;
    worker_cancel(&self->planner);
    route_free(&self->route);
    check_free(&self->checked);
    surface_free(&self->drape.values);
    trip_free(&self->trip);
    job_free(&self->job);
    free(self->terrain);
    g_free(self->now.at.trail.poses);
    g_free(self);
}

/* The edge's heights go on outwards, so that a camera which crosses it does not jump. */
static bool height_near(const void *context, q16 x, q16 z, q16 *height) {
    const struct loaded_surface *surface = context;
    const trundle_box *box = &surface->bounds;
    return surface_height(surface, MAX(MIN(x, box->east - 1), box->west + 1),
                          MAX(MIN(z, box->south - 1), box->north + 1), height) == TRUNDLE_OK;
}

static struct camera_subject surface_subject(const struct viewer *viewer) {
    const struct surface_world *self = viewer->surface;
    const trundle_surface_train_drive *drive = &self->now.at.ride.drive;
    struct camera_subject subject = {.model = &viewer->model,
                                     .heading = to_metres(drive->car.pose.placement.heading),
                                     .ground_at = height_near,
                                     .context = &self->job.surface};
    model_poses(drive, self->job.surface_train.count, subject.poses);
    return subject;
}

/* The whole surface, unless it is only the level ground that was made for some walls. */
static trundle_box area_of(const struct job *job) {
    if (job->request.surface.name != NULL) {
        return job->surface.bounds;
    }
    const q16 room = within_span(rig_reach(job->rig));
    trundle_box area = {Q16_MAX, Q16_MAX, Q16_MIN, Q16_MIN};
    for (size_t i = 0; i < job->walls.count; i++) {
        const q16 x = nearest_q16(job->walls.points[i].x);
        const q16 z = nearest_q16(-job->walls.points[i].y);
        area = (trundle_box){MIN(area.west, x - room), MIN(area.north, z - room),
                             MAX(area.east, x + room), MAX(area.south, z + room)};
    }
    return area;
}

static bool stand_as_told(const struct job *job, const double *folds, struct ride *ride) {
    const struct asked_pose *asked = &job->poses[0];
    trundle_placement placement;
    if (!surface_contains(&job->surface, asked->own) || !job_placement(job, asked, &placement)) {
        return fail("--at is off the surface: %s",
                    surface_explain_miss(&job->surface, asked->own).text);
    }
    q16 headings[TRUNDLE_MAX_TRAILERS];
    for (uint32_t i = 0; i < TRUNDLE_MAX_TRAILERS; i++) {
        headings[i] = (i > 0 ? headings[i - 1] : placement.heading) + nearest_q16(folds[i]);
    }
    const trundle_status status = ride_start(ride, &placement, headings);
    return status == TRUNDLE_OK ||
           fail("the vehicle cannot start there: %s; give another --at, or none",
                ride_obstacle(status));
}

static bool start_freely(struct surface_world *self, const struct view_settings *settings) {
    const struct job *job = &self->job;
    const struct surface_request *request = &job->request.surface;
    struct ride *ride = &self->now.at.ride;
    if (job->pose_count > 0 && !stand_as_told(job, settings->articulations, ride)) {
        return false;
    }
    if (job->pose_count == 0 &&
        !tour_find_start(ride, self->area, nearest_q16(request->heading.radians))) {
        return fail("found nowhere on %s for %s to stand; give --at, or a smaller --vehicle",
                    job->surface.name, job->rig->name);
    }
    if (fabs(request->steer.radians) <= metres_of(TRUNDLE_MAX_DRIVE_STEER)) {
        ride->steer = request->steer.radians;
        (void)ride_step(ride, 0);
    }
    self->now.tour = tour_from(ride, self->area);
    return true;
}

static bool surface_world_load(struct viewer *viewer) {
    const struct view_settings *settings = viewer->settings;
    struct surface_world *self = viewer->surface = g_new0(struct surface_world, 1);
    struct standpoint *at = &self->now.at;
    self->replays = settings_give_course(settings);
    program.doing = self->replays ? "checking" : NULL;
    if (!job_open(&self->job, &settings->request) ||
        !print_outcome(
            (self->replays ? check_run(&self->checked, &self->job, &program.context)
                           : trip_open(&self->trip, &self->job, &program.context)) &&
            kinematics_make(&at->ride.how, &self->job.surface_train, &program.context))) {
        return false;
    }
    self->rules = trip_request(self->replays ? &self->checked.trip : &self->trip, NULL, NULL);
    self->area = area_of(&self->job);
    self->now.least = INFINITY;
    at->ride.rules = &self->rules;
    at->trail.poses = g_new(struct course_pose, TRAIL_POSES);
    if (!(self->replays ? replay_start : start_freely)(self, settings)) {
        return false;
    }
    trail_start(&at->trail, &at->ride);
    journey_measure(&self->now);
    self->start = self->now;
    return settings->drape == NULL || drape_load(&self->drape, settings, &self->job);
}

const struct world_kind surface_kind = {.load = surface_world_load,
                                        .start = surface_start,
                                        .free = surface_world_free,
                                        .advance = surface_advance,
                                        .update = surface_update,
                                        .subject = surface_subject,
                                        .describe = surface_describe,
                                        .compose = surface_compose,
                                        .keys = surface_keys,
                                        .nudge = surface_nudge,
                                        .restart = surface_restart,
                                        .go_to_worst = surface_go_to_worst,
                                        .print = surface_print,
                                        .click = surface_click,
                                        .film_length = surface_film_length};
