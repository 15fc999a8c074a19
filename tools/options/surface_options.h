/* The options that choose a surface and poses on it, and the job that they ask for. */
#ifndef OPTIONS_SURFACE_OPTIONS_H
#define OPTIONS_SURFACE_OPTIONS_H

#include "options/options.h"
#include "lib/site/surface_job.h"

/* For request_parse: the group's rows, which point into the request, and the check on them. */
enum { SURFACE_OPTION_ROWS = 8 };
void surface_options(struct request *request, struct option_spec out[SURFACE_OPTION_ROWS]);
bool surface_options_agree(const struct request *request);

/* surface_job_load, with what it has to say printed. Free the job either way. */
bool surface_job_open(struct surface_job *job, const struct request *request);

/* The same, and then covers it all. Triangles get few enough nodes to visit each, or to bake. */
bool surface_job_open_whole(struct surface_job *job, const struct request *request);

/* Says how far samples are from their triangles, unless that is 0. */
void note_departure(double metres);

#endif
