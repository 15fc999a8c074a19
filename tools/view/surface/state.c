#include "view/surface/state.h"

void journey_mark(struct journey *journey, trundle_point3 at) {
    const trundle_point3 last = journey->marks[(journey->marks_made - 1) % MOST_SCRAPE_MARKS];
    const float apart =
        hypotf(to_metres((int64_t)at.x - last.x), to_metres((int64_t)at.z - last.z));
    if (journey->marks_made == 0 || apart > ride_wheelbase(&journey->ride) / 20) {
        journey->marks[journey->marks_made++ % MOST_SCRAPE_MARKS] = at;
    }
}

void journey_measure(struct journey *journey) {
    journey->gap_status = ride_clearance(&journey->ride, &journey->gap);
    if (journey->gap_status != TRUNDLE_OK) {
        return;
    }
    if (journey->gap.clearance < journey->least) {
        journey->least = journey->gap.clearance;
        journey->at_least = journey->ride;
    }
    if (journey->gap.clearance < 0) {
        journey_mark(journey, journey->gap.on_ground);
    }
}
