/* A LandXML surface: its points, and those of its faces that are visible and within its bounds. */
#include "lib/base/array.h"
#include "lib/base/text.h"
#include "lib/read/landxml/boundaries.h"

#include <stdlib.h>

enum { MAX_FACES = 10000000 };

/* Tests of a face against a side of a boundary: a few seconds' worth. */
#define MAX_BOUNDARY_WORK 3e9

struct tin_point {
    int64_t id;
    struct vector3 at;     /* east, north and elevation, in the file's units */
    const char *reference; /* to the <CgPoint> that has its place, which may come later; or NULL */
    uint32_t number;       /* among the surface's, from 1, once a face has used it */
};

struct tin_face {
    int64_t ids[3];
    size_t line;
};

struct tin_reader {
    struct surface *surface;
    const struct element *latest; /* the <Surface> at hand */
    const struct element *kept;   /* the first, until one is met that was asked for */
    struct tin_point *points;
    struct tin_face *faces;
    size_t point_count, point_capacity, face_count, face_capacity;
    struct boundaries boundaries;
};

/* ---- Points and faces, as they come ---- */

static char *name_of(const struct element *surface) {
    const char *name = element_attribute(surface, "name");
    return *name ? g_strdup(name) : g_strdup_printf("%zu", surface->number);
}

static bool is_asked(const struct tin_reader *reader, const struct element *surface) {
    g_autofree char *name = name_of(surface);
    return layer_is_asked(reader->surface->options, name);
}

static bool take_id(const struct element *element, double number, int64_t *id) {
    *id = (int64_t)number;
    return number == floor(number) || element_fail(element, "a point's id must be whole");
}

static bool take_point(struct tin_reader *reader, const struct element *element) {
    struct tin_point point = {.reference = *element->text ? NULL : element->reference};
    double id = 0;
    return element_number(element, "id", &id) && take_id(element, id, &point.id) &&
           (point.reference || element_point(element, &point.at)) &&
           (!isnan(point.at.z) || element_fail(element, "<P> lacks a number")) &&
           (ARRAY_PUSH(reader->points, reader->point_capacity, reader->point_count, point) ||
            element_fail(element, "out of memory"));
}

/* A face of a grid surface has four corners, and becomes two triangles. */
static bool take_face(struct tin_reader *reader, const struct element *element) {
    double ids[4];
    struct tin_face face = {.line = element->line};
    bool taken = element_numbers(element, element->text, 3, 4, "four corners", ids) &&
                 take_id(element, ids[0], &face.ids[0]);
    for (size_t i = 2; taken && i < 4 && !isnan(ids[i]); i++) {
        taken = take_id(element, ids[i - 1], &face.ids[1]) &&
                take_id(element, ids[i], &face.ids[2]) &&
                (ARRAY_PUSH(reader->faces, reader->face_capacity, reader->face_count, face) ||
                 element_fail(element, "out of memory"));
    }
    return taken;
}

static bool take_element(void *context, const struct element *element) {
    struct tin_reader *reader = context;
    const struct element *surface = element_within(element, "Surface");
    if (surface && surface != reader->latest &&
        (!reader->kept || (is_asked(reader, surface) && !is_asked(reader, reader->kept)))) {
        reader->kept = surface;
        reader->point_count = reader->face_count = 0;
    }
    reader->latest = surface;
    if (!surface || surface != reader->kept) {
        return true;
    }
    if (reader->face_count >= MAX_FACES || reader->point_count >= MAX_FACES) {
        return element_fail(element, "a surface has at most %d points, and as many faces",
                            MAX_FACES);
    }
    if (*element->name == 'P') {
        return take_point(reader, element);
    }
    const char *invisible = element_attribute(element, "i");
    return (*invisible && is_one_of(invisible, "1 true")) || take_face(reader, element);
}

/* ---- Joining faces to points ---- */

static int compare_ids(const void *a, const void *b) {
    int64_t first = ((const struct tin_point *)a)->id;
    int64_t second = ((const struct tin_point *)b)->id;
    return (first > second) - (first < second);
}

static bool sort_points(struct tin_reader *reader) {
    qsort(reader->points, reader->point_count, sizeof *reader->points, compare_ids);
    for (size_t i = 1; i < reader->point_count; i++) {
        if (reader->points[i].id == reader->points[i - 1].id) {
            return read_fail(reader->surface, "two points have the id %lld",
                             (long long)reader->points[i].id);
        }
    }
    return true;
}

/* `face` stands for the <F>, which is gone. */
static bool find_corner(struct tin_reader *reader, struct element *face, int64_t id,
                        struct tin_point **found) {
    /* Ids usually count up from the first. */
    uint64_t guess = (uint64_t)(id - reader->points[0].id);
    struct tin_point key = {.id = id};
    struct tin_point *point = *found =
        guess < reader->point_count && reader->points[guess].id == id
            ? &reader->points[guess]
            : bsearch(&key, reader->points, reader->point_count, sizeof key, compare_ids);
    if (!point) {
        return element_fail(face, "a face names point %lld, which is not there", (long long)id);
    }
    face->reference = g_steal_pointer(&point->reference);
    return (!face->reference || element_point(face, &point->at)) &&
           (!isnan(point->at.z) || element_fail(face, "point %lld has no level", (long long)id));
}

static bool add_face(struct tin_reader *reader, const struct tin_face *face) {
    struct surface *surface = reader->surface;
    struct element element = {reader->kept->xml, "F", face->line, .text = (char[]){""}};
    struct tin_point *points[3];
    for (size_t i = 0; i < 3; i++) {
        if (!find_corner(reader, &element, face->ids[i], &points[i])) {
            return false;
        }
    }
    if (reader->boundaries.work > MAX_BOUNDARY_WORK) {
        return read_fail(surface, "its boundaries are too intricate; export only the faces that "
                                  "are within them, with no source data");
    }
    const struct vector3 corners[] = {points[0]->at, points[1]->at, points[2]->at};
    if (boundaries_exclude(&reader->boundaries, corners, unit_in_metres(surface->units[0]))) {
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

static bool check_choice(const struct landxml *xml, const struct tin_reader *reader) {
    struct surface *surface = reader->surface;
    g_autoptr(GPtrArray) all = landxml_find(xml, "Surfaces", "Surface");
    const bool is_only =
        all->len == 1 && (!surface->options->layer || surface->options->shares_layer);
    const struct element *chosen = NULL;
    char names[1024] = "";
    size_t matches = 0;
    for (size_t i = 0; i < all->len; i++) {
        g_autofree char *name = name_of(all->pdata[i]);
        text_append(names, sizeof names, "%s'%.100s'", i ? ", " : "", name);
        if (is_only || is_asked(reader, all->pdata[i])) {
            snprintf(surface->part, sizeof surface->part, "surface '%.200s'", name);
            chosen = all->pdata[i];
            matches++;
        }
    }
    if (all->len == 0) {
        return read_fail(surface,
                         "it holds no <Surface>; for an alignment, use {profile} or {path}");
    }
    if (matches != 1) {
        return read_fail(surface, "choose one of its surfaces with {layer}: %s", names);
    }
    return (reader->face_count > 0 && reader->point_count > 0 && chosen == reader->kept) ||
           read_fail(surface, "its %s has no visible faces; export it with points and faces",
                     surface->part);
}

bool landxml_surface_read(struct source *source, struct surface *surface) {
    struct tin_reader reader = {.surface = surface};
    g_auto(landxml_document) xml = {"Surface Boundary", take_element, .context = &reader};
    bool read = landxml_open(&xml, source, surface->options, surface->diagnostics);
    surface->units[0] = xml.units[0];
    surface->units[1] = xml.units[1];
    surface->has_layer = true;
    read = read && check_choice(&xml, &reader) &&
           surface_take_system(surface, (struct system_claim){.text = xml.system}) &&
           boundaries_read(&reader.boundaries, reader.kept) && sort_points(&reader);
    for (size_t i = 0; read && i < reader.face_count; i++) {
        read = add_face(&reader, &reader.faces[i]);
    }
    read = read && (surface->triangle_count > 0 ||
                    read_fail(surface, "each of its faces reaches into a void, or beyond its outer "
                                       "boundary"));
    boundaries_free(&reader.boundaries);
    free(reader.points);
    free(reader.faces);
    return read;
}
