/* What moves the vehicle on a surface: a driver, the tour or a path. world.h says what these do. */
#ifndef VIEW_SURFACE_DRIVING_H
#define VIEW_SURFACE_DRIVING_H

#include "view/surface/state.h"

extern const struct key_help surface_keys[];
bool surface_press(struct world *world, int32_t key, bool repeated);
bool surface_advance(struct world *world, double seconds);
void surface_nudge(struct world *world, double wheelbases);

struct film_plan surface_plan_film(struct world *world, uint32_t frames);
void surface_skip(struct world *world, uint32_t frames);
void surface_rewind(struct world *world);

#endif
