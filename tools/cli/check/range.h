/* How far a check drives. */
#ifndef CLI_CHECK_RANGE_H
#define CLI_CHECK_RANGE_H

#include "cli/check/result.h"

/* Sets the ends of the result's request: where the user says, or else over all of a profile and its
 * ceiling, or over the whole pattern of waves. */
bool range_choose(struct check_result *result, struct diagnostics *diagnostics);

#endif
