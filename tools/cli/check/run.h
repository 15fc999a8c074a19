/* The whole check of one job along a line. It prints nothing, and several may run at once. */
#ifndef CLI_CHECK_RUN_H
#define CLI_CHECK_RUN_H

#include "cli/check/result.h"

/* `diagnostics` gets the error, or the warnings that are new. After a failure there is nothing to
 * free. */
bool check_run(const struct job *job, const struct check_settings *settings,
               struct check_result *result, struct diagnostics *diagnostics);
void check_free(struct check_result *result);

/* The job's vehicle and trailers. It borrows their undersides. */
struct sweep_train check_train(const struct job *job);

#endif
