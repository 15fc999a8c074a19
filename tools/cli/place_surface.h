/* `trundle place --surface`: a row for each pose. */
#ifndef CLI_PLACE_SURFACE_H
#define CLI_PLACE_SURFACE_H

#include "lib/site/job.h"

/* Returns the exit status. `path` is that of the output, or NULL. */
int place_on_surface(const struct request *request, bool as_json, const char *path);

#endif
