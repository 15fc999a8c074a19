/* A job on a surface: loading it, and standing its rig anywhere. */
#include "lib/base/array.h"
#include "lib/site/job.h"

/* ---- Poses ---- */

enum { HEADING = 2, STEER, TRAILERS }; /* in a row of numbers, after east and north */

struct vector job_own_point(const struct job *job, const double *east_and_north) {
    return scaled((struct vector){east_and_north[0], east_and_north[1]},
                  unit_in_metres(job->surface.file.units[0]));
}

/* As trundle_settings_set_rows describes it. */
static bool pose_of_row(const struct job *job, const double *row, size_t width,
                        struct asked_pose *pose, struct diagnostics *diagnostics) {
    if (width <= HEADING || width > TRAILERS + job->rig->trailer_count) {
        return diag_fail(diagnostics, "a pose is east, north and heading, and then perhaps the "
                                      "steer and each trailer's heading");
    }
    for (size_t i = 0; i < width; i++) {
        double most = i < HEADING ? 1e12 : i == STEER ? M_PI / 2 : 2 * M_PI * POSE_MAX_TURNS;
        if (!(fabs(row[i]) <= most)) {
            return diag_fail(diagnostics,
                             "a pose holds %g, which is out of range; angles are in radians, and a "
                             "steer is at most a quarter turn",
                             row[i]);
        }
    }
    *pose = (struct asked_pose){.own = job_own_point(job, row),
                                .heading = row[HEADING],
                                .steer = width > STEER ? row[STEER]
                                                       : job->request.surface.steer.radians};
    for (size_t i = 0; i < TRUNDLE_MAX_TRAILERS; i++) {
        double ahead = i ? pose->trailer_headings[i - 1] : pose->heading;
        pose->gives_trailer[i] = TRAILERS + i < width;
        pose->trailer_headings[i] = pose->gives_trailer[i] ? row[TRAILERS + i] : ahead;
    }
    return true;
}

static bool take_pose_rows(struct job *job, struct given_rows rows,
                           struct diagnostics *diagnostics) {
    job->poses = diag_allocate(diagnostics, rows.count, sizeof *job->poses);
    bool taken = job->poses != NULL;
    for (; taken && job->pose_count < rows.count; job->pose_count++) {
        taken = pose_of_row(job, rows.values + job->pose_count * rows.width, rows.width,
                            &job->poses[job->pose_count], diagnostics);
    }
    return taken;
}

bool job_read_poses(struct job *job, struct source *source, struct diagnostics *diagnostics) {
    const struct request *request = &job->request;
    struct pose_list list = {.unit = job->surface.file.units[0],
                             .is_in_degrees = job->surface.file.system.is_in_degrees,
                             .heading = request->surface.heading,
                             .steer = request->surface.steer};
    bool read = pose_table_read(source, &request->format, &list, diagnostics);
    free(job->poses);
    job->poses = list.poses;
    job->pose_count = list.count;
    return read;
}

/* A bare number counts the surface's own unit. */
double job_coordinate(const struct job *job, struct given_length given) {
    return decimal_to_double(given.metres) /
           (given.awaits_unit ? 1 : unit_in_metres(job->surface.file.units[0]));
}

static bool load_poses(struct job *job, struct diagnostics *diagnostics) {
    const struct request *request = &job->request;
    if (request->at.given) {
        double row[] = {job_coordinate(job, request->at), job_coordinate(job, request->at_north),
                        request->surface.heading.radians};
        return take_pose_rows(job, (struct given_rows){row, 1, COUNT_OF(row)}, diagnostics);
    }
    const struct given_rows rows = request->surface.pose_rows;
    if (rows.count) {
        bool repeats =
            request->surface.heading.given || (request->surface.steer.given && rows.width > STEER);
        return repeats ? diag_fail(diagnostics,
                                   "the poses have their own; leave out {heading} or {steer}")
                       : take_pose_rows(job, rows, diagnostics);
    }
    struct source source = {0};
    bool read =
        !request->surface.poses || (source_open(&source, request->surface.poses, diagnostics) &&
                                    job_read_poses(job, &source, diagnostics));
    source_close(&source);
    return read;
}

/* ---- The surface and its walls ---- */

static bool load_surface_and_walls(struct job *job, struct diagnostics *diagnostics) {
    const struct request *request = &job->request;
    const struct read_options options = request_read_options(request);
    if (request->loaded_surface) {
        job->surface = *request->loaded_surface; /* as trundle_site_open loaded it */
    } else if (request->surface.name &&
               !surface_load(&job->surface, request->surface.name, &options, diagnostics)) {
        return false;
    }
    const struct given_rows rows = request->check.wall_rows;
    const struct asked_lines walls = {rows.count ? "the walls" : request->check.walls, rows.values,
                                      rows.count};
    return !walls.name || walls_load(&job->walls, walls, &job->surface, &options, diagnostics);
}

static void choose_units(struct loaded_surface *surface, const struct unit *asked,
                         struct diagnostics *diagnostics) {
    if (asked) {
        surface->unit = surface->elevation_unit = asked;
    } else if (surface->unit != unit_metre || surface->elevation_unit != unit_metre) {
        diag_note(diagnostics,
                  "results are in the surface's own units: %s, and %s for elevations; "
                  "{output-units} changes that",
                  surface->unit->name, surface->elevation_unit->name);
    }
}

static bool prepare(struct job *job, struct diagnostics *diagnostics) {
    const struct rig *rig = job->rig;
    trundle_vehicle vehicle = vehicle_rounded(&rig->vehicle);
    trundle_trailer trailers[TRUNDLE_MAX_TRAILERS];
    for (uint32_t i = 0; i < rig->trailer_count; i++) {
        trailers[i] = trailer_rounded(&rig->trailers[i]);
    }
    trundle_status status = surface_prepare(&job->surface, &vehicle, &job->surface_scene);
    if (status == TRUNDLE_OK) {
        status = trundle_surface_train_prepare(&job->surface_train, &job->surface_scene, trailers,
                                               rig->trailer_count);
    }
    return status == TRUNDLE_OK || diag_fail(diagnostics, "%s cannot stand on %s: %s", rig->name,
                                             job->surface.name, trundle_status_text(status));
}

bool job_load_surface(struct job *job, struct diagnostics *diagnostics) {
    const struct request *request = &job->request;
    if (!load_surface_and_walls(job, diagnostics)) {
        return false;
    }
    choose_units(&job->surface, request->output_unit, diagnostics);
    job->unit = job->surface.unit;
    job->origin_y = job->surface.origin_elevation;
    job->ground_name = g_strdup(job->surface.name);
    return prepare(job, diagnostics) && load_poses(job, diagnostics);
}

/* For the core. One that has been wound past Q16.16 loses its whole turns. */
static q16 local_heading(const struct job *job, struct vector own, double heading) {
    heading = fabs(heading) > 30000 ? remainder(heading, 2 * M_PI) : heading;
    return (q16)lround((heading + surface_east_angle(&job->surface, own)) * Q16_ONE);
}

bool job_placement(const struct job *job, const struct asked_pose *asked,
                   trundle_placement *placement) {
    placement->heading = local_heading(job, asked->own, asked->heading);
    placement->steer = (q16)lround(asked->steer * Q16_ONE);
    return surface_to_local(&job->surface, asked->own, &placement->x, &placement->z);
}

/* ---- Standing ---- */

static trundle_status find_clearance(const struct job *job, struct standing *standing) {
    const trundle_surface_train *train = &job->surface_train;
    for (uint32_t body = 0; body <= train->count; body++) {
        trundle_gap3 gap;
        trundle_status status =
            body ? trundle_surface_trailer_clearance(train, body - 1, &standing->trailers[body - 1],
                                                     &gap)
                 : trundle_surface_clearance(&job->surface_scene, &standing->car, &gap);
        if (status == TRUNDLE_OK) {
            standing->has_clearance = true;
            standing->clearance = MIN(standing->clearance, gap.clearance);
        } else if (status != TRUNDLE_NO_UNDERSIDE) {
            return status;
        }
    }
    return TRUNDLE_OK;
}

void stand_at(const struct job *job, const trundle_placement *placement,
              const q16 *trailer_headings, struct standing *standing) {
    standing->has_clearance = false;
    standing->clearance = Q16_MAX;
    trundle_status status = trundle_surface_place(&job->surface_scene, placement, &standing->car);
    if (status == TRUNDLE_OK && job->surface_train.count) {
        status = trundle_surface_tow(&job->surface_train, &standing->car, trailer_headings,
                                     standing->trailers);
    }
    if (status == TRUNDLE_OK) {
        status = find_clearance(job, standing);
    }
    standing->status = status == TRUNDLE_OK            ? STANDING_OK
                       : status == TRUNDLE_OFF_SURFACE ? STANDING_OFF
                                                       : STANDING_STEEP;
}

void stand_as_asked(const struct job *job, const struct asked_pose *asked,
                    struct standing *standing) {
    trundle_placement placement;
    q16 headings[TRUNDLE_MAX_TRAILERS];
    for (size_t i = 0; i < job->surface_train.count; i++) {
        headings[i] = local_heading(job, asked->own, asked->trailer_headings[i]);
    }
    *standing = (struct standing){.status = STANDING_OFF};
    if (job_placement(job, asked, &placement)) {
        stand_at(job, &placement, headings, standing);
    }
}
