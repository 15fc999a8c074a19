#include "lib/check/surface/route_job.h"

#include "lib/base/text.h"
#include "lib/read/format.h"

#include <stdlib.h>

/* ---- A path that is not where its surface is ---- */

/* How many points are within the surface's corners, once swapped or not, and scaled. */
static size_t count_within(const struct route_job *route, bool swapped, double scale) {
    const struct loaded_surface *surface = &route->job->surface;
    size_t count = 0;
    for (size_t i = 0; i < route->path.count; i++) {
        struct vector at = scaled(route->path.points[i], scale);
        at = swapped ? (struct vector){at.y, at.x} : at;
        count += surface_contains(surface, at);
    }
    return count;
}

/* Whether, as written, it is all within a tenth of a degree of a place on the globe. */
static bool may_be_degrees(const struct path_file *path, double widest) {
    double unit = unit_in_metres(path->unit);
    struct vector first = scaled(path->points[0], 1 / unit);
    bool may =
        fabs(first.x) <= 180 && fabs(first.y) <= 180 && fmin(fabs(first.x), fabs(first.y)) <= 90;
    for (size_t i = 1; i < path->count && may; i++) {
        may = norm(minus(path->points[i], path->points[0])) / unit <= widest;
    }
    return may;
}

#define DEGREES_CAUSE                                                                              \
    "it seems to be in degrees of longitude and latitude; export it in the surface's own "         \
    "coordinate system, as with ogr2ogr -t_srs"

/* NULL unless one mistake would account for all of it. */
static const char *likely_cause(const struct route_job *route) {
    size_t all = route->path.count;
    double foot = unit_in_metres(unit_foot);
    if (count_within(route, false, 1) == all) {
        return NULL;
    }
    if (count_within(route, true, 1) == all) {
        return "east and north seem to be swapped: east comes first";
    }
    if (count_within(route, false, 1) > 0) {
        return NULL;
    }
    if (may_be_degrees(&route->path, 0.1)) {
        return DEGREES_CAUSE;
    }
    if (count_within(route, false, foot) == all || count_within(route, false, 1 / foot) == all) {
        return "one seems to be in feet and the other in metres; in a table, head the columns "
               "'east (ft)' or 'east (m)'";
    }
    return "it seems to be in other coordinates; export it in the surface's own system";
}

static bool is_near_surface(const struct route_job *route, struct diagnostics *diagnostics) {
    const struct loaded_surface *surface = &route->job->surface;
    const struct path_file *path = &route->path;
    double wheelbase = decimal_to_double(route->job->rig->vehicle.sizes.wheelbase.metres);
    if (path->epsg == 4326 || may_be_degrees(path, lesser(0.01, wheelbase / 100))) {
        return diag_fail_at(diagnostics, route->name, 0,
                            "the path cannot be driven: " DEGREES_CAUSE);
    }
    if (count_within(route, false, 1) > 0) {
        return true;
    }
    double per_metre = 1 / unit_in_metres(path->unit);
    struct vector first = scaled(path->points[0], per_metre);
    struct vector low = scaled(surface->south_west, per_metre);
    struct vector high = scaled(surface->north_east, per_metre);
    return diag_fail_at(diagnostics, route->name, 0,
                        "the path is not on the surface: %s. It starts at east %.10g, north %.10g, "
                        "and the surface covers east %.3f to %.3f, north %.3f to %.3f %s",
                        likely_cause(route), first.x, first.y, low.x, high.x, low.y, high.y,
                        path->unit->name);
}

/* Two datums of one grid can be a metre or two apart, so the path may still lie on the surface. */
static void compare_systems(const struct route_job *route, struct diagnostics *diagnostics) {
    const char *definition = route->job->surface.file.projection.definition;
    int code = definition && route->path.epsg ? projection_epsg_code(definition) : 0;
    if (code != 0 && code != route->path.epsg) {
        diag_warn_at(diagnostics, route->name, 0,
                     "the path is in EPSG:%d and the surface in EPSG:%d, and nothing was "
                     "reprojected; to do that, use ogr2ogr -t_srs EPSG:%d",
                     route->path.epsg, code, code);
    }
}

/* ---- Loading ---- */

static bool read_path(struct route_job *route, const char *name, const struct read_options *options,
                      struct diagnostics *diagnostics) {
    struct source source;
    if (!source_open(&source, name, diagnostics)) {
        return false;
    }
    text_copy_printable(route->name, sizeof route->name, source.name);
    bool read =
        path_read(&source, route->job->surface.file.units[0], options, &route->path, diagnostics);
    source_close(&source);
    return read;
}

static bool lay_course(struct route_job *route, struct diagnostics *diagnostics) {
    const struct job *job = route->job;
    struct vector *local = calloc(route->path.count, sizeof *local);
    if (!local) {
        return diag_no_memory(diagnostics);
    }
    for (size_t i = 0; i < route->path.count; i++) {
        local[i] = surface_to_plan(&job->surface, route->path.points[i]);
    }
    bool laid = course_make(&route->course, local, route->path.count, &job->surface_scene.vehicle,
                            job->surface_train.trailers, job->surface_train.count, diagnostics);
    free(local);
    return laid;
}

bool route_job_load(struct route_job *route, struct job *job, const char *name,
                    const struct read_options *options, struct diagnostics *diagnostics) {
    *route = (struct route_job){.job = job, .route = {&job->surface_train, &route->course}};
    if (!read_path(route, name, options, diagnostics)) {
        return false;
    }
    compare_systems(route, diagnostics);
    return is_near_surface(route, diagnostics) && lay_course(route, diagnostics);
}

void route_job_free(struct route_job *route) {
    path_file_free(&route->path);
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
    const char *cause = likely_cause(route);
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
