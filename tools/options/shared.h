/* The ground, vehicle and position options that all programs share, and the job that they ask for.
 *
 *     struct request request = {0};
 *     struct job job;
 *     if (!request_parse(&request, &command, argc, argv) || !job_open(&job, &request))
 *         return EXIT_TROUBLE; */
#ifndef OPTIONS_SHARED_H
#define OPTIONS_SHARED_H

#include "options/message.h"
#include "options/options.h"
#include "lib/site/job.h"

/* Parses the shared options into `request`, and the command's own into their targets. */
bool request_parse(struct request *request, const struct command *command, int argc, char **argv);

/* job_load and job_explain_position, with what they have to say printed. */
bool job_open(struct job *job, const struct request *request);
bool job_refuse_position(const struct job *job, trundle_q48 position, trundle_status status);

#endif
