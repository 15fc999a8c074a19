#include "lib/check/surface/route_job.h"

#include "lib/base/text.h"
#include "lib/read/format.h"

#include <stdlib.h>

bool route_job_load(struct route_job *route, struct job *job, const char *name,
                    const struct read_options *options, struct diagnostics *diagnostics) {
    *route = (struct route_job){.job = job, .route = {&job->surface_train, &route->course}};
    text_copy_printable(route->name, sizeof route->name, name);
    return path_load(&route->path, name, &job->surface, options, diagnostics) &&
           path_trim(&route->path, &job->surface, &job->surface_train, diagnostics) &&
           course_make(&route->course, route->path.points, route->path.count,
                       &job->surface_scene.vehicle, job->surface_train.trailers,
                       job->surface_train.count, diagnostics);
}

void route_job_free(struct route_job *route) {
    free(route->path.points);
    course_free(&route->course);
}

/* ---- Checking ---- */

static double limit_of(struct given_angle angle, double otherwise) {
    return angle.given ? lesser(angle.radians, otherwise) : otherwise;
}

struct route_request route_job_request(const struct route_job *route, double margin) {
    const struct vehicle_sizes *sizes = &route->job->rig->vehicle.sizes;
    return (struct route_request){
        .route = route->route,
        .margin = margin,
        .max_step = NAN,
        /* Past a right angle, the axle behind would be pushed backwards. */
        .limits = {[ROUTE_STEER] = limit_of(sizes->max_steer, M_PI / 2 + 1e-9),
                   [ROUTE_ARTICULATION] = metres_of(TRUNDLE_JACKKNIFE_ANGLE),
                   [ROUTE_TILT] = limit_of(sizes->max_tilt, INFINITY),
                   [ROUTE_TWIST] = limit_of(sizes->max_twist, INFINITY)}};
}

static bool refuse_leaving(const struct route_job *route, double progress,
                           struct diagnostics *diagnostics) {
    const struct loaded_surface *surface = &route->job->surface;
    struct course_pose pose = course_at(&route->course, progress);
    struct vector3 at = surface_shown(surface, (struct vector3){pose.front.x, 0, -pose.front.y});
    const char *cause = NULL;
    const char *unit = surface->unit->name;
    if (progress == 0) {
        return diag_fail_at(diagnostics, route->name, 0,
                            "the vehicle is off the surface at the start, with its front axle at "
                            "east %.3f, north %.3f %s: %s",
                            at.x, at.y, unit,
                            cause ? cause
                                  : "all of it stands behind the first point, so start further "
                                    "from the edge, and from missing heights");
    }
    return diag_fail_at(
        diagnostics, route->name, 0,
        "the vehicle leaves the surface %.3f %s along the path, with its front axle "
        "at east %.3f, north %.3f %s: %s",
        surface_length_shown(surface, pose.distance), unit, at.x, at.y, unit,
        cause ? cause : "a wheel or the body is beyond the edge, or over a missing height");
}

bool route_job_check(const struct route_job *route, const struct route_request *request,
                     struct route_result *result, struct diagnostics *diagnostics) {
    return route_check(request, result, diagnostics) &&
           (isinf(result->off) || refuse_leaving(route, result->off, diagnostics));
}
