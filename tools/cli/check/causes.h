/* Where a verdict comes from the model rather than from the user's ground, a warning says so. */
#ifndef CLI_CHECK_CAUSES_H
#define CLI_CHECK_CAUSES_H

#include "cli/check/result.h"

/* Warns of a slot that only a knife edge would drop into, and of a scrape on the level ground that
 * is assumed beyond a profile. */
bool causes_explain(const struct check_result *result, struct diagnostics *diagnostics);

#endif
