/* Bracketing a reach on a path that is known only where a wheel has been rested on it. */
#ifndef TRUNDLE_PATH_MARCH_H
#define TRUNDLE_PATH_MARCH_H

#include "search.h"

/* Rests s->high at x, beyond s->low. Returns a limit on the spread of the path's slope between the
 * two: the greatest less the least. */
typedef q16 march_step(struct search *s, local x);

/* A solver's `enclose`. */
void trundle_march(struct search *s, march_step *step_to);

#endif
