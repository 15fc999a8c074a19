#include "lib/site/loaded_surface.h"

#include "lib/base/text.h"
#include "lib/read/builtin.h"
#include "lib/read/format.h"
#include "lib/site/made_surfaces.h"
#include "lib/site/sampling.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

/* m: coordinates that stay within this are left as they are. */
#define NEAR_ZERO 1000

enum { MAX_PROJECTION_BYTES = 1 << 16, USUAL_NODE_BUDGET = 1 << 25 };

/* m. The finest suits a kerb. Each is a power of two, and so exact. */
#define FINEST_USUAL_CELL (1.0 / 64)
#define COARSEST_USUAL_CELL 64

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

/* ---- The origin and the map ---- */

static void find_corners(struct loaded_surface *surface) {
    const struct surface *file = &surface->file;
    if (file->heights) {
        const struct grid *grid = &file->grid;
        double unit = unit_in_metres(file->units[0]);
        surface->south_west =
            scaled((struct vector){grid->west, grid->north - grid->cell * (grid->rows - 1)}, unit);
        surface->north_east = scaled(
            (struct vector){grid->west + grid->cell * (grid->columns - 1), grid->north}, unit);
        return;
    }
    struct vector low = {INFINITY, INFINITY};
    struct vector high = {-INFINITY, -INFINITY};
    for (size_t i = 0; i < 3 * file->triangle_count; i++) {
        struct vector3 corner = file->triangles[i / 3].corners[i % 3];
        low = (struct vector){lesser(low.x, corner.x), lesser(low.y, corner.y)};
        high = (struct vector){greater(high.x, corner.x), greater(high.y, corner.y)};
    }
    surface->south_west = low;
    surface->north_east = high;
}

static int64_t origin_for(double low, double high) {
    return low >= -NEAR_ZERO && high <= NEAR_ZERO ? 0 : llround((low + high) / 2);
}

static void choose_origin(struct loaded_surface *surface) {
    const struct surface *file = &surface->file;
    surface->origin_east = origin_for(surface->south_west.x, surface->north_east.x);
    surface->origin_north = origin_for(surface->south_west.y, surface->north_east.y);
    surface->origin_elevation = origin_for(file->lowest, file->highest);
    surface->lowest = (q16)lround((file->lowest - (double)surface->origin_elevation) * Q16_ONE);
    surface->highest = (q16)lround((file->highest - (double)surface->origin_elevation) * Q16_ONE);
}

static trundle_q32 q32_of(double metres) {
    return llround(ldexp(metres, 32));
}

/* The map borrows the file's heights, which become local. */
static void map_grid(struct loaded_surface *surface) {
    const struct surface *file = &surface->file;
    surface->map = (trundle_height_map){
        .heights = {.values = file->heights},
        .columns = file->grid.columns,
        .rows = file->grid.rows,
        .spacing = q32_of(file->grid.cell * unit_in_metres(file->units[0])),
        .x = q32_of(surface->south_west.x - (double)surface->origin_east),
        .z = q32_of((double)surface->origin_north - surface->north_east.y),
    };
    q16 shift = (q16)(surface->origin_elevation * Q16_ONE);
    for (size_t i = 0; shift && i < (size_t)file->grid.columns * file->grid.rows; i++) {
        file->heights[i] -= file->heights[i] == TRUNDLE_NO_HEIGHT ? 0 : shift;
    }
}

#define MAX_LAYERS 4

/* Triangles that do not overlap cover their bounding box at most once. */
static bool check_triangles(const struct loaded_surface *surface, struct diagnostics *diagnostics) {
    const struct surface *file = &surface->file;
    struct vector size = minus(surface->north_east, surface->south_west);
    double area = 0;
    for (size_t i = 0; i < file->triangle_count; i++) {
        const struct vector3 *corners = file->triangles[i].corners;
        area += fabs(cross3(minus3(corners[1], corners[0]), minus3(corners[2], corners[0])).z) / 2;
    }
    if (greater(size.x, size.y) > SURFACE_MAX_SPAN) {
        return diag_fail_at(diagnostics, file->file, 0,
                            "it spans %.0f m, and the limit is %d m; has it a stray point?",
                            greater(size.x, size.y), SURFACE_MAX_SPAN);
    }
    return (area > 0 && area <= MAX_LAYERS * size.x * size.y) ||
           diag_fail_at(diagnostics, file->file, 0,
                        "its faces have no area in plan, or lie over one another many times");
}

static void describe(struct loaded_surface *surface) {
    const struct surface *file = &surface->file;
    const struct unit *const *units = file->units;
    char *text = surface->description;
    size_t size = sizeof surface->description;
    *text = '\0';
    text_append(text, size, *file->part ? "%s (%s)" : "%s%s", file->form, file->part);
    if (file->triangles) {
        text_append(text, size, ", %zu triangles", file->triangle_count);
    }
    if (surface->map.columns) {
        struct grid grid = surface_grid(surface);
        text_append(text, size, "%s %u by %u nodes %.5g %s apart",
                    file->triangles ? " sampled at" : ",", grid.columns, grid.rows, grid.cell,
                    units[0]->name);
    }
    text_append(text, size, ", levels %.3f to %.3f %s", file->lowest / unit_in_metres(units[1]),
                file->highest / unit_in_metres(units[1]), units[1]->name);
    text_make_printable(text);
}

bool surface_load(struct loaded_surface *surface, const char *name,
                  const struct read_options *options, struct diagnostics *diagnostics) {
    *surface = (struct loaded_surface){
        .file = {.file = name}, .cell = options->cell, .node_budget = USUAL_NODE_BUDGET};
    text_copy_printable(surface->name, sizeof surface->name, name);
    if (!read_file(&surface->file, name, *options, diagnostics)) {
        return false;
    }
    surface->unit = surface->file.units[0];
    surface->elevation_unit = surface->file.units[1];
    find_corners(surface);
    if (surface->file.triangles && !check_triangles(surface, diagnostics)) {
        return false;
    }
    choose_origin(surface);
    if (!surface->file.triangles) {
        map_grid(surface);
    }
    describe(surface);
    return true;
}

void surface_free(struct loaded_surface *surface) {
    surface_free_file(&surface->file);
    surface->map = (trundle_height_map){0};
}

/* ---- Covering triangles ---- */

/* The least map, with nodes at whole numbers of cells from the origin, that holds a box. */
static trundle_height_map map_over(struct vector low, struct vector high, double cell) {
    trundle_q32 spacing = q32_of(cell);
    double west = floor(low.x / cell);
    double north = ceil(high.y / cell);
    return (trundle_height_map){
        .columns = (uint32_t)greater(ceil(high.x / cell) - west + 1, 2),
        .rows = (uint32_t)greater(north - floor(low.y / cell) + 1, 2),
        .spacing = spacing,
        .x = (trundle_q32)west * spacing,
        .z = -(trundle_q32)north * spacing,
    };
}

static bool is_within(trundle_height_map map, double nodes) {
    return (double)map.columns * map.rows <= nodes &&
           greater(map.columns, map.rows) <= TRUNDLE_MAX_MAP_SIDE;
}

static trundle_height_map plan_map(const struct loaded_surface *surface, const struct vector *line,
                                   size_t count, double reach) {
    struct vector origin = {(double)surface->origin_east, (double)surface->origin_north};
    struct vector low = count ? line[0] : surface->south_west;
    struct vector high = count ? line[0] : surface->north_east;
    for (size_t i = 0; i < count; i++) {
        low = (struct vector){lesser(low.x, line[i].x - reach), lesser(low.y, line[i].y - reach)};
        high =
            (struct vector){greater(high.x, line[i].x + reach), greater(high.y, line[i].y + reach)};
    }
    low = minus(surface_nearest(surface, low), origin);
    high = minus(surface_nearest(surface, high), origin);
    if (surface->cell.given) {
        return map_over(low, high, decimal_to_double(surface->cell.metres));
    }
    double cell = FINEST_USUAL_CELL;
    while (cell < COARSEST_USUAL_CELL &&
           !is_within(map_over(low, high, cell), (double)surface->node_budget)) {
        cell *= 2;
    }
    return map_over(low, high, cell);
}

static struct sampling sampling_of(const struct loaded_surface *surface) {
    struct vector3 origin = {(double)surface->origin_east, (double)surface->origin_north,
                             (double)surface->origin_elevation};
    return (struct sampling){surface->file.triangles, surface->file.triangle_count, origin,
                             surface->map, surface->file.heights};
}

bool surface_cover(struct loaded_surface *surface, const struct vector *line, size_t count,
                   double reach, struct diagnostics *diagnostics) {
    struct surface *file = &surface->file;
    if (!file->triangles) {
        return true;
    }
    trundle_height_map map = plan_map(surface, line, count, reach);
    if (!is_within(map, TRUNDLE_MAX_MAP_NODES)) {
        return diag_fail_at(diagnostics, file->file, 0,
                            "%u by %u samples are past the limit of %d; give a larger {cell}",
                            map.columns, map.rows, TRUNDLE_MAX_MAP_NODES);
    }
    q16 *heights = realloc(file->heights, (size_t)map.columns * map.rows * sizeof *heights);
    if (!heights) {
        return diag_no_memory(diagnostics);
    }
    map.heights.values = file->heights = heights;
    surface->map = map;
    struct sampling sampling = sampling_of(surface);
    sampling_fill(&sampling, line, count, reach);
    surface->departure = sampling_departure(&sampling, NULL);
    describe(surface);
    return true;
}

void surface_narrow_departure(struct loaded_surface *surface, const struct swath *swath) {
    struct sampling sampling = sampling_of(surface);
    surface->departure = sampling_departure(&sampling, swath);
}
