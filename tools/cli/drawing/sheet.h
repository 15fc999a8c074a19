/* The drawing on paper: a heading, the long section, the worst poses, the gaps and a title block.
 */
#ifndef CLI_DRAWING_SHEET_H
#define CLI_DRAWING_SHEET_H

#include "cli/drawing/settings.h"
#include "cli/drawing/subject.h"

bool draw_sheet(const struct subject *subject, const struct drawing_settings *settings, FILE *out,
                struct diagnostics *diagnostics);

#endif
