/* Points of a loaded surface, from one form to another. */
#include "lib/base/text.h"
#include "lib/site/loaded_surface.h"

/* m. Beyond the first, a point is off every surface, and a vehicle there might pass the end of
 * Q16.16. One that misses by more than the second is no slip of the hand. */
#define MAX_LOCAL 31000
#define FAR_MISS 1000

/* How far an own point is beyond the surface's corners. */
static double distance_off(const struct loaded_surface *surface, struct vector own) {
    const struct extent box = surface->file.extent;
    struct vector nearest = {CLAMP(own.x, box.low.x, box.high.x),
                             CLAMP(own.y, box.low.y, box.high.y)};
    return norm(minus(nearest, own));
}

bool surface_contains(const struct loaded_surface *surface, struct vector own) {
    return distance_off(surface, own) == 0;
}

struct advice surface_explain_span(const struct loaded_surface *surface) {
    const struct unit *unit = surface->file.units[0];
    struct vector low = scaled(surface->file.extent.low, 1 / unit_in_metres(unit));
    struct vector high = scaled(surface->file.extent.high, 1 / unit_in_metres(unit));
    int decimals = surface_decimals(surface, 2);
    struct advice advice = {""};
    text_append(advice.text, sizeof advice.text,
                "the surface spans east %.*f to %.*f and north %.*f to %.*f %s", decimals, low.x,
                decimals, high.x, decimals, low.y, decimals, high.y,
                surface->file.system.is_in_degrees ? "deg" : unit->name);
    return advice;
}

struct advice surface_explain_miss(const struct loaded_surface *surface, struct vector own) {
    double metres = unit_in_metres(surface->file.units[0]);
    struct advice advice = surface_explain_span(surface);
    const char *cause = "";
    if (surface_contains(surface, (struct vector){own.y, own.x})) {
        cause = "; east and north seem to be swapped";
    } else if (surface_contains(surface, scaled(own, 1 / metres))) {
        cause = "; the point seems to be in metres, and a bare number counts the surface's unit";
    } else if (distance_off(surface, own) > FAR_MISS) {
        cause = "; the point seems to be in other coordinates";
    }
    text_append(advice.text, sizeof advice.text, "%s", cause);
    return advice;
}

struct vector surface_to_plan(const struct loaded_surface *surface, struct vector own) {
    return frame_to_plan(&surface->file.frame, own);
}

bool surface_to_local(const struct loaded_surface *surface, struct vector own, q16 *x, q16 *z) {
    struct vector plan = surface_to_plan(surface, own);
    if (!(fabs(plan.x) <= MAX_LOCAL && fabs(plan.y) <= MAX_LOCAL)) {
        return false;
    }
    *x = (q16)lround(plan.x * Q16_ONE);
    *z = (q16)lround(-plan.y * Q16_ONE);
    return true;
}

double surface_east_angle(const struct loaded_surface *surface, struct vector own) {
    struct vector rates[2];
    frame_rates(&surface->file.frame, own, rates);
    return atan2(rates[0].y, rates[0].x);
}

double surface_length_shown(const struct loaded_surface *surface, double metres) {
    return metres / unit_in_metres(surface->unit);
}

struct vector3 surface_shown(const struct loaded_surface *surface, struct vector3 local) {
    struct vector own = surface_to_own(surface, local.x, local.z);
    double unit = surface->file.system.is_in_degrees ? 1 : unit_in_metres(surface->unit);
    double level = (double)surface->origin_elevation + local.y;
    return (struct vector3){own.x / unit, own.y / unit,
                            level / unit_in_metres(surface->elevation_unit)};
}

/* A degree is some 10^5 m. */
int surface_decimals(const struct loaded_surface *surface, int usual) {
    return surface->file.system.is_in_degrees ? usual + 5 : usual;
}

const char *surface_coordinate_unit(const struct loaded_surface *surface) {
    return surface->file.system.is_in_degrees ? "deg" : surface->unit->name;
}

struct number_text surface_own_text(const struct loaded_surface *surface, double own) {
    return surface->file.system.is_in_degrees ? fixed_text(own, surface_decimals(surface, 6))
                                              : wide_text(llround(own * Q16_ONE), surface->unit);
}

struct number_text surface_east_text(const struct loaded_surface *surface, trundle_q48 x,
                                     trundle_q48 z) {
    return surface_own_text(surface, surface_to_own(surface, metres_of(x), metres_of(z)).x);
}

struct number_text surface_north_text(const struct loaded_surface *surface, trundle_q48 x,
                                      trundle_q48 z) {
    return surface_own_text(surface, surface_to_own(surface, metres_of(x), metres_of(z)).y);
}

struct number_text surface_elevation_text(const struct loaded_surface *surface, trundle_q48 y) {
    return wide_text(surface->origin_elevation * Q16_ONE + y, surface->elevation_unit);
}

/* ---- The lattice of a map ---- */

/* m. The finest suits a kerb. Each is a power of two, and so exact. */
#define FINEST_USUAL_CELL (1.0 / 64)

enum { USUAL_NODES = 1 << 18 };

/* The least lattice that holds the surface, with nodes at whole numbers of cells from the origin.
 * False if it has more than `most` nodes. */
static bool lay_lattice(const struct loaded_surface *surface, double cell, double most,
                        struct grid *grid) {
    const struct plan_frame *frame = &surface->file.frame;
    struct vector stretch = frame_metres(frame);
    struct vector step = {cell / stretch.x, cell / stretch.y};
    struct vector low = minus(surface->file.extent.low, frame->origin);
    struct vector high = minus(surface->file.extent.high, frame->origin);
    double west = floor(low.x / step.x);
    double north = ceil(high.y / step.y);
    double columns = greater(ceil(high.x / step.x) - west + 1, 2);
    double rows = greater(north - floor(low.y / step.y) + 1, 2);
    if (!(columns * rows <= most && greater(columns, rows) <= TRUNDLE_MAX_MAP_SIDE)) {
        return false;
    }
    double unit = unit_in_metres(surface->file.units[0]);
    *grid = (struct grid){(uint32_t)columns,
                          (uint32_t)rows,
                          (frame->origin.x + west * step.x) / unit,
                          (frame->origin.y + north * step.y) / unit,
                          step.x / unit,
                          step.y / unit};
    return true;
}

bool surface_grid(const struct loaded_surface *surface, struct grid *grid,
                  struct diagnostics *diagnostics) {
    *grid = surface->file.grid;
    if (grid->columns > 0) {
        return true;
    }
    if (surface->cell.given) {
        double cell = decimal_to_double(surface->cell.metres);
        return lay_lattice(surface, cell, TRUNDLE_MAX_MAP_NODES, grid) ||
               diag_fail_at(diagnostics, surface->file.file, 0,
                            "nodes %g m apart are past the limit of %d; give a larger {cell}", cell,
                            TRUNDLE_MAX_MAP_NODES);
    }
    double cell = surface->file.true_cell > 0 ? surface->file.true_cell : FINEST_USUAL_CELL;
    double most = surface->file.true_cell > 0 ? TRUNDLE_MAX_MAP_NODES : USUAL_NODES;
    while (!lay_lattice(surface, cell, most, grid)) {
        cell *= 2;
    }
    return true;
}

bool surface_node(const struct loaded_surface *surface, const struct grid *grid, uint32_t column,
                  uint32_t row, q16 *x, q16 *z) {
    double unit = unit_in_metres(surface->file.units[0]);
    return surface_to_local(surface, scaled(grid_node(grid, column, row), unit), x, z);
}
