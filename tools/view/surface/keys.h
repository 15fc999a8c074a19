/* The keys that are particular to a surface. world.h says what these do. */
#ifndef VIEW_SURFACE_KEYS_H
#define VIEW_SURFACE_KEYS_H

#include "view/world.h"

extern const struct key_help surface_keys[];
bool surface_press(struct world *world, int32_t key, bool repeated);

#endif
