/* A request for a surface, loaded: the surface, the vehicle on it, and the poses that it asks for.
 *
 *     struct surface_job job;
 *     if (surface_job_load(&job, &request, &diagnostics) &&
 *         surface_job_cover(&job, NULL, 0, &diagnostics)) {
 *         status = trundle_surface_place(&job.scene, &placement, &pose);
 *     }
 *     surface_job_free(&job); */
#ifndef SITE_SURFACE_JOB_H
#define SITE_SURFACE_JOB_H

#include "lib/read/pose_table.h"
#include "lib/site/loaded_surface.h"
#include "lib/site/request.h"

/* It points into itself, so it is not to be copied. */
struct surface_job {
    struct loaded_surface surface;
    struct rig rig;
    trundle_surface_scene scene; /* these two are ready once the surface is covered */
    trundle_surface_train train;
    struct asked_pose *poses; /* there may be none */
    size_t pose_count;
    struct diagnostics notes; /* what loading had to say; its warnings go beside a verdict */
};

/* Free the job either way. */
bool surface_job_load(struct surface_job *job, const struct request *request,
                      struct diagnostics *diagnostics);
void surface_job_free(struct surface_job *job);

/* Covers all that the vehicle and its trailers can reach with either axle on a line of own points,
 * or the whole surface if `count` is 0, and prepares the scene and the train. */
bool surface_job_cover(struct surface_job *job, const struct vector *line, size_t count,
                       struct diagnostics *diagnostics);

/* The local placement of an asked pose. False if it is too far away to have one. */
bool surface_job_placement(const struct surface_job *job, const struct asked_pose *asked,
                           trundle_placement *placement);

#endif
