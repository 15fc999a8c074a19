/* What the passes of route_check share. */
#ifndef ROUTE_SEARCH_H
#define ROUTE_SEARCH_H

#include "lib/check/surface/route_check.h"
#include "lib/check/surface/span.h"

/* m. Poses no further apart than this are neighbours in Q16.16, with none between them. */
#define SHORTEST_SPAN (2.0 / Q16_ONE)

/* m. The ends of a scrape, and of ground with no pose, are found to this. */
#define PLACE_TOLERANCE 1e-3

struct route_search {
    const struct route_request *request;
    const struct route *route;
    struct route_result *result;
    bool out_of_memory;
};

/* Keeps the first place at which the vehicle is off the surface, or has no pose. */
static inline void search_note_status(const struct route_search *search, double progress,
                                      trundle_status status) {
    struct route_result *result = search->result;
    if (status == TRUNDLE_OFF_SURFACE) {
        result->off = lesser(result->off, progress);
    } else if (status != TRUNDLE_OK) {
        result->steep = lesser(result->steep, progress);
    }
}

/* Tells of one step of a pass that runs from the share `from` of all the work to the share `to`. */
static inline void search_show_progress(const struct route_search *search, size_t step, double from,
                                        double to) {
    if (search->request->on_progress) {
        double share = (double)step / (double)search->route->course->step_count;
        search->request->on_progress(from + share * (to - from));
    }
}

#endif
