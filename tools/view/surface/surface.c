#include "view/surface/surface.h"

#include <stdlib.h>

static struct rgba draped_at(const void *context, double x, double z) {
    const struct surface_world *self = context;
    return drape_colour(&self->drape, surface_to_own(&self->job.surface, x, z));
}

/* 1, 2 or 5 times a power of ten in the unit of results: some fifteen contours over the whole map,
 * but at least six to the vehicle's size. */
static double contour_interval(const struct loaded_surface *surface, float size) {
    const double unit = unit_in_metres(surface->elevation_unit);
    const double range = metres_of((int64_t)surface->highest - surface->lowest);
    const double most = fmax(fmin(range / 15, size / 6), size / 500) / unit;
    const double power = pow(10, floor(log10(most)));
    return unit * power * (most >= 5 * power ? 5 : most >= 2 * power ? 2 : 1);
}

static bool surface_start(struct world *world) {
    struct surface_world *self = (struct surface_world *)world;
    struct viewer *viewer = world->viewer;
    const struct loaded_surface *surface = &self->job.surface;
    viewer_set_model(viewer, model_of_rig(self->job.rig, &self->job.surface_scene.vehicle));
    viewer_reset(viewer, true);
    self->interval = contour_interval(surface, viewer->model.extent.size);
    self->terrain = terrain_create(
        &viewer->device, &(struct terrain_plan){.scene = &self->job.surface_scene,
                                                .bounds = surface->bounds,
                                                .colour = self->drape.given ? draped_at : NULL,
                                                .context = self,
                                                .lowest = surface->lowest,
                                                .highest = surface->highest,
                                                .datum = (double)surface->origin_elevation,
                                                .interval = self->interval,
                                                .scale = viewer->model.extent.size});
    return self->terrain != NULL || viewer_refuse_driver(viewer);
}

static void surface_world_free(struct world *world) {
    struct surface_world *self = (struct surface_world *)world;
    drape_free(&self->drape);
    replay_free(&self->replay);
    job_free(&self->job);
    free(self->terrain);
    free(self);
}

/* Nothing is searched for in the background. */
static bool surface_update(struct world *world, bool wait) {
    (void)world;
    (void)wait;
    return false;
}

static q16 within_map(q16 at, trundle_q32 first, uint32_t nodes, trundle_q32 spacing) {
    const double low = ldexp((double)first, -16) + 1;
    const double high = ldexp((double)(first + (nodes - 1) * spacing), -16) - 1;
    return (q16)fmin(fmax(at, low), high);
}

/* The edge's heights go on outwards, so that a camera which crosses it does not jump. */
static bool height_near(const void *context, q16 x, q16 z, q16 *height) {
    const trundle_height_map *map = context;
    return trundle_height_map_at(map, within_map(x, map->x, map->columns, map->spacing),
                                 within_map(z, map->z, map->rows, map->spacing),
                                 height) == TRUNDLE_OK;
}

static struct camera_subject surface_subject(const struct world *world) {
    const struct surface_world *self = (const struct surface_world *)world;
    const struct model *model = &world->viewer->model;
    struct body_pose bodies[MOST_BODIES];
    struct camera_subject subject =
        camera_subject_of(model, bodies, ride_bodies(&self->now.ride, bodies));
    subject.heading = to_metres(self->now.ride.drive.car.pose.placement.heading);
    subject.ground_at = height_near;
    subject.context = &self->job.surface_scene.map;
    return subject;
}

static void surface_compose(struct world *world, struct render_frame *frame) {
    const struct surface_world *self = (const struct surface_world *)world;
    struct viewer *viewer = world->viewer;
    struct body_pose bodies[MOST_BODIES];
    const uint32_t count = ride_bodies(&self->now.ride, bodies);
    markings_build(viewer->scratch, self, &frame->view);
    frame->markings = viewer->scratch;
    frame->ground = self->terrain;
    frame->parts = model_place(&viewer->model, &frame->view, bodies, count);
}

static const struct world_kind surface_kind = {.start = surface_start,
                                               .free = surface_world_free,
                                               .advance = surface_advance,
                                               .update = surface_update,
                                               .subject = surface_subject,
                                               .compose = surface_compose,
                                               .annotate = surface_annotate,
                                               .describe = surface_describe,
                                               .press = surface_press,
                                               .keys = surface_keys,
                                               .nudge = surface_nudge,
                                               .print = surface_print,
                                               .plan_film = surface_plan_film,
                                               .skip = surface_skip,
                                               .rewind = surface_rewind,
                                               .back_up = surface_back_up};

struct world *surface_world_load(struct viewer *viewer) {
    struct surface_world *self = calloc(1, sizeof *self);
    if (self == NULL) {
        note("out of memory");
        return NULL;
    }
    self->base = (struct world){&surface_kind, viewer};
    if (!surface_prepare_start(self, viewer->settings) ||
        !drape_load(&self->drape, viewer->settings, &self->job)) {
        surface_world_free(&self->base);
        return NULL;
    }
    self->start = self->now;
    return &self->base;
}
