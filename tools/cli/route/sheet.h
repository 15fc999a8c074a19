/* The drawing of a path: the verdict, a plan, the worst pose and the clearance, on upright paper.
 */
#ifndef CLI_ROUTE_SHEET_H
#define CLI_ROUTE_SHEET_H

#include "cli/drawing/settings.h"
#include "cli/route/findings.h"

/* Does nothing if no drawing is wanted. */
bool route_draw(const struct drawing_settings *settings, const struct route_findings *findings);

#endif
