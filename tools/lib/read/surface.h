/* A surface as a reader gathers it: a grid of heights, or triangles, at the file's coordinates. */
#ifndef READ_SURFACE_H
#define READ_SURFACE_H

#include "lib/base/diagnostics.h"
#include "lib/base/vector.h"
#include "lib/read/grid.h"
#include "lib/read/projection.h"
#include "lib/read/read_options.h"

/* In metres. They leave room in Q16.16 for the longest vehicle. */
#define SURFACE_MAX_SPAN 60000
#define SURFACE_MAX_LEVEL 30000

#define SURFACE_MAX_POINTS TRUNDLE_MAX_MESH_TRIANGLES

/* The way from a file's coordinates to true metres east and north of an origin. With d for a point
 * less the origin, that is d itself, unless the frame `moves` it to
 *
 *     d.x by_x + d.y by_y + d.x^2 by_xx + d.x d.y by_xy + d.y^2 by_yy. */
struct frame {
    struct vector origin;
    bool moves;
    struct vector by_x, by_y, by_xx, by_xy, by_yy;
};

struct vector frame_to_plan(const struct frame *frame, struct vector own);
struct vector frame_to_own(const struct frame *frame, struct vector plan);

/* The true length of a step of 1 in x, and of one in y, at the origin. */
struct vector frame_metres(const struct frame *frame);

/* The headings of coordinates, for table_find. */
#define EAST_NAMES "east easting eastings e x"
#define NORTH_NAMES "north northing northings n y"

/* Start from zero. */
struct surface {
    const char *file;            /* the caller's, for messages */
    const char *form;            /* "a GeoTIFF" */
    char part[256];              /* the columns or the layer that were read, or empty */
    const struct unit *units[2]; /* in plan, then of the levels; NULL while the file has not said */
    struct projection projection;
    bool is_in_degrees; /* units[0] is then the metre, and scales nothing */
    struct frame frame;

    struct grid grid;
    q16 *heights;      /* m, or TRUNDLE_NO_HEIGHT */
    bool is_bare;      /* the options gave its cell */
    bool is_greyscale; /* the options gave its range of levels */

    /* In place of heights. A point is its east, north and level, times the metres in their units.
     */
    struct vector3 *points;
    trundle_triangle *triangles;
    size_t point_count, point_capacity, triangle_count, triangle_capacity;

    double lowest, highest; /* m; set by surface_finish */
};

/* Sets the grid's size, unless it is too large or too small. The second also makes room for it. */
bool surface_size_grid(struct surface *surface, double columns, double rows,
                       struct diagnostics *diagnostics);
bool surface_start_grid(struct surface *surface, double columns, double rows,
                        struct diagnostics *diagnostics);

/* Takes the units from the projection of a grid that is in place, or refuses one whose coordinates
 * are not lengths on the ground. Units in the options overrule it. */
bool surface_heed_projection(struct surface *surface, struct projection_facts facts,
                             const struct read_options *options, struct diagnostics *diagnostics);

/* Those of the options, else the file's, else metres. The calls below need them. */
void surface_settle_units(struct surface *surface, const struct read_options *options,
                          struct diagnostics *diagnostics);

/* For a file with no coordinates: the options give the cell, and the south-west node is at 0,0. */
bool surface_place_bare_grid(struct surface *surface, const struct read_options *options,
                             struct diagnostics *diagnostics);

/* The level of a shade is offset + shade * scale, in the file's unit. */
struct level_scale {
    double offset, scale;
};

/* For a picture: the options give the levels of black, which is 0, and of `white`. */
bool surface_scale_greys(struct surface *surface, double white, const struct read_options *options,
                         struct level_scale *scale, struct diagnostics *diagnostics);

/* A level in the file's unit, rounded. NaN is missing. A code for "no data" is refused, unless the
 * options skip what is missing. */
bool surface_round_level(const struct surface *surface, double level,
                         const struct read_options *options, q16 *height,
                         struct diagnostics *diagnostics);

/* These refuse what is past a limit. A triangle's points come before it. */
bool surface_add_point(struct surface *surface, struct vector3 point,
                       struct diagnostics *diagnostics);
bool surface_add_triangle(struct surface *surface, trundle_triangle triangle,
                          struct diagnostics *diagnostics);

/* How far apart a grid's nodes are on the ground, in metres. */
double surface_true_cell(const struct surface *surface);

/* Finds the range of levels, and refuses what cannot be ground. */
bool surface_finish(struct surface *surface, const struct read_options *options,
                    struct diagnostics *diagnostics);

void surface_free_file(struct surface *surface);

#endif
