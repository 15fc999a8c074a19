/* The rows along a line. */
#include "lib/place/place.h"

#include "lib/base/array.h"
#include "lib/check/trip.h"

enum { REAR, FRONT, FIRST_TRAILER };

/* The rig at one position, by either solver. Wheels are numbered as the placer's axles are. */
struct line_stand {
    enum place_status status;
    uint32_t bodies; /* how many of them reach the ground */
    trundle_wheel wheels[PLACE_MAX_AXLES], middle;
    q16 pitches[MAX_BODIES], bogies[MAX_BODIES];
    double spins[PLACE_MAX_AXLES], clearance; /* NaN for none */
};

static bool has_linkage(const struct placer *placer) {
    return placer->sideways.train.scene != NULL;
}

/* ---- On two axles ---- */

/* The least under any body that has an underside. */
static trundle_status find_clearance(const trundle_train *train, const trundle_pose *pose,
                                     const trundle_trailer_pose *trailers, double *least) {
    for (uint32_t body = 0; body <= train->count; body++) {
        trundle_gap gap;
        trundle_status status =
            body ? trundle_trailer_clearance(train, body - 1, &trailers[body - 1], &gap)
                 : trundle_clearance(train->scene, pose, &gap);
        if (status == TRUNDLE_OK) {
            *least = fmin(*least, metres_of(gap.clearance));
        } else if (status != TRUNDLE_NO_UNDERSIDE) {
            return status;
        }
    }
    return TRUNDLE_OK;
}

static trundle_status stand_rigid(struct placer *placer, trundle_q48 position,
                                  struct line_stand *stand) {
    const struct job *job = &placer->job;
    trundle_pose *pose = &placer->pose;
    trundle_status status = job_place(job, &placer->axles[REAR].odometer, position, NULL, pose);
    if (status != TRUNDLE_OK) {
        stand->status = PLACED_UNREACHABLE;
        return status == TRUNDLE_UNREACHABLE ? TRUNDLE_OK : status;
    }
    trundle_train train = *job->train;
    trundle_trailer_pose trailers[TRUNDLE_MAX_TRAILERS];
    while (train.count > 0 &&
           (status = trundle_tow(&train, pose, trailers)) == TRUNDLE_OUT_OF_REACH) {
        train.count--;
        status = TRUNDLE_OK;
    }
    if (status != TRUNDLE_OK) {
        return status;
    }
    stand->bodies = 1 + train.count;
    stand->wheels[REAR] = pose->rear;
    stand->wheels[FRONT] = pose->front;
    stand->pitches[0] = trundle_pitch(pose);
    for (uint32_t i = 0; i < train.count; i++) {
        stand->wheels[FIRST_TRAILER + i] = trailers[i].wheel;
        stand->pitches[1 + i] = trundle_trailer_pitch(&trailers[i]);
    }
    for (uint32_t i = 0; i <= stand->bodies; i++) {
        stand->status = stand->wheels[i].on_wall ? PLACED_ON_WALL : stand->status;
    }
    if (train.count < job->train->count) {
        stand->status = PLACED_OUT_OF_REACH;
        return TRUNDLE_OK;
    }
    return find_clearance(&train, pose, trailers, &stand->clearance);
}

/* ---- With a linkage ---- */

static trundle_wheel seen_from_the_side(const trundle_wheel3 *placed) {
    return (trundle_wheel){.centre = {placed->centre.x, placed->centre.y},
                           .contact = {placed->contact.x, placed->contact.y}};
}

static void stand_linked(struct placer *placer, q16 x, struct line_stand *stand) {
    struct standing standing = {.status = STANDING_OFF};
    stand_at(&placer->job, &(trundle_placement){.x = x}, NULL, &standing);
    if (standing.status != STANDING_OK) {
        stand->status = PLACED_STEEP;
        return;
    }
    const trundle_wheel3 *wheels = standing.car.wheels;
    stand->bodies = 1 + placer->job.train->count;
    placer->pose.rear = stand->wheels[REAR] = seen_from_the_side(&wheels[TRUNDLE_REAR_LEFT]);
    placer->pose.front = stand->wheels[FRONT] = seen_from_the_side(&wheels[TRUNDLE_FRONT_LEFT]);
    stand->middle = seen_from_the_side(&wheels[TRUNDLE_MIDDLE_LEFT]);
    stand->pitches[0] = standing.car.pitch;
    stand->bogies[0] = standing.car.bogies[0];
    for (uint32_t i = 0; i < placer->job.train->count; i++) {
        stand->wheels[FIRST_TRAILER + i] = seen_from_the_side(standing.trailers[i].wheels);
        stand->pitches[1 + i] = standing.trailers[i].pitch;
        stand->bogies[1 + i] = standing.trailers[i].bogies[0];
    }
    stand->clearance = standing.has_clearance ? metres_of(standing.clearance) : (double)NAN;
}

/* ---- Spin ---- */

static void start_axles(struct placer *placer) {
    const struct job *job = &placer->job;
    memset(placer->axles, 0, sizeof placer->axles);
    trundle_scene_paths(job->scene, &placer->axles[REAR].path, &placer->axles[FRONT].path);
    for (uint32_t i = 0; i < FIRST_TRAILER + job->train->count; i++) {
        struct spinning_axle *axle = &placer->axles[i];
        trundle_wheel wheel;
        axle->path = i < FIRST_TRAILER ? axle->path : job->train->paths[i - FIRST_TRAILER];
        if (job_has_profile(job) &&
            trundle_path_rest(&axle->path, job->start_x, &wheel) == TRUNDLE_OK) {
            trundle_path_length(&axle->path, NULL, &wheel, &axle->start);
        }
    }
}

/* On waves the path is measured from x = 0, which can be slow. Strides let that show its progress,
 * and be cancelled. */
static bool measure_towards(struct spinning_axle *axle, q16 x, struct diagnostics *diagnostics) {
    const int64_t stride = Q16_INT(16);
    const q16 from = axle->odometer.x;
    const int64_t way = (int64_t)x - from;
    for (int64_t done = stride; done < llabs(way); done += stride) {
        trundle_wheel wheel;
        trundle_q48 length = 0;
        q16 next = (q16)(from + (way < 0 ? -done : done));
        if (trundle_path_rest(&axle->path, next, &wheel) != TRUNDLE_OK ||
            trundle_path_length(&axle->path, &axle->odometer, &wheel, &length) != TRUNDLE_OK) {
            break; /* the row itself will say why */
        }
        if (!diag_progress(diagnostics, (double)done / (double)llabs(way))) {
            return false;
        }
    }
    return true;
}

/* The surface solver's wheel is within a few LSB of its path. Where that is upright, its x says
 * nothing, so the length is that to just before it, and the way from there. */
static trundle_status length_to_linked(struct spinning_axle *axle, trundle_point centre,
                                       trundle_q48 *length) {
    const q16 error = 8;
    trundle_wheel before;
    trundle_status status = trundle_path_rest(&axle->path, centre.x - error, &before);
    if (status == TRUNDLE_OK) {
        status = trundle_path_length(&axle->path, &axle->odometer, &before, length);
        *length += llround(norm(minus(vector_of(centre), vector_of(before.centre))) * Q16_ONE);
    }
    return status;
}

static bool find_spin(struct placer *placer, size_t index, trundle_q48 position,
                      struct line_stand *stand, struct diagnostics *diagnostics) {
    struct spinning_axle *axle = &placer->axles[index];
    const trundle_wheel *wheel = &stand->wheels[index];
    if (axle->path.radius == 0) {
        return true;
    }
    /* Wheels of one size have one path, so the first to measure it serves the rest. */
    if (axle->odometer.x == 0 && axle->path.radius == placer->axles[REAR].path.radius) {
        axle->odometer = placer->axles[REAR].odometer;
    }
    if (!job_has_profile(&placer->job) && !measure_towards(axle, wheel->centre.x, diagnostics)) {
        return false;
    }
    trundle_q48 length = 0;
    trundle_q48 spin = 0;
    trundle_status status = has_linkage(placer)
                                ? length_to_linked(axle, wheel->centre, &length)
                                : trundle_path_length(&axle->path, &axle->odometer, wheel, &length);
    if (status == TRUNDLE_OK) {
        status = trundle_path_spin(&axle->path, length - axle->start, &spin);
    }
    stand->spins[index] = metres_of(spin);
    return status == TRUNDLE_OK ||
           job_explain_position(&placer->job, position, status, diagnostics);
}

/* ---- The row ---- */

static void add_point(struct place_row *row, const struct job *job, const char *part,
                      trundle_point point) {
    row_add_length(row, part, "x", metres_of(job->origin_x * Q16_ONE + point.x), job->unit);
    row_add_length(row, part, "y", metres_of(job->origin_y * Q16_ONE + point.y), job->unit);
}

static void add_row(struct place_row *row, const struct job *job, trundle_q48 position,
                    const struct line_stand *stand) {
    const trundle_vehicle *vehicle = &job->scene->vehicle;
    trundle_q48 origin = -job_local_position(job, (struct decimal){0, 0});
    row_add_length(row, "", "at", metres_of(origin + position), job->unit);
    row->status = stand->status;
    row->is_blank = stand->bodies == 0;
    add_point(row, job, "rear", stand->wheels[REAR].centre);
    add_point(row, job, "front", stand->wheels[FRONT].centre);
    add_point(row, job, "rear_contact", stand->wheels[REAR].contact);
    add_point(row, job, "front_contact", stand->wheels[FRONT].contact);
    row_add_angle(row, "", "pitch", metres_of(stand->pitches[0]));
    row_add_angle(row, "rear", "spin", stand->spins[REAR]);
    row_add_angle(row, "front", "spin", stand->spins[FRONT]);
    if (vehicle->tandem || vehicle->middle_axle) {
        add_point(row, job, "middle", stand->middle.centre);
        add_point(row, job, "middle_contact", stand->middle.contact);
        row_add_angle(row, "", "bogie", metres_of(stand->bogies[0]));
    }
    bool has_underside = vehicle->underside_count > 0;
    for (uint32_t i = 0; i < job->train->count && i < TRUNDLE_MAX_TRAILERS; i++) {
        row->is_blank = stand->bodies <= 1 + i;
        add_point(row, job, trailer_names[i], stand->wheels[FIRST_TRAILER + i].centre);
        row_add_angle(row, trailer_names[i], "pitch", metres_of(stand->pitches[1 + i]));
        row_add_angle(row, trailer_names[i], "spin", stand->spins[FIRST_TRAILER + i]);
        if (job->train->trailers[i].tandem) {
            row_add_angle(row, trailer_names[i], "bogie", metres_of(stand->bogies[1 + i]));
        }
        has_underside = has_underside || job->train->trailers[i].underside_count > 0;
    }
    if (has_underside) {
        row_add_length(row, "", "clearance", stand->clearance, job->unit);
    }
}

static bool stand_on_line(struct placer *placer, trundle_q48 position, struct line_stand *stand,
                          struct diagnostics *diagnostics) {
    *stand = (struct line_stand){.clearance = NAN};
    for (size_t i = 0; i < COUNT_OF(stand->spins); i++) {
        stand->spins[i] = NAN;
    }
    if (has_linkage(placer)) {
        stand_linked(placer, (q16)position, stand);
        return true;
    }
    trundle_status status = stand_rigid(placer, position, stand);
    return status == TRUNDLE_OK ||
           job_explain_position(&placer->job, position, status, diagnostics);
}

static bool fill_row(struct placer *placer, size_t index, struct place_row *row,
                     struct diagnostics *diagnostics) {
    trundle_q48 position = job_position(&placer->job, (uint32_t)index);
    struct line_stand stand;
    bool filled = stand_on_line(placer, position, &stand, diagnostics);
    for (size_t i = 0; stand.bodies > 0 && i <= stand.bodies && !placer->job.request.no_spin; i++) {
        filled = filled && find_spin(placer, i, position, &stand, diagnostics);
    }
    add_row(row, &placer->job, position, &stand);
    return filled;
}

/* ---- Before the first row ---- */

static bool draw_out(struct placer *placer, struct diagnostics *diagnostics) {
    struct job *job = &placer->job;
    struct sweep_request request = {.ground = job->scene->ground,
                                    .train = sweep_train_of(job),
                                    .from = metres_of(job_local_position(job, job->from)),
                                    .to = metres_of(job_local_position(job, job->to))};
    if (!train_has_linkage(&request.train)) {
        return true;
    }
    if (job->request.by != BY_CENTRE) {
        return diag_fail(diagnostics, "with bogies or a tandem, a position is {by} centre");
    }
    bool opened = sideways_open(&placer->sideways, &request, diagnostics);
    job->surface_scene = placer->sideways.ground.scene;
    job->surface_train = placer->sideways.train;
    return opened;
}

bool open_along_a_line(struct placer *placer, struct place_row *heading,
                       struct diagnostics *diagnostics) {
    const struct job *job = &placer->job;
    struct line_stand stand = {.bodies = 0};
    add_row(heading, job, 0, &stand);
    placer->status_column = 1;
    placer->count = job->count;
    placer->fill = fill_row;

    /* Try the far end first, so that a drive out of range gives no rows. */
    bool is_open = draw_out(placer, diagnostics) &&
                   (job->count == 1 ||
                    stand_on_line(placer, job_position(job, job->count - 1), &stand, diagnostics));
    start_axles(placer);
    return is_open;
}
