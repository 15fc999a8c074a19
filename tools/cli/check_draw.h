/* The drawing of `trundle check`. */
#ifndef CLI_CHECK_DRAW_H
#define CLI_CHECK_DRAW_H

#include "cli/check/result.h"
#include "lib/plot/plot.h"

bool check_draw(const struct check_result *result, enum plot_format format, FILE *out);

#endif
