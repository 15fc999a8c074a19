/* Writes a drawing for CAD, as the DXF of AutoCAD Release 12, which every CAD program opens.
 * Coordinates count the drawing's own unit. The stream keeps its own errors. */
#ifndef READ_DXF_H
#define READ_DXF_H

#include "lib/base/units.h"
#include "lib/base/vector.h"

#include <stdbool.h>
#include <stdio.h>

/* AutoCAD's colour numbers. */
enum dxf_colour {
    DXF_RED = 1,
    DXF_GREEN = 3,
    DXF_BLUE = 5,
    DXF_MAGENTA = 6,
    DXF_INK = 7,
    DXF_GREY = 8,
    DXF_ORANGE = 30
};

struct dxf_layer {
    const char *name; /* capitals, digits and hyphens */
    enum dxf_colour colour;
};

/* Between units and the values of $INSUNITS. NULL and 0 are none. */
const struct unit *dxf_unit_of(size_t code);
int dxf_code_of(const struct unit *unit);

/* The drawing opens on the box between the two corners. */
void dxf_begin(FILE *out, const struct unit *unit, const struct dxf_layer *layers,
               size_t layer_count, struct vector least, struct vector most);
void dxf_end(FILE *out);

/* A point that is not finite breaks the line. */
void dxf_polyline(FILE *out, const char *layer, const struct vector *points, size_t count);
void dxf_circle(FILE *out, const char *layer, struct vector centre, double radius);

/* Any UTF-8, from the left of its baseline. The angle is in degrees, anticlockwise. */
void dxf_text(FILE *out, const char *layer, struct vector at, double height, double angle,
              const char *text);

#endif
