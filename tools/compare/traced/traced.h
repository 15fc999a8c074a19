/* The fast solver, telling of each front wheel that it tries. For one thread at a time. */
#ifndef COMPARE_TRACED_H
#define COMPARE_TRACED_H

#include <trundle/trundle.h>

typedef void traced_listener(void *context, trundle_point trial);

/* On waves or a profile. `by` is BY_CENTRE, BY_CONTACT or BY_DISTANCE. */
void traced_place(const trundle_scene *scene, int by, trundle_q48 position,
                  traced_listener *listener, void *context);

/* What the core's hook calls. */
void traced_try(q16 x, q16 y);

#endif
