#include "lib/site/loaded_surface.h"

#include "lib/base/text.h"
#include "lib/read/builtin.h"
#include "lib/read/format.h"
#include "lib/site/made_surfaces.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

/* m: coordinates that stay within this are left as they are. */
#define NEAR_ZERO 1000

enum { MAX_PROJECTION_BYTES = 1 << 16 };

/* ---- Reading ---- */

char *projection_path_of(const char *path) {
    const char *dot = strrchr(path, '.');
    bool has_ending = dot && !strchr(dot, '/');
    bool is_upper = has_ending && strcmp(dot, ".ASC") == 0;
    char *beside = NULL;
    int stem = (int)(has_ending ? (size_t)(dot - path) : strlen(path));
    return asprintf(&beside, "%.*s%s", stem, path, is_upper ? ".PRJ" : ".prj") < 0 ? NULL : beside;
}

/* The text of the .prj file beside a surface, for free(); NULL if there is none. */
static bool read_projection(const char *path, char **text, struct diagnostics *diagnostics) {
    char *beside = projection_path_of(path);
    bool read = beside || diag_no_memory(diagnostics);
    if (read && access(beside, F_OK) == 0) {
        struct source source;
        read = source_open(&source, beside, diagnostics);
        if (read) {
            *text =
                strndup(source.bytes, (size_t)lesser((double)source.size, MAX_PROJECTION_BYTES));
            read = *text || diag_no_memory(diagnostics);
            source_close(&source);
        }
    }
    free(beside);
    return read;
}

static bool read_file(struct surface *file, const char *name, struct read_options options,
                      struct diagnostics *diagnostics) {
    const struct made_surface *made = made_surface_named(name);
    struct stat found;
    bool is_file = stat(name, &found) == 0 && !S_ISDIR(found.st_mode);
    if (made && !is_file) {
        return (!options.units[0] ||
                diag_fail(diagnostics, "%s is in metres; leave {units} out", name)) &&
               made_surface_fill(made, file, diagnostics) &&
               surface_finish(file, &options, diagnostics);
    }
    if (!is_file && builtin_named(&builtin_grounds, name)) {
        return diag_fail(diagnostics, "'%s' is ground along a line; give it as {profile}", name);
    }
    if (made) {
        diag_note_at(diagnostics, name, 0, "this file hides the built-in surface of that name");
    }
    struct source source;
    if (!source_open_named(&source, &builtin_grounds, name, diagnostics)) {
        return false;
    }
    char *projection = NULL;
    bool read = read_projection(name, &projection, diagnostics);
    options.projection = projection;
    read = read && surface_read(&source, &options, file, diagnostics);
    free(projection);
    source_close(&source);
    return read;
}

/* ---- The origin ---- */

static void find_corners(struct loaded_surface *surface) {
    const struct surface *file = &surface->file;
    if (file->heights) {
        const struct grid *grid = &file->grid;
        double unit = unit_in_metres(file->units[0]);
        surface->south_west = scaled(grid_node(grid, 0, grid->rows - 1), unit);
        surface->north_east = scaled(grid_node(grid, grid->columns - 1, 0), unit);
        return;
    }
    struct vector low = {INFINITY, INFINITY};
    struct vector high = {-INFINITY, -INFINITY};
    for (size_t i = 0; i < file->point_count; i++) {
        struct vector3 point = file->points[i];
        low = (struct vector){lesser(low.x, point.x), lesser(low.y, point.y)};
        high = (struct vector){greater(high.x, point.x), greater(high.y, point.y)};
    }
    surface->south_west = low;
    surface->north_east = high;
}

static int64_t origin_for(double low, double high) {
    return low >= -NEAR_ZERO && high <= NEAR_ZERO ? 0 : llround((low + high) / 2);
}

static q16 local_level(const struct loaded_surface *surface, double level) {
    return (q16)lround((level - (double)surface->origin_elevation) * Q16_ONE);
}

static void choose_origin(struct loaded_surface *surface) {
    struct surface *file = &surface->file;
    if (!file->frame.moves) {
        surface->origin_east = origin_for(surface->south_west.x, surface->north_east.x);
        surface->origin_north = origin_for(surface->south_west.y, surface->north_east.y);
        file->frame.origin =
            (struct vector){(double)surface->origin_east, (double)surface->origin_north};
    }
    surface->origin_elevation = origin_for(file->lowest, file->highest);
    surface->lowest = local_level(surface, file->lowest);
    surface->highest = local_level(surface, file->highest);
}

/* ---- The core's ground ---- */

static trundle_q32 q32_of(double metres) {
    return llround(ldexp(metres, 32));
}

/* The map borrows the file's heights, which become local. */
static void make_map(struct loaded_surface *surface) {
    const struct surface *file = &surface->file;
    struct vector low = surface_to_plan(surface, surface->south_west);
    struct vector high = surface_to_plan(surface, surface->north_east);
    surface->map = (trundle_height_map){
        .heights = {.values = file->heights},
        .columns = file->grid.columns,
        .rows = file->grid.rows,
        .spacing = q32_of(surface_true_cell(file)),
        .x = q32_of(low.x),
        .z = q32_of(-high.y),
    };
    surface->bounds = (trundle_box){(q16)lround(low.x * Q16_ONE), (q16)lround(-high.y * Q16_ONE),
                                    (q16)lround(high.x * Q16_ONE), (q16)lround(-low.y * Q16_ONE)};
    q16 shift = (q16)(surface->origin_elevation * Q16_ONE);
    for (size_t i = 0; shift && i < (size_t)file->grid.columns * file->grid.rows; i++) {
        file->heights[i] -= file->heights[i] == TRUNDLE_NO_HEIGHT ? 0 : shift;
    }
}

static bool make_points(struct loaded_surface *surface, struct diagnostics *diagnostics) {
    const struct surface *file = &surface->file;
    struct vector low = {INFINITY, INFINITY};
    struct vector high = {-INFINITY, -INFINITY};
    for (size_t i = 0; i < file->point_count; i++) {
        struct vector own = {file->points[i].x, file->points[i].y};
        struct vector plan = surface_to_plan(surface, own);
        low = (struct vector){lesser(low.x, plan.x), lesser(low.y, plan.y)};
        high = (struct vector){greater(high.x, plan.x), greater(high.y, plan.y)};
        trundle_point3 *point = &surface->points[i];
        *point = (trundle_point3){.y = local_level(surface, file->points[i].z)};
        (void)surface_to_local(surface, own, &point->x, &point->z); /* or the span is refused */
    }
    double span = greater(high.x - low.x, high.y - low.y);
    if (!(span <= SURFACE_MAX_SPAN)) {
        return diag_fail_at(diagnostics, file->file, 0,
                            "it spans %.0f m, and the limit is %d m; has it a stray point?", span,
                            SURFACE_MAX_SPAN);
    }
    surface->bounds = (trundle_box){(q16)lround(low.x * Q16_ONE), (q16)lround(-high.y * Q16_ONE),
                                    (q16)lround(high.x * Q16_ONE), (q16)lround(-low.y * Q16_ONE)};
    return true;
}

#define MAX_LAYERS 4

/* Triangles that do not overlap cover their bounding box at most once. */
static bool check_layers(const struct loaded_surface *surface, struct diagnostics *diagnostics) {
    const struct surface *file = &surface->file;
    struct vector size = minus(surface->north_east, surface->south_west);
    double area = 0;
    for (size_t i = 0; i < file->triangle_count; i++) {
        const uint32_t *corners = file->triangles[i].corners;
        struct vector3 first = file->points[corners[0]];
        struct vector3 normal = cross3(minus3(file->points[corners[1]], first),
                                       minus3(file->points[corners[2]], first));
        area += fabs(normal.z) / 2;
    }
    return (area > 0 && area <= MAX_LAYERS * size.x * size.y) ||
           diag_fail_at(diagnostics, file->file, 0,
                        "its faces have no area in plan, or lie over one another many times");
}

/* The mesh borrows the file's triangles. The file's points are not needed again. */
static bool make_mesh(struct loaded_surface *surface, struct diagnostics *diagnostics) {
    struct surface *file = &surface->file;
    uint32_t room = TRUNDLE_MESH_INDEX_LENGTH(file->triangle_count);
    surface->points = malloc(file->point_count * sizeof *surface->points);
    surface->index = malloc(room * sizeof *surface->index);
    if (!surface->points || !surface->index) {
        return diag_no_memory(diagnostics);
    }
    if (!make_points(surface, diagnostics) || !check_layers(surface, diagnostics)) {
        return false;
    }
    free(file->points);
    file->points = NULL;
    surface->mesh = (trundle_mesh){.points = surface->points,
                                   .triangles = file->triangles,
                                   .point_count = (uint32_t)file->point_count,
                                   .triangle_count = (uint32_t)file->triangle_count};
    trundle_status status = TRUNDLE_OFF_SURFACE;
    return status == TRUNDLE_OK ||
           diag_fail_at(diagnostics, file->file, 0, "%s", trundle_status_text(status));
}

trundle_status surface_prepare(const struct loaded_surface *surface, const trundle_vehicle *vehicle,
                               trundle_surface_scene *scene) {
    return surface_has_mesh(surface) ? TRUNDLE_OFF_SURFACE
                                     : trundle_surface_prepare(scene, &surface->map, vehicle);
}

trundle_status surface_height(const struct loaded_surface *surface, q16 x, q16 z, q16 *height) {
    return surface_has_mesh(surface) ? TRUNDLE_OFF_SURFACE
                                     : trundle_height_map_at(&surface->map, x, z, height);
}

/* ---- Making one ---- */

static void describe(struct loaded_surface *surface) {
    const struct surface *file = &surface->file;
    const struct unit *const *units = file->units;
    char *text = surface->description;
    size_t size = sizeof surface->description;
    text_append(text, size, *file->part ? "%s (%s)" : "%s%s", file->form, file->part);
    if (surface_has_mesh(surface)) {
        text_append(text, size, ", %zu triangles", file->triangle_count);
    } else {
        text_append(text, size, ", %u by %u nodes %.5g %s apart", file->grid.columns,
                    file->grid.rows, surface_true_cell(file) / unit_in_metres(units[0]),
                    units[0]->name);
    }
    text_append(text, size, ", levels %.3f to %.3f %s", file->lowest / unit_in_metres(units[1]),
                file->highest / unit_in_metres(units[1]), units[1]->name);
    text_make_printable(text);
}

static void start(struct loaded_surface *surface, const char *name, const char *form) {
    *surface = (struct loaded_surface){.file = {.file = name, .form = form}};
    text_copy_printable(surface->name, sizeof surface->name, name);
}

static bool finish(struct loaded_surface *surface, struct diagnostics *diagnostics) {
    surface->unit = surface->file.units[0];
    surface->elevation_unit = surface->file.units[1];
    find_corners(surface);
    choose_origin(surface);
    if (surface->file.heights) {
        make_map(surface);
    } else if (!make_mesh(surface, diagnostics)) {
        return false;
    }
    describe(surface);
    return true;
}

bool surface_load(struct loaded_surface *surface, const char *name,
                  const struct read_options *options, struct diagnostics *diagnostics) {
    start(surface, name, NULL);
    surface->cell = options->cell;
    return read_file(&surface->file, name, *options, diagnostics) && finish(surface, diagnostics);
}

bool surface_from_heights(struct loaded_surface *surface, const double *levels, struct grid grid,
                          struct diagnostics *diagnostics) {
    const struct read_options options = {.units = {unit_metre, unit_metre}};
    struct surface *file = &surface->file;
    start(surface, "the surface", "an array of heights");
    surface_settle_units(file, &options, diagnostics);
    file->grid = grid;
    bool made = surface_start_grid(file, grid.columns, grid.rows, diagnostics);
    for (size_t i = 0; made && i < (size_t)grid.columns * grid.rows; i++) {
        made = surface_round_level(file, levels[i], &options, &file->heights[i], diagnostics);
    }
    return made && surface_finish(file, &options, diagnostics) && finish(surface, diagnostics);
}

bool surface_from_triangles(struct loaded_surface *surface, const double *points,
                            size_t point_count, const uint32_t *corners, size_t triangle_count,
                            struct diagnostics *diagnostics) {
    const struct read_options options = {.units = {unit_metre, unit_metre}};
    struct surface *file = &surface->file;
    start(surface, "the surface", "an array of triangles");
    surface_settle_units(file, &options, diagnostics);
    bool made = true;
    for (size_t i = 0; made && i < point_count; i++) {
        const double *at = &points[3 * i];
        made = surface_add_point(file, (struct vector3){at[0], at[1], at[2]}, diagnostics);
    }
    for (size_t i = 0; made && i < triangle_count; i++) {
        const uint32_t *at = &corners[3 * i];
        made = surface_add_triangle(file, (trundle_triangle){{at[0], at[1], at[2]}}, diagnostics);
    }
    return made && surface_finish(file, &options, diagnostics) && finish(surface, diagnostics);
}

void surface_free(struct loaded_surface *surface) {
    surface_free_file(&surface->file);
    free(surface->points);
    free(surface->index);
    *surface = (struct loaded_surface){0};
}
