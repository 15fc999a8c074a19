#include "lib/read/landxml/boundaries.h"

#include "lib/base/text.h"

/* A boundary is rounded, and one that runs along a face's edge must not cut it. So the face's
 * corners are drawn in by this share of the way to its middle, but no further than this. */
#define INSET_SHARE 0.05
#define MOST_INSET 0.01 /* m */

enum boundary_kind { BOUNDARY_OUTER, BOUNDARY_VOID, BOUNDARY_ISLAND, BOUNDARY_KINDS };

struct boundary_side {
    struct vector3 from, to;
    size_t boundary;
    double area; /* of that boundary */
    enum boundary_kind kind;
};

/* Twice the area in plan, which is positive if they run anticlockwise. */
static double area_of(struct vector3 a, struct vector3 b, struct vector3 c) {
    return cross3(minus3(b, a), minus3(c, a)).z;
}

static void add_sides(struct boundaries *boundaries, const GArray *ring, size_t number,
                      enum boundary_kind kind) {
    const struct vector3 *corners = (const void *)ring->data;
    double area = 0;
    for (guint i = 2; i < ring->len; i++) {
        area += area_of(corners[0], corners[i - 1], corners[i]);
    }
    for (guint i = 0; i < ring->len; i++) {
        const struct boundary_side side = {corners[i], corners[(i + 1) % ring->len], number,
                                           fabs(area), kind};
        g_array_append_val(boundaries->sides, side);
    }
    boundaries->has_outer |= kind == BOUNDARY_OUTER && area != 0;
}

static size_t strip_at(const struct boundaries *boundaries, double north) {
    const double strip = (north - boundaries->south) / boundaries->strip_width;
    return (size_t)fmin(fmax(strip, 0), boundaries->strips->len - 1);
}

/* Strips as wide as the mean side is tall hold each side about twice. */
static void file_sides(struct boundaries *boundaries) {
    const struct boundary_side *sides = (const void *)boundaries->sides->data;
    const guint count = boundaries->sides->len;
    double north = -INFINITY;
    double rises = 0;
    boundaries->south = INFINITY;
    for (guint i = 0; i < count; i++) {
        boundaries->south = lesser(boundaries->south, sides[i].from.y);
        north = greater(north, sides[i].from.y);
        rises += fabs(sides[i].to.y - sides[i].from.y);
    }
    boundaries->strip_width = greater(rises, north - boundaries->south) / count;
    boundaries->strips = g_ptr_array_new_with_free_func((GDestroyNotify)g_array_unref);
    for (guint i = 0; i <= count; i++) {
        g_ptr_array_add(boundaries->strips, g_array_new(false, false, sizeof i));
    }
    for (guint i = 0; i < count; i++) {
        const size_t last = strip_at(boundaries, greater(sides[i].from.y, sides[i].to.y));
        for (size_t strip = strip_at(boundaries, lesser(sides[i].from.y, sides[i].to.y));
             strip <= last; strip++) {
            g_array_append_val((GArray *)boundaries->strips->pdata[strip], i);
        }
    }
}

bool boundaries_read(struct boundaries *boundaries, const struct element *surface) {
    static const char *const names[BOUNDARY_KINDS] = {"outer", "void", "island"};
    g_autoptr(GPtrArray) all = landxml_find(surface->xml, "Boundaries", "Boundary");
    boundaries->sides = g_array_new(false, false, sizeof(struct boundary_side));
    for (size_t i = 0; i < all->len; i++) {
        const struct element *list = element_child(all->pdata[i], "PntList2D PntList3D");
        enum boundary_kind kind = BOUNDARY_OUTER;
        while (kind < BOUNDARY_KINDS &&
               !is_one_of(element_attribute(all->pdata[i], "bndType"), names[kind])) {
            kind++;
        }
        g_autoptr(GArray) ring = g_array_new(false, false, sizeof(struct vector3));
        if (kind < BOUNDARY_KINDS && element_within(list, "Surface") == surface &&
            !element_points(list, ring)) {
            return false;
        }
        add_sides(boundaries, ring, i, kind);
    }
    if (boundaries->sides->len > 0) {
        file_sides(boundaries);
    }
    return true;
}

void boundaries_free(struct boundaries *boundaries) {
    g_clear_pointer(&boundaries->sides, g_array_unref);
    g_clear_pointer(&boundaries->strips, g_ptr_array_unref);
}

static const struct boundary_side *side_in(const struct boundaries *boundaries, const GArray *strip,
                                           guint i) {
    return &g_array_index(boundaries->sides, struct boundary_side, g_array_index(strip, guint, i));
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

static bool is_cut(struct boundaries *boundaries, const struct vector3 face[3]) {
    const struct extent box = extent_of(face, 3);
    for (size_t at = strip_at(boundaries, box.low.y); at <= strip_at(boundaries, box.high.y);
         at++) {
        const GArray *strip = boundaries->strips->pdata[at];
        boundaries->work += 1 + strip->len;
        for (guint i = 0; i < strip->len; i++) {
            const struct boundary_side *side = side_in(boundaries, strip, i);
            if (greater(side->from.x, side->to.x) >= box.low.x &&
                lesser(side->from.x, side->to.x) <= box.high.x &&
                cuts(side->from, side->to, face)) {
                return true;
            }
        }
    }
    return false;
}

static struct vector way_in_plan(struct vector3 from, struct vector3 to) {
    return (struct vector){to.x - from.x, to.y - from.y};
}

/* A boundary's sides come together in a strip. Of the voids and islands that hold the point, the
 * smallest decides. */
static bool is_ground(const struct boundaries *boundaries, struct vector3 at) {
    const GArray *strip = boundaries->strips->pdata[strip_at(boundaries, at.y)];
    const struct boundary_side *smallest = NULL;
    bool is_in_outer = !boundaries->has_outer;
    for (guint i = 0; i < strip->len;) {
        const struct boundary_side *first = side_in(boundaries, strip, i);
        bool is_inside = false;
        for (; i < strip->len && side_in(boundaries, strip, i)->boundary == first->boundary; i++) {
            const struct boundary_side *side = side_in(boundaries, strip, i);
            is_inside ^= crosses_ray_east(way_in_plan(at, side->from), way_in_plan(at, side->to));
        }
        if (is_inside && first->kind == BOUNDARY_OUTER) {
            is_in_outer = true;
        } else if (is_inside && (!smallest || first->area < smallest->area)) {
            smallest = first;
        }
    }
    return smallest ? smallest->kind == BOUNDARY_ISLAND : is_in_outer;
}

bool boundaries_exclude(struct boundaries *boundaries, const struct vector3 corners[3],
                        double unit) {
    if (!boundaries->strips) {
        return false;
    }
    const struct vector3 middle =
        between3(corners[0], between3(corners[1], corners[2], 0.5), 2.0 / 3);
    struct vector3 face[3];
    for (size_t i = 0; i < 3; i++) {
        const double metres = unit * norm(way_in_plan(corners[i], middle));
        face[i] = between3(corners[i], middle, lesser(INSET_SHARE, MOST_INSET / metres));
    }
    return is_cut(boundaries, face) || !is_ground(boundaries, middle);
}
