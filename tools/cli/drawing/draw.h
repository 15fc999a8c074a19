/* The drawing of a check, or of a fix. */
#ifndef CLI_DRAWING_DRAW_H
#define CLI_DRAWING_DRAW_H

#include "cli/drawing/settings.h"
#include "cli/drawing/subject.h"

/* Writes the file whole, or says why not. It does nothing if no drawing is wanted. */
bool draw(const struct drawing_settings *settings, const struct subject *subject);

#endif
