/* Recordings on a surface. world.h says what each of these does. */
#ifndef VIEW_SURFACE_FILM_H
#define VIEW_SURFACE_FILM_H

#include "view/world.h"

struct film_plan surface_plan_film(struct world *world, uint32_t frames);
void surface_skip(struct world *world, uint32_t frames);
void surface_rewind(struct world *world);
void surface_back_up(struct world *world, uint32_t frames);

#endif
