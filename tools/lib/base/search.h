/* The search by station, in anything that is in rising order. */
#ifndef BASE_SEARCH_H
#define BASE_SEARCH_H

#include <stddef.h>
#include <trundle/trundle.h>

typedef double station_of_item(const void *items, size_t index);

/* How many items lie before x: the index of the first at x or beyond. For those up to and
 * including x, ask for nextafter(x, INFINITY). */
static inline size_t count_before(const void *items, size_t count, station_of_item *station_of,
                                  double x) {
    size_t low = 0;
    while (low < count) {
        size_t middle = low + (count - low) / 2;
        if (station_of(items, middle) < x) {
            low = middle + 1;
        } else {
            count = middle;
        }
    }
    return low;
}

static inline double station_of_point(const void *points, size_t index) {
    return (double)((const trundle_point *)points)[index].x / Q16_ONE;
}

/* The same for a profile's points, with x in metres. */
static inline size_t points_before(const trundle_point *points, size_t count, double x) {
    return count_before(points, count, station_of_point, x);
}

#endif
