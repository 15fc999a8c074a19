/* A path over a loaded surface, and the course that the vehicle takes along it. */
#ifndef SITE_ROUTE_JOB_H
#define SITE_ROUTE_JOB_H

#include "lib/check/surface/route_check.h"
#include "lib/site/job.h"

/* It points into itself, and borrows the surface's job. */
struct route_job {
    const struct job *job;
    char name[256]; /* the user's text, made printable */
    struct plan_lines path;
    struct course course; /* in local ones */
    struct route route;
};

/* Reads a file, or standard input for "-", and makes the job's map cover it. Free it either way. */
bool route_job_load(struct route_job *route, struct job *job, const char *name,
                    const struct read_options *options, struct diagnostics *diagnostics);
void route_job_free(struct route_job *route);

/* With the vehicle's own limits. */
struct route_request route_job_request(const struct route_job *route, double margin);

/* route_check, for which a vehicle that leaves the surface is an error that says where. */
bool route_job_check(const struct route_job *route, const struct route_request *request,
                     struct route_result *result, struct diagnostics *diagnostics);

#endif
