/* The verdict of `trundle check`, for a script. */
#ifndef CLI_CHECK_JSON_H
#define CLI_CHECK_JSON_H

#include "cli/check/result.h"

/* NULL if memory is short. */
json_t *check_json(const struct check_result *result);

#endif
