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

/* ---- Through the host library's handles ---- */

/* Start from zero, and perhaps set the first two. */
struct opened {
    const char *doing;       /* the label of a progress bar, or NULL for none */
    bool hides_warnings;     /* since the result will show them */
    trundle_context context; /* for the calls that follow */
    trundle_rig *rig;
    trundle_site *site;
};

/* Its context, made to show progress. */
trundle_context *opened_context(struct opened *opened);

/* Opens the request's rig and site, and prints what that has to say. Close them either way. */
bool request_open(struct opened *opened, const struct request *request);
void request_close(struct opened *opened);

/* Prints the notes and the error of the latest call on the context, and returns `succeeded`. */
bool print_context(struct opened *opened, bool succeeded);

#endif
