/* The verdict along a path, for a person. */
#ifndef CLI_ROUTE_TEXT_H
#define CLI_ROUTE_TEXT_H

#include "cli/route/findings.h"

void route_print_text(const struct route_findings *findings);

#endif
