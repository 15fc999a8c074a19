/* `trundle-compare --surface`. */
#ifndef COMPARE_SURFACE_RUN_H
#define COMPARE_SURFACE_RUN_H

#include "compare/results/choices.h"
#include "lib/site/job.h"

/* Returns the exit status. */
int compare_on_surface(const struct request *request, const struct compare_choices *choices);

#endif
