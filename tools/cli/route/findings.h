/* What `trundle check` found along a path over a surface, for its text, its JSON and its drawing.
 */
#ifndef CLI_ROUTE_FINDINGS_H
#define CLI_ROUTE_FINDINGS_H

#include "cli/check/quantity.h"
#include "lib/check/surface/route_job.h"

struct route_findings {
    const struct route_job *job;
    const struct loaded_surface *surface;
    const struct rig *rig;
    struct diagnostics notes; /* its warnings stand beside the verdict */
    struct report_units units;
    double margin;
    struct route_request request;
    struct route_result result;
};

static inline double distance_at(const struct route_findings *findings, double progress) {
    return course_at(&findings->job->course, progress).distance;
}

/* The middle of the front axle, as a point of the core's. */
static inline struct vector3 front_at(const struct route_findings *findings, double progress) {
    struct vector front = course_at(&findings->job->course, progress).front;
    return (struct vector3){front.x, 0, -front.y};
}

#endif
