/* The options of `trundle check` that say what a drive must meet. */
#ifndef CLI_CHECK_OPTIONS_H
#define CLI_CHECK_OPTIONS_H

#include "cli/check/result.h"
#include "options/options.h"

/* Parsers for a table, each with the type of its target. */
bool option_direction(const struct option_spec *option, const char *text); /* bool skips[] */
bool option_allowance(const struct option_spec *option, const char *text); /* given_length */
bool option_grade(const struct option_spec *option, const char *text);     /* grade_limit */

#endif
