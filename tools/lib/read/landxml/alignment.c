/* LandXML's alignments in plan, as lines of short chords. Each is a layer of its own name. */
#include "lib/base/array.h"
#include "lib/base/text.h"
#include "lib/read/landxml/walk.h"

#include <stdlib.h>
#include <string.h>

/* rad: the most that a curve turns along one chord. */
#define CHORD_TURN (0.25 * M_PI / 180)

/* How far a curve's sizes may disagree with its ends: a share of its chord, and a length besides.
 */
#define CHORD_SLACK 1e-3
#define LENGTH_SLACK 0.02

enum { START, END, CENTRE, PLACES };

/* A line, an arc or a clothoid. Each side of an <IrregularLine> is a line. */
struct element {
    enum { STRAIGHT, ARC, CLOTHOID, UNKNOWN } kind;
    size_t alignment, line;
    struct vector3 places[PLACES]; /* x is NaN if it is not given */
    const char *references[PLACES];
    double way;                   /* 1 turns left, and -1 right */
    double length, curvatures[2]; /* of a clothoid */
};

struct alignment_reader {
    struct shapes *shapes;
    char (*names)[128];
    struct element *elements;
    size_t name_count, name_capacity, count, capacity;
    bool is_in_alignment;
};

/* ---- The walk ---- */

static bool read_curvature(const struct landxml *xml, const char *name, double *curvature) {
    const char *text = landxml_attribute(xml, name);
    double radius = 0;
    bool read = !text || is_one_of(text, "inf infinity") || landxml_number(xml, name, &radius);
    *curvature = radius == 0 ? 0 : 1 / fabs(radius);
    return read;
}

static bool start_piece(const struct landxml *xml, struct alignment_reader *reader) {
    const char *turn = landxml_attribute(xml, "rot");
    const char *spiral = landxml_attribute(xml, "spiType");
    struct element element = {.kind =
                                  is_one_of(xml->name, "Line IrregularLine") ? STRAIGHT : UNKNOWN,
                              .alignment = reader->name_count - 1,
                              .line = xml->line,
                              .places = {{.x = NAN}, {.x = NAN}, {.x = NAN}},
                              .way = turn ? is_one_of(turn, "ccw") - is_one_of(turn, "cw") : 0};
    if (element.way != 0 && is_one_of(xml->name, "Curve")) {
        element.kind = ARC;
    } else if (element.way != 0 && is_one_of(xml->name, "Spiral") &&
               (!spiral || is_one_of(spiral, "clothoid"))) {
        element.kind = CLOTHOID;
        if (!landxml_number(xml, "length", &element.length) ||
            !read_curvature(xml, "radiusStart", &element.curvatures[0]) ||
            !read_curvature(xml, "radiusEnd", &element.curvatures[1])) {
            return false;
        }
    }
    return ARRAY_PUSH(reader->elements, reader->capacity, reader->count, element) ||
           diag_no_memory(xml->diagnostics);
}

/* Which of its element's places the one at hand is, or PLACES. */
static size_t place_at_hand(const struct landxml *xml) {
    static const char *const names[PLACES] = {"Start", "End", "Center"};
    size_t place = 0;
    while (place < PLACES && strcmp(xml->name, names[place]) != 0) {
        place++;
    }
    return place;
}

static bool on_start(struct landxml *xml) {
    struct alignment_reader *reader = xml->context;
    if (landxml_is(xml, "Alignments", "Alignment")) {
        if (!ARRAY_RESERVE(reader->names, reader->name_capacity, reader->name_count + 1)) {
            return diag_no_memory(xml->diagnostics);
        }
        landxml_copy_attribute(xml, "name", reader->names[reader->name_count++],
                               sizeof *reader->names);
    }
    reader->is_in_alignment |= reader->name_count && landxml_is(xml, "Alignment", "CoordGeom");
    if (!reader->is_in_alignment || is_one_of(xml->name, "Feature")) {
        return true;
    }
    if (strcmp(xml->parent, "CoordGeom") == 0) {
        return start_piece(xml, reader);
    }
    size_t place = place_at_hand(xml);
    xml->wants_text = reader->count && (place < PLACES || starts_with(xml->name, "PntList"));
    if (xml->wants_text && place < PLACES) {
        reader->elements[reader->count - 1].references[place] = landxml_reference(xml);
    }
    return true;
}

/* Each point cuts the element at hand in two. The last half keeps its end. */
static bool take_list(const struct landxml *xml, struct alignment_reader *reader) {
    for (const char *text = xml->text; *text;) {
        struct element rest = reader->elements[reader->count - 1];
        if (!landxml_next_point(xml, &text, is_one_of(xml->name, "PntList3D"),
                                &rest.places[START])) {
            return false;
        }
        rest.references[START] = reader->elements[reader->count - 1].references[END] = NULL;
        reader->elements[reader->count - 1].places[END] = rest.places[START];
        if (!ARRAY_PUSH(reader->elements, reader->capacity, reader->count, rest)) {
            return diag_no_memory(xml->diagnostics);
        }
    }
    return true;
}

static bool on_end(struct landxml *xml) {
    struct alignment_reader *reader = xml->context;
    size_t place = place_at_hand(xml);
    reader->is_in_alignment &= strcmp(xml->name, "CoordGeom") != 0;
    if (!xml->wants_text || !*xml->text) {
        return true;
    }
    return place == PLACES ? take_list(xml, reader)
                           : landxml_point(xml, &reader->elements[reader->count - 1].places[place]);
}

/* ---- Chords ---- */

/* The step from s to s + ds along a curve that starts eastward, and whose heading is
 * k0 s + (k1 - k0) s^2 / 2L. It is taken at the middle, which is within 1e-6 of its length. */
static struct vector step_along(const struct element *curve, double s, double ds) {
    double middle = s + ds / 2;
    double gain = (curve->curvatures[1] - curve->curvatures[0]) / curve->length;
    double heading = curve->way * middle * (curve->curvatures[0] + gain * middle / 2);
    return (struct vector){ds * cos(heading), ds * sin(heading)};
}

/* Its shape comes from its curvatures, and is turned and scaled to fit between its ends. */
static bool add_curve(const struct landxml *xml, struct shapes *shapes,
                      const struct element *curve) {
    struct vector3 start = curve->places[START];
    struct vector chord = {curve->places[END].x - start.x, curve->places[END].y - start.y};
    double turn = curve->length * greater(curve->curvatures[0], curve->curvatures[1]);
    int count = curve->length > 0 && turn <= 4 * M_PI ? 16 + (int)(turn / CHORD_TURN) : 0;
    double ds = curve->length / greater(count, 1);
    struct vector made = {0, 0};
    for (int i = 0; i < count; i++) {
        made = plus(made, step_along(curve, i * ds, ds));
    }
    if (!(fabs(norm(made) - norm(chord)) <= CHORD_SLACK * norm(chord) + LENGTH_SLACK)) {
        return landxml_fail(xml, "the sizes of this curve do not fit its ends");
    }
    struct vector fit =
        scaled(turned(chord, (struct vector){made.x, -made.y}), 1 / dot(made, made));
    struct vector at = {start.x, start.y};
    bool added = true;
    for (int i = 0; added && i + 1 < count; i++) {
        at = plus(at, turned(step_along(curve, i * ds, ds), fit));
        added = shapes_add_point(shapes, (struct vector3){at.x, at.y, NAN});
    }
    return added;
}

static bool add_element(struct landxml *xml, struct alignment_reader *reader,
                        struct element *element) {
    struct vector3 *places = element->places;
    xml->line = element->line;
    if (element->kind == UNKNOWN) {
        return landxml_fail(xml,
                            "only lines, and arcs and clothoids that give their rot, are read");
    }
    for (size_t i = 0; i < (element->kind == ARC ? PLACES : CENTRE); i++) {
        if (isnan(places[i].x) &&
            !(element->references[i]
                  ? landxml_look_up(xml, element->references[i], &places[i])
                  : landxml_fail(xml, "it lacks its <Start>, <End> or <Center>"))) {
            return false;
        }
    }
    if (element->kind == ARC) {
        struct vector from = {places[START].x - places[CENTRE].x,
                              places[START].y - places[CENTRE].y};
        struct vector to = {places[END].x - places[CENTRE].x, places[END].y - places[CENTRE].y};
        double turn = atan2(element->way * cross(from, to), dot(from, to));
        element->length = norm(from) * (turn < 0 ? turn + 2 * M_PI : turn);
        element->curvatures[0] = element->curvatures[1] = 1 / norm(from);
    }
    struct shapes *shapes = reader->shapes;
    return shapes_start(shapes, FEATURE_LINE, reader->names[element->alignment], xml->system) &&
           shapes_add_point(shapes, places[START]) &&
           (element->kind == STRAIGHT || add_curve(xml, shapes, element)) &&
           shapes_add_point(shapes, places[END]);
}

/* Once one is asked for, a fault in any other does not matter. */
static bool on_finish(struct landxml *xml) {
    struct alignment_reader *reader = xml->context;
    const struct read_options *options = reader->shapes->options;
    bool is_asked = false;
    for (size_t i = 0; i < reader->name_count; i++) {
        is_asked |= layer_is_asked(options, reader->names[i]);
    }
    bool added = reader->count > 0 || landxml_fail(xml, "it holds no alignment in plan");
    for (size_t i = 0; added && i < reader->count; i++) {
        struct element *element = &reader->elements[i];
        added = (is_asked && !layer_is_asked(options, reader->names[element->alignment])) ||
                add_element(xml, reader, element);
    }
    reader->shapes->unit = xml->units[0];
    reader->shapes->is_alignment = true;
    return added;
}

bool landxml_alignments_read(struct source *source, struct shapes *shapes) {
    struct alignment_reader reader = {.shapes = shapes};
    struct landxml xml = {on_start, on_end, on_finish, .context = &reader};
    bool read = landxml_walk(&xml, source, shapes->options, shapes->diagnostics);
    free(reader.names);
    free(reader.elements);
    return read;
}
