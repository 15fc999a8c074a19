/* The verdict along a path, for a script. It has the members of one on a profile, and more. */
#ifndef CLI_ROUTE_JSON_H
#define CLI_ROUTE_JSON_H

#include "cli/route/findings.h"

/* NULL if memory is short. */
json_t *route_json(const struct route_findings *findings);

#endif
