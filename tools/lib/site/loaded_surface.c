#include "lib/site/loaded_surface.h"

#include "lib/base/text.h"
#include "lib/read/format.h"
#include "lib/site/made_surfaces.h"

#include <unistd.h>

/* ---- Reading ---- */

char *file_of_layer(const char *name, struct read_options *options) {
    char *file = g_strdup(name);
    bool is_file = access(name, F_OK) == 0;
    for (char *colon = file; !is_file && (colon = strchr(colon, ':')); colon++) {
        *colon = '\0';
        if (access(file, F_OK) == 0) {
            options->layer = name + (colon + 1 - file);
            options->shares_layer = false;
            break;
        }
        *colon = ':';
    }
    return file;
}

static bool read_file(struct surface *file, const char *name, struct diagnostics *diagnostics) {
    const struct made_surface *made = made_surface_named(name);
    bool is_file = access(name, F_OK) == 0 && !g_file_test(name, G_FILE_TEST_IS_DIR);
    if (made && !is_file) {
        return (!file->options->units[0] ||
                diag_fail(diagnostics, "%s is in metres; leave {units} out", name)) &&
               made_surface_fill(made, file) && surface_finish(file);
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
    bool read = surface_read(&source, file);
    source_close(&source);
    return read;
}

/* ---- The origin ---- */

static q16 local_level(const struct loaded_surface *surface, double level) {
    return (q16)lround((level - (double)surface->origin_elevation) * Q16_ONE);
}

static void choose_origin(struct loaded_surface *surface) {
    const struct surface *file = &surface->file;
    const struct surface *ground = file->ground ? file->ground : file;
    if (!file->system.is_in_degrees) {
        surface->origin_east = llround(file->frame.origin.x);
        surface->origin_north = llround(file->frame.origin.y);
    }
    surface->origin_elevation = llround(origin_near(ground->lowest, ground->highest));
    surface->lowest = local_level(surface, file->lowest);
    surface->highest = local_level(surface, file->highest);
}

/* A ceiling that is beside its ground, or far above it, would pass for open sky. */
static bool check_over_ground(const struct loaded_surface *surface,
                              struct diagnostics *diagnostics) {
    const struct surface *file = &surface->file;
    q16 x = 0;
    q16 z = 0;
    return !file->ground ||
           (extents_meet(file->extent, file->ground->extent, 0) &&
            surface_to_local(surface, file->extent.low, &x, &z) &&
            surface_to_local(surface, file->extent.high, &x, &z) &&
            greater(file->highest - file->ground->lowest, file->ground->highest - file->lowest) <
                SURFACE_MAX_LEVEL) ||
           diag_fail_at(diagnostics, file->file, 0,
                        "it is not over the surface, or reaches too far beyond it: %s; are the two "
                        "in the same coordinates and units?",
                        surface_explain_span(surface).text);
}

/* ---- The core's ground ---- */

static trundle_q32 q32_of(double metres) {
    return llround(ldexp(metres, 32));
}

static trundle_box box_of(struct vector low, struct vector high) {
    return (trundle_box){(q16)lround(low.x * Q16_ONE), (q16)lround(-high.y * Q16_ONE),
                         (q16)lround(high.x * Q16_ONE), (q16)lround(-low.y * Q16_ONE)};
}

/* The map borrows the file's heights, which become local. */
static void make_map(struct loaded_surface *surface) {
    const struct surface *file = &surface->file;
    struct vector low = surface_to_plan(surface, file->extent.low);
    struct vector high = surface_to_plan(surface, file->extent.high);
    surface->map = (trundle_height_map){
        .heights = {.values = file->heights},
        .columns = file->grid.columns,
        .rows = file->grid.rows,
        .spacing = q32_of(file->true_cell),
        .x = q32_of(low.x),
        .z = q32_of(-high.y),
    };
    surface->bounds = box_of(low, high);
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
    surface->bounds = box_of(low, high);
    return true;
}

#define MAX_LAYERS 4

/* Triangles that do not overlap cover their bounding box at most once. */
static bool check_layers(const struct loaded_surface *surface, struct diagnostics *diagnostics) {
    const struct surface *file = &surface->file;
    struct vector size = minus(surface->file.extent.high, surface->file.extent.low);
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
    trundle_status status = trundle_mesh_index(&surface->mesh, surface->index, room);
    return status == TRUNDLE_OK ||
           diag_fail_at(diagnostics, file->file, 0, "%s", trundle_status_text(status));
}

trundle_status surface_prepare(const struct loaded_surface *surface, const trundle_vehicle *vehicle,
                               trundle_surface_scene *scene) {
    return surface_has_mesh(surface) ? trundle_surface_prepare_mesh(scene, &surface->mesh, vehicle)
                                     : trundle_surface_prepare(scene, &surface->map, vehicle);
}

trundle_status surface_height(const struct loaded_surface *surface, q16 x, q16 z, q16 *height) {
    return surface_has_mesh(surface) ? trundle_mesh_height_at(&surface->mesh, x, z, height)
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
                    file->grid.rows, file->true_cell / unit_in_metres(units[0]), units[0]->name);
    }
    if (file->is_scattered) {
        text_append(text, size, " made from its points%s",
                    file->break_count ? " and breaklines" : "");
    }
    if (file->frame.moves && file->system.text && surface_has_mesh(surface)) {
        text_append(text, size, ", moved from %s into true metres", file->system.name);
    }
    text_append(text, size, ", levels %.3f to %.3f %s", file->lowest / unit_in_metres(units[1]),
                file->highest / unit_in_metres(units[1]), units[1]->name);
    text_make_printable(text);
}

static struct surface *start(struct loaded_surface *surface, const char *name, const char *form,
                             const struct read_options *options, struct diagnostics *diagnostics) {
    name = strcmp(name, "-") == 0 ? "standard input" : name;
    *surface = (struct loaded_surface){
        .file = {.file = name, .options = options, .diagnostics = diagnostics, .form = form},
        .cell = options->cell};
    text_copy_printable(surface->name, sizeof surface->name, name);
    return &surface->file;
}

static bool finish(struct loaded_surface *surface, struct diagnostics *diagnostics) {
    struct surface *file = &surface->file;
    surface->unit = file->units[0];
    surface->elevation_unit = file->units[1];
    choose_origin(surface);
    if (!check_over_ground(surface, diagnostics)) {
        return false;
    }
    if (file->heights) {
        make_map(surface);
    } else if (!make_mesh(surface, diagnostics)) {
        return false;
    }
    if (file->is_scattered && file->break_count == 0) {
        diag_warn_at(diagnostics, file->file, 0,
                     "its points are scattered and it has no breaklines, so a triangle may cut "
                     "across a kerb or a gutter");
    }
    describe(surface);
    return true;
}

bool surface_load_over(struct loaded_surface *surface, const struct loaded_surface *ground,
                       const char *name, const struct read_options *options,
                       struct diagnostics *diagnostics) {
    struct read_options own = *options;
    g_autofree char *path = file_of_layer(name, &own);
    struct surface *file = start(surface, name, NULL, &own, diagnostics);
    file->ground = ground ? &ground->file : NULL;
    return read_file(file, path, diagnostics) && finish(surface, diagnostics);
}

bool surface_load(struct loaded_surface *surface, const char *name,
                  const struct read_options *options, struct diagnostics *diagnostics) {
    return surface_load_over(surface, NULL, name, options, diagnostics);
}

bool surface_from_heights(struct loaded_surface *surface, const double *levels, struct grid grid,
                          struct diagnostics *diagnostics) {
    const struct read_options options = {.units = {unit_metre, unit_metre}};
    struct surface *file =
        start(surface, "the surface", "an array of heights", &options, diagnostics);
    file->grid = grid;
    bool made = surface_settle_units(file) && surface_start_grid(file, grid.columns, grid.rows);
    for (size_t i = 0; made && i < (size_t)grid.columns * grid.rows; i++) {
        made = surface_round_level(file, levels[i], &file->heights[i]);
    }
    return made && surface_finish(file) && finish(surface, diagnostics);
}

bool surface_from_triangles(struct loaded_surface *surface, const double *points,
                            size_t point_count, const uint32_t *corners, size_t triangle_count,
                            struct diagnostics *diagnostics) {
    const struct read_options options = {.units = {unit_metre, unit_metre}};
    struct surface *file =
        start(surface, "the surface", "an array of triangles", &options, diagnostics);
    bool made = surface_settle_units(file);
    for (size_t i = 0; made && i < point_count; i++) {
        const double *at = &points[3 * i];
        made = surface_add_point(file, (struct vector3){at[0], at[1], at[2]});
    }
    for (size_t i = 0; made && i < triangle_count; i++) {
        const uint32_t *at = &corners[3 * i];
        made = surface_add_triangle(file, (trundle_triangle){{at[0], at[1], at[2]}});
    }
    return made && surface_finish(file) && finish(surface, diagnostics);
}

bool surface_level_under(struct loaded_surface *surface, const struct shapes *shapes,
                         double reach) {
    enum { METRES_IN_A_DEGREE = 111000 };
    const struct unit *unit = shapes->unit ? shapes->unit : unit_of_length(shapes->system.unit);
    const struct read_options options = {.units = {unit ? unit : unit_metre}};
    struct surface *file =
        start(surface, "level ground", "level ground", &options, shapes->diagnostics);
    file->system = shapes->system;
    file->system.text = g_strdup(shapes->system.text);
    struct extent box = extent_of(shapes->points, shapes->point_count);
    reach /= file->system.is_in_degrees ? METRES_IN_A_DEGREE : 1;
    bool made = surface_settle_units(file);
    for (int i = 0; made && i < 4; i++) {
        double metres = unit_in_metres(file->units[0]);
        made = surface_add_point(
            file,
            (struct vector3){i % 2 ? box.high.x * metres + reach : box.low.x * metres - reach,
                             i / 2 ? box.high.y * metres + reach : box.low.y * metres - reach, 0});
    }
    return made && surface_add_triangle(file, (trundle_triangle){{0, 1, 3}}) &&
           surface_add_triangle(file, (trundle_triangle){{0, 3, 2}}) && surface_finish(file) &&
           finish(surface, shapes->diagnostics);
}

void surface_free(struct loaded_surface *surface) {
    surface_free_file(&surface->file);
    free(surface->points);
    free(surface->index);
    *surface = (struct loaded_surface){0};
}
