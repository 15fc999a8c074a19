#include "lib/site/surface_job.h"

#include <stdlib.h>

/* A bare number counts the surface's own unit. */
static double coordinate_in_metres(struct given_length given, const struct unit *unit) {
    return decimal_to_double(given.metres) * (given.awaits_unit ? unit_in_metres(unit) : 1);
}

static bool ask_one_pose(struct surface_job *job, const struct request *request,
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

static bool read_poses(struct surface_job *job, const struct request *request,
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

bool surface_job_load(struct surface_job *job, const struct request *request,
                      struct diagnostics *diagnostics) {
    *job = (struct surface_job){.pose_count = 0};
    if (!rig_load(&job->rig, &request->vehicle, diagnostics) ||
        !surface_load(&job->surface, request->surface.name, &request->format, diagnostics)) {
        return false;
    }
    choose_units(&job->surface, request->output_unit, diagnostics);
    bool loaded = request->surface.poses
                      ? read_poses(job, request, diagnostics)
                      : !request->at.given || ask_one_pose(job, request, diagnostics);
    job->notes = *diagnostics;
    return loaded;
}

void surface_job_free(struct surface_job *job) {
    surface_free(&job->surface);
    free(job->poses);
    job->poses = NULL;
}

bool surface_job_cover(struct surface_job *job, const struct vector *line, size_t count,
                       struct diagnostics *diagnostics) {
    const struct rig *rig = &job->rig;
    trundle_vehicle vehicle = vehicle_rounded(&rig->vehicle);
    trundle_trailer trailers[TRUNDLE_MAX_TRAILERS];
    double width = greater(metres_of(vehicle.track), metres_of(vehicle.width));
    for (uint32_t i = 0; i < rig->trailer_count; i++) {
        trailers[i] = trailer_rounded(&rig->trailers[i]);
        width = greater(width, greater(metres_of(trailers[i].track), metres_of(trailers[i].width)));
    }
    double reach = metres_of(rig_reach(rig) + vehicle.wheelbase) + width / 2;
    if (!surface_cover(&job->surface, line, count, reach, diagnostics)) {
        return false;
    }
    trundle_status status = trundle_surface_prepare(&job->scene, &job->surface.map, &vehicle);
    if (status == TRUNDLE_OK) {
        status =
            trundle_surface_train_prepare(&job->train, &job->scene, trailers, rig->trailer_count);
    }
    return status == TRUNDLE_OK || diag_fail(diagnostics, "%s cannot stand on %s: %s", rig->name,
                                             job->surface.name, trundle_status_text(status));
}

bool surface_job_placement(const struct surface_job *job, const struct asked_pose *asked,
                           trundle_placement *placement) {
    placement->heading = (q16)lround(asked->heading * Q16_ONE);
    placement->steer = (q16)lround(asked->steer * Q16_ONE);
    return surface_to_local(&job->surface, asked->own, &placement->x, &placement->z);
}
