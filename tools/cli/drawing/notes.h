/* What a drawing says of its inputs and its limits. */
#ifndef CLI_DRAWING_NOTES_H
#define CLI_DRAWING_NOTES_H

#include "cli/drawing/captions.h"
#include "cli/drawing/subject.h"

struct notes subject_notes(const struct subject *subject);

#endif
