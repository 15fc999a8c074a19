/* Cuts each new or lengthened curve of a draft that clears down to the shortest that still does. */
#ifndef FIX_SHORTEN_H
#define FIX_SHORTEN_H

#include "lib/fix/draft.h"

bool shorten_curves(struct draft *draft, struct diagnostics *diagnostics);

#endif
