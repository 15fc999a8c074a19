/* A vehicle on a surface, and all that is shown with it. */
#ifndef VIEW_SURFACE_STATE_H
#define VIEW_SURFACE_STATE_H

#include "lib/site/surface_job.h"
#include "view/surface/drape.h"
#include "view/surface/replay.h"
#include "view/surface/tour.h"
#include "view/world.h"

enum { MOST_SCRAPE_MARKS = 256 };

/* All that changes as it goes. It may be copied, to come back to. */
struct journey {
    struct ride ride;
    struct tour tour;
    double along; /* m of a path that the front axle has come */

    trundle_status gap_status;
    trundle_gap3 gap; /* under the bodies now */

    /* Where it has scraped. The newest mark takes the place of the oldest. */
    trundle_point3 marks[MOST_SCRAPE_MARKS];
    uint32_t marks_made;
    q16 least; /* clearance so far, or Q16_MAX */
    struct ride at_least;
};

struct surface_world {
    struct world base;
    struct surface_job job;
    struct replay replay;
    struct drape drape;
    struct drawn_ground *terrain;
    double interval; /* m between contours */

    struct journey now, start;
    double film_speed;
};

/* Takes the clearance where the ride now is, and marks any scrape. */
void journey_measure(struct journey *journey);

void journey_mark(struct journey *journey, trundle_point3 at);

#endif
