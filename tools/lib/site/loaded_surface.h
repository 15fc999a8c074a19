/* A surface, loaded: the core's height map or mesh, and where that lies in the file's coordinates.
 *
 * Points have four forms:
 *   - *own*: the file's coordinates, times the metres in their unit. They may be degrees, or those
 *     of a projection that stretches distances, so nothing is measured in them;
 *   - *plan*: true metres east and north of the origin;
 *   - *local*: the core's x, y and z, which are the plan's east, the level less the origin's, and
 *     the plan's south;
 *   - *shown*: the file's coordinates in the unit of results, for a person. */
#ifndef SITE_LOADED_SURFACE_H
#define SITE_LOADED_SURFACE_H

#include "lib/base/vector.h"
#include "lib/read/source.h"
#include "lib/read/surface.h"

#include <trundle/surface_train.h>

/* A scene points into it, so it stays where it is once one has been prepared. */
struct loaded_surface {
    trundle_height_map map; /* of Q16.16 heights, with TRUNDLE_NO_HEIGHT for gaps; or else */
    trundle_mesh mesh;      /* with its index */
    trundle_box bounds;     /* local */
    q16 lowest, highest;    /* local */

    /* Whole metres. The first two are own, or 0 for a file in degrees. */
    int64_t origin_east, origin_north, origin_elevation;

    /* Of results: the file's own, unless the caller changes them. */
    const struct unit *unit, *elevation_unit;
    char name[256];        /* the user's text, made printable */
    char description[512]; /* "a GeoTIFF, 257 by 257 nodes 0.1946 m apart, levels 0.01 to ..." */

    /* As it was read: file.units[0] is what its east and north count, and so what a path's do. */
    struct surface file;

    struct given_length cell; /* of the lattice on triangles */
    trundle_point3 *points;   /* private: what the mesh borrows */
    int32_t *index;
};

/* ---- Making one. Free the surface either way. ---- */

/* `name` is a file, FILE:LAYER, "-" or a built-in surface. It is borrowed. */
bool surface_load(struct loaded_surface *surface, const char *name,
                  const struct read_options *options, struct diagnostics *diagnostics);

/* From levels in metres, row by row from the north. NaN is missing. They are copied. */
bool surface_from_heights(struct loaded_surface *surface, const double *levels, struct grid grid,
                          struct diagnostics *diagnostics);

/* From the east, north and level of each point, in metres, and three points' numbers, from 0, for
 * each triangle. They are copied. */
bool surface_from_triangles(struct loaded_surface *surface, const double *points,
                            size_t point_count, const uint32_t *corners, size_t triangle_count,
                            struct diagnostics *diagnostics);

/* A ceiling. It is moved into the ground's coordinate system and shares its origin, so that local
 * points mean the same on both. */
bool surface_load_over(struct loaded_surface *surface, const struct loaded_surface *ground,
                       const char *name, const struct read_options *options,
                       struct diagnostics *diagnostics);

/* Level ground in the coordinates of some shapes, to about `reach` metres beyond them. */
bool surface_level_under(struct loaded_surface *surface, const struct shapes *shapes, double reach);

void surface_free(struct loaded_surface *surface);

/* ---- Paths and walls ---- */

/* A closed wall. */
struct wall_ring {
    size_t first, count; /* among the points */
    int solid;           /* 1 round a polygon, -1 round a hole in one, and 0 for a mere line */
};

/* In plan. A path has two or more points, and no two neighbours are the same. Walls are pairs of
 * points, each pair a segment; a post is a pair of equal ones. */
struct plan_lines {
    struct vector *points; /* for free(), whether loading succeeds or not */
    size_t count;
    struct wall_ring *rings; /* of walls; for free() too */
    size_t ring_count;
    char name[256];          /* the user's text, made printable */
    char description[320];   /* "GeoJSON (layer 'drive')" */
    const struct unit *unit; /* that the file's numbers were taken to count */
    bool is_alignment;       /* from LandXML: it was drawn for the road, and not for a vehicle */
};

/* A table, a LandXML alignment or a vector file; or else an array, as in shapes_of_array. */
struct asked_lines {
    const char *name; /* a file, or FILE:LAYER; for an array, what messages call it */
    const double *places;
    size_t count;
};

/* They are moved into the surface's coordinate system. Of the options, only the decimal mark,
 * skip_missing and the layer count. Lines that are nowhere near the surface are refused, with the
 * likely cause. */
bool path_load(struct plan_lines *path, struct asked_lines asked,
               const struct loaded_surface *surface, const struct read_options *options,
               struct diagnostics *diagnostics);

/* The same. A surface that is still all zeros becomes level ground, to 1 km beyond the walls. */
bool walls_load(struct plan_lines *walls, struct asked_lines asked, struct loaded_surface *surface,
                const struct read_options *options, struct diagnostics *diagnostics);

/* An alignment may run beyond its surface, or start at its very edge. This cuts one to the part on
 * which the whole train is on the surface, with a warning. It leaves any other path alone. */
bool path_trim(struct plan_lines *path, const struct loaded_surface *surface,
               const trundle_surface_train *train, struct diagnostics *diagnostics);

/* The file in a name, for g_free(). If the name is FILE:LAYER, that becomes the options' layer. */
char *file_of_layer(const char *name, struct read_options *options);

/* ---- The ground ---- */

static inline bool surface_has_mesh(const struct loaded_surface *surface) {
    return surface->mesh.triangle_count > 0;
}

trundle_status surface_prepare(const struct loaded_surface *surface, const trundle_vehicle *vehicle,
                               trundle_surface_scene *scene);

/* Local. TRUNDLE_OFF_SURFACE where there is no ground. */
trundle_status surface_height(const struct loaded_surface *surface, q16 x, q16 z, q16 *height);

/* The lattice that a map rates, in the file's coordinates. A raster keeps its nodes, or if it is
 * turned, its cell. Triangles get the cell that was given, or else a power of two. It fails if the
 * cell is too fine. */
bool surface_grid(const struct loaded_surface *surface, struct grid *grid,
                  struct diagnostics *diagnostics);

/* The local place of one of its nodes. False if that is too far away to have one. */
bool surface_node(const struct loaded_surface *surface, const struct grid *grid, uint32_t column,
                  uint32_t row, q16 *x, q16 *z);

/* ---- Coordinates ---- */

/* Whether an own point is within the surface's corners. */
bool surface_contains(const struct loaded_surface *surface, struct vector own);

struct advice {
    char text[256];
};

/* "the surface spans east 0 to 20 and north 0 to 20 m". */
struct advice surface_explain_span(const struct loaded_surface *surface);

/* Why an own point is beyond the surface's corners, to follow "it is off the surface: ". */
struct advice surface_explain_miss(const struct loaded_surface *surface, struct vector own);

struct vector surface_to_plan(const struct loaded_surface *surface, struct vector own);

/* From own to local, rounded. False if the point is too far away to have local coordinates. */
bool surface_to_local(const struct loaded_surface *surface, struct vector own, q16 *x, q16 *z);

/* From local metres to own. A table of poses asks this millions of times. */
static inline struct vector surface_to_own(const struct loaded_surface *surface, double x,
                                           double z) {
    const struct plan_frame *frame = &surface->file.frame;
    return frame->moves ? frame_to_own(frame, (struct vector){x, -z})
                        : (struct vector){frame->origin.x + x, frame->origin.y - z};
}

/* A user's heading is a true angle from the way in which the file's east grows, and the core's is
 * from the plan's east. Add this to the first for the second. It is 0 in true metres. */
double surface_east_angle(const struct loaded_surface *surface, struct vector own);

/* From local metres to shown: east, north and elevation are the result's x, y and z. */
struct vector3 surface_shown(const struct loaded_surface *surface, struct vector3 local);
double surface_length_shown(const struct loaded_surface *surface, double metres);

/* How to print a shown east or north that would have `usual` decimals as a length. */
int surface_decimals(const struct loaded_surface *surface, int usual);
const char *surface_coordinate_unit(const struct loaded_surface *surface);

/* Shown, as text with every digit that counts: an own east or north, and then a local point's. */
struct number_text surface_own_text(const struct loaded_surface *surface, double own);
struct number_text surface_east_text(const struct loaded_surface *surface, trundle_q48 x,
                                     trundle_q48 z);
struct number_text surface_north_text(const struct loaded_surface *surface, trundle_q48 x,
                                      trundle_q48 z);
struct number_text surface_elevation_text(const struct loaded_surface *surface, trundle_q48 y);

#endif
