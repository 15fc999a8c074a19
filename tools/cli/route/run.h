/* `trundle check --surface --path`: can the vehicle drive this path? */
#ifndef CLI_ROUTE_RUN_H
#define CLI_ROUTE_RUN_H

#include "cli/drawing/settings.h"
#include "lib/site/job.h"

struct route_settings {
    const char *path;
    struct given_length margin, max_step;
    bool as_json;
    const struct drawing_settings *drawing;
    void (*on_progress)(double share);
};

/* Returns the exit status. */
int check_route(const struct request *request, const struct route_settings *settings);

#endif
