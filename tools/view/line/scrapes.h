/* Where the vehicle scrapes, as it faces and turned round. A long profile takes seconds to search,
 * so that is done on a thread while the car drives. */
#ifndef VIEW_LINE_SCRAPES_H
#define VIEW_LINE_SCRAPES_H

#include "lib/base/diagnostics.h"
#include "render/land.h"

#include <pthread.h>
#include <stdatomic.h>

struct scraped_way {
    bool found;
    double least_clearance; /* m */
    q16 worst_position;     /* of the rear centre */
    struct road_mark *marks;
    uint32_t mark_count;
};

struct scrapes_found {
    struct scraped_way ways[2]; /* as it faces, and turned round */
    struct diagnostics problems;
};

/* Start from zero. */
struct scrapes {
    struct scrapes_found known; /* from the last search that ended */

    const trundle_train *train;
    q16 around;
    float car_size;
    bool searching;
    pthread_t thread;
    atomic_bool cancelled, finished;
    struct scrapes_found pending;
};

/* Searches a whole profile, or waves some way either side of x. Some body has an underside. */
void scrapes_search(struct scrapes *scrapes, const trundle_train *train, q16 x, float car_size);

/* True if a search has just ended and changed what is known. Starts another when the car nears the
 * end of the waves that were searched. */
bool scrapes_update(struct scrapes *scrapes, q16 x, bool wait);

/* Stops any search, so that the scene may change, and forgets everything. */
void scrapes_forget(struct scrapes *scrapes);

#endif
