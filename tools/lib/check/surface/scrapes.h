/* The passes that follow the underside: what scrapes, the least gap, and the lift that mends it. */
#ifndef ROUTE_SCRAPES_H
#define ROUTE_SCRAPES_H

#include "lib/check/surface/old_search.h"

void search_scrapes(struct route_search *search);

#endif
