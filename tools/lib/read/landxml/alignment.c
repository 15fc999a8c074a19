/* LandXML's alignments in plan, as lines of short chords. Each is a layer of its own name. */
#include "lib/base/text.h"
#include "lib/read/landxml/document.h"

/* rad: the most that a curve turns along one chord. */
#define CHORD_TURN (0.25 * M_PI / 180)

/* A curve's sizes may disagree with its ends by a share of its chord, and a length besides. */
#define CHORD_SLACK 1e-3
#define LENGTH_SLACK 0.02

/* An arc or a clothoid. */
struct plan_curve {
    double way, length, curvatures[2];
};

static bool read_place(const struct element *piece, const char *name, struct vector *place) {
    const struct element *child = element_child(piece, name);
    struct vector3 point = {0, 0, 0};
    bool read =
        child ? element_point(child, &point) : element_fail(piece, "it lacks its <%s>", name);
    *place = (struct vector){point.x, point.y};
    return read;
}

static bool add_place(struct shapes *shapes, struct vector place) {
    return shapes_add_point(shapes, (struct vector3){place.x, place.y, NAN});
}

static bool read_curvature(const struct element *piece, const char *name, double *curvature) {
    const char *text = element_attribute(piece, name);
    double radius = 0;
    bool read = !*text || is_one_of(text, "inf infinity") || element_number(piece, name, &radius);
    *curvature = radius == 0 ? 0 : 1 / fabs(radius);
    return read;
}

/* 1 turns left, -1 right, and 0 is no curve that is read. */
static int way_of(const struct element *piece) {
    const char *turn = element_attribute(piece, "rot");
    const char *spiral = element_attribute(piece, "spiType");
    bool is_read =
        is_one_of(piece->name, "Curve Spiral") && (!*spiral || is_one_of(spiral, "clothoid"));
    return is_read ? is_one_of(turn, "ccw") - is_one_of(turn, "cw") : 0;
}

static bool read_curve(const struct element *piece, const struct vector ends[2],
                       struct plan_curve *curve) {
    curve->way = way_of(piece);
    if (is_one_of(piece->name, "Spiral")) {
        return element_number(piece, "length", &curve->length) &&
               read_curvature(piece, "radiusStart", &curve->curvatures[0]) &&
               read_curvature(piece, "radiusEnd", &curve->curvatures[1]);
    }
    struct vector centre;
    bool read = read_place(piece, "Center", &centre);
    struct vector from = minus(ends[0], centre);
    struct vector to = minus(ends[1], centre);
    double angle = atan2(curve->way * cross(from, to), dot(from, to));
    curve->length = norm(from) * (angle < 0 ? angle + 2 * M_PI : angle);
    curve->curvatures[0] = curve->curvatures[1] = 1 / norm(from);
    return read;
}

/* The step from s to s + ds along a curve that starts eastward, and whose heading is
 * k0 s + (k1 - k0) s^2 / 2L. It is taken at the middle, which is within 1e-6 of its length. */
static struct vector step_along(const struct plan_curve *curve, double s, double ds) {
    double middle = s + ds / 2;
    double gain = (curve->curvatures[1] - curve->curvatures[0]) / curve->length;
    double heading = curve->way * middle * (curve->curvatures[0] + gain * middle / 2);
    return (struct vector){ds * cos(heading), ds * sin(heading)};
}

/* Its shape comes from its curvatures, and is turned and scaled to fit between its ends. */
static bool add_curve(struct shapes *shapes, const struct element *piece,
                      const struct vector ends[2]) {
    struct plan_curve curve = {0};
    if (!read_curve(piece, ends, &curve)) {
        return false;
    }
    struct vector chord = minus(ends[1], ends[0]);
    double turn = curve.length * greater(curve.curvatures[0], curve.curvatures[1]);
    int count = curve.length > 0 && turn <= 4 * M_PI ? 16 + (int)(turn / CHORD_TURN) : 0;
    double ds = curve.length / greater(count, 1);
    struct vector made = {0, 0};
    for (int i = 0; i < count; i++) {
        made = plus(made, step_along(&curve, i * ds, ds));
    }
    bool added = fabs(norm(made) - norm(chord)) <= CHORD_SLACK * norm(chord) + LENGTH_SLACK ||
                 element_fail(piece, "the sizes of this curve do not fit its ends");
    struct vector fit =
        scaled(turned(chord, (struct vector){made.x, -made.y}), 1 / dot(made, made));
    struct vector at = ends[0];
    for (int i = 0; added && i + 1 < count; i++) {
        at = plus(at, turned(step_along(&curve, i * ds, ds), fit));
        added = add_place(shapes, at);
    }
    return added;
}

/* Those between the ends of an <IrregularLine>, whose list may repeat the ends. */
static bool add_corners(struct shapes *shapes, const struct element *piece,
                        const struct vector ends[2]) {
    const struct element *list = element_child(piece, "PntList2D PntList3D");
    g_autoptr(GArray) points = g_array_new(false, false, sizeof(struct vector3));
    bool added = !list || element_points(list, points);
    for (size_t i = 0; added && i < points->len; i++) {
        const struct vector3 *point = &g_array_index(points, struct vector3, i);
        struct vector at = {point->x, point->y};
        added = (i == 0 && norm(minus(at, ends[0])) == 0) ||
                (i + 1 == points->len && norm(minus(at, ends[1])) == 0) || add_place(shapes, at);
    }
    return added;
}

static bool add_piece(struct shapes *shapes, const struct element *piece, const char *layer) {
    const bool is_straight = is_one_of(piece->name, "Line IrregularLine");
    if (!is_straight && way_of(piece) == 0) {
        return element_fail(piece,
                            "only lines, and arcs and clothoids that give their rot, are read");
    }
    struct vector ends[2];
    return read_place(piece, "Start", &ends[0]) && read_place(piece, "End", &ends[1]) &&
           shapes_start(shapes, FEATURE_LINE, layer, piece->xml->system) &&
           add_place(shapes, ends[0]) &&
           (is_straight ? add_corners : add_curve)(shapes, piece, ends) &&
           add_place(shapes, ends[1]);
}

bool landxml_alignments_read(struct source *source, struct shapes *shapes) {
    g_auto(landxml_document) xml = {.containers = "CoordGeom Line IrregularLine Curve Spiral"};
    bool read = landxml_open(&xml, source, shapes->options, shapes->diagnostics);
    g_autoptr(GPtrArray) lines = landxml_find(&xml, "Alignment", "CoordGeom");
    /* Once one is asked for, a fault in any other does not matter. */
    bool is_asked = false;
    for (size_t i = 0; i < lines->len; i++) {
        const struct element *line = lines->pdata[i];
        is_asked |= layer_is_asked(shapes->options, element_attribute(line->parent, "name"));
    }
    for (size_t i = 0; i < lines->len; i++) {
        const struct element *line = lines->pdata[i];
        const char *name = element_attribute(line->parent, "name");
        const bool counts = !is_asked || layer_is_asked(shapes->options, name);
        for (const struct element *piece = line->first; read && counts && piece;
             piece = piece->next) {
            read = is_one_of(piece->name, "Feature") || add_piece(shapes, piece, name);
        }
    }
    shapes->unit = xml.units[0];
    shapes->is_alignment = true;
    return read && (shapes->count > 0 || read_fail(shapes, "it holds no alignment in plan"));
}
