/* The fast solver, for gentle waves. */
#ifndef TRUNDLE_PATH_GENTLE_H
#define TRUNDLE_PATH_GENTLE_H

#include "search.h"

/* Sets the path's last_step if its waves are gentle. Only then may the rest be called. */
void trundle_gentle_prepare(trundle_path *path);

/* Makes s->start the wheel whose contact is at the origin's x. */
void trundle_gentle_touch(struct search *s);

/* A solver's `rest` and `reach`. They return 0 if Newton's method strays. */
int32_t trundle_gentle_rest(const struct search *s, local x, struct local_wheel *wheel);
int32_t trundle_gentle_reach(struct search *s);

#endif
