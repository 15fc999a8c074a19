/* A LandXML surface: its points, and those of its faces that are visible and in no void. */
#include "lib/base/array.h"
#include "lib/base/text.h"
#include "lib/read/landxml/walk.h"

#include <stdlib.h>
#include <string.h>

enum { MAX_FACES = 10000000 };

/* Tests of a face against a side of a boundary: a few seconds' worth. */
#define MAX_VOID_WORK 3e9

struct tin_point {
    int64_t id;
    struct vector3 at; /* east, north and elevation, in the file's units */
    const char *reference;
    uint32_t number; /* among the surface's, from 1, once a face has used it */
};

struct tin_face {
    int64_t ids[3];
    size_t line;
};

struct tin_boundary {
    int sign; /* 1 for a void, and -1 for an island in one */
    size_t first, count;
    struct extent extent;
};

struct tin_reader {
    struct surface *surface;
    char names[1024]; /* of all the surfaces, for a message */
    size_t surface_count, match_count;
    bool is_reading; /* the surface at hand: the first, until one is met that was asked for */
    int sign;        /* of the boundary at hand, or 0 */
    struct tin_point *points;
    struct tin_face *faces;
    struct tin_boundary *boundaries;
    struct vector3 *corners; /* of the boundaries */
    size_t point_count, point_capacity, face_count, face_capacity;
    size_t boundary_count, boundary_capacity, corner_count, corner_capacity;
    double work;
};

/* ---- The walk ---- */

static void start_surface(struct tin_reader *reader, const char *name) {
    char number[24];
    snprintf(number, sizeof number, "%zu", ++reader->surface_count);
    name = name ? name : number;
    text_append(reader->names, sizeof reader->names, "%s'%.100s'", *reader->names ? ", " : "",
                name);
    bool matches = layer_is_asked(reader->surface->options, name);
    reader->match_count += matches;
    reader->is_reading = reader->surface_count == 1 || (matches && reader->match_count == 1);
    if (reader->is_reading) {
        reader->point_count = reader->face_count = reader->boundary_count = 0;
        snprintf(reader->surface->part, sizeof reader->surface->part, "surface '%.200s'", name);
    }
}

static bool next_id(const struct landxml *xml, const char **text, int64_t *id) {
    double number = 0;
    bool read = landxml_next_number(xml, text, &number);
    *id = (int64_t)number;
    return read && (number == floor(number) || landxml_fail(xml, "a point's id must be whole"));
}

static bool start_point(struct landxml *xml, struct tin_reader *reader) {
    const char *id = landxml_attribute(xml, "id");
    struct tin_point point = {.reference = landxml_reference(xml)};
    xml->wants_text = true;
    return (id ? next_id(xml, &id, &point.id) : landxml_fail(xml, "<P> has no id")) &&
           (ARRAY_PUSH(reader->points, reader->point_capacity, reader->point_count, point) ||
            diag_no_memory(xml->diagnostics));
}

static bool on_start(struct landxml *xml) {
    struct tin_reader *reader = xml->context;
    if (landxml_is(xml, "Surfaces", "Surface")) {
        start_surface(reader, landxml_attribute(xml, "name"));
    } else if (!reader->is_reading) {
        return true;
    } else if (landxml_is(xml, "Pnts", "P")) {
        return start_point(xml, reader);
    } else if (landxml_is(xml, "Faces", "F")) {
        const char *invisible = landxml_attribute(xml, "i");
        xml->wants_text = !invisible || !is_one_of(invisible, "1 true");
    } else if (landxml_is(xml, "Boundaries", "Boundary")) {
        const char *kind = landxml_attribute(xml, "bndType");
        reader->sign = kind ? is_one_of(kind, "void") - is_one_of(kind, "island") : 0;
    } else {
        xml->wants_text = reader->sign && (landxml_is(xml, "Boundary", "PntList2D") ||
                                           landxml_is(xml, "Boundary", "PntList3D"));
    }
    return true;
}

/* Its own numbers come before any that it refers to. */
static bool take_point(const struct landxml *xml, struct tin_point *point) {
    if (point->reference && !*xml->text) {
        return true;
    }
    point->reference = NULL;
    return landxml_point(xml, &point->at) &&
           (!isnan(point->at.z) || landxml_fail(xml, "<P> lacks a number"));
}

/* A face of a grid surface has four corners, and becomes two triangles. */
static bool take_face(const struct landxml *xml, struct tin_reader *reader) {
    const char *text = xml->text;
    struct tin_face face = {.line = xml->line};
    if (!next_id(xml, &text, &face.ids[0]) || !next_id(xml, &text, &face.ids[2])) {
        return false;
    }
    for (int corners = 3; corners == 3 || *text; corners++) {
        face.ids[1] = face.ids[2];
        if (corners > 4) {
            return landxml_fail(xml, "<F> has more than four corners");
        }
        if (!next_id(xml, &text, &face.ids[2])) {
            return false;
        }
        if (!ARRAY_PUSH(reader->faces, reader->face_capacity, reader->face_count, face)) {
            return diag_no_memory(xml->diagnostics);
        }
    }
    return true;
}

static bool take_boundary(const struct landxml *xml, struct tin_reader *reader) {
    struct tin_boundary boundary = {.sign = reader->sign, .first = reader->corner_count};
    for (const char *text = xml->text; *text; boundary.count++) {
        struct vector3 corner;
        if (!landxml_next_point(xml, &text, strcmp(xml->name, "PntList3D") == 0, &corner)) {
            return false;
        }
        if (!ARRAY_PUSH(reader->corners, reader->corner_capacity, reader->corner_count, corner)) {
            return diag_no_memory(xml->diagnostics);
        }
    }
    if (boundary.count == 0) {
        return true;
    }
    boundary.extent = extent_of(reader->corners + boundary.first, boundary.count);
    return ARRAY_PUSH(reader->boundaries, reader->boundary_capacity, reader->boundary_count,
                      boundary) ||
           diag_no_memory(xml->diagnostics);
}

static bool on_end(struct landxml *xml) {
    struct tin_reader *reader = xml->context;
    reader->is_reading &= !landxml_is(xml, "Surfaces", "Surface");
    if (!xml->wants_text) {
        return true;
    }
    if (reader->face_count >= MAX_FACES || reader->point_count > MAX_FACES) {
        return landxml_fail(xml, "a surface has at most %d points, and as many faces", MAX_FACES);
    }
    if (strcmp(xml->name, "P") == 0) {
        return take_point(xml, &reader->points[reader->point_count - 1]);
    }
    return strcmp(xml->name, "F") == 0 ? take_face(xml, reader) : take_boundary(xml, reader);
}

/* ---- Joining faces to points ---- */

static bool check_choice(const struct landxml *xml, const struct tin_reader *reader) {
    const struct read_options *options = reader->surface->options;
    bool is_only = reader->surface_count == 1 && (!options->layer || options->shares_layer);
    if (reader->surface_count == 0) {
        return landxml_fail(xml,
                            "it holds no <Surface>; for an alignment, use {profile} or {path}");
    }
    if (reader->match_count != 1 && !is_only) {
        return landxml_fail(xml, "choose one of its surfaces with {layer}: %s", reader->names);
    }
    return (reader->face_count > 0 && reader->point_count > 0) ||
           landxml_fail(xml, "its %s has no visible faces; export it with points and faces",
                        reader->surface->part);
}

static int compare_ids(const void *a, const void *b) {
    int64_t first = ((const struct tin_point *)a)->id;
    int64_t second = ((const struct tin_point *)b)->id;
    return (first > second) - (first < second);
}

static bool find_corner(const struct landxml *xml, struct tin_reader *reader, int64_t id,
                        struct tin_point **found) {
    /* Ids usually count up from the first. */
    uint64_t guess = (uint64_t)(id - reader->points[0].id);
    struct tin_point key = {.id = id};
    struct tin_point *point =
        guess < reader->point_count && reader->points[guess].id == id
            ? &reader->points[guess]
            : bsearch(&key, reader->points, reader->point_count, sizeof key, compare_ids);
    if (!point) {
        return landxml_fail(xml, "a face names point %lld, which is not there", (long long)id);
    }
    if (point->reference && !landxml_look_up(xml, point->reference, &point->at)) {
        return false;
    }
    point->reference = NULL;
    *found = point;
    return !isnan(point->at.z) || landxml_fail(xml, "point %lld has no level", (long long)id);
}

/* Twice the area in plan, which is positive if they run anticlockwise. */
static double area_of(struct vector3 a, struct vector3 b, struct vector3 c) {
    return cross3(minus3(b, a), minus3(c, a)).z;
}

/* A side misses a triangle if it lies beyond one of its edges, or leaves it all to one hand. */
static bool cuts(struct vector3 a, struct vector3 b, const struct vector3 face[3]) {
    double way = area_of(face[0], face[1], face[2]);
    int to_the_left = 0;
    for (size_t i = 0; i < 3; i++) {
        struct vector3 next = face[(i + 1) % 3];
        if (way * area_of(face[i], next, a) <= 0 && way * area_of(face[i], next, b) <= 0) {
            return false;
        }
        to_the_left += area_of(a, b, face[i]) > 0;
    }
    return to_the_left == 1 || to_the_left == 2;
}

/* Whether any of a face is. A line east from a point inside a boundary crosses an odd number of its
 * sides. The face is first shrunk, so that a void which only runs along its edge does not count. */
static bool is_in_void(struct tin_reader *reader, struct tin_point *const points[3]) {
    struct vector3 at =
        between3(points[0]->at, between3(points[1]->at, points[2]->at, 0.5), 2.0 / 3);
    struct vector3 face[3];
    for (size_t i = 0; i < 3; i++) {
        face[i] = between3(points[i]->at, at, 0.05);
    }
    struct extent box = extent_of(face, 3);
    int depth = 0;
    for (size_t i = 0; i < reader->boundary_count; i++) {
        const struct tin_boundary *boundary = &reader->boundaries[i];
        const struct vector3 *corners = reader->corners + boundary->first;
        size_t sides = extents_meet(box, boundary->extent, 0) ? boundary->count : 0;
        bool is_inside = false;
        reader->work += 1 + (double)sides;
        for (size_t side = 0; side < sides; side++) {
            struct vector3 a = corners[side];
            struct vector3 b = corners[(side ? side : sides) - 1];
            if (greater(a.y, b.y) < box.low.y || lesser(a.y, b.y) > box.high.y) {
                continue;
            }
            if (boundary->sign > 0 && cuts(a, b, face)) {
                return true;
            }
            is_inside ^= (a.y > at.y) != (b.y > at.y) &&
                         at.x < a.x + (at.y - a.y) * (b.x - a.x) / (b.y - a.y);
        }
        depth += is_inside ? boundary->sign : 0;
    }
    return depth > 0;
}

static bool add_face(struct landxml *xml, struct tin_reader *reader, const struct tin_face *face) {
    struct surface *surface = reader->surface;
    struct tin_point *points[3];
    xml->line = face->line;
    for (size_t i = 0; i < 3; i++) {
        if (!find_corner(xml, reader, face->ids[i], &points[i])) {
            return false;
        }
    }
    if (is_in_void(reader, points)) {
        return true;
    }
    trundle_triangle triangle;
    for (size_t i = 0; i < 3; i++) {
        if (!points[i]->number && !surface_add_file_point(surface, points[i]->at)) {
            return false;
        }
        points[i]->number = points[i]->number ? points[i]->number : (uint32_t)surface->point_count;
        triangle.corners[i] = points[i]->number - 1;
    }
    return surface_add_triangle(surface, triangle);
}

static bool on_finish(struct landxml *xml) {
    struct tin_reader *reader = xml->context;
    struct surface *surface = reader->surface;
    surface->units[0] = xml->units[0];
    surface->units[1] = xml->units[1];
    surface->has_layer = true;
    if (!check_choice(xml, reader) ||
        !surface_take_system(surface, (struct system_claim){.text = xml->system})) {
        return false;
    }
    qsort(reader->points, reader->point_count, sizeof *reader->points, compare_ids);
    for (size_t i = 1; i < reader->point_count; i++) {
        if (reader->points[i].id == reader->points[i - 1].id) {
            return landxml_fail(xml, "two points have the id %lld",
                                (long long)reader->points[i].id);
        }
    }
    bool added = true;
    for (size_t i = 0; added && i < reader->face_count; i++) {
        added =
            add_face(xml, reader, &reader->faces[i]) &&
            (reader->work < MAX_VOID_WORK ||
             landxml_fail(xml, "its voids are too intricate; export it without the faces in them"));
    }
    return added;
}

bool landxml_surface_read(struct source *source, struct surface *surface) {
    struct tin_reader reader = {.surface = surface};
    struct landxml xml = {on_start, on_end, on_finish, .context = &reader};
    bool read = landxml_walk(&xml, source, surface->options, surface->diagnostics);
    free(reader.points);
    free(reader.faces);
    free(reader.boundaries);
    free(reader.corners);
    return read;
}
