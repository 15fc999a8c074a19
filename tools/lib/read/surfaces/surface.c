/* What every reader of a surface shares: its units, its limits, and the last steps. */
#include "lib/base/array.h"
#include "lib/read/surfaces/readers.h"

#include <stdlib.h>

#define CUT_IT "cut out the part that you need, as with gdal_translate -srcwin"

/* Cells this near to square stay a grid, and the frame makes up the difference. */
#define SQUARE_ENOUGH 5e-4

/* ---- Units ---- */

bool surface_settle_units(struct surface *surface) {
    const struct unit **units = surface->units;
    const struct unit *const *asked = surface->options->units;
    const double lengths[] = {surface->system.unit, surface->system.vertical_unit};
    for (size_t i = 0; i < 2; i++) {
        units[i] = asked[0] ? asked[asked[i] ? i : 0] : units[i];
        units[i] = units[i] ? units[i] : unit_of_length(lengths[i]);
        if (!units[i] && lengths[i] > 0) {
            return read_fail(surface,
                             "its unit of %g m is not one that is read; give the nearest "
                             "with {units}",
                             lengths[i]);
        }
    }
    /* A ceiling's bare numbers count what its ground's do. */
    const struct surface *ground = surface->ground;
    units[0] = units[0] || !ground ? units[0] : ground->units[0];
    units[0] = units[0] && !surface->system.is_in_degrees ? units[0] : unit_metre;
    units[1] = !units[1] && ground && units[0] == ground->units[0] ? ground->units[1] : units[1];
    if (!units[1] && units[0] != unit_metre) {
        diag_warn_at(surface->diagnostics, surface->file, 0,
                     "it names no unit for its levels, so they are taken in %s, like its "
                     "coordinates; if they are metres, give {units} %s,m",
                     units[0]->name, units[0]->name);
    }
    units[1] = units[1] ? units[1] : units[0];
    return true;
}

bool surface_take_system(struct surface *surface, struct system_claim claim) {
    bool is_overruled = surface->options->units[0] != NULL;
    claim.unit = is_overruled ? NULL : surface->units[0];
    claim.may_be_unknown = is_overruled || surface->units[0];
    return system_read(&surface->system, &claim, surface->file, surface->diagnostics) &&
           surface_settle_units(surface);
}

/* ---- Heights, points and triangles ---- */

bool surface_size_grid(struct surface *surface, double columns, double rows) {
    if (!(columns >= 2 && rows >= 2) || columns != floor(columns) || rows != floor(rows)) {
        return read_fail(surface,
                         "it has %g columns and %g rows; a surface needs whole numbers of them, "
                         "and at least 2 of each",
                         columns, rows);
    }
    if (greater(columns, rows) > TRUNDLE_MAX_MAP_SIDE || columns * rows > TRUNDLE_MAX_MAP_NODES) {
        return read_fail(surface,
                         "%.10g by %.10g nodes are past the limit of %d in all (16384 by 16384) "
                         "and %d a side; " CUT_IT,
                         columns, rows, TRUNDLE_MAX_MAP_NODES, TRUNDLE_MAX_MAP_SIDE);
    }
    surface->grid.columns = (uint32_t)columns;
    surface->grid.rows = (uint32_t)rows;
    return true;
}

bool surface_start_grid(struct surface *surface, double columns, double rows) {
    if (!surface_size_grid(surface, columns, rows)) {
        return false;
    }
    surface->heights = malloc((size_t)(columns * rows) * sizeof *surface->heights);
    return surface->heights || diag_no_memory(surface->diagnostics);
}

bool surface_place_bare_grid(struct surface *surface) {
    if (!surface->options->cell.given) {
        return read_fail(
            surface, "it does not say how far apart its heights are; give that, as in {cell} 0.1");
    }
    struct grid *grid = &surface->grid;
    grid->cell =
        decimal_to_double(surface->options->cell.metres) / unit_in_metres(surface->units[0]);
    grid->north = grid->cell * (grid->rows - 1);
    surface->is_bare = true;
    return true;
}

bool surface_round_level(const struct surface *surface, double level, q16 *height) {
    double unit = unit_in_metres(surface->units[1]);
    double metres = level * (surface->system.counts_depth ? -unit : unit);
    /* In millimetres, these are levels like any other. */
    bool is_code = level <= -9999 && unit > 0.1 &&
                   (level == -9999 || level == -10000 || level == -32767 || level == -32768);
    if (fabs(metres) <= SURFACE_MAX_LEVEL && !is_code) {
        *height = (q16)(metres * Q16_ONE + copysign(0.5, metres));
        return true;
    }
    *height = TRUNDLE_NO_HEIGHT;
    return isnan(level) || surface->options->skip_missing ||
           read_fail(surface,
                     "a level of %g %s is a code for no data, or past the limit of %d m; leave "
                     "such nodes out with {skip-missing}, or give the right {units}",
                     level, surface->units[1]->name, SURFACE_MAX_LEVEL);
}

bool surface_add_point(struct surface *surface, struct vector3 point) {
    if (surface->point_count == SURFACE_MAX_POINTS) {
        return read_fail(surface, "a surface has at most %d points", SURFACE_MAX_POINTS);
    }
    if (!(fabs(point.x) < 1e9 && fabs(point.y) < 1e9 && fabs(point.z) <= SURFACE_MAX_LEVEL)) {
        return read_fail(surface, "east %g, north %g and level %g are nowhere on a map", point.x,
                         point.y, point.z);
    }
    return ARRAY_PUSH(surface->points, surface->point_capacity, surface->point_count, point) ||
           diag_no_memory(surface->diagnostics);
}

bool surface_add_file_point(struct surface *surface, struct vector3 point) {
    double unit = unit_in_metres(surface->units[0]);
    q16 level = 0;
    return surface_round_level(surface, point.z, &level) &&
           (level != TRUNDLE_NO_HEIGHT ||
            read_fail(surface, "its point at east %.12g, north %.12g has a code for a level",
                      point.x, point.y)) &&
           surface_add_point(surface,
                             (struct vector3){point.x * unit, point.y * unit, metres_of(level)});
}

bool surface_add_triangle(struct surface *surface, trundle_triangle triangle) {
    if (surface->triangle_count == TRUNDLE_MAX_MESH_TRIANGLES) {
        return read_fail(surface, "a surface has at most %d triangles", TRUNDLE_MAX_MESH_TRIANGLES);
    }
    for (size_t i = 0; i < 3; i++) {
        if (triangle.corners[i] >= surface->point_count) {
            return read_fail(surface, "a triangle names point %u, which is not there",
                             triangle.corners[i]);
        }
    }
    return ARRAY_PUSH(surface->triangles, surface->triangle_capacity, surface->triangle_count,
                      triangle) ||
           diag_no_memory(surface->diagnostics);
}

/* A point that no triangle uses is no part of the ground, and may be far from it. */
static bool drop_unused_points(struct surface *surface) {
    if (surface->triangle_count == 0) {
        return read_fail(surface, "it has no triangles");
    }
    uint32_t *numbers = calloc(surface->point_count, sizeof *numbers);
    if (!numbers) {
        return diag_no_memory(surface->diagnostics);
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

/* ---- Grids ---- */

static struct vector3 own_node(const struct surface *surface, uint32_t column, uint32_t row) {
    struct vector at = grid_node(&surface->grid, column, row);
    at = plus(at, (struct vector){surface->skew.y * row, surface->skew.x * column});
    at = scaled(at, unit_in_metres(surface->units[0]));
    return (struct vector3){at.x, at.y, 0};
}

/* Each cell is split as the core splits it, from south-west to north-east. */
static bool grid_to_triangles(struct surface *surface) {
    uint32_t columns = surface->grid.columns;
    size_t count = (size_t)columns * surface->grid.rows;
    const q16 *heights = surface->heights;
    if (2 * count > TRUNDLE_MAX_MESH_TRIANGLES) {
        return read_fail(surface,
                         "its cells are not square in true metres, and the limit for such a "
                         "raster is %d nodes (2896 by 2896); " CUT_IT,
                         TRUNDLE_MAX_MESH_TRIANGLES / 2);
    }
    bool made = true;
    for (uint32_t i = 0; made && columns > 0 && i < count; i++) {
        struct vector3 point = own_node(surface, i % columns, i / columns);
        point.z = heights[i] == TRUNDLE_NO_HEIGHT ? 0 : metres_of(heights[i]);
        made = surface_add_point(surface, point);
        if (i % columns == 0 || i < columns || heights[i - 1] == TRUNDLE_NO_HEIGHT ||
            heights[i - columns] == TRUNDLE_NO_HEIGHT) {
            continue;
        }
        const uint32_t thirds[] = {i, i - columns - 1}; /* south-east, and north-west */
        for (size_t half = 0; made && half < 2; half++) {
            made = heights[thirds[half]] == TRUNDLE_NO_HEIGHT ||
                   surface_add_triangle(surface,
                                        (trundle_triangle){{i - 1, thirds[half], i - columns}});
        }
    }
    free(surface->heights);
    surface->heights = NULL;
    return made && drop_unused_points(surface);
}

/* Checks its cells, and makes triangles of it unless they are square on the ground. */
static bool settle_grid(struct surface *surface, bool is_moved) {
    struct grid *grid = &surface->grid;
    struct plan_frame *frame = &surface->frame;
    struct vector stretch = scaled(frame_metres(frame), unit_in_metres(surface->units[0]));
    double width = hypot(grid->cell * stretch.x, surface->skew.x * stretch.y);
    double height = hypot(surface->skew.y * stretch.x, grid->row_cell * stretch.y);
    surface->true_cell = greater(width, height);
    if (!is_moved && (lesser(width, height) < ldexp(TRUNDLE_MIN_MAP_SPACING, -32) ||
                      surface->true_cell > ldexp(TRUNDLE_MAX_MAP_SPACING, -32))) {
        return read_fail(surface,
                         "its nodes are %g by %g m apart, and the limits are 1 mm and 100 m", width,
                         height);
    }
    double span = greater(width * (grid->columns - 1), height * (grid->rows - 1));
    if (span > SURFACE_MAX_SPAN) {
        return read_fail(surface, "it spans %.0f m, and the limit is %d m; " CUT_IT, span,
                         SURFACE_MAX_SPAN);
    }
    bool is_upright = norm(surface->skew) == 0 && grid->cell > 0 && grid->row_cell > 0;
    double oblong = fabs(height / width - 1);
    if (is_upright && !frame->moves && !is_moved && oblong <= SQUARE_ENOUGH) {
        surface->true_cell = width;
        if (oblong * grid->rows <= 1e-3) { /* no node is a thousandth of a cell out */
            return true;
        }
        if (!surface->ground) {
            *frame = (struct plan_frame){frame->origin, true, .by_x = {1, 0},
                                         .by_y = {0, width / height}};
            return true;
        }
    }
    bool made = grid_to_triangles(surface);
    grid->columns = is_upright && !is_moved ? grid->columns : 0;
    return made;
}

/* ---- The last steps ---- */

static void find_extent(struct surface *surface) {
    const struct grid *grid = &surface->grid;
    q16 lowest = Q16_MAX;
    q16 highest = Q16_MIN;
    surface->extent = extent_of(surface->points, surface->point_count);
    if (surface->heights) {
        uint32_t right = grid->columns - 1;
        uint32_t bottom = grid->rows - 1;
        const struct vector3 corners[] = {own_node(surface, 0, 0), own_node(surface, right, 0),
                                          own_node(surface, 0, bottom),
                                          own_node(surface, right, bottom)};
        surface->extent = extent_of(corners, COUNT_OF(corners));
        for (size_t i = 0; i < (size_t)grid->columns * grid->rows; i++) {
            q16 height = surface->heights[i];
            lowest = height < lowest && height != TRUNDLE_NO_HEIGHT ? height : lowest;
            highest = height > highest && height != TRUNDLE_NO_HEIGHT ? height : highest;
        }
    }
    surface->lowest = metres_of(lowest);
    surface->highest = metres_of(highest);
    for (size_t i = 0; i < surface->point_count; i++) {
        surface->lowest = lesser(surface->lowest, surface->points[i].z);
        surface->highest = greater(surface->highest, surface->points[i].z);
    }
}

/* One code may hide another. */
static bool find_extent_without_codes(struct surface *surface) {
    for (bool has_dropped = true; has_dropped;) {
        has_dropped = false;
        find_extent(surface);
        if (!surface_drop_lone_code(surface, surface->lowest, &has_dropped) ||
            !surface_drop_lone_code(surface, surface->highest, &has_dropped)) {
            return false;
        }
    }
    return true;
}

/* Read as metres, ground in degrees is tiny, or is taller than it is wide. */
static bool seems_in_degrees(const struct surface *surface) {
    struct extent box = surface->extent;
    double side = greater(box.high.x - box.low.x, box.high.y - box.low.y);
    double cell = hypot(surface->grid.cell, surface->skew.x);
    bool is_tiny = surface->heights ? cell < 0.001 : side < 0.05;
    bool is_at_zero = greater(fabs(box.low.x), fabs(box.low.y)) <= cell;
    return may_be_degrees(box, INFINITY) && !is_at_zero &&
           (surface->heights ? cell : side) < 0.05 &&
           (is_tiny || surface->highest - surface->lowest > 2 * side);
}

static bool check_reading(const struct surface *surface) {
    const struct read_options *options = surface->options;
    const struct grid *grid = &surface->grid;
    if (surface->lowest > surface->highest) {
        return read_fail(surface, "every one of its heights is missing");
    }
    if (options->heights[0].given && !surface->is_greyscale) {
        return read_fail(surface, "it holds levels, not shades of grey; leave {heights} out");
    }
    if (options->layer && !options->shares_layer && !surface->has_layer) {
        return read_fail(surface, "it has no layers; leave {layer} out");
    }
    if (surface->heights && options->cell.given && !surface->is_bare) {
        return read_fail(surface, "its nodes are %g %s apart by its own account; leave {cell} out",
                         grid->cell,
                         surface->system.is_in_degrees ? "degrees" : surface->units[0]->name);
    }
    double area = grid->cell * grid->row_cell + surface->skew.x * surface->skew.y;
    if (surface->heights && !(fabs(area) > 0 && norm(surface->extent.low) < 1e9)) {
        return read_fail(surface, "cells of %g from east %g, north %g are nowhere on a map",
                         grid->cell, grid->west, grid->north);
    }
    return options->units[0] || surface->system.text || !seems_in_degrees(surface) ||
           read_fail(surface, "its coordinates seem to be degrees, but it names no coordinate "
                              "system; put its .prj file beside it, or if they are metres, give "
                              "{units} m");
}

/* Gives a ceiling its ground's frame. Its points `*must_move` if the two systems differ. */
static bool adopt_frame(struct surface *surface, bool *must_move) {
    const struct gis_system *own = &surface->system;
    const struct gis_system *target = &surface->ground->system;
    const bool are_on_globe = system_is_on_globe(own) && system_is_on_globe(target);
    surface->frame = surface->ground->frame;
    *must_move = are_on_globe && !systems_agree(own, target);
    return are_on_globe || own->is_in_degrees == target->is_in_degrees ||
           read_fail(surface, "one of it and the ground is in degrees, and the other names no "
                              "coordinate system");
}

static void scale_in_plan(struct surface *surface, double factor) {
    for (size_t i = 0; i < surface->point_count; i++) {
        surface->points[i].x *= factor;
        surface->points[i].y *= factor;
    }
}

static bool move_to_ground(struct surface *surface) {
    scale_in_plan(surface, 1 / unit_in_metres(surface->units[0]));
    bool moved =
        system_move_points(surface->system.text, surface->ground->system.text, surface->points,
                           surface->point_count, surface->file, surface->diagnostics);
    scale_in_plan(surface, unit_in_metres(surface->ground->units[0]));
    surface->true_cell = 0;
    return moved;
}

bool surface_finish(struct surface *surface) {
    struct grid *grid = &surface->grid;
    grid->row_cell = grid->row_cell == 0 && norm(surface->skew) == 0 ? grid->cell : grid->row_cell;
    if (!surface->heights && !surface->is_scattered && !drop_unused_points(surface)) {
        return false;
    }
    bool must_move = false;
    bool made = find_extent_without_codes(surface) && check_reading(surface);
    made =
        made && (surface->ground ? adopt_frame(surface, &must_move) : surface_find_frame(surface));
    made = made && (!surface->heights || settle_grid(surface, must_move));
    made = made && (!must_move || move_to_ground(surface));
    if (made && surface->is_scattered) {
        made = surface_triangulate(surface) && drop_unused_points(surface);
    }
    if (made && !surface->heights) {
        find_extent(surface);
    }
    return made && (!surface->is_drawn || surface->lowest != 0 || surface->highest != 0 ||
                    read_fail(surface, "all of it is at level 0, as a flat drawing is; export it "
                                       "with its levels, or for level ground give only {walls}"));
}

void surface_free_file(struct surface *surface) {
    free(surface->system.text);
    free(surface->heights);
    free(surface->points);
    free(surface->triangles);
    free(surface->breaks);
    *surface = (struct surface){0};
}
