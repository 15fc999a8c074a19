/* A map as a PNG, with hill shading, a legend and a scale. */
#ifndef MAP_PICTURE_H
#define MAP_PICTURE_H

#include "lib/map/rating.h"

/* Where there are more nodes than pixels, a square block of them shows its least value. */
struct map_picture {
    const struct map_rating *rating;
    uint32_t block; /* nodes along its side */
    uint32_t columns, rows;
    float *values;
};

/* Borrows the rating. Free the picture either way. */
bool map_picture_start(struct map_picture *picture, const struct map_rating *rating,
                       struct diagnostics *diagnostics);
void map_picture_free(struct map_picture *picture);

void map_picture_add_row(struct map_picture *picture, uint32_t row, const float *values);

/* `name` is that of the stream, for messages. */
bool map_picture_write(const struct map_picture *picture, FILE *out, const char *name,
                       struct diagnostics *diagnostics);

#endif
