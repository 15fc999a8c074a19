/* Points of a loaded surface, from one form to another. */
#include "lib/base/text.h"
#include "lib/site/loaded_surface.h"

/* m. Beyond the first, a point is off every surface, and a vehicle there might pass the end of
 * Q16.16. One that misses by more than the second is no slip of the hand. */
#define MAX_LOCAL 31000
#define FAR_MISS 1000

struct vector surface_nearest(const struct loaded_surface *surface, struct vector own) {
    return (struct vector){lesser(greater(own.x, surface->south_west.x), surface->north_east.x),
                           lesser(greater(own.y, surface->south_west.y), surface->north_east.y)};
}

struct grid surface_grid(const struct loaded_surface *surface) {
    if (!surface->file.triangles) {
        return surface->file.grid;
    }
    const trundle_height_map *map = &surface->map;
    double unit = unit_in_metres(surface->file.units[0]);
    struct vector first =
        surface_to_own(surface, ldexp((double)map->x, -32), ldexp((double)map->z, -32));
    return (struct grid){map->columns, map->rows, first.x / unit, first.y / unit,
                         ldexp((double)map->spacing, -32) / unit};
}

bool surface_contains(const struct loaded_surface *surface, struct vector own) {
    return norm(minus(surface_nearest(surface, own), own)) == 0;
}

struct advice surface_explain_miss(const struct loaded_surface *surface, struct vector own) {
    const struct unit *unit = surface->file.units[0];
    double metres = unit_in_metres(unit);
    struct vector low = scaled(surface->south_west, 1 / metres);
    struct vector high = scaled(surface->north_east, 1 / metres);
    struct advice advice = {""};
    text_append(advice.text, sizeof advice.text,
                "the surface spans east %.2f to %.2f and north %.2f to %.2f %s", low.x, high.x,
                low.y, high.y, unit->name);
    const char *cause = "";
    if (surface_contains(surface, (struct vector){own.y, own.x})) {
        cause = "; east and north seem to be swapped";
    } else if (surface_contains(surface, scaled(own, 1 / metres))) {
        cause = "; the point seems to be in metres, and a bare number counts the surface's unit";
    } else if (norm(minus(surface_nearest(surface, own), own)) > FAR_MISS) {
        cause = "; the point seems to be in other coordinates";
    }
    text_append(advice.text, sizeof advice.text, "%s", cause);
    return advice;
}

bool surface_to_local(const struct loaded_surface *surface, struct vector own, q16 *x, q16 *z) {
    double east = own.x - (double)surface->origin_east;
    double south = (double)surface->origin_north - own.y;
    if (!(fabs(east) <= MAX_LOCAL && fabs(south) <= MAX_LOCAL)) {
        return false;
    }
    *x = (q16)lround(east * Q16_ONE);
    *z = (q16)lround(south * Q16_ONE);
    return true;
}

struct vector surface_to_own(const struct loaded_surface *surface, double x, double z) {
    return (struct vector){(double)surface->origin_east + x, (double)surface->origin_north - z};
}

double surface_length_shown(const struct loaded_surface *surface, double metres) {
    return metres / unit_in_metres(surface->unit);
}

struct vector3 surface_shown(const struct loaded_surface *surface, struct vector3 local) {
    struct vector own = surface_to_own(surface, local.x, local.z);
    return (struct vector3){
        surface_length_shown(surface, own.x), surface_length_shown(surface, own.y),
        ((double)surface->origin_elevation + local.y) / unit_in_metres(surface->elevation_unit)};
}

struct number_text surface_east_text(const struct loaded_surface *surface, trundle_q48 x) {
    return wide_text(surface->origin_east * Q16_ONE + x, surface->unit);
}

struct number_text surface_north_text(const struct loaded_surface *surface, trundle_q48 z) {
    return wide_text(surface->origin_north * Q16_ONE - z, surface->unit);
}

struct number_text surface_elevation_text(const struct loaded_surface *surface, trundle_q48 y) {
    return wide_text(surface->origin_elevation * Q16_ONE + y, surface->elevation_unit);
}
