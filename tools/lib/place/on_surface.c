/* The rows on a surface. A pose is given whatever the vehicle's limits. */
#include "lib/place/place.h"

static void add_plan(struct place_row *row, const struct loaded_surface *surface, const char *part,
                     const char *const names[2], struct vector own) {
    const double both[] = {own.x, own.y};
    for (size_t i = 0; i < 2; i++) {
        if (surface->file.system.is_in_degrees) {
            row_add(row, part, names[i], both[i], surface_decimals(surface, 6));
        } else {
            row_add_length(row, part, names[i], both[i], surface->unit);
        }
    }
}

static void add_level(struct place_row *row, const struct loaded_surface *surface, const char *part,
                      const char *name, q16 y) {
    row_add_length(row, part, name, metres_of(surface->origin_elevation * Q16_ONE + y),
                   surface->elevation_unit);
}

static const char *const centre_names[] = {"east", "north", "elevation"};
static const char *const contact_names[] = {"contact_east", "contact_north", "contact_elevation"};

static void add_point(struct place_row *row, const struct loaded_surface *surface, const char *part,
                      const char *const names[3], trundle_point3 point) {
    add_plan(row, surface, part, names,
             surface_to_own(surface, metres_of(point.x), metres_of(point.z)));
    add_level(row, surface, part, names[2], point.y);
}

static void add_wheels(struct place_row *row, const struct loaded_surface *surface,
                       const trundle_wheel3 *wheels, size_t first, size_t end) {
    for (size_t i = first; i < end; i++) {
        add_point(row, surface, wheel_names[i], centre_names, wheels[i].centre);
    }
    for (size_t i = first; i < end; i++) {
        add_point(row, surface, wheel_names[i], contact_names, wheels[i].contact);
    }
}

static void add_bogies(struct place_row *row, const char *part, const q16 bogies[2], bool has_any) {
    row_add_angle(row, part, "bogie_left", has_any ? metres_of(bogies[0]) : (double)NAN);
    row_add_angle(row, part, "bogie_right", has_any ? metres_of(bogies[1]) : (double)NAN);
}

static double greatest_step(const trundle_wheel3 *wheels, uint32_t count, double step) {
    for (uint32_t i = 0; i < count; i++) {
        step = greater(step, metres_of(wheels[i].step));
    }
    return step;
}

/* Returns the greatest step of its wheels, or `step`. */
static double add_trailer(struct place_row *row, const struct job *job, size_t index,
                          const trundle_surface_trailer_pose *trailer, double step) {
    const char *name = trailer_names[index];
    trundle_point3 axle = trailer->body.axle;
    struct vector own = surface_to_own(&job->surface, metres_of(axle.x), metres_of(axle.z));
    add_point(row, &job->surface, name, centre_names, axle);
    row_add_angle(row, name, "heading",
                  metres_of(trailer->heading) - surface_east_angle(&job->surface, own));
    row_add_angle(row, name, "pitch", metres_of(trailer->pitch));
    row_add_angle(row, name, "roll", metres_of(trailer->roll));
    if (job->surface_train.trailers[index].tandem) {
        add_bogies(row, name, trailer->bogies, true);
    }
    return greatest_step(trailer->wheels, trailer->wheel_count, step);
}

static double tip_margin(const struct job *job, const struct standing *standing) {
    q16 margin = 0;
    bool has_any =
        standing->status == STANDING_OK && job->surface_scene.vehicle.centre_of_mass.y &&
        trundle_surface_tip_margin(&job->surface_scene, &standing->car, &margin) == TRUNDLE_OK;
    return has_any ? metres_of(margin) : (double)NAN;
}

static void add_row(struct place_row *row, const struct job *job, const struct asked_pose *asked,
                    const struct standing *standing) {
    const struct loaded_surface *surface = &job->surface;
    const trundle_vehicle *vehicle = &job->surface_scene.vehicle;
    const trundle_surface_pose *car = &standing->car;
    const bool has_bogies = vehicle->tandem || vehicle->middle_axle;
    struct vector own = asked->own;
    if (!surface->file.system.is_in_degrees) { /* as it was placed */
        own = scaled((struct vector){round(own.x * Q16_ONE), round(own.y * Q16_ONE)}, metres_of(1));
    }
    add_plan(row, surface, "", centre_names, own);
    row_add_angle(row, "", "heading", metres_of(llround(asked->heading * Q16_ONE)));
    row->status = (enum place_status)standing->status;
    row->is_blank = row->status != PLACED_OK;
    add_level(row, surface, "", "elevation", car->body.axle.y);
    row_add_angle(row, "", "pitch", metres_of(car->pitch));
    row_add_angle(row, "", "roll", metres_of(car->roll));
    row_add_angle(row, "", "twist", metres_of(car->twist));
    add_wheels(row, surface, car->wheels, 0, TRUNDLE_MIDDLE_LEFT);
    row_add_length(row, "", "clearance",
                   standing->has_clearance ? metres_of(standing->clearance) : (double)NAN,
                   surface->unit);
    double step = greatest_step(car->wheels, car->wheel_count, 0);
    for (size_t i = 0; i < job->surface_train.count && i < TRUNDLE_MAX_TRAILERS; i++) {
        step = add_trailer(row, job, i, &standing->trailers[i], step);
    }
    row_add_length(row, "", "step", step, surface->unit);
    row_add_angle(row, "", "tip_margin", tip_margin(job, standing));
    row_add_angle(row, "", "rocker", vehicle->pivot.x ? metres_of(car->rocker) : (double)NAN);
    add_bogies(row, "", car->bogies, has_bogies);
    add_wheels(row, surface, car->wheels, TRUNDLE_MIDDLE_LEFT, has_bogies ? TRUNDLE_MAX_WHEELS : 0);
}

static bool fill_row(struct placer *placer, size_t index, struct place_row *row,
                     struct diagnostics *diagnostics) {
    (void)diagnostics;
    struct standing standing;
    stand_as_asked(&placer->job, &placer->job.poses[index], &standing);
    add_row(row, &placer->job, &placer->job.poses[index], &standing);
    return true;
}

bool open_on_a_surface(struct placer *placer, struct place_row *heading,
                       struct diagnostics *diagnostics) {
    const struct job *job = &placer->job;
    add_row(heading, job, &(struct asked_pose){.heading = 0},
            &(struct standing){.status = STANDING_OFF});
    placer->status_column = 3;
    placer->count = job->pose_count;
    placer->fill = fill_row;

    /* With no pose on the surface, their coordinates are likely to be at fault. */
    size_t off = 0;
    while (off < job->pose_count && !surface_contains(&job->surface, job->poses[off].own)) {
        off++;
    }
    if (off > 0 && off == job->pose_count) {
        diag_note(diagnostics, "no pose is on the surface: %s",
                  surface_explain_miss(&job->surface, job->poses[0].own).text);
    }
    return true;
}
