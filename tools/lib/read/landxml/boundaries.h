/* A surface's boundaries: ground is what lies inside an outer one, and in no void but on an island.
 */
#ifndef READ_LANDXML_BOUNDARIES_H
#define READ_LANDXML_BOUNDARIES_H

#include "lib/read/landxml/document.h"

/* Start from zero. Sides are filed by the strips, running east, that they reach into. */
struct boundaries {
    GArray *sides;
    GPtrArray *strips; /* each a GArray of its sides' numbers, in order */
    double south, strip_width;
    bool has_outer;
    double work; /* the sides that have been tried against faces */
};

/* Those of one <Surface>. Free them either way. */
bool boundaries_read(struct boundaries *boundaries, const struct element *surface);
void boundaries_free(struct boundaries *boundaries);

/* Whether a face is no ground, or a boundary cuts it. Its coordinates count `unit` metres. */
bool boundaries_exclude(struct boundaries *boundaries, const struct vector3 corners[3],
                        double unit);

#endif
