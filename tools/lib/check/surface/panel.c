/* A flat panel of a body against one triangle beneath it. */
#include "lib/check/surface/search.h"

/* ---- At rest ----
 *
 * The gap is linear over the part of the triangle that is under the panel, so it is least at a
 * corner of that part. A point here has x and z as shares of the panel's length and width, and the
 * gap as its y. */

/* m. An upright panel is leant by this, to give it an area in plan. */
#define LEANING 1e-7

/* Each of four cuts adds at most one corner; the rest is for rounding. */
enum { MOST_CORNERS = 16 };

static double inside_of(struct vector3 point, int side) {
    double share = side & 2 ? point.z : point.x;
    return side & 1 ? 1 - share : share;
}

static size_t cut_by_side(const struct vector3 *from, size_t count, int side, struct vector3 *to) {
    size_t kept = 0;
    for (size_t i = 0; i < count && kept + 2 <= MOST_CORNERS; i++) {
        struct vector3 next = from[i + 1 < count ? i + 1 : 0];
        double here = inside_of(from[i], side);
        double there = inside_of(next, side);
        if (here >= 0) {
            to[kept++] = from[i];
        }
        if ((here < 0) != (there < 0)) {
            to[kept++] = between3(from[i], next, here / (here - there));
        }
    }
    return kept;
}

static double area_in_plan(struct vector3 a, struct vector3 b) {
    return a.x * b.z - a.z * b.x;
}

void panel_lower_gap(const struct body_panel *panel, const struct vector3 triangle[3],
                     double *least, struct vector3 *on_panel) {
    struct vector3 origin = panel->corners[0];
    struct vector3 across = minus3(panel->corners[1], origin);
    struct vector3 along = minus3(panel->corners[2], origin);
    if (fabs(area_in_plan(along, across)) < LEANING * LEANING) {
        along = plus3(along, scaled3((struct vector3){across.z, 0, -across.x}, LEANING));
    }
    double per_area = 1 / area_in_plan(along, across);
    struct vector3 polygons[2][MOST_CORNERS];
    bool may_be_less = false;
    for (int i = 0; i < 3; i++) {
        struct vector3 offset = minus3(triangle[i], origin);
        double x = area_in_plan(offset, across) * per_area;
        double z = area_in_plan(along, offset) * per_area;
        polygons[0][i] = (struct vector3){x, x * along.y + z * across.y - offset.y, z};
        may_be_less |= polygons[0][i].y < *least;
    }
    size_t count = may_be_less ? 3 : 0;
    for (int side = 0; side < 4 && count > 0; side++) {
        count = cut_by_side(polygons[side & 1], count, side, polygons[!(side & 1)]);
    }
    for (size_t i = 0; i < count; i++) {
        struct vector3 point = polygons[0][i];
        if (point.y < *least) {
            *least = point.y;
            *on_panel = plus3(origin, plus3(scaled3(along, point.x), scaled3(across, point.z)));
        }
    }
}

/* ---- Moving ----
 *
 * Two convex shapes are apart if a plane parts them, and then one does that is parallel to a face,
 * or to an edge of each. The vertical counts as an edge, since the ground is solid. The plane's
 * normal n turns steadily with the panel, while each corner q goes straight. Against a corner p of
 * the triangle, n . (q - p) is then a parabola in time, which is never more than
 *
 *     (n1 - n0) . (q1 - q0) / 4
 *
 * below the lesser of its ends. So the test is exact but for terms in the square of the span. */

static const struct vector3 upward = {0, 1, 0};

/* Sets the planes with these normals that the panel stays above. */
static void find_planes(const struct panel_sweep *sweep, struct vector3 first, struct vector3 last,
                        struct plane planes[2]) {
    struct vector3 turn = minus3(last, first);
    double sag = 0;
    planes[0] = (struct plane){first, INFINITY};
    planes[1] = (struct plane){last, INFINITY};
    for (int i = 0; i < 4; i++) {
        struct vector3 from = sweep->ends[0].corners[i];
        struct vector3 to = sweep->ends[1].corners[i];
        planes[0].floor = lesser(planes[0].floor, dot3(first, from));
        planes[1].floor = lesser(planes[1].floor, dot3(last, to));
        sag = greater(sag, dot3(turn, minus3(to, from)) / 4);
    }
    for (int end = 0; end < 2; end++) {
        struct vector3 normal = planes[end].normal;
        planes[end].floor -=
            normal.y < 0 ? INFINITY
                         : sag + sweep->gap * normal.y + sweep->stray * length_in_plan(normal);
    }
}

/* Bit 0 for the first end, and bit 1 for the last. */
static unsigned ends_beneath(const struct plane planes[2], struct vector3 point) {
    return (dot3(planes[0].normal, point) < planes[0].floor ? 1U : 0U) |
           (dot3(planes[1].normal, point) < planes[1].floor ? 2U : 0U);
}

/* A level normal is tried both ways, and any other the way that points up. */
static bool parts(const struct panel_sweep *sweep, const struct vector3 triangle[3],
                  struct vector3 first, struct vector3 last) {
    for (int sign = -1; sign <= 1; sign += 2) {
        if (sign * first.y >= 0) {
            struct plane planes[2];
            find_planes(sweep, scaled3(first, sign), scaled3(last, sign), planes);
            if ((ends_beneath(planes, triangle[0]) & ends_beneath(planes, triangle[1]) &
                 ends_beneath(planes, triangle[2])) == 3) {
                return true;
            }
        }
    }
    return false;
}

/* Side 0 is across the panel, and side 1 along it. */
static struct vector3 side_of(const struct body_panel *panel, int side) {
    return minus3(panel->corners[1 + side], panel->corners[0]);
}

void panel_sweep_prepare(struct panel_sweep *sweep) {
    for (int plane = OWN_PLANE; plane < PANEL_PLANES; plane++) {
        struct vector3 normals[2];
        for (int end = 0; end < 2; end++) {
            const struct body_panel *panel = &sweep->ends[end];
            if (plane == OWN_PLANE) {
                normals[end] = cross3(side_of(panel, 0), side_of(panel, 1));
                normals[end] = scaled3(normals[end], normals[end].y < 0 ? -1 : 1);
            } else if (plane == LEVEL_PLANE) {
                normals[end] = sweep->uprights[end];
            } else {
                normals[end] =
                    scaled3(cross3(upward, side_of(panel, plane % 2)), plane > 2 ? -1 : 1);
            }
        }
        find_planes(sweep, normals[0], normals[1], sweep->planes[plane]);
    }
}

bool panel_sweep_clears(const struct panel_sweep *sweep, const struct vector3 triangle[3]) {
    unsigned beneath_any[3] = {0};
    for (int plane = OWN_PLANE; plane < PANEL_PLANES; plane++) {
        unsigned beneath_all = 3;
        for (int i = 0; i < 3; i++) {
            unsigned beneath = ends_beneath(sweep->planes[plane], triangle[i]);
            beneath_any[i] |= beneath;
            beneath_all &= beneath;
        }
        if (beneath_all == 3) {
            return true;
        }
    }
    if ((beneath_any[0] & beneath_any[1] & beneath_any[2]) != 3) {
        return false; /* at one end, a corner is too near */
    }
    struct vector3 edges[3] = {minus3(triangle[1], triangle[0]), minus3(triangle[2], triangle[1]),
                               minus3(triangle[0], triangle[2])};
    struct vector3 normal = cross3(edges[0], edges[1]);
    bool is_parted = parts(sweep, triangle, normal, normal);
    for (int i = 0; i < 3 && !is_parted; i++) {
        struct vector3 outward = cross3(upward, edges[i]);
        is_parted = parts(sweep, triangle, outward, outward);
        for (int side = 0; side < 2 && !is_parted; side++) {
            is_parted = parts(sweep, triangle, cross3(edges[i], side_of(&sweep->ends[0], side)),
                              cross3(edges[i], side_of(&sweep->ends[1], side)));
        }
    }
    return is_parted;
}
