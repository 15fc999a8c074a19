/* Points, lines and areas from vector files: their layers, and the surface that they describe. */
#include "lib/base/array.h"
#include "lib/base/text.h"
#include "lib/read/format.h"
#include "lib/read/surfaces/readers.h"

#include <glib.h>
#include <stdlib.h>
#include <string.h>

enum { MAX_LAYERS = 2000, MAX_FACE_CORNERS = 1000 };

#define KIND(kind) (1U << (kind))

/* ---- Gathering ---- */

bool shapes_start(struct shapes *shapes, enum feature_kind kind, const char *layer,
                  const char *system) {
    uint32_t index = shapes->count ? shapes->items[shapes->count - 1].layer : 0;
    if (shapes->count && !g_str_equal(shapes->layers[index].name, layer)) {
        index = 0;
    }
    while (index < shapes->layer_count && !g_str_equal(shapes->layers[index].name, layer)) {
        index++;
    }
    if (index == MAX_LAYERS || shapes->count == SURFACE_MAX_POINTS) {
        return read_fail(shapes, "it passes the limit of %d layers or %d shapes", MAX_LAYERS,
                         SURFACE_MAX_POINTS);
    }
    if (index == shapes->layer_count) {
        shapes->layers = g_renew(struct shape_layer, shapes->layers, ++shapes->layer_count);
        shapes->layers[index] =
            (struct shape_layer){g_strdup(layer), g_strdup(system ? system : ""), false};
    }
    struct shape shape = {kind, index, (uint32_t)shapes->point_count, .has_levels = true};
    return ARRAY_PUSH(shapes->items, shapes->capacity, shapes->count, shape) ||
           diag_no_memory(shapes->diagnostics);
}

bool shapes_add_point(struct shapes *shapes, struct vector3 point) {
    if (shapes->point_count == SURFACE_MAX_POINTS) {
        return read_fail(shapes, "it passes the limit of %d points", SURFACE_MAX_POINTS);
    }
    if (!(fabs(point.x) < 1e12 && fabs(point.y) < 1e12)) {
        return read_fail(shapes, "east %g, north %g is nowhere on a map", point.x, point.y);
    }
    struct shape *shape = &shapes->items[shapes->count - 1];
    shape->count++;
    shape->has_levels &= !isnan(point.z);
    return ARRAY_PUSH(shapes->points, shapes->point_capacity, shapes->point_count, point) ||
           diag_no_memory(shapes->diagnostics);
}

bool shapes_of_array(struct shapes *shapes, const double *places, size_t count) {
    bool taken = true;
    shapes->form = "an array";
    for (const double *at = places; taken && at < places + 2 * count; at += 2) {
        if (!isnan(*at)) {
            bool goes_on = at > places && !isnan(at[-2]);
            taken = (goes_on || shapes_start(shapes, FEATURE_LINE, "", NULL)) &&
                    shapes_add_point(shapes, (struct vector3){at[0], at[1], NAN});
        }
    }
    return taken;
}

void shapes_free(struct shapes *shapes) {
    for (size_t i = 0; i < shapes->layer_count; i++) {
        g_free(shapes->layers[i].name);
        g_free(shapes->layers[i].system);
    }
    g_free(shapes->layers);
    free(shapes->items);
    free(shapes->points);
    free(shapes->system.text);
}

/* ---- Choosing layers ---- */

bool layer_is_asked(const struct read_options *options, const char *name) {
    g_auto(GStrv) names = g_strsplit(options->layer ? options->layer : "", ",", 0);
    /* A name may hold a comma. */
    bool is_asked = options->layer && strcasecmp(options->layer, name) == 0;
    for (char **one = names; *one; one++) {
        is_asked = is_asked || strcasecmp(trimmed(*one), name) == 0;
    }
    return is_asked;
}

/* Chooses each layer that has one of those kinds, of all or of those asked for. Returns how many.
 */
static size_t mark_layers(struct shapes *shapes, unsigned kinds, bool only_asked) {
    size_t count = 0;
    for (size_t i = 0; i < shapes->layer_count; i++) {
        shapes->layers[i].is_chosen = false;
    }
    for (size_t i = 0; i < shapes->count; i++) {
        shapes->layers[shapes->items[i].layer].is_chosen |=
            (KIND(shapes->items[i].kind) & kinds) != 0;
    }
    for (size_t i = 0; i < shapes->layer_count; i++) {
        struct shape_layer *layer = &shapes->layers[i];
        layer->is_chosen &= !only_asked || layer_is_asked(shapes->options, layer->name);
        count += layer->is_chosen;
    }
    return count;
}

static void list_chosen(const struct shapes *shapes, char *list, size_t size) {
    for (size_t i = 0, count = 0; i < shapes->layer_count; i++) {
        if (shapes->layers[i].is_chosen) {
            text_append(list, size, "%s'%.100s'", count++ ? ", " : "", shapes->layers[i].name);
        }
    }
}

/* Drops the shapes that are not chosen, and their points. */
static void keep_chosen(struct shapes *shapes, unsigned kinds) {
    size_t count = shapes->count;
    shapes->count = shapes->point_count = 0;
    for (size_t i = 0; i < count; i++) {
        struct shape shape = shapes->items[i];
        if (shapes->layers[shape.layer].is_chosen && KIND(shape.kind) & kinds) {
            memmove(shapes->points + shapes->point_count, shapes->points + shape.first,
                    shape.count * sizeof *shapes->points);
            shape.first = (uint32_t)shapes->point_count;
            shapes->point_count += shape.count;
            shapes->items[shapes->count++] = shape;
        }
    }
}

static bool settle_system(struct shapes *shapes) {
    if (shapes->layer_count > 1) {
        list_chosen(shapes, shapes->part, sizeof shapes->part);
    }
    const char *text = shapes->count ? shapes->layers[shapes->items[0].layer].system : "";
    for (size_t i = 0; i < shapes->layer_count; i++) {
        if (shapes->layers[i].is_chosen && strcmp(shapes->layers[i].system, text) != 0) {
            return read_fail(shapes, "its layers %s are in different coordinate systems",
                             shapes->part);
        }
    }
    struct system_claim claim = {text, .unit = shapes->unit,
                                 .may_be_unknown = shapes->unit != NULL};
    return system_read(&shapes->system, &claim, shapes->file, shapes->diagnostics);
}

/* Whether each name that is asked for is a layer's. One that is misspelt may be the wall's. */
static bool has_each_asked(const struct shapes *shapes) {
    const char *asked = shapes->options->layer;
    g_auto(GStrv) names = g_strsplit(asked, ",", 0);
    bool has_each = true;
    for (char **name = names; *name && has_each; name++) {
        const char *wanted = trimmed(*name);
        has_each = false;
        for (size_t i = 0; i < shapes->layer_count; i++) {
            has_each |= strcasecmp(shapes->layers[i].name, wanted) == 0 ||
                        strcasecmp(shapes->layers[i].name, asked) == 0;
        }
    }
    return has_each;
}

/* Unless some are asked for, only one layer may have the `leading` kinds. */
static bool choose_layers(struct shapes *shapes, unsigned leading, unsigned kinds) {
    const struct read_options *options = shapes->options;
    const size_t asked = mark_layers(shapes, kinds, true);
    const bool has_rivals = mark_layers(shapes, leading, false) > 1;
    const size_t all = mark_layers(shapes, kinds, false);
    const bool is_misspelt = asked > 0 && asked < all && !has_each_asked(shapes);
    if (is_misspelt || (asked == 0 && (has_rivals || (options->layer && !options->shares_layer)))) {
        char list[1400] = "";
        list_chosen(shapes, list, sizeof list);
        return read_fail(shapes, "%schoose among its %s, with {layer} or as FILE:NAME: %s",
                         is_misspelt ? "one of the names given is not here; " : "",
                         shapes->is_alignment ? "alignments" : "layers", list);
    }
    mark_layers(shapes, kinds, asked > 0);
    keep_chosen(shapes, kinds);
    return settle_system(shapes);
}

bool shapes_choose(struct shapes *shapes, unsigned kinds) {
    return choose_layers(shapes, kinds, kinds);
}

void shapes_doubt_degrees(struct shapes *shapes, double widest) {
    bool is_in_file = shapes->count > 0 && *shapes->layers[shapes->items[0].layer].system;
    if (shapes->system.is_in_degrees && is_in_file &&
        !may_be_degrees(extent_of(shapes->points, shapes->point_count), widest)) {
        free(shapes->system.text);
        shapes->system = (struct gis_system){0};
    }
}

/* ---- The surface that they describe ---- */

/* Whether triangles from one corner to all the others face as the whole does, and so cover it. */
static bool fans_from(const struct vector3 *corners, uint32_t count, uint32_t hub) {
    struct vector3 whole = {0, 0, 0};
    for (int pass = 0; pass < 2; pass++) {
        for (uint32_t i = 1; i + 1 < count; i++) {
            struct vector3 normal = cross3(minus3(corners[(hub + i) % count], corners[hub]),
                                           minus3(corners[(hub + i + 1) % count], corners[hub]));
            if (pass == 0) {
                whole = plus3(whole, normal);
            } else if (dot3(normal, whole) < -1e-9 * dot3(whole, whole)) {
                return false;
            }
        }
    }
    return true;
}

static bool add_face(struct surface *surface, uint32_t first, uint32_t count) {
    const struct vector3 *corners = surface->points + first;
    uint32_t hub = count <= MAX_FACE_CORNERS ? 0 : count;
    while (hub < count && !fans_from(corners, count, hub)) {
        hub++;
    }
    bool added =
        hub < count ||
        read_fail(surface, "a face of %u corners is too intricate to split; export it as triangles",
                  count);
    for (uint32_t i = 1; added && i + 1 < count; i++) {
        added = surface_add_triangle(surface,
                                     (trundle_triangle){{first + hub, first + (hub + i) % count,
                                                         first + (hub + i + 1) % count}});
    }
    return added;
}

/* Among scattered points, a line is a breakline, and an area is a closed one. */
static bool add_shape(struct surface *surface, const struct shapes *shapes, struct shape shape) {
    uint32_t first = (uint32_t)surface->point_count;
    bool added = true;
    for (uint32_t i = 0; added && i < shape.count; i++) {
        const struct vector3 point = shapes->points[shape.first + i];
        added =
            isinf(point.z)
                ? read_fail(surface, "the level at east %.12g, north %.12g is not a plain number",
                            point.x, point.y)
                : surface_add_file_point(surface, point);
    }
    if (!surface->is_scattered) {
        return added && add_face(surface, first, shape.count);
    }
    uint32_t corners = shape.count + (shape.kind == FEATURE_AREA);
    for (uint32_t i = 0; added && i + 1 < corners; i++) {
        struct point_pair side = {first + i, i + 1 < shape.count ? first + i + 1 : first};
        added = ARRAY_PUSH(surface->breaks, surface->break_capacity, surface->break_count, side) ||
                diag_no_memory(surface->diagnostics);
    }
    return added;
}

/* Of the spots or, with `are_lines`, the lines' points: the level nearest to 0 that is further from
 * it than `beyond`. */
static double nearest_level(const struct shapes *shapes, bool are_lines, double beyond) {
    double nearest = INFINITY;
    for (size_t i = 0; i < shapes->count; i++) {
        const struct shape *shape = &shapes->items[i];
        bool counts =
            shape->has_levels && shape->kind == (are_lines ? FEATURE_LINE : FEATURE_POINT);
        for (size_t j = 0; counts && j < shape->count; j++) {
            double level = fabs(shapes->points[shape->first + j].z);
            nearest = level > beyond ? lesser(nearest, level) : nearest;
        }
    }
    return nearest;
}

/* A drawing keeps its flat linework at level 0. That is no ground if every spot is far from it or,
 * with no spots, if it is more than two intervals from the first contour. */
static bool is_zero_ground(const struct shapes *shapes) {
    const double far = 2;
    const double spot = nearest_level(shapes, false, -1);
    if (isfinite(spot)) {
        return spot <= far;
    }
    const double contour = nearest_level(shapes, true, 0);
    return isinf(contour) ||
           contour <= greater(far, 2 * (nearest_level(shapes, true, contour) - contour));
}

static void keep_those_with_levels(struct shapes *shapes) {
    const bool keeps_zero = is_zero_ground(shapes);
    size_t count = shapes->count;
    size_t flat_count = 0;
    shapes->count = 0;
    for (size_t i = 0; i < count; i++) {
        struct shape shape = shapes->items[i];
        bool is_flat = shape.kind == FEATURE_LINE && !keeps_zero;
        for (size_t j = 0; is_flat && j < shape.count; j++) {
            is_flat = shapes->points[shape.first + j].z == 0;
        }
        flat_count += is_flat;
        if (shape.has_levels && !is_flat) {
            shapes->items[shapes->count++] = shape;
        }
    }
    if (flat_count > 0) {
        diag_note_at(shapes->diagnostics, shapes->file, 0,
                     "its %zu lines at level 0 are not taken for breaklines", flat_count);
    }
}

/* Faces are the ground, unless they are so few that they only outline a survey: triangles are about
 * twice as many as their points. */
static bool choose_ground(struct shapes *shapes, bool *has_faces) {
    enum { ALL = KIND(FEATURE_POINT) | KIND(FEATURE_LINE) | KIND(FEATURE_AREA) };
    size_t counts[FEATURE_PATCH] = {0};
    bool has_hole = false;
    keep_those_with_levels(shapes);
    bool is_asked = mark_layers(shapes, ALL, true) > 0;
    for (size_t i = 0; i < shapes->count; i++) {
        const struct shape *shape = &shapes->items[i];
        const bool is_chosen = !is_asked || shapes->layers[shape->layer].is_chosen;
        counts[shape->kind] += is_chosen;
        has_hole = has_hole || (is_chosen && shape->solid < 0);
    }
    *has_faces = counts[FEATURE_AREA] > (counts[FEATURE_LINE] > 0) &&
                 3 * counts[FEATURE_AREA] >= counts[FEATURE_POINT];
    unsigned kinds = *has_faces ? KIND(FEATURE_AREA) : ALL;
    if (shapes->count == 0) {
        return read_fail(shapes, "it has no faces, points or lines with levels");
    }
    if (has_hole && (*has_faces || counts[FEATURE_POINT] == 0)) {
        return read_fail(shapes, "one of its faces has a hole; export them as triangles");
    }
    if (*has_faces && counts[FEATURE_POINT] + counts[FEATURE_LINE] > 0) {
        diag_note_at(shapes->diagnostics, shapes->file, 0,
                     "its faces are the ground, and its points and lines are left out");
    }
    return choose_layers(shapes, !*has_faces && counts[FEATURE_POINT] ? KIND(FEATURE_POINT) : kinds,
                         kinds);
}

bool vector_surface_read(struct source *source, struct surface *surface) {
    struct shapes shapes = {
        .file = surface->file, .options = surface->options, .diagnostics = surface->diagnostics};
    bool has_faces = false;
    bool read = shapes_read(source, &shapes) && choose_ground(&shapes, &has_faces);
    shapes_doubt_degrees(&shapes, 0.8);
    surface->system = shapes.system;
    shapes.system.text = NULL;
    surface->units[0] = shapes.unit;
    surface->units[1] = surface->system.vertical_unit > 0 ? NULL : shapes.unit;
    surface->is_scattered = surface->is_drawn = !has_faces;
    surface->has_layer = true;
    text_append(surface->part, sizeof surface->part, "%s", shapes.part);
    read = read && surface_settle_units(surface);
    for (size_t i = 0; read && i < shapes.count; i++) {
        read = add_shape(surface, &shapes, shapes.items[i]);
    }
    shapes_free(&shapes);
    return read;
}
