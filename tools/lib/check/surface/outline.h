/* An underside that lies under every place to which a sway can take another. */
#ifndef ROUTE_OUTLINE_H
#define ROUTE_OUTLINE_H

#include "lib/check/surface/span.h"

enum { SWAYED_POINTS_FOR_EACH = 4 };

/* `points` has room for SWAYED_POINTS_FOR_EACH times as many as the body's underside, and becomes
 * the result's. A sway down may be negative, to raise it. */
struct route_body swayed_body(struct route_body body, struct sway sway, trundle_point *points);

#endif
