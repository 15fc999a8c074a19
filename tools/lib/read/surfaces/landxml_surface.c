#include "lib/read/surfaces/landxml_surface.h"

#include "lib/base/array.h"
#include "lib/base/text.h"
#include "lib/read/landxml.h"

#include <stdlib.h>
#include <string.h>
#include <strings.h>

enum { MAX_FACES = 10000000 };

struct tin_point {
    int64_t id;
    struct vector3 at; /* east, north and elevation, in the file's units */
};

struct tin_face {
    int64_t ids[3];
    size_t line;
};

struct tin_reader {
    const char *layer;
    struct surface *surface;
    char names[1024]; /* of all the surfaces, for a message */
    size_t surface_count, match_count;
    bool is_in_match; /* inside the first surface that matches */
    int64_t id;       /* of the point at hand */
    struct tin_point *points;
    size_t point_count, point_capacity;
    struct tin_face *faces;
    size_t face_count, face_capacity;
};

/* ---- The walk ---- */

static void start_surface(struct tin_reader *reader, const char *name) {
    char number[24];
    snprintf(number, sizeof number, "%zu", ++reader->surface_count);
    text_append(reader->names, sizeof reader->names, "%s'%.100s'", *reader->names ? ", " : "",
                name ? name : number);
    bool matches = !reader->layer || strcasecmp(reader->layer, name ? name : number) == 0;
    reader->match_count += matches;
    reader->is_in_match = matches && reader->match_count == 1;
    if (reader->is_in_match) {
        text_append(reader->surface->part, sizeof reader->surface->part, "surface '%.200s'",
                    name ? name : number);
    }
}

static bool next_id(const struct landxml *xml, const char **text, int64_t *id) {
    struct decimal number = {0, 0};
    bool read = landxml_next_number(xml, text, &number);
    *id = number.whole;
    return read && (number.fraction == 0 || landxml_fail(xml, "a point's id must be whole"));
}

static bool keep_projection(const struct landxml *xml, struct projection *projection) {
    const char *code = landxml_attribute(xml, "epsgCode");
    const char *text = landxml_attribute(xml, "ogcWktCode");
    char name[32];
    if (code && strtol(code, NULL, 10) > 0) {
        snprintf(name, sizeof name, "EPSG:%ld", strtol(code, NULL, 10));
        text = name;
    }
    if (!text || projection->definition) {
        return true;
    }
    projection->definition = strdup(text);
    return projection->definition || diag_no_memory(xml->diagnostics);
}

static bool on_start(struct landxml *xml) {
    struct tin_reader *reader = xml->context;
    if (landxml_is(xml, "LandXML", "CoordinateSystem")) {
        return keep_projection(xml, &reader->surface->projection);
    }
    if (landxml_is(xml, "Surfaces", "Surface")) {
        start_surface(reader, landxml_attribute(xml, "name"));
    } else if (reader->is_in_match && landxml_is(xml, "Pnts", "P")) {
        const char *id = landxml_attribute(xml, "id");
        xml->wants_text = true;
        return id ? next_id(xml, &id, &reader->id) : landxml_fail(xml, "<P> has no id");
    } else if (reader->is_in_match && landxml_is(xml, "Faces", "F")) {
        const char *invisible = landxml_attribute(xml, "i");
        xml->wants_text = !invisible || !is_one_of(invisible, "1 true");
    }
    return true;
}

static bool take_point(const struct landxml *xml, struct tin_reader *reader) {
    const char *text = xml->text;
    struct decimal north;
    struct decimal east;
    struct decimal level;
    if (!landxml_next_number(xml, &text, &north) || !landxml_next_number(xml, &text, &east) ||
        !landxml_next_number(xml, &text, &level)) {
        return false;
    }
    if (*text) {
        return landxml_fail(xml, "<P> has more than a northing, an easting and an elevation");
    }
    struct tin_point point = {
        reader->id, {decimal_to_double(east), decimal_to_double(north), decimal_to_double(level)}};
    return ARRAY_PUSH(reader->points, reader->point_capacity, reader->point_count, point) ||
           diag_no_memory(xml->diagnostics);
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

static bool on_end(struct landxml *xml) {
    struct tin_reader *reader = xml->context;
    if (landxml_is(xml, "Surfaces", "Surface")) {
        reader->is_in_match = false;
    }
    if (!xml->wants_text) {
        return true;
    }
    if (reader->face_count >= MAX_FACES || reader->point_count >= MAX_FACES) {
        return landxml_fail(xml, "a surface has at most %d points, and as many faces", MAX_FACES);
    }
    return strcmp(xml->name, "P") == 0 ? take_point(xml, reader) : take_face(xml, reader);
}

/* ---- Joining faces to points ---- */

static bool check_choice(const struct landxml *xml, const struct tin_reader *reader) {
    if (reader->surface_count == 0) {
        return landxml_fail(xml, "it holds no <Surface>; for an alignment, use {profile}");
    }
    if (reader->match_count > 1 && reader->layer) {
        return landxml_fail(xml, "two of its surfaces have that name; rename one");
    }
    if (reader->match_count != 1) {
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

static bool find_corner(struct landxml *xml, const struct tin_reader *reader, int64_t id,
                        uint32_t *number) {
    struct tin_point key = {.id = id};
    const struct tin_point *point =
        bsearch(&key, reader->points, reader->point_count, sizeof key, compare_ids);
    if (!point) {
        return landxml_fail(xml, "a face names point %lld, which is not there", (long long)id);
    }
    double plan = unit_in_metres(xml->units[0]);
    *number = (uint32_t)(point - reader->points);
    struct vector3 *corner = &reader->surface->points[*number];
    *corner = (struct vector3){point->at.x * plan, point->at.y * plan,
                               point->at.z * unit_in_metres(xml->units[1])};
    return (fabs(corner->z) <= SURFACE_MAX_LEVEL && point->at.z != -9999) ||
           landxml_fail(xml, "point %lld has a level of %g: a code for no data, or past %d m",
                        (long long)id, point->at.z, SURFACE_MAX_LEVEL);
}

static bool make_triangles(struct landxml *xml, struct tin_reader *reader) {
    struct surface *surface = reader->surface;
    qsort(reader->points, reader->point_count, sizeof *reader->points, compare_ids);
    for (size_t i = 1; i < reader->point_count; i++) {
        if (reader->points[i].id == reader->points[i - 1].id) {
            return landxml_fail(xml, "two points have the id %lld",
                                (long long)reader->points[i].id);
        }
    }
    surface->triangles = calloc(reader->face_count, sizeof *surface->triangles);
    surface->points = calloc(reader->point_count, sizeof *surface->points);
    surface->point_count = reader->point_count;
    if (!surface->triangles || !surface->points) {
        return diag_no_memory(xml->diagnostics);
    }
    surface->triangle_count = reader->face_count;
    for (size_t i = 0; i < 3 * reader->face_count; i++) {
        xml->line = reader->faces[i / 3].line;
        if (!find_corner(xml, reader, reader->faces[i / 3].ids[i % 3],
                         &surface->triangles[i / 3].corners[i % 3])) {
            return false;
        }
    }
    return true;
}

bool landxml_surface_read(struct source *source, const struct read_options *options,
                          struct surface *surface, struct diagnostics *diagnostics) {
    struct tin_reader reader = {.layer = options->layer, .surface = surface};
    struct landxml xml = {.on_start = on_start, .on_end = on_end, .context = &reader};
    bool read = landxml_walk(&xml, source, options, diagnostics) && check_choice(&xml, &reader) &&
                make_triangles(&xml, &reader);
    surface->units[0] = xml.units[0];
    surface->units[1] = xml.units[1];
    free(reader.points);
    free(reader.faces);
    return read;
}
