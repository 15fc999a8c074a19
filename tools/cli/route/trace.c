#include "cli/route/trace.h"

#include <stdlib.h>

enum { EVEN_POSES = 1200, MOST_SCRAPES = 2000 };

static int in_driving_order(const void *left, const void *right) {
    double a = ((const struct traced_pose *)left)->pose.progress;
    double b = ((const struct traced_pose *)right)->pose.progress;
    return (a > b) - (a < b);
}

static void add_pose(struct route_trace *trace, const struct route *route, double progress) {
    struct traced_pose *traced = &trace->poses[trace->count++];
    traced->pose = route_place(route, progress);
    traced->gap = route_clearance(route, &traced->pose);
}

bool route_trace_make(struct route_trace *trace, const struct route_findings *findings) {
    const struct route *route = &findings->job->route;
    const struct route_result *result = &findings->result;
    size_t scrapes = result->stretch_count < MOST_SCRAPES ? result->stretch_count : MOST_SCRAPES;
    *trace = (struct route_trace){calloc(EVEN_POSES + scrapes + 1, sizeof *trace->poses), 0};
    if (!trace->poses) {
        return false;
    }
    for (size_t i = 0; i < EVEN_POSES; i++) {
        double distance = route->course->length * (double)i / (EVEN_POSES - 1);
        add_pose(trace, route, course_progress_at(route->course, distance));
    }
    for (size_t i = 0; i < scrapes; i++) {
        add_pose(trace, route,
                 result->stretches[i * result->stretch_count / scrapes].worst.progress);
    }
    add_pose(trace, route, result->worst.progress);
    qsort(trace->poses, trace->count, sizeof *trace->poses, in_driving_order);
    return true;
}
