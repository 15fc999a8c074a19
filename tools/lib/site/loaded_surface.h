/* A surface, loaded: the core's height map, and where that lies in the file's own coordinates.
 *
 * Points have three forms:
 *   - *own*: east and north in the file's coordinates, in metres, whatever unit the file counts;
 *   - *local*: the core's x, y and z, which are east, elevation and -north, less the origin;
 *   - *shown*: the file's coordinates in the unit of results, for a person. */
#ifndef SITE_LOADED_SURFACE_H
#define SITE_LOADED_SURFACE_H

#include "lib/base/vector.h"
#include "lib/read/gdal_advice.h"
#include "lib/read/read_options.h"
#include "lib/read/surface.h"
#include "lib/check/surface/swath.h"

struct loaded_surface {
    trundle_height_map map; /* always of Q16.16 heights, with TRUNDLE_NO_HEIGHT for gaps */
    q16 lowest, highest;    /* local, of the map's heights */
    int64_t origin_east, origin_north, origin_elevation; /* whole metres */
    struct vector south_west, north_east;                /* own: the corners of the whole surface */

    /* m: the most by which the map is above or below the triangles that it was sampled from. It is
     * 0 for a grid. A smaller gap is no proof that a vehicle clears. */
    double departure;

    /* Of results: the file's own, unless the caller changes them. */
    const struct unit *unit, *elevation_unit;
    char name[256];        /* the user's text, made printable */
    char description[512]; /* "a GeoTIFF of 257 by 257 nodes 0.1946 m apart, levels 0.01 to ..." */

    /* As it was read: file.units[0] is what its east and north count, and so what a path's do. */
    struct surface file;

    /* For triangles. With no cell, they are sampled as finely as so many nodes allow. */
    struct given_length cell;
    size_t node_budget;
};

/* `name` is a file, "-" or a built-in surface. It is borrowed. Free the surface either way.
 * Triangles have no map until surface_cover has been called. */
bool surface_load(struct loaded_surface *surface, const char *name,
                  const struct read_options *options, struct diagnostics *diagnostics);
void surface_free(struct loaded_surface *surface);

/* That of the .prj file beside a raster, for free(). NULL if memory runs out. */
char *projection_path_of(const char *path);

/* Makes the map cover all within `reach` metres of a line of own points, or everything if `count`
 * is 0. A grid does already. Triangles are sampled afresh, which changes `map` and `departure` but
 * not the origin. */
bool surface_cover(struct loaded_surface *surface, const struct vector *line, size_t count,
                   double reach, struct diagnostics *diagnostics);

/* Makes `departure` that of one drive, which a wall or a kerb to one side of it does not affect. */
void surface_narrow_departure(struct loaded_surface *surface, const struct swath *swath);

/* The nodes of the map, as the file would give them. */
struct grid surface_grid(const struct loaded_surface *surface);

/* Whether an own point is within the surface's corners, and the nearest that is. */
bool surface_contains(const struct loaded_surface *surface, struct vector own);
struct vector surface_nearest(const struct loaded_surface *surface, struct vector own);

/* Why an own point is beyond the surface's corners, to follow "it is off the surface: ". */
struct advice surface_explain_miss(const struct loaded_surface *surface, struct vector own);

/* From own to local, rounded. False if the point is too far away to have local coordinates. */
bool surface_to_local(const struct loaded_surface *surface, struct vector own, q16 *x, q16 *z);

/* From local metres to own. */
struct vector surface_to_own(const struct loaded_surface *surface, double x, double z);

/* From local metres to shown: east, north and elevation are the result's x, y and z. */
struct vector3 surface_shown(const struct loaded_surface *surface, struct vector3 local);
double surface_length_shown(const struct loaded_surface *surface, double metres);

/* The same as text, with every digit that counts. */
struct number_text surface_east_text(const struct loaded_surface *surface, trundle_q48 x);
struct number_text surface_north_text(const struct loaded_surface *surface, trundle_q48 z);
struct number_text surface_elevation_text(const struct loaded_surface *surface, trundle_q48 y);

#endif
