/* The ground, vehicle and position options that all programs share, and the job that they ask for.
 *
 *     struct request request = {0};
 *     struct job job;
 *     if (!request_parse(&request, &command, argc, argv) || !job_open(&job, &request))
 *         return EXIT_TROUBLE; */
#ifndef OPTIONS_SHARED_H
#define OPTIONS_SHARED_H

#include "lib/site/job.h"
#include "options/message.h"
#include "options/options.h"

/* Parses the shared options into `request`, and the command's own into their targets. */
bool request_parse(struct request *request, const struct command *command, int argc, char **argv);

/* job_load and job_explain_position, with what they have to say printed. */
bool job_open(struct job *job, const struct request *request);
bool job_refuse_position(const struct job *job, trundle_q48 position, trundle_status status);

/* For request_parse: the group's rows, which point into the request, and the check on them. */
enum { SURFACE_OPTION_ROWS = 8 };
void surface_options(struct request *request, struct option_spec out[SURFACE_OPTION_ROWS]);
bool surface_options_agree(const struct request *request);

#endif
