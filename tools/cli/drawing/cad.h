/* The drawing as a DXF: at full size, in the unit of results, on named layers. */
#ifndef CLI_DRAWING_CAD_H
#define CLI_DRAWING_CAD_H

#include "cli/drawing/subject.h"

bool draw_cad(const struct subject *subject, const char *title, FILE *out,
              struct diagnostics *diagnostics);

#endif
