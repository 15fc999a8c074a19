/* The ceiling of a check: a second profile, at the first one's stations and on its datum. */
#ifndef CLI_CHECK_CEILING_H
#define CLI_CHECK_CEILING_H

#include "cli/check/result.h"

/* Of the ground's options, those that suit any table apply: its units, decimal mark and missing
 * values. `columns` may be NULL. The caller frees the profile either way. */
bool ceiling_read(const char *path, const char *columns, const struct read_options *of_ground,
                  struct profile *ceiling, struct diagnostics *diagnostics);

/* Gives the result's request the ceiling of its settings, if there is one. */
bool ceiling_place(struct check_result *result, struct diagnostics *diagnostics);

/* After the sweep: fails if the train never came under the ceiling, and warns of what is odd. */
bool ceiling_confirm(const struct check_result *result, struct diagnostics *diagnostics);

#endif
