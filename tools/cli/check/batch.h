/* Many checks at once: every profile against every vehicle, with a row for each pair. */
#ifndef CLI_CHECK_BATCH_H
#define CLI_CHECK_BATCH_H

#include "cli/check/result.h"

enum batch_format { BATCH_TABLE, BATCH_CSV, BATCH_JSON };

struct batch_request {
    const struct request *request; /* all that the pairs share */
    const struct check_settings *settings;
    const struct diagnostics *notes; /* whose warnings hold for every pair */

    /* One or more of each. NULL stands for what the request gives. */
    const char *const *profiles, *const *vehicles;
    size_t profile_count, vehicle_count;
    enum batch_format format;
};

/* Runs on every core, and prints the rows in order. Returns the worst exit status. */
int batch_check(const struct batch_request *batch);

#endif
