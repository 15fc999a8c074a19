/* A job on a surface: loading it, and standing its rig anywhere. */
#include "lib/site/job_steps.h"

#include <stdlib.h>
#include <string.h>

/* A bare number counts the surface's own unit. */
static double coordinate_in_metres(struct given_length given, const struct unit *unit) {
    return decimal_to_double(given.metres) * (given.awaits_unit ? unit_in_metres(unit) : 1);
}

static bool ask_one_pose(struct job *job, const struct request *request,
                         struct diagnostics *diagnostics) {
    const struct unit *unit = job->surface.file.units[0];
    job->poses = malloc(sizeof *job->poses);
    if (!job->poses) {
        return diag_no_memory(diagnostics);
    }
    job->pose_count = 1;
    *job->poses = (struct asked_pose){
        .own = {coordinate_in_metres(request->at, unit),
                coordinate_in_metres(request->at_north, unit)},
        .heading = request->surface.heading.radians,
        .steer = request->surface.steer.radians,
    };
    for (size_t i = 0; i < TRUNDLE_MAX_TRAILERS; i++) {
        job->poses->trailer_headings[i] = job->poses->heading;
    }
    return true;
}

static bool read_poses(struct job *job, const struct request *request,
                       struct diagnostics *diagnostics) {
    struct pose_list list = {.unit = job->surface.file.units[0],
                             .heading = request->surface.heading,
                             .steer = request->surface.steer};
    struct source source;
    if (!source_open(&source, request->surface.poses, diagnostics)) {
        return false;
    }
    bool read = pose_table_read(&source, &request->format, &list, diagnostics);
    source_close(&source);
    job->poses = list.poses;
    job->pose_count = list.count;
    return read;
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
    if (!surface_load(&job->surface, request->surface.name, &request->format, diagnostics)) {
        return false;
    }
    choose_units(&job->surface, request->output_unit, diagnostics);
    job->unit = job->surface.unit;
    job->origin_y = job->surface.origin_elevation;
    job->ground_name = strdup(job->surface.name);
    if (!prepare(job, diagnostics)) {
        return false;
    }
    return request->surface.poses ? read_poses(job, request, diagnostics)
                                  : !request->at.given || ask_one_pose(job, request, diagnostics);
}

bool job_placement(const struct job *job, const struct asked_pose *asked,
                   trundle_placement *placement) {
    placement->heading = (q16)lround(asked->heading * Q16_ONE);
    placement->steer = (q16)lround(asked->steer * Q16_ONE);
    return surface_to_local(&job->surface, asked->own, &placement->x, &placement->z);
}

/* ---- Standing ---- */

static void take_gap(struct standing *standing, const trundle_gap3 *gap) {
    if (!standing->has_clearance || gap->clearance < standing->clearance) {
        standing->clearance = gap->clearance;
    }
    standing->has_clearance = true;
}

static trundle_status find_clearance(const struct job *job, struct standing *standing) {
    trundle_status status = TRUNDLE_OK;
    trundle_gap3 gap = {.clearance = 0};
    if (job->surface_scene.vehicle.underside_count) {
        status = trundle_surface_clearance(&job->surface_scene, &standing->car, &gap);
        take_gap(standing, &gap);
    }
    for (uint32_t i = 0; i < job->surface_train.count && status == TRUNDLE_OK; i++) {
        if (job->surface_train.trailers[i].underside_count) {
            status = trundle_surface_trailer_clearance(&job->surface_train, i,
                                                       &standing->trailers[i], &gap);
            take_gap(standing, &gap);
        }
    }
    return status;
}

void stand_at(const struct job *job, const trundle_placement *placement,
              const q16 *trailer_headings, struct standing *standing) {
    standing->has_clearance = false;
    trundle_status status = trundle_surface_place(&job->surface_scene, placement, &standing->car);
    if (status == TRUNDLE_OK && job->surface_train.count) {
        status = trundle_surface_tow(&job->surface_train, &standing->car, trailer_headings,
                                     standing->trailers);
    }
    if (status == TRUNDLE_OK) {
        status = find_clearance(job, standing);
    }
    if (status == TRUNDLE_OK) {
        standing->status = STANDING_OK;
    } else {
        standing->status = status == TRUNDLE_OFF_SURFACE ? STANDING_OFF : STANDING_STEEP;
    }
}

void stand_as_asked(const struct job *job, const struct asked_pose *asked,
                    struct standing *standing) {
    trundle_placement placement;
    q16 headings[TRUNDLE_MAX_TRAILERS];
    for (size_t i = 0; i < TRUNDLE_MAX_TRAILERS; i++) {
        headings[i] = (q16)lround(asked->trailer_headings[i] * Q16_ONE);
    }
    *standing = (struct standing){.status = STANDING_OFF};
    if (job_placement(job, asked, &placement)) {
        stand_at(job, &placement, headings, standing);
    }
}

static bool tilts_too_far(const trundle_transform3 *body, struct given_angle limit) {
    return limit.given && ldexp(body->up.y, -30) < cos(limit.radians);
}

bool standing_is_within_limits(const struct standing *standing, const struct rig *rig) {
    const struct vehicle_sizes *car = &rig->vehicle.sizes;
    for (uint32_t i = 0; i < rig->trailer_count; i++) {
        if (tilts_too_far(&standing->trailers[i].body, rig->trailers[i].sizes.max_tilt)) {
            return false;
        }
    }
    return !tilts_too_far(&standing->car.body, car->max_tilt) &&
           !(car->max_twist.given && fabs(metres_of(standing->car.twist)) > car->max_twist.radians);
}
