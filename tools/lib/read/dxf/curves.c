/* The curves that GDAL would get wrong: it can put a polyline's arc of over half a circle on the
 * wrong side of its chord, it drops a flat POLYLINE's elevation, and it gives a spline too few
 * chords. */
#include "lib/read/dxf/entity.h"

/* ---- Arcs ----
 *
 * A vertex's bulge b is the tangent of a quarter of the angle of the arc that starts there. That
 * arc's middle is b / 2 chords to the right of its chord's, and each half has tan(atan(b) / 2). */

enum { DXF_BULGE = 42, DXF_VERTEX_COUNT = 90, DXF_VERTEX_ID = 91, DXF_HATCH_VERTEX_COUNT = 93 };
enum { IS_CLOSED = 1, IS_3D_OR_FACES = 8 | 64 };

#define LONGEST_BULGE 0.9 /* half a circle is 1 */

struct dxf_vertex {
    struct vector3 at;
    double bulge;
    size_t bulge_group, end; /* the end is just after its last group */
    bool is_halved;
    struct vector3 middle;
};

/* A POLYLINE's vertex is a whole VERTEX. Any other's is an x, and the groups like these after it.
 */
static bool goes_on(int32_t code, bool is_old) {
    return is_old ? code != DXF_KIND
                  : (code >= DXF_Y && code <= DXF_BULGE) || code == DXF_VERTEX_ID;
}

static struct dxf_vertex vertex_from(const struct dxf_entity *entity, size_t first, bool is_old) {
    struct dxf_vertex vertex = {.end = first};
    do {
        const int32_t code = entity->groups[vertex.end].code;
        const double value = dxf_number_at(entity, vertex.end);
        vertex.at.x = code == DXF_X ? value : vertex.at.x;
        vertex.at.y = code == DXF_Y ? value : vertex.at.y;
        vertex.at.z = code == DXF_Z ? value : vertex.at.z;
        vertex.bulge = code == DXF_BULGE ? value : vertex.bulge;
        vertex.bulge_group = code == DXF_BULGE ? vertex.end : vertex.bulge_group;
    } while (++vertex.end < entity->count && goes_on(entity->groups[vertex.end].code, is_old));
    return vertex;
}

/* Adds the vertices that follow one another from a group, and halves their long arcs. Returns the
 * group after them. */
static size_t take_ring(struct dxf_entity *entity, size_t at, size_t count_group, GArray *all) {
    const bool is_old = dxf_is(entity, "POLYLINE");
    const bool is_closed = dxf_is(entity, "HATCH") || dxf_has_flag(entity, DXF_FLAGS, IS_CLOSED);
    const guint first = all->len;
    while (at < entity->count &&
           (is_old ? g_ascii_strcasecmp(dxf_text_at(entity, at), "VERTEX") == 0
                   : entity->groups[at].code == DXF_X)) {
        const struct dxf_vertex vertex = vertex_from(entity, at, is_old);
        g_array_append_val(all, vertex);
        at = vertex.end;
    }
    struct dxf_vertex *vertices = (void *)all->data;
    for (guint i = first; i + !is_closed < all->len; i++) {
        struct dxf_vertex *from = &vertices[i];
        const struct vector3 to = vertices[i + 1 < all->len ? i + 1 : first].at;
        from->is_halved = fabs(from->bulge) > LONGEST_BULGE;
        if (from->is_halved) {
            const struct vector3 right = {to.y - from->at.y, from->at.x - to.x, 0};
            from->middle = plus3(between3(from->at, to, 0.5), scaled3(right, from->bulge / 2));
            from->bulge = tan(atan(from->bulge) / 2);
            dxf_set_number(entity, from->bulge_group, from->bulge);
            dxf_set_number(entity, count_group, dxf_number_at(entity, count_group) + 1);
        }
    }
    return at;
}

static void take_rings(struct dxf_entity *entity, GArray *vertices) {
    if (dxf_is(entity, "POLYLINE")) {
        take_ring(entity, dxf_find(entity, 1, DXF_KIND), entity->count, vertices);
    } else if (dxf_is(entity, "LWPOLYLINE")) {
        take_ring(entity, dxf_find(entity, 1, DXF_X), dxf_find(entity, 1, DXF_VERTEX_COUNT),
                  vertices);
    } else {
        for (size_t at = 0; (at = dxf_find(entity, at, DXF_HATCH_VERTEX_COUNT)) < entity->count;) {
            at = take_ring(entity, at + 1, at, vertices);
        }
    }
}

/* In a POLYLINE's own point. It is 0 for one that has its levels on its vertices. */
static double elevation_of(const struct dxf_entity *polyline) {
    const size_t at = dxf_find(polyline, 0, DXF_Z);
    const bool is_its_own = at < dxf_find(polyline, 1, DXF_KIND);
    return is_its_own && !dxf_has_flag(polyline, DXF_FLAGS, IS_3D_OR_FACES)
               ? dxf_number_at(polyline, at)
               : 0;
}

void dxf_copy_outline(GString *out, struct dxf_entity *entity) {
    const bool is_old = dxf_is(entity, "POLYLINE");
    const double elevation = is_old ? elevation_of(entity) : 0;
    g_autoptr(GArray) vertices = g_array_new(false, false, sizeof(struct dxf_vertex));
    take_rings(entity, vertices);
    size_t copied = 1;
    for (guint i = 0; i < vertices->len; i++) {
        const struct dxf_vertex *vertex = &g_array_index(vertices, struct dxf_vertex, i);
        dxf_copy(out, entity, copied, vertex->end);
        copied = vertex->end;
        if (elevation != 0) {
            dxf_write_number(out, DXF_Z, elevation);
        }
        if (!vertex->is_halved) {
            continue;
        }
        if (is_old) {
            dxf_write(out, DXF_KIND, "VERTEX");
            dxf_write_number(out, DXF_Z, elevation != 0 ? elevation : vertex->at.z);
        }
        dxf_write_number(out, DXF_X, vertex->middle.x);
        dxf_write_number(out, DXF_Y, vertex->middle.y);
        dxf_write_number(out, DXF_BULGE, vertex->bulge);
    }
    dxf_copy(out, entity, copied, entity->count);
}

/* ---- Splines ----
 *
 * A point is found by de Boor's algorithm, on the control points times their weights. Each span
 * between two knots is halved until its points are within CHORD_ERROR of its chord. */

enum { DXF_KNOT = 40, DXF_WEIGHT = 41, DXF_DEGREE = 71 };
enum { MOST_DEGREE = 11, MOST_HALVINGS = 12 };

#define CHORD_ERROR 1e-5 /* of the spline's size: 1 mm in 100 m, as for arcs */

struct spline {
    size_t degree, span; /* the span in hand is from that knot to the next */
    const double *knots, *weights, *x, *y, *z;
    double tolerance;
    GArray *points;
};

static struct vector3 spline_at(const struct spline *spline, double t) {
    const size_t degree = spline->degree;
    const size_t first = spline->span - degree;
    struct vector3 points[MOST_DEGREE + 1];
    double weights[MOST_DEGREE + 1];
    for (size_t i = 0; i <= degree; i++) {
        const size_t at = first + i;
        weights[i] = spline->weights ? spline->weights[at] : 1;
        points[i] = (struct vector3){spline->x[at], spline->y[at], spline->z ? spline->z[at] : 0};
    }
    for (size_t round = 1; round <= degree; round++) {
        for (size_t i = degree; i >= round; i--) {
            const double *knots = &spline->knots[first + i];
            const double share = (t - knots[0]) / (knots[degree + 1 - round] - knots[0]);
            const double own = share * weights[i];
            weights[i] = (1 - share) * weights[i - 1] + own;
            points[i] = between3(points[i - 1], points[i], own / weights[i]);
        }
    }
    return points[degree];
}

/* Adds all but the first point of a part of the span in hand. */
static void add_chords(const struct spline *spline, double from, double to, int32_t halvings) {
    const struct vector3 start = spline_at(spline, from);
    const struct vector3 end = spline_at(spline, to);
    const struct vector3 chord = minus3(end, start);
    bool strays = false;
    for (int32_t quarter = 1; quarter < 4 && !strays; quarter++) {
        const struct vector3 way =
            minus3(spline_at(spline, from + (to - from) * quarter / 4), start);
        const double share = fmax(0, fmin(dot3(way, chord) / dot3(chord, chord), 1));
        strays = norm3(minus3(way, scaled3(chord, share))) > spline->tolerance;
    }
    if (strays && halvings < MOST_HALVINGS) {
        add_chords(spline, from, (from + to) / 2, halvings + 1);
        add_chords(spline, (from + to) / 2, to, halvings + 1);
    } else {
        g_array_append_val(spline->points, end);
    }
}

/* Of every group that has the code. */
static GArray *numbers_of(const struct dxf_entity *entity, int32_t code) {
    GArray *numbers = g_array_new(false, false, sizeof(double));
    for (size_t at = 0; (at = dxf_find(entity, at, code)) < entity->count; at++) {
        const double number = dxf_number_at(entity, at);
        g_array_append_val(numbers, number);
    }
    return numbers;
}

static bool is_sound(const struct spline *spline, size_t count) {
    bool is_so = spline->knots[spline->degree] < spline->knots[count];
    for (size_t i = 0; i < count + spline->degree; i++) {
        is_so &= spline->knots[i] <= spline->knots[i + 1];
        is_so &= i >= count || !spline->weights || spline->weights[i] > 0;
    }
    return is_so;
}

bool dxf_spline_chords(const struct dxf_entity *spline, GArray *points, size_t most) {
    g_autoptr(GArray) knots = numbers_of(spline, DXF_KNOT);
    g_autoptr(GArray) weights = numbers_of(spline, DXF_WEIGHT);
    g_autoptr(GArray) x = numbers_of(spline, DXF_X);
    g_autoptr(GArray) y = numbers_of(spline, DXF_Y);
    g_autoptr(GArray) z = numbers_of(spline, DXF_Z);
    const size_t count = x->len;
    struct spline curve = {.degree = strtoul(dxf_text(spline, DXF_DEGREE), NULL, 10),
                           .knots = (const void *)knots->data,
                           .weights = weights->len ? (const void *)weights->data : NULL,
                           .x = (const void *)x->data,
                           .y = (const void *)y->data,
                           .z = z->len ? (const void *)z->data : NULL,
                           .points = points};
    if (curve.degree < 1 || curve.degree > MOST_DEGREE || count <= curve.degree ||
        knots->len != count + curve.degree + 1 || y->len != count || (curve.z && z->len != count) ||
        (curve.weights && weights->len != count) || !is_sound(&curve, count)) {
        return false;
    }
    for (size_t i = 0; i < count; i++) {
        const double reach = hypot(curve.x[i] - curve.x[0], curve.y[i] - curve.y[0]);
        curve.tolerance = greater(curve.tolerance, CHORD_ERROR * reach);
    }
    for (curve.span = curve.degree; curve.span < count && points->len <= most; curve.span++) {
        const double *ends = &curve.knots[curve.span];
        if (ends[0] == ends[1]) { /* a repeated knot */
            continue;
        }
        if (points->len == 0) {
            const struct vector3 start = spline_at(&curve, ends[0]);
            g_array_append_val(points, start);
        }
        add_chords(&curve, ends[0], ends[1], 0);
    }
    return true;
}
