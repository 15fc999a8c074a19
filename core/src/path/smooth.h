/* Wheels on any smooth ground, however steep and however tight its troughs. All that is known of it
 * is samples, and limits on its derivatives. These serve as members of a path_solver. */
#ifndef TRUNDLE_PATH_SMOOTH_H
#define TRUNDLE_PATH_SMOOTH_H

#include "search.h"

void trundle_smooth_prepare(trundle_path *path);
void trundle_smooth_rest(const struct search *s, local x, struct local_wheel *wheel);
void trundle_smooth_rest_in_bracket(struct search *s, local x);
void trundle_smooth_enclose(struct search *s);

/* `begin_at_contact`, with the origin's height left as it is. */
trundle_status trundle_smooth_touch(struct search *s);

#endif
