#include "lib/read/surface.h"

#include "lib/base/array.h"
#include "lib/read/gdal_advice.h"

#include <stdlib.h>

struct vector frame_to_plan(const struct frame *frame, struct vector own) {
    struct vector d = minus(own, frame->origin);
    if (!frame->moves) {
        return d;
    }
    struct vector by_x =
        plus(frame->by_x, plus(scaled(frame->by_xx, d.x), scaled(frame->by_xy, d.y)));
    struct vector by_y = plus(frame->by_y, scaled(frame->by_yy, d.y));
    return plus(scaled(by_x, d.x), scaled(by_y, d.y));
}

/* Newton's method, from the origin. The squares are small, so a few rounds settle it. */
struct vector frame_to_own(const struct frame *frame, struct vector plan) {
    if (!frame->moves) {
        return plus(frame->origin, plan);
    }
    struct vector d = {0, 0};
    for (int round = 0; round < 6; round++) {
        struct vector miss = minus(plan, frame_to_plan(frame, plus(frame->origin, d)));
        struct vector by_x =
            plus(frame->by_x, plus(scaled(frame->by_xx, 2 * d.x), scaled(frame->by_xy, d.y)));
        struct vector by_y =
            plus(frame->by_y, plus(scaled(frame->by_yy, 2 * d.y), scaled(frame->by_xy, d.x)));
        struct vector step = {cross(miss, by_y), cross(by_x, miss)};
        d = plus(d, scaled(step, 1 / cross(by_x, by_y)));
    }
    return plus(frame->origin, d);
}

struct vector frame_metres(const struct frame *frame) {
    return frame->moves ? (struct vector){norm(frame->by_x), norm(frame->by_y)}
                        : (struct vector){1, 1};
}

double surface_true_cell(const struct surface *surface) {
    return surface->grid.cell * unit_in_metres(surface->units[0]) * frame_metres(&surface->frame).x;
}

bool surface_add_point(struct surface *surface, struct vector3 point,
                       struct diagnostics *diagnostics) {
    if (surface->point_count == SURFACE_MAX_POINTS) {
        return diag_fail_at(diagnostics, surface->file, 0, "a surface has at most %d points",
                            SURFACE_MAX_POINTS);
    }
    if (!(fabs(point.x) < 1e9 && fabs(point.y) < 1e9 && fabs(point.z) <= SURFACE_MAX_LEVEL)) {
        return diag_fail_at(diagnostics, surface->file, 0,
                            "east %g, north %g and level %g are nowhere on a map", point.x, point.y,
                            point.z);
    }
    return ARRAY_PUSH(surface->points, surface->point_capacity, surface->point_count, point) ||
           diag_no_memory(diagnostics);
}

bool surface_add_triangle(struct surface *surface, trundle_triangle triangle,
                          struct diagnostics *diagnostics) {
    if (surface->triangle_count == TRUNDLE_MAX_MESH_TRIANGLES) {
        return diag_fail_at(diagnostics, surface->file, 0, "a surface has at most %d triangles",
                            TRUNDLE_MAX_MESH_TRIANGLES);
    }
    for (size_t i = 0; i < 3; i++) {
        if (triangle.corners[i] >= surface->point_count) {
            return diag_fail_at(diagnostics, surface->file, 0,
                                "a triangle names point %u, which is not there",
                                triangle.corners[i]);
        }
    }
    return ARRAY_PUSH(surface->triangles, surface->triangle_capacity, surface->triangle_count,
                      triangle) ||
           diag_no_memory(diagnostics);
}

static bool take_unit(struct surface *surface, int axis, double metres,
                      struct diagnostics *diagnostics) {
    surface->units[axis] = unit_of_length(metres);
    return surface->units[axis] || metres == 0 ||
           diag_fail_at(diagnostics, surface->file, 0,
                        "its unit of %g m is not one that is read; give the nearest with {units}",
                        metres);
}

bool surface_heed_projection(struct surface *surface, struct projection_facts facts,
                             const struct read_options *options, struct diagnostics *diagnostics) {
    if (options->units[0]) {
        return true;
    }
    surface->grid.row_cell = surface->grid.cell;
    struct vector centre = grid_centre(&surface->grid);
    if (facts.kind == PROJECTION_DEGREES) {
        return diag_fail_at(diagnostics, surface->file, 0, "its coordinates are degrees; %s",
                            advise_projecting(surface->file, centre, false).text);
    }
    if (facts.kind == PROJECTION_MERCATOR) {
        centre = projection_to_degrees(surface->projection.definition, centre);
        return diag_fail_at(diagnostics, surface->file, 0,
                            "its Mercator projection stretches distances, which flattens slopes "
                            "(to accept that, give {units} m); %s",
                            advise_projecting(surface->file, centre, false).text);
    }
    return take_unit(surface, 0, facts.unit, diagnostics) &&
           take_unit(surface, 1, facts.vertical_unit, diagnostics);
}

void surface_settle_units(struct surface *surface, const struct read_options *options,
                          struct diagnostics *diagnostics) {
    const struct unit **units = surface->units;
    if (options->units[0]) {
        units[0] = options->units[0];
        units[1] = options->units[1];
    }
    units[0] = units[0] ? units[0] : unit_metre;
    if (!units[1] && units[0] != unit_metre) {
        diag_warn_at(diagnostics, surface->file, 0,
                     "it names no unit for its levels, so they are taken in %s, like its "
                     "coordinates; if they are metres, give {units} %s,m",
                     units[0]->name, units[0]->name);
    }
    units[1] = units[1] ? units[1] : units[0];
}

bool surface_size_grid(struct surface *surface, double columns, double rows,
                       struct diagnostics *diagnostics) {
    if (!(columns >= 2 && rows >= 2) || columns != floor(columns) || rows != floor(rows)) {
        return diag_fail_at(diagnostics, surface->file, 0,
                            "it has %g columns and %g rows; a surface needs whole numbers of "
                            "them, and at least 2 of each",
                            columns, rows);
    }
    if (greater(columns, rows) > TRUNDLE_MAX_MAP_SIDE || columns * rows > TRUNDLE_MAX_MAP_NODES) {
        return diag_fail_at(diagnostics, surface->file, 0,
                            "%.10g by %.10g nodes are past the limit of %d in all (16384 by 16384) "
                            "and %d a side; %s",
                            columns, rows, TRUNDLE_MAX_MAP_NODES, TRUNDLE_MAX_MAP_SIDE,
                            advise_cutting(surface->file, columns, rows, 10000).text);
    }
    surface->grid.columns = (uint32_t)columns;
    surface->grid.rows = (uint32_t)rows;
    return true;
}

bool surface_start_grid(struct surface *surface, double columns, double rows,
                        struct diagnostics *diagnostics) {
    if (!surface_size_grid(surface, columns, rows, diagnostics)) {
        return false;
    }
    surface->heights = malloc((size_t)(columns * rows) * sizeof *surface->heights);
    return surface->heights || diag_no_memory(diagnostics);
}

bool surface_place_bare_grid(struct surface *surface, const struct read_options *options,
                             struct diagnostics *diagnostics) {
    if (!options->cell.given) {
        return diag_fail_at(diagnostics, surface->file, 0,
                            "it does not say how far apart its heights are; give that, as in "
                            "{cell} 0.1");
    }
    struct grid *grid = &surface->grid;
    grid->cell = decimal_to_double(options->cell.metres) / unit_in_metres(surface->units[0]);
    grid->west = 0;
    grid->north = grid->cell * (grid->rows - 1);
    surface->is_bare = true;
    return true;
}

bool surface_scale_greys(struct surface *surface, double white, const struct read_options *options,
                         struct level_scale *scale, struct diagnostics *diagnostics) {
    if (!options->heights[0].given) {
        return diag_fail_at(diagnostics, surface->file, 0,
                            "a picture does not say what levels its shades stand for; give those "
                            "of black and of white, as in {heights} 0,2.5");
    }
    double unit = unit_in_metres(surface->units[1]);
    scale->offset = decimal_to_double(options->heights[0].metres) / unit;
    scale->scale = (decimal_to_double(options->heights[1].metres) / unit - scale->offset) / white;
    surface->is_greyscale = true;
    return true;
}

static bool is_no_data_code(double level, double unit) {
    /* In millimetres, these are levels like any other. */
    return unit > 0.1 && (level == -9999 || level == -10000 || level == -32767 || level == -32768);
}

bool surface_round_level(const struct surface *surface, double level,
                         const struct read_options *options, q16 *height,
                         struct diagnostics *diagnostics) {
    double unit = unit_in_metres(surface->units[1]);
    double metres = level * unit;
    if (fabs(metres) <= SURFACE_MAX_LEVEL && !is_no_data_code(level, unit)) {
        *height = (q16)lround(metres * Q16_ONE);
        return true;
    }
    *height = TRUNDLE_NO_HEIGHT;
    return isnan(level) || options->skip_missing ||
           diag_fail_at(diagnostics, surface->file, 0,
                        "a level of %g %s is a code for no data, or past the limit of %d m; "
                        "leave such nodes out with {skip-missing}, or give the right {units}",
                        level, surface->units[1]->name, SURFACE_MAX_LEVEL);
}

/* A point that no triangle uses is no part of the ground, and may be far from it. */
static bool drop_unused_points(struct surface *surface) {
    uint32_t *numbers = calloc(surface->point_count, sizeof *numbers);
    if (!numbers) {
        return false;
    }
    for (size_t i = 0; i < 3 * surface->triangle_count; i++) {
        numbers[surface->triangles[i / 3].corners[i % 3]] = 1;
    }
    uint32_t kept = 0;
    for (size_t i = 0; i < surface->point_count; i++) {
        if (numbers[i]) {
            numbers[i] = kept;
            surface->points[kept++] = surface->points[i];
        }
    }
    surface->point_count = kept;
    for (size_t i = 0; i < 3 * surface->triangle_count; i++) {
        uint32_t *corner = &surface->triangles[i / 3].corners[i % 3];
        *corner = numbers[*corner];
    }
    free(numbers);
    return true;
}

static void find_levels(struct surface *surface) {
    q16 lowest = Q16_MAX;
    q16 highest = Q16_MIN;
    for (size_t i = 0; i < (size_t)surface->grid.columns * surface->grid.rows; i++) {
        q16 height = surface->heights[i];
        if (height != TRUNDLE_NO_HEIGHT) {
            lowest = height < lowest ? height : lowest;
            highest = height > highest ? height : highest;
        }
    }
    surface->lowest = metres_of(lowest);
    surface->highest = metres_of(highest);
    for (size_t i = 0; i < surface->point_count; i++) {
        double level = surface->points[i].z;
        surface->lowest = lesser(surface->lowest, level);
        surface->highest = greater(surface->highest, level);
    }
}

/* Read as metres, a grid in degrees has cells of under a millimetre, or is taller than it is wide.
 */
static bool seems_in_degrees(const struct surface *surface) {
    const struct grid *grid = &surface->grid;
    double side = grid->cell * greater(grid->columns, grid->rows);
    bool is_on_globe = grid->west >= -181 && grid->west <= 360 && fabs(grid->north) <= 91;
    double south = grid->north - grid->cell * (grid->rows - 1);
    bool is_at_zero = greater(fabs(grid->west), fabs(south)) <= grid->cell;
    return is_on_globe && !is_at_zero && grid->cell < 0.05 &&
           (grid->cell < 0.001 || surface->highest - surface->lowest > 2 * side);
}

static bool check_grid(const struct surface *surface, const struct read_options *options,
                       struct diagnostics *diagnostics) {
    const struct grid *grid = &surface->grid;
    double unit = unit_in_metres(surface->units[0]);
    double cell = grid->cell * unit;
    if (options->cell.given && !surface->is_bare) {
        return diag_fail_at(diagnostics, surface->file, 0,
                            "its nodes are %g %s apart by its own account; leave {cell} out",
                            grid->cell, surface->units[0]->name);
    }
    if (!(cell > 0 && fabs(grid->west * unit) < 1e9 && fabs(grid->north * unit) < 1e9)) {
        return diag_fail_at(diagnostics, surface->file, 0,
                            "cells of %g from east %g, north %g are nowhere on a map", grid->cell,
                            grid->west, grid->north);
    }
    if (!options->units[0] && !surface->projection.definition && seems_in_degrees(surface)) {
        return diag_fail_at(diagnostics, surface->file, 0,
                            "its coordinates seem to be degrees (if not, give {units} m); %s",
                            advise_projecting(surface->file, grid_centre(grid), true).text);
    }
    if (cell < ldexp(TRUNDLE_MIN_MAP_SPACING, -32) || cell > ldexp(TRUNDLE_MAX_MAP_SPACING, -32)) {
        return diag_fail_at(diagnostics, surface->file, 0,
                            "its nodes are %g m apart, and the limits are 1 mm and 100 m", cell);
    }
    double span = cell * (greater(grid->columns, grid->rows) - 1);
    return span <= SURFACE_MAX_SPAN ||
           diag_fail_at(diagnostics, surface->file, 0, "it spans %.0f m, and the limit is %d m; %s",
                        span, SURFACE_MAX_SPAN,
                        advise_cutting(surface->file, grid->columns, grid->rows,
                                       floor(SURFACE_MAX_SPAN / cell))
                            .text);
}

bool surface_finish(struct surface *surface, const struct read_options *options,
                    struct diagnostics *diagnostics) {
    surface->grid.row_cell = surface->grid.row_cell ? surface->grid.row_cell : surface->grid.cell;
    if (!surface->heights) {
        if (surface->triangle_count == 0) {
            return diag_fail_at(diagnostics, surface->file, 0, "it has no triangles");
        }
        if (!drop_unused_points(surface)) {
            return diag_no_memory(diagnostics);
        }
    }
    find_levels(surface);
    if (surface->lowest > surface->highest) {
        return diag_fail_at(diagnostics, surface->file, 0, "every one of its heights is missing");
    }
    if (options->heights[0].given && !surface->is_greyscale) {
        return diag_fail_at(diagnostics, surface->file, 0,
                            "it holds levels, not shades of grey; leave {heights} out");
    }
    if (options->layer && surface->heights) {
        return diag_fail_at(diagnostics, surface->file, 0, "it has no layers; leave {layer} out");
    }
    return !surface->heights || check_grid(surface, options, diagnostics);
}

void surface_free_file(struct surface *surface) {
    projection_free(&surface->projection);
    free(surface->heights);
    free(surface->points);
    free(surface->triangles);
    *surface = (struct surface){0};
}
