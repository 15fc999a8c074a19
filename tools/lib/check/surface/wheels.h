/* The pass that needs no clearance: the greatest angles, walls, and ground that gives no pose. */
#ifndef ROUTE_WHEELS_H
#define ROUTE_WHEELS_H

#include "lib/check/surface/old_search.h"

void search_wheels(struct route_search *search);

#endif
