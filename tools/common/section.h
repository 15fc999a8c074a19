/* A profile's points as they are gathered: in order, within the limits, at the file's stations. */
#ifndef COMMON_SECTION_H
#define COMMON_SECTION_H

#include "lib/options/options.h"

/* The span leaves room in Q16.16 for the longest vehicle, beyond either end. */
enum { SECTION_MAX_POINTS = 10000000, SECTION_MAX_SPAN = 62000 };

struct section_point {
    trundle_q48 x, y;
    float x_error, y_error; /* m: what rounding took away */
};

struct section {
    /* Set these first. If the whole file is past the limits, only the window is kept. */
    const char *file;
    struct given_length window_from, window_to;

    struct section_point *points;
    size_t count, capacity;
    struct decimal first, last; /* the whole file's stations */
    bool is_piece;
    int direction; /* of the stations in the file: 1, -1, or 0 until two differ */
};

bool section_add(struct section *section, size_t line, struct decimal station,
                 struct decimal elevation);

/* Puts the points in rising order. There are then two stations at least. */
bool section_finish(struct section *section);

void section_free(struct section *section);

#endif
