/* Surfaces and lines in plan, as readers gather them from files, at the files' coordinates.
 *
 * A point's *own* coordinates are the file's numbers times the metres in their unit. Degrees stay
 * as they are. */
#ifndef READ_SURFACE_H
#define READ_SURFACE_H

#include "gis/gis.h"
#include "lib/read/source.h"

#include <limits.h>

/* In metres. They leave room in Q16.16 for the longest vehicle. */
#define SURFACE_MAX_SPAN 60000
#define SURFACE_MAX_LEVEL 30000

#define SURFACE_MAX_POINTS TRUNDLE_MAX_MESH_TRIANGLES

/* ---- GDAL ---- */

/* Loads the module. If it is not there, the error says that `file` needs it, and how to add it. */
const struct gis *gis_load(const char *file, struct diagnostics *diagnostics);

/* Passes on what a call of the module had to say, and is worth `is_done`. */
bool gis_tell(bool is_done, const struct gis_report *report, const char *file,
              struct diagnostics *diagnostics);

/* The one that is this many metres long, or NULL. */
const struct unit *unit_of_length(double metres);

/* ---- Coordinate systems ---- */

/* What a file says of its coordinate system, in the order in which it counts. Any may be zero. */
struct system_claim {
    const char *text;
    const char *beside;      /* the path of a file, for the .prj file of the same stem */
    bool has_longitudes;     /* which are then those of WGS 84 */
    const struct unit *unit; /* that the coordinates count, whatever the system's is */
    bool may_be_unknown;     /* one that is not understood is then none, and no error */
};

bool system_read(struct gis_system *system, const struct system_claim *claim, const char *file,
                 struct diagnostics *diagnostics);

static inline bool system_is_on_globe(const struct gis_system *system) {
    return system->text && !system->is_local;
}

/* Of two that have been read, and that name a system. */
bool systems_agree(const struct gis_system *one, const struct gis_system *other);

/* As the module's move_points, with its report passed on. `to` may be NULL. */
bool system_move_points(const char *from, const char *to, struct vector3 *points, size_t count,
                        const char *file, struct diagnostics *diagnostics);

/* Whether a file has a .prj file, in either case. If not, `prj` is the name that it would have. */
bool find_prj(const char *path, char prj[PATH_MAX]);

/* ---- Places ---- */

struct extent {
    struct vector low, high;
};

struct extent extent_with(struct extent extent, struct vector point);
struct extent extent_of(const struct vector3 *points, size_t count);

/* Whether they overlap, or are no more than `reach` apart each way. */
bool extents_meet(struct extent one, struct extent other, double reach);

/* Whether a file's numbers could be longitudes and latitudes no more than `widest` apart. */
bool may_be_degrees(struct extent extent, double widest);

/* Where the nodes of a grid are, in the file's numbers. Rows run from north to south, and each from
 * west to east. */
struct grid {
    uint32_t columns, rows;
    double west, north; /* of the first node, which is the centre of a raster's first pixel */
    double cell;
    double row_cell; /* from one row to the next; 0 is the same as `cell` until it is read whole */
};

static inline struct vector grid_node(const struct grid *grid, double column, double row) {
    return (struct vector){grid->west + grid->cell * column, grid->north - grid->row_cell * row};
}

static inline struct vector grid_centre(const struct grid *grid) {
    return grid_node(grid, (grid->columns - 1) / 2.0, (grid->rows - 1) / 2.0);
}

/* The way from own coordinates to the *plan*, which is true metres east and north of an origin.
 * With d for a point less the origin, that is d itself, unless the frame `moves` it to
 *
 *     d.x by_x + d.y by_y + d.x^2 by_xx + d.x d.y by_xy + d.y^2 by_yy.
 *
 * The terms left out stretch a length by about (distance / the globe's radius)^2. */
struct plan_frame {
    struct vector origin;
    bool moves;
    struct vector by_x, by_y, by_xx, by_xy, by_yy;
};

struct vector frame_to_plan(const struct plan_frame *frame, struct vector own);
struct vector frame_to_own(const struct plan_frame *frame, struct vector plan);

/* The steps in plan that a step of 1 in x, and one in y, make at an own point. */
void frame_rates(const struct plan_frame *frame, struct vector own, struct vector rates[2]);

/* Their lengths at the origin. */
struct vector frame_metres(const struct plan_frame *frame);

/* Whole metres near the middle of a range, or 0 if that is near enough. */
double origin_near(double low, double high);

/* ---- Surfaces ---- */

/* A segment between two of a surface's points. */
struct point_pair {
    uint32_t from, to;
};

struct surface {
    /* The caller's, who starts the rest from zero. All but `file` count only until it is read. */
    const char *file; /* for messages */
    const struct read_options *options;
    struct diagnostics *diagnostics;
    const struct surface *ground; /* for a ceiling: the surface whose coordinates it takes */

    const char *form;            /* "a GeoTIFF" */
    char part[256];              /* the columns or the layers that were read, or empty */
    const struct unit *units[2]; /* in plan, then of the levels; NULL while the file has not said */
    struct gis_system system;    /* units[0] is the metre if it is in degrees */
    struct plan_frame frame;
    struct extent extent;   /* own */
    double lowest, highest; /* m */

    /* A grid. One that is not square in true metres ends as triangles, with no heights; and with no
     * columns either, if it is turned or is moved to another system. */
    struct grid grid;
    struct vector skew; /* north gained by each column, and east by each row */
    double true_cell;   /* m: the longer side of a cell, on the ground; 0 if it never had any */
    q16 *heights;       /* m, or TRUNDLE_NO_HEIGHT */
    bool is_bare;       /* the options gave its cell */
    bool is_greyscale;  /* the options gave its range of levels */
    bool has_layer;     /* it heeded the options' layer */

    /* Or points, as own east and north and a level in metres, and triangles. */
    struct vector3 *points;
    trundle_triangle *triangles;
    size_t point_count, point_capacity, triangle_count, triangle_capacity;
    bool is_scattered; /* the triangles are not the file's, but are made from its points */
    bool is_drawn;     /* they are a vector file's, where level 0 may mean none */
    struct point_pair *breaks;
    size_t break_count, break_capacity; /* the segments of its breaklines */
};

/* Takes units that the file has not given from its coordinate system, or else metres. Those of the
 * options overrule both. Levels can be rounded only after this. */
bool surface_settle_units(struct surface *surface);

/* These refuse what is past a limit. */
bool surface_start_grid(struct surface *surface, double columns, double rows);
bool surface_add_point(struct surface *surface, struct vector3 point);
bool surface_add_triangle(struct surface *surface, trundle_triangle triangle);

/* A level in the file's unit, rounded, and turned over if it is a depth. NaN is missing. A code for
 * "no data" is refused, unless the options skip what is missing. */
bool surface_round_level(const struct surface *surface, double level, q16 *height);

/* Finds its frame, makes any triangles that it needs, and refuses what cannot be ground. */
bool surface_finish(struct surface *surface);

void surface_free_file(struct surface *surface);

/* ---- Points, lines and areas ---- */

struct shape {
    enum feature_kind kind;
    uint32_t layer, first, count; /* among the layers and the points */
    bool has_levels;
    bool is_wide; /* it is only the middle of a line that is drawn with a width */
    int solid;    /* as in a feature */
};

struct shape_layer {
    char *name, *system;
    bool is_chosen;
};

struct shapes {
    /* The caller's, who starts the rest from zero. */
    const char *file;
    const struct read_options *options;
    struct diagnostics *diagnostics;
    const struct unit *usual_unit; /* of a table that names none */

    const char *form;        /* "a DXF drawing" */
    const struct unit *unit; /* that the points count; NULL if the file does not say */
    struct gis_system system;
    char part[256]; /* the chosen layers, if there was a choice */
    bool is_alignment;

    struct vector3 *points; /* the file's numbers */
    struct shape *items;
    struct shape_layer *layers;
    size_t point_count, point_capacity, count, capacity, layer_count;
};

/* Lines from an east and a north for each point. A point of NaN ends one line and starts the next.
 */
bool shapes_of_array(struct shapes *shapes, const double *places, size_t count);

/* Keeps only the shapes that the options' layers hold, or else those of the one layer that has any,
 * and finds their coordinate system. `kinds` has a bit for each feature_kind that counts. */
bool shapes_choose(struct shapes *shapes, unsigned kinds);

/* GeoJSON that names no system claims degrees whatever it holds, and so does a file converted from
 * it. This drops a vector file's claim if the numbers are off the globe, or over `widest` apart. */
void shapes_doubt_degrees(struct shapes *shapes, double widest);

void shapes_free(struct shapes *shapes);

/* A DXF drawing's $INSUNITS for a unit; 0 is none. */
int dxf_code_of(const struct unit *unit);

#endif
