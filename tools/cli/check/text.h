/* The verdict of `trundle check`, for a person. */
#ifndef CLI_CHECK_TEXT_H
#define CLI_CHECK_TEXT_H

#include "cli/check/result.h"

void check_print_text(const struct check_result *result);

#endif
