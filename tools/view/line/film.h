/* Recordings along a line. world.h says what each of these does. */
#ifndef VIEW_LINE_FILM_H
#define VIEW_LINE_FILM_H

#include "view/world.h"

struct film_plan line_plan_film(struct world *world, uint32_t frames);
void line_skip(struct world *world, uint32_t frames);
void line_rewind(struct world *world);
void line_back_up(struct world *world, uint32_t frames);

#endif
