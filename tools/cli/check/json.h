/* The verdict of `trundle check`, for a script. */
#ifndef CLI_CHECK_JSON_H
#define CLI_CHECK_JSON_H

#include "cli/check/result.h"

/* The whole document, or all but its lists of places. Each is NULL if memory is short. */
json_t *check_json(const struct check_result *result);
json_t *check_summary_json(const struct check_result *result);

#endif
