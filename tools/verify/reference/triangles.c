/* Every question is put to each triangle near enough to matter, one by one, by clipping polygons.
 */
#include "reference.h"

#include <glib.h>
#include <string.h>

#define TOUCHING 1e-9 /* m. A point this near a triangle is on it. */
#define LSB (1.0 / Q16_ONE)

static const struct vector3 upward = {0, 0, 1};

/* ---- The triangles under a box ---- */

/* Anticlockwise from above, unless it is upright. A missing height is NaN. */
struct exact_triangle {
    struct vector3 corners[3];
};

struct exact_box {
    struct vector low, high;
};

/* Counts through the halves of a block of cells, which may lie beyond the edge, or through all the
 * triangles of a mesh. */
struct triangle_walk {
    struct exact_surface ground;
    struct exact_box box;
    int64_t west, north, columns;
    int64_t next, count;
};

static double metres_of_q32(trundle_q32 length) {
    return (double)length * 0x1p-32;
}

static double stored_height(const trundle_height_map *map, size_t index) {
    const trundle_heights *heights = &map->heights;
    if (heights->form == TRUNDLE_HEIGHTS_Q16) {
        q16 height = ((const q16 *)heights->values)[index];
        return height == TRUNDLE_NO_HEIGHT ? NAN : (double)height / Q16_ONE;
    }
    bool bytes = heights->form == TRUNDLE_HEIGHTS_U8;
    int count = bytes ? ((const uint8_t *)heights->values)[index]
                      : ((const uint16_t *)heights->values)[index];
    if (map->has_holes && count == (bytes ? UINT8_MAX : UINT16_MAX)) {
        return NAN;
    }
    return (heights->offset + floor(count * (double)heights->scale / Q16_ONE + 0.5)) / Q16_ONE;
}

static struct vector3 node(const trundle_height_map *map, int64_t column, int64_t row) {
    struct vector3 point = {metres_of_q32(map->x + column * map->spacing),
                            -metres_of_q32(map->z + row * map->spacing), NAN};
    int64_t columns = map->columns;
    int64_t rows = map->rows;
    if (map->repeats) {
        column = (column % columns + columns) % columns;
        row = (row % rows + rows) % rows;
    }
    if (column >= 0 && column < columns && row >= 0 && row < rows) {
        point.z = stored_height(map, (size_t)(row * columns + column));
    }
    return point;
}

static struct exact_box box_around(struct vector3 point, double east, double north) {
    return (struct exact_box){{point.x - east, point.y - north}, {point.x + east, point.y + north}};
}

static struct exact_box box_of(const struct vector3 *points, size_t count) {
    struct exact_box box = {{INFINITY, INFINITY}, {-INFINITY, -INFINITY}};
    for (size_t i = 0; i < count; i++) {
        box.low = (struct vector){lesser(box.low.x, points[i].x), lesser(box.low.y, points[i].y)};
        box.high =
            (struct vector){greater(box.high.x, points[i].x), greater(box.high.y, points[i].y)};
    }
    return box;
}

static struct triangle_walk walk_under(struct exact_surface ground, struct exact_box box) {
    struct vector slack = {TOUCHING, TOUCHING};
    struct triangle_walk walk = {.ground = ground,
                                 .box = {minus(box.low, slack), plus(box.high, slack)}};
    if (ground.mesh) {
        walk.count = ground.mesh->triangle_count;
    } else if (isfinite(norm(box.low) + norm(box.high))) {
        double spacing = metres_of_q32(ground.map->spacing);
        double west = metres_of_q32(ground.map->x);
        double north = -metres_of_q32(ground.map->z);
        walk.west = (int64_t)floor((walk.box.low.x - west) / spacing);
        walk.north = (int64_t)floor((north - walk.box.high.y) / spacing);
        walk.columns = (int64_t)floor((walk.box.high.x - west) / spacing) - walk.west + 1;
        int64_t rows = (int64_t)floor((north - walk.box.low.y) / spacing) - walk.north + 1;
        walk.count = 2 * rows * walk.columns;
    }
    return walk;
}

/* Upward, and not of unit length. */
static struct vector3 normal_of(const struct vector3 corners[3]) {
    return cross3(minus3(corners[1], corners[0]), minus3(corners[2], corners[0]));
}

/* A bit for each side of the box that a point is beyond. */
static unsigned sides_beyond(const struct exact_box *box, trundle_point3 point) {
    struct vector3 at = stance_point_of(point);
    return (at.x < box->low.x ? 1U : 0) | (at.x > box->high.x ? 2U : 0) |
           (at.y < box->low.y ? 4U : 0) | (at.y > box->high.y ? 8U : 0);
}

static bool next_of_mesh(struct triangle_walk *walk, struct vector3 corners[3]) {
    const trundle_mesh *mesh = walk->ground.mesh;
    while (walk->next < walk->count) {
        const uint32_t *indices = mesh->triangles[walk->next++].corners;
        unsigned beyond = ~0U;
        for (int i = 0; i < 3; i++) {
            beyond &= sides_beyond(&walk->box, mesh->points[indices[i]]);
        }
        if (beyond == 0) {
            for (int i = 0; i < 3; i++) {
                corners[i] = stance_point_of(mesh->points[indices[i]]);
            }
            if (normal_of(corners).z < 0) {
                corners[1] = corners[2];
                corners[2] = stance_point_of(mesh->points[indices[1]]);
            }
            return true;
        }
    }
    return false;
}

static bool next_triangle(struct triangle_walk *walk, struct exact_triangle *triangle) {
    if (walk->ground.mesh) {
        return next_of_mesh(walk, triangle->corners);
    }
    if (walk->next == walk->count) {
        return false;
    }
    const trundle_height_map *map = walk->ground.map;
    int64_t half = walk->next % 2;
    int64_t column = walk->west + walk->next / 2 % walk->columns;
    int64_t row = walk->north + walk->next / 2 / walk->columns;
    walk->next++;
    *triangle =
        (struct exact_triangle){{node(map, column, row + 1), node(map, column + 1, row + 1 - half),
                                 node(map, column + 1 - half, row)}};
    return true;
}

trundle_mesh *triangles_near(const trundle_mesh *mesh, struct vector3 point, double reach) {
    if (!mesh) {
        return NULL;
    }
    g_autoptr(GArray) kept = g_array_sized_new(false, false, sizeof(trundle_triangle), 1);
    struct triangle_walk walk =
        walk_under((struct exact_surface){.mesh = mesh}, box_around(point, reach, reach));
    for (struct exact_triangle triangle; next_triangle(&walk, &triangle);) {
        g_array_append_val(kept, mesh->triangles[walk.next - 1]);
    }
    trundle_mesh *near = g_malloc(sizeof *near + kept->len * sizeof(trundle_triangle));
    *near = *mesh;
    near->triangles = memcpy(near + 1, kept->data, kept->len * sizeof(trundle_triangle));
    near->triangle_count = kept->len;
    return near;
}

/* ---- One triangle ---- */

/* The points p with normal . (p - through) >= 0. The normal is a unit vector. */
struct half_space {
    struct vector3 through, normal;
};

static double depth_in(struct half_space space, struct vector3 point) {
    return dot3(space.normal, minus3(point, space.through));
}

static struct half_space widened(struct half_space space, double by) {
    return (struct half_space){minus3(space.through, scaled3(space.normal, by)), space.normal};
}

static struct half_space opposite(struct half_space space) {
    return (struct half_space){space.through, scaled3(space.normal, -1)};
}

/* What is to the left of a line, in plan. */
static struct half_space left_of(struct vector3 from, struct vector3 to) {
    struct vector3 left = {from.y - to.y, to.x - from.x, 0};
    return (struct half_space){{from.x, from.y, 0}, scaled3(left, 1 / norm3(left))};
}

static struct half_space inside_of(const struct exact_triangle *triangle, int side) {
    return left_of(triangle->corners[side], triangle->corners[(side + 1) % 3]);
}

static void set_plate(struct plate *plate, const struct vector3 *corners, size_t count) {
    for (plate->count = 0; plate->count < count; plate->count++) {
        plate->corners[plate->count] = corners[plate->count];
    }
}

/* Keeps the part that is in the half space (Sutherland and Hodgman). */
static void clip(struct plate *plate, struct half_space space) {
    struct vector3 kept[PLATE_MOST_CORNERS];
    size_t count = 0;
    for (size_t i = 0; i < plate->count && count + 2 <= PLATE_MOST_CORNERS; i++) {
        struct vector3 a = plate->corners[i];
        struct vector3 b = plate->corners[i + 1 < plate->count ? i + 1 : 0];
        double a_inside = depth_in(space, a);
        double b_inside = depth_in(space, b);
        if (a_inside >= 0) {
            kept[count++] = a;
        }
        if (a_inside * b_inside < 0) {
            kept[count++] = between3(a, b, a_inside / (a_inside - b_inside));
        }
    }
    set_plate(plate, kept, count);
}

/* Keeps the part within `half` of the half space's boundary, or within a hair of it. */
static void clip_to_slab(struct plate *plate, struct half_space middle, double half) {
    clip(plate, widened(middle, half + TOUCHING / 100));
    clip(plate, widened(opposite(middle), half + TOUCHING / 100));
}

static bool is_missing(const struct exact_triangle *triangle) {
    return isnan(triangle->corners[0].z + triangle->corners[1].z + triangle->corners[2].z);
}

static bool is_upright(const struct exact_triangle *triangle) {
    return normal_of(triangle->corners).z == 0;
}

/* NaN if it has no area. */
static double slope_of(const struct exact_triangle *triangle) {
    struct vector3 normal = normal_of(triangle->corners);
    return hypot(normal.x, normal.y) / fabs(normal.z);
}

/* Just outside a steep triangle, its plane is far above or below any part of it. */
static double height_on(const struct exact_triangle *triangle, struct vector3 at) {
    const struct vector3 *corners = triangle->corners;
    double lowest = lesser(corners[0].z, lesser(corners[1].z, corners[2].z));
    double highest = greater(corners[0].z, greater(corners[1].z, corners[2].z));
    struct vector3 normal = normal_of(corners);
    double on_plane = at.z - dot3(normal, minus3(at, corners[0])) / normal.z;
    return greater(lowest, lesser(on_plane, highest));
}

/* The height of the highest triangle at a point in plan, and that triangle. NaN if none is. */
static double find_highest(struct exact_surface ground, struct vector3 at,
                           struct exact_triangle *found) {
    double highest = NAN;
    struct triangle_walk walk = walk_under(ground, box_around(at, 0, 0));
    for (struct exact_triangle triangle; next_triangle(&walk, &triangle);) {
        bool covers = !is_missing(&triangle) && !is_upright(&triangle);
        for (int side = 0; side < 3 && covers; side++) {
            covers = depth_in(inside_of(&triangle, side), at) >= -TOUCHING / 2;
        }
        if (covers && !(height_on(&triangle, at) <= highest)) {
            highest = height_on(&triangle, at);
            *found = triangle;
        }
    }
    return highest;
}

double triangles_height(struct exact_surface ground, double east, double north) {
    struct exact_triangle found;
    return find_highest(ground, (struct vector3){east, north, 0}, &found);
}

/* ---- Tyres. Clip the ground to the slab between a tyre's sides, and look along its axle. The tyre
 * rests when the nearest of what is left is one radius from the centre. ---- */

struct vector3 tyre_bottom(const struct exact_tyre *tyre) {
    struct vector3 rising = minus3(upward, scaled3(tyre->axis, tyre->axis.z));
    return minus3(tyre->centre, scaled3(rising, tyre->radius / norm3(rising)));
}

/* From the axle to a point, square to the axle. */
static struct vector3 spoke_to(const struct exact_tyre *tyre, struct vector3 point) {
    struct vector3 offset = minus3(point, tyre->centre);
    return minus3(offset, scaled3(tyre->axis, dot3(offset, tyre->axis)));
}

/* From the axle to the nearest point of a polygon in the slab; infinite if none of it is there. */
static double distance_in_slab(const struct exact_tyre *tyre, const struct vector3 *corners,
                               size_t count, struct vector3 *nearest) {
    struct plate part;
    set_plate(&part, corners, count);
    clip_to_slab(&part, (struct half_space){tyre->centre, tyre->axis}, tyre->width / 2);
    double least = INFINITY;
    double least_turn = INFINITY;
    double most_turn = -INFINITY;
    for (size_t i = 0; i < part.count; i++) {
        struct vector3 next = part.corners[(i + 1) % part.count];
        struct vector3 from = spoke_to(tyre, part.corners[i]);
        struct vector3 along = minus3(spoke_to(tyre, next), from);
        double square = dot3(along, along);
        double share = square > 0 ? greater(0, lesser(-dot3(from, along) / square, 1)) : 0;
        double distance = norm3(plus3(from, scaled3(along, share)));
        if (distance < least) {
            least = distance;
            *nearest = between3(part.corners[i], next, share);
        }
        if (square > TOUCHING * TOUCHING) {
            double turn = dot3(cross3(from, along), tyre->axis) / sqrt(square);
            least_turn = lesser(least_turn, turn);
            most_turn = greater(most_turn, turn);
        }
    }
    bool axle_pierces_it = isfinite(least_turn) && (least_turn > TOUCHING || most_turn < -TOUCHING);
    return axle_pierces_it ? 0 : least;
}

static struct triangle_walk walk_near(struct exact_surface ground, const struct exact_tyre *tyre,
                                      double reach) {
    struct vector3 axis = tyre->axis;
    double east = reach * hypot(axis.y, axis.z) + tyre->width / 2 * fabs(axis.x);
    double north = reach * hypot(axis.x, axis.z) + tyre->width / 2 * fabs(axis.y);
    return walk_under(ground, box_around(tyre->centre, east, north));
}

struct nearest_ground {
    double distance; /* from the axle */
    struct vector3 point;
};

static void take_nearer(struct nearest_ground *nearest, const struct exact_tyre *tyre,
                        const struct vector3 *corners, size_t count) {
    double left = -INFINITY;
    double right = INFINITY;
    double top = -INFINITY;
    for (size_t i = 0; i < count; i++) {
        double aside = dot3(minus3(corners[i], tyre->centre), tyre->axis);
        left = greater(left, aside);
        right = lesser(right, aside);
        top = greater(top, corners[i].z);
    }
    double half = tyre->width / 2 + TOUCHING;
    if (left < -half || right > half || tyre->centre.z - top - half > nearest->distance) {
        return;
    }
    struct nearest_ground found;
    found.distance = distance_in_slab(tyre, corners, count, &found.point);
    if (found.distance < nearest->distance) {
        *nearest = found;
    }
}

/* Sees all the ground that is within `reach` of the axle. A mesh may have one level beside another
 * with no face between, so a curtain hangs from each of its edges. */
static struct nearest_ground nearest_ground(struct exact_surface ground,
                                            const struct exact_tyre *tyre, double reach) {
    struct nearest_ground nearest = {INFINITY, tyre->centre};
    struct triangle_walk walk = walk_near(ground, tyre, reach);
    for (struct exact_triangle triangle; next_triangle(&walk, &triangle);) {
        if (!is_missing(&triangle)) {
            take_nearer(&nearest, tyre, triangle.corners, 3);
        }
        for (int side = 0; ground.mesh && side < 3; side++) {
            struct vector3 a = triangle.corners[side];
            struct vector3 b = triangle.corners[(side + 1) % 3];
            double hem = lesser(lesser(a.z, b.z), tyre->centre.z) - reach - tyre->width;
            const struct vector3 curtain[] = {a, b, {b.x, b.y, hem}, {a.x, a.y, hem}};
            take_nearer(&nearest, tyre, curtain, 4);
        }
    }
    return nearest;
}

/* What lies under a knife edge, which is a line as long as the tyre is wide. */
static struct footprint under_edge(struct exact_surface ground, const struct exact_tyre *tyre) {
    struct vector3 half = scaled3(tyre->axis, tyre->width / 2);
    const struct plate edge = {2, {plus3(tyre->centre, half), minus3(tyre->centre, half)}};
    struct footprint footprint = footprint_empty();
    footprint_add(&footprint, ground, &edge);
    return footprint;
}

struct vector3 triangles_contact(struct exact_surface ground, const struct exact_tyre *tyre) {
    return tyre->radius > 0 ? nearest_ground(ground, tyre, 1.05 * tyre->radius).point
                            : under_edge(ground, tyre).on_plate;
}

double triangles_tyre_gap(struct exact_surface ground, const struct exact_tyre *tyre) {
    double above = tyre->centre.z - triangles_height(ground, tyre->centre.x, tyre->centre.y);
    if (isnan(above) || tyre->radius == 0) {
        return isnan(above) || tyre->width == 0 ? above : under_edge(ground, tyre).gap;
    }
    /* A slab that lies flatter than the ground may miss it, so the search is limited. */
    double limit = 4 * (tyre->radius + fabs(above));
    double reach = 1.05 * tyre->radius;
    double distance = nearest_ground(ground, tyre, reach).distance;
    while (distance > reach && reach < limit) {
        reach = fmin(distance, 2 * reach);
        distance = nearest_ground(ground, tyre, reach).distance;
    }
    return copysign(fmin(distance, reach), above) - tyre->radius;
}

/* Whether it is free of the ground once it has grown all round. What is too thin to shrink any more
 * may move aside by the rest instead. */
static bool is_free(struct exact_surface ground, const struct exact_tyre *tyre, double growth) {
    struct exact_tyre grown = {.axis = tyre->axis,
                               .radius = fmax(0, tyre->radius + growth),
                               .width = fmax(0, tyre->width + 2 * growth)};
    double sideways = fmax(0, -growth - tyre->width / 2);
    double radially = fmax(0, -growth - tyre->radius);
    struct vector3 ahead = cross3(tyre->axis, upward);
    for (int side = sideways > 0 ? -1 : 1; side <= 1; side++) {
        for (int end = radially > 0 ? -1 : 1; end <= 1; end++) {
            struct vector3 in_plane = scaled3(plus3(upward, scaled3(ahead, end)), radially);
            grown.centre =
                plus3(tyre->centre, plus3(in_plane, scaled3(tyre->axis, side * sideways)));
            if (triangles_tyre_gap(ground, &grown) > 0) {
                return true;
            }
        }
    }
    return false;
}

double triangles_tyre_gap_all_round(struct exact_surface ground, const struct exact_tyre *tyre) {
    double radial = triangles_tyre_gap(ground, tyre);
    double too_little = 0;
    double enough = fabs(radial);
    while (enough - too_little > fmax(enough, LSB) / 100) {
        /* It starts small, since a thin disc that moves far aside may meet other ground. */
        double middle = fmin((too_little + enough) / 2, 2 * too_little + LSB);
        bool is_unchanged = is_free(ground, tyre, copysign(middle, radial)) == (radial > 0);
        *(is_unchanged ? &too_little : &enough) = middle;
    }
    return copysign(enough, radial);
}

double triangles_contact_miss(struct exact_surface ground, const struct exact_tyre *tyre,
                              struct vector3 contact) {
    const struct exact_tyre point = {.centre = contact, .axis = tyre->axis};
    double beyond_tread = norm3(spoke_to(tyre, contact)) - tyre->radius;
    double beyond_side = fabs(dot3(minus3(contact, tyre->centre), tyre->axis)) - tyre->width / 2;
    double off_tyre = fabs(fmax(beyond_tread, beyond_side));
    return fmax(off_tyre, fabs(triangles_tyre_gap_all_round(ground, &point)));
}

/* ---- Steps ---- */

static bool is_face(const struct exact_triangle *triangle) {
    return slope_of(triangle) > 1;
}

/* A level unit vector. At an upright face, the ground on either side says which way it is. */
static struct vector3 uphill_of(struct exact_surface ground, const struct exact_triangle *face,
                                struct vector3 at) {
    struct vector3 normal = normal_of(face->corners);
    struct vector3 way =
        scaled3((struct vector3){normal.x, normal.y, 0}, -1 / hypot(normal.x, normal.y));
    struct vector3 ahead = plus3(at, scaled3(way, LSB));
    struct vector3 behind = minus3(at, scaled3(way, LSB));
    bool is_reversed = is_upright(face) && triangles_height(ground, ahead.x, ahead.y) <
                                               triangles_height(ground, behind.x, behind.y);
    return scaled3(way, is_reversed ? -1 : 1);
}

/* The way up a face. */
struct way_up {
    struct vector3 top, uphill;
    double run;                 /* in plan, from the contact to the top */
    struct exact_triangle face; /* that holds the top */
    double lowest, radius;      /* of the tyre */
};

/* Goes to the highest point, on the line uphill, of any face that starts at the top so far, or
 * beyond a narrow ledge. The whole ascent must stay steeper than 1 in 2, or over a ledge 1 in 1. */
static void follow_section(struct exact_surface ground, struct way_up *ascent) {
    const struct half_space ahead = {ascent->top, ascent->uphill};
    const double run_before = ascent->run;
    double ledge = fmax(LSB, fmax(ascent->radius / 2, (ascent->top.z - ascent->lowest) / 4));
    const struct vector3 ends[] = {ascent->top, plus3(ascent->top, scaled3(ascent->uphill, ledge))};
    struct triangle_walk walk = walk_under(ground, box_of(ends, 2));
    for (struct exact_triangle triangle; next_triangle(&walk, &triangle);) {
        struct plate cut;
        set_plate(&cut, triangle.corners, is_face(&triangle) ? 3 : 0);
        clip_to_slab(&cut, left_of(ends[0], ends[1]), 0);
        clip(&cut, widened(ahead, TOUCHING));
        double start = INFINITY;
        for (size_t i = 0; i < cut.count; i++) {
            start = lesser(start, depth_in(ahead, cut.corners[i]));
        }
        for (size_t i = 0; i < cut.count && start <= ledge + TOUCHING; i++) {
            struct vector3 corner = cut.corners[i];
            double run = run_before + depth_in(ahead, corner);
            if (corner.z > ascent->top.z + TOUCHING &&
                corner.z - ascent->lowest > (start <= LSB ? run / 2 : run)) {
                ascent->top = corner;
                ascent->run = run;
                ascent->face = triangle;
            }
        }
    }
}

/* If the top is on an edge that rises by more than 1 in 2, goes to the upper end of that. */
static void follow_ridge(struct way_up *ascent) {
    for (int i = 0; i < 6; i++) {
        struct vector3 low = ascent->face.corners[i / 2];
        struct vector3 high = ascent->face.corners[(i / 2 + 1 + i % 2) % 3];
        struct vector3 along = minus3(high, low);
        if (2 * along.z > hypot(along.x, along.y) && high.z > ascent->top.z &&
            norm3(cross3(along, minus3(ascent->top, low))) < LSB / 100 * norm3(along)) {
            ascent->run += hypot(high.x - ascent->top.x, high.y - ascent->top.y);
            ascent->top = high;
        }
    }
}

double triangles_step(struct exact_surface ground, const struct exact_tyre *tyre, double near) {
    struct exact_tyre grown = *tyre;
    grown.radius += near;
    grown.width += 2 * near;
    double lowest = tyre_bottom(tyre).z - tyre->width / 2 * fabs(tyre->axis.z);
    double step = 0;
    struct triangle_walk walk = walk_near(ground, &grown, grown.radius);
    for (struct exact_triangle face; next_triangle(&walk, &face);) {
        struct vector3 top;
        if (is_face(&face) && distance_in_slab(&grown, face.corners, 3, &top) <= grown.radius) {
            struct way_up ascent = {top,         uphill_of(ground, &face, top), 0, face, lowest,
                                    tyre->radius};
            double reached;
            do {
                reached = ascent.top.z;
                follow_section(ground, &ascent);
                if (ascent.top.z == reached) {
                    follow_ridge(&ascent);
                }
            } while (ascent.top.z > reached + LSB / 100);
            step = fmax(step, ascent.top.z - lowest);
        }
    }
    return step;
}

/* ---- Plates. Over one triangle the gap is linear, so it is least at a corner of the part of the
 * plate that lies over it. ---- */

struct footprint footprint_empty(void) {
    return (struct footprint){.gap = INFINITY, .highest = -INFINITY};
}

static void add_point(struct footprint *footprint, struct vector3 on_plate, double ground) {
    footprint->highest = greater(footprint->highest, ground);
    if (on_plate.z - ground < footprint->gap) {
        footprint->gap = on_plate.z - ground;
        footprint->on_plate = on_plate;
    }
}

/* It has no inside in plan, so each of its edges takes the part of the plate that is over it. */
static void add_upright(struct footprint *footprint, const struct exact_triangle *triangle,
                        const struct plate *plate) {
    for (int side = 0; side < 3; side++) {
        struct vector3 from = triangle->corners[side];
        struct vector3 to = triangle->corners[(side + 1) % 3];
        double length = hypot(to.x - from.x, to.y - from.y);
        if (length == 0) {
            continue;
        }
        struct half_space left = left_of(from, to);
        struct half_space ahead = {from, cross3(left.normal, upward)};
        struct plate part;
        set_plate(&part, plate->corners, plate->count);
        clip_to_slab(&part, left, 0);
        clip_to_slab(&part, widened(ahead, -length / 2), length / 2);
        for (size_t i = 0; i < part.count; i++) {
            double share = depth_in(ahead, part.corners[i]) / length;
            add_point(footprint, part.corners[i], between3(from, to, share).z);
            footprint->slope = fmax(footprint->slope, slope_of(triangle));
        }
    }
}

static void add_triangle(struct footprint *footprint, struct exact_surface ground,
                         const struct exact_triangle *triangle, const struct plate *plate) {
    bool missing = is_missing(triangle);
    struct plate part;
    set_plate(&part, plate->corners, plate->count);
    for (int side = 0; side < 3; side++) {
        clip(&part, widened(inside_of(triangle, side), missing ? -TOUCHING : TOUCHING));
    }
    footprint->off |= missing && part.count > 0;
    for (size_t i = 0; i < part.count && !missing; i++) {
        struct vector3 corner = part.corners[i];
        double height = height_on(triangle, corner);
        add_point(footprint, corner, height);
        bool is_under_another = ground.mesh && isfinite(footprint->slope) &&
                                triangles_height(ground, corner.x, corner.y) > height + 2 * LSB;
        footprint->slope = fmax(footprint->slope, is_under_another ? INFINITY : slope_of(triangle));
    }
}

/* Takes away the triangle under the plate's middle, and asks the same of what is left beyond each
 * of its sides. No triangle comes twice, so it ends. */
static bool mesh_covers(struct exact_surface ground, struct plate plate) {
    struct vector3 middle = plate.corners[0];
    for (size_t i = 1; i < plate.count; i++) {
        middle = between3(middle, plate.corners[i], 1 / (double)(i + 1));
    }
    struct exact_triangle under;
    if (isnan(find_highest(ground, middle, &under))) {
        return false;
    }
    for (int side = 0; side < 3; side++) {
        struct half_space inside = widened(inside_of(&under, side), TOUCHING);
        struct plate beyond = plate;
        clip(&beyond, opposite(inside));
        if (beyond.count > 0 && !mesh_covers(ground, beyond)) {
            return false;
        }
        clip(&plate, inside);
    }
    return true;
}

void footprint_add(struct footprint *footprint, struct exact_surface ground,
                   const struct plate *plate) {
    struct triangle_walk walk = walk_under(ground, box_of(plate->corners, plate->count));
    for (struct exact_triangle triangle; next_triangle(&walk, &triangle);) {
        if (is_upright(&triangle)) {
            add_upright(footprint, &triangle, plate);
        } else {
            add_triangle(footprint, ground, &triangle, plate);
        }
    }
    footprint->off |= ground.mesh && !mesh_covers(ground, *plate);
}
