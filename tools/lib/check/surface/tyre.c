/* How far the ground can take a wheel's height from its chord. Neither bound needs a slope, so both
 * hold at upright faces. Each is 0 on a plane, and shrinks as the square of the span over an edge.
 *
 * Upwards. A tyre with the unit axis a reaches this far from its centre along any direction n:
 *
 *     reach(n) = radius |n x a| + half_width |n . a|
 *
 * On its chord it stays within the hull of its two ends. So if n points up, and at both ends
 *
 *     n . centre - reach(n) - stray |n in plan| + n.y rise > n . corner
 *
 * for each corner of a triangle, that triangle cannot lift it by `rise`. This is true of any n, so
 * a poor choice of n only costs time. The best is square to the triangle, or to an edge.
 *
 * Downwards. A tyre is convex, so on its chord it holds the straight line between any point of its
 * first pose and any point of its last. It cannot sink further than that line is above the ground.
 * The lines tried are that between its contacts, and those that stay over one contact while it
 * rolls, as it does from one stone to the next. Each slice of the span takes the best of them.
 *
 * Both forgive ROUNDING, by which the core's tyres may already be in or off the ground. At the end
 * is a third bound, which is coarser and much quicker, for a few gentle cells of a height map. */
#include "lib/check/surface/search.h"

/* The core may call a triangle touched from this far off. */
#define TOUCH (8 * LSB)

static const struct vector3 upward = {0, 1, 0};

static struct vector3 square_to(struct vector3 a, struct vector3 unit) {
    return minus3(a, scaled3(unit, dot3(a, unit)));
}

static struct vector3 normal_of(const struct vector3 triangle[3]) {
    return cross3(minus3(triangle[1], triangle[0]), minus3(triangle[2], triangle[0]));
}

static double lowest_of(const struct vector3 triangle[3]) {
    return lesser(triangle[0].y, lesser(triangle[1].y, triangle[2].y));
}

/* ---- Directions that may part a tyre from a triangle ---- */

enum { CHEAP_DIRECTIONS = 4, DIRECTIONS = 11 };

static struct vector3 away_from(struct vector3 direction, struct vector3 offset) {
    return dot3(direction, offset) > 0 ? scaled3(direction, -1) : direction;
}

/* From an edge's nearest point towards the axle, and square to the edge where the tyre's side is
 * what meets it. */
static struct vector3 from_edge(struct vector3 axis, double half_width, struct vector3 start,
                                struct vector3 edge) {
    struct vector3 seen = square_to(edge, axis);
    double nearest = held(-dot3(start, seen) / greater(dot3(seen, seen), 1e-30), 0, 1);
    double rate = dot3(edge, axis);
    double across = dot3(start, axis) + nearest * rate;
    double beyond = across - held(across, -half_width, half_width);
    bool is_at_side = rate != 0 && fabs(across) > half_width - ROUNDING;
    double share = is_at_side ? held(nearest - beyond / rate, 0, 1) : nearest;
    struct vector3 n = square_to(plus3(start, scaled3(edge, share)), axis);
    if (is_at_side) {
        n = minus3(n, scaled3(axis, dot3(n, edge) / rate));
    }
    return (struct vector3){-n.x, greater(0, -n.y), -n.z};
}

/* A tyre that slides sideways, as in a turn on the spot, sweeps a wider one that is sheared along
 * the slide. That is taken at the point of the tread which is nearest to the edge. */
static struct vector3 from_edge_sliding(const struct tyre_sweep *tyre, struct vector3 start,
                                        struct vector3 edge) {
    struct vector3 axis = tyre->axes[MIDDLE];
    struct vector3 spoke = square_to(plus3(start, scaled3(edge, 0.5)), axis);
    spoke = scaled3(spoke, tyre->radius / greater(norm3(spoke), LSB));
    struct vector3 from = plus3(tyre->centres[FROM], square_to(spoke, tyre->axes[FROM]));
    struct vector3 to = plus3(tyre->centres[TO], square_to(spoke, tyre->axes[TO]));
    struct vector3 slide = minus3(to, from);
    double aside = dot3(slide, axis);
    if (!(16 * aside * aside > dot3(slide, slide) + ROUNDING * ROUNDING)) {
        return from_edge(axis, tyre->half_width, start, edge);
    }
    double half_width = tyre->half_width + fabs(aside) / 2;
    struct vector3 shear = scaled3(square_to(slide, axis), copysign(0.5, aside) / half_width);
    start = minus3(start, minus3(between3(from, to, 0.5), plus3(tyre->centres[MIDDLE], spoke)));
    struct vector3 n = from_edge(axis, half_width, minus3(start, scaled3(shear, dot3(start, axis))),
                                 minus3(edge, scaled3(shear, dot3(edge, axis))));
    return minus3(n, scaled3(axis, dot3(n, shear)));
}

/* The cheap ones, which part most triangles, come first. */
static inline struct vector3 direction_to_try(const struct tyre_sweep *tyre,
                                              const struct vector3 triangle[3], int which) {
    struct vector3 axis = tyre->axes[MIDDLE];
    struct vector3 start = minus3(triangle[which % 3], tyre->centres[MIDDLE]);
    struct vector3 edge = minus3(triangle[(which + 1) % 3], triangle[which % 3]);
    switch (which) {
    case 0:
        return away_from(axis, start);
    case 1:
        return upward;
    case 2:
        return scaled3(square_to(start, axis), -1);
    case 3:
        return away_from(normal_of(triangle), minus3(start, scaled3(upward, TOUCH)));
    case 4:
    case 5:
    case 6:
        return from_edge_sliding(tyre, start, edge);
    case 7:
        return away_from(cross3(upward, axis), start);
    default:
        return away_from(cross3(upward, edge), start);
    }
}

/* How far a tyre on its chord is beyond a triangle along n, times the length of n. No wheel passes
 * under the ground, so against a direction that points down, the triangle reaches down to the hub.
 */
static inline double parting_along(const struct tyre_sweep *tyre, const struct vector3 triangle[3],
                                   struct vector3 n, double shrinking) {
    double radius = greater(0, tyre->radius - shrinking);
    double half_width = greater(0, tyre->half_width - shrinking);
    double nearest = INFINITY;
    for (int end = FROM; end <= TO; end += TO - FROM) {
        double along = dot3(n, tyre->axes[end]);
        double reach =
            radius * sqrt(greater(0, dot3(n, n) - along * along)) + half_width * fabs(along);
        nearest = lesser(nearest, dot3(n, tyre->centres[end]) - reach);
    }
    double furthest = -INFINITY;
    for (int i = 0; i < 3; i++) {
        struct vector3 corner = triangle[i];
        corner.y = n.y < 0 ? lesser(corner.y, lowest_of(tyre->centres)) : corner.y;
        furthest = greater(furthest, dot3(n, corner));
    }
    return nearest - furthest - tyre->stray * length_in_plan(n);
}

/* A thin tyre cannot be shrunk, so it is forgiven for touching only what it cannot be resting on.
 */
static bool is_only_leant_on(const struct tyre_sweep *tyre, const struct vector3 triangle[3]) {
    return normal_of(triangle).y == 0 ||
           lowest_of(triangle) > greater(tyre->centres[FROM].y, tyre->centres[TO].y) + TOUCH;
}

double tyre_rise(const struct tyre_sweep *tyre, const struct vector3 triangle[3], double enough) {
    double least = INFINITY;
    for (int which = 0; which < DIRECTIONS && least > enough; which++) {
        struct vector3 n = direction_to_try(tyre, triangle, which);
        double parting = parting_along(tyre, triangle, n, ROUNDING);
        if (n.y > 0) {
            least = lesser(least, -parting / n.y - (tyre->radius > 0 ? 0 : ROUNDING));
        } else if (parting > 0 ||
                   (parting > -ROUNDING * length_in_plan(n) && is_only_leant_on(tyre, triangle))) {
            return -INFINITY;
        }
    }
    return least;
}

bool tyre_may_touch(const struct tyre_sweep *tyre, const struct vector3 triangle[3], double depth) {
    /* Well below its chord it may touch dozens, and the dear directions would rule few of them out.
     */
    const int count =
        depth > tyre->radius / 32 + TOUCH && tyre->radius > 0 ? CHEAP_DIRECTIONS : DIRECTIONS;
    for (int which = 0; which < count; which++) {
        struct vector3 n = direction_to_try(tyre, triangle, which);
        if (parting_along(tyre, triangle, n, 0) > TOUCH * norm3(n) + depth * fabs(n.y)) {
            return false;
        }
    }
    return true;
}

/* ---- The line between the contacts ---- */

enum { SLICES = 4 }; /* of a span, each of which may be held up by a different line */

struct ribbon {
    struct vector3 ends[2];
    double half_width;
    double deepest[SLICES]; /* below it, of any triangle */
    double sure;            /* the least depth of a triangle that is under the whole of it */
};

static bool lies_on(struct vector3 point, const struct vector3 triangle[3], struct vector3 normal) {
    bool is_on = fabs(dot3(normal, minus3(point, triangle[0]))) < ROUNDING * norm3(normal);
    for (int i = 0; i < 3 && is_on; i++) {
        struct vector3 inward = cross3(normal, minus3(triangle[(i + 1) % 3], triangle[i]));
        is_on = dot3(inward, minus3(point, triangle[i])) > -ROUNDING * norm3(inward);
    }
    return is_on;
}

static bool sound_ribbon(void *context, const struct vector3 triangle[3]) {
    struct ribbon *ribbon = context;
    struct vector3 normal = normal_of(triangle);
    if (ribbon->half_width <= ROUNDING && lies_on(ribbon->ends[0], triangle, normal) &&
        lies_on(ribbon->ends[1], triangle, normal)) {
        ribbon->sure = 0; /* even on an upright face, which the wheel leans on */
    }
    if (normal.y == 0 || ribbon->sure <= 0) {
        return false;
    }
    struct interval over = {0, 1};
    bool is_under_all = true;
    for (int i = 0; i < 3 && over.low <= over.high; i++) {
        struct vector3 inward = cross3(upward, minus3(triangle[(i + 1) % 3], triangle[i]));
        inward = normal.y > 0 ? inward : scaled3(inward, -1);
        double room = ribbon->half_width * length_in_plan(inward);
        double from = dot3(inward, minus3(ribbon->ends[0], triangle[i]));
        double to = dot3(inward, minus3(ribbon->ends[1], triangle[i]));
        keep_positive(&over, from + room, to + room);
        is_under_all &= lesser(from, to) >= room;
    }
    if (over.low > over.high) {
        return false;
    }
    double aside = (ribbon->half_width - LSB) * length_in_plan(normal) / fabs(normal.y);
    double from = dot3(normal, minus3(ribbon->ends[0], triangle[0])) / normal.y + aside;
    double rate = dot3(normal, minus3(ribbon->ends[1], ribbon->ends[0])) / normal.y;
    double most = greater(ribbon->ends[0].y, ribbon->ends[1].y) - lowest_of(triangle);
    for (int slice = (int)(over.low * (double)SLICES);
         slice < SLICES && slice <= over.high * (double)SLICES; slice++) {
        double share = held((slice + (rate > 0)) / (double)SLICES, over.low, over.high);
        ribbon->deepest[slice] = greater(ribbon->deepest[slice], lesser(from + rate * share, most));
    }
    if (is_under_all) {
        ribbon->sure = lesser(ribbon->sure, lesser(from + greater(rate, 0), most));
    }
    return false;
}

/* Lowers each slice's dip to that under a line from a point of the first pose to one of the last,
 * and returns the greatest. A tyre that turns while such a point moves over it bends the line, by a
 * quarter of the product. */
static double dip_along(const struct tyre_sweep *tyre, const trundle_surface_scene *scene,
                        struct vector3 from, struct vector3 to, double dips[SLICES]) {
    struct vector3 turn = minus3(tyre->axes[TO], tyre->axes[FROM]);
    double moved = norm3(minus3(minus3(to, tyre->centres[TO]), minus3(from, tyre->centres[FROM])));
    struct ribbon ribbon = {{from, to}, tyre->stray + norm3(turn) * moved / 4, {0}, INFINITY};
    struct triangle_source source = {.scene = scene};
    source_surround(&source, ribbon.ends, 2, ribbon.half_width + ROUNDING);
    source_sift(&source, sound_ribbon, &ribbon, 0);
    double dip = 0;
    for (int slice = 0; slice < SLICES; slice++) {
        double depth = lesser(ribbon.deepest[slice], ribbon.sure) + fabs(turn.y) * moved / 4;
        dips[slice] = lesser(dips[slice], depth);
        dip = greater(dip, dips[slice]);
    }
    return beyond_rounding(dip);
}

/* The point of a pose's tread that is over a point of the ground, or nearest to being so. */
static struct vector3 tread_over(const struct tyre_sweep *tyre, int pose, struct vector3 point) {
    struct vector3 axis = tyre->axes[pose];
    struct vector3 offset = minus3(point, tyre->centres[pose]);
    struct vector3 up = scaled3(square_to(upward, axis), 1 / greater(length_in_plan(axis), LSB));
    struct vector3 ahead = cross3(up, axis);
    double across = held(dot3(offset, axis), -tyre->half_width, tyre->half_width);
    double along = held(dot3(offset, ahead), -tyre->radius, tyre->radius);
    double down = sqrt(tyre->radius * tyre->radius - along * along);
    offset = minus3(plus3(scaled3(axis, across), scaled3(ahead, along)), scaled3(up, down));
    return plus3(tyre->centres[pose], offset);
}

enum { SHIFTS_INLAND = 4 }; /* each twice the last, up to half the radius */

double tyre_dip(const struct tyre_sweep *tyre, const trundle_surface_scene *scene, double enough) {
    const struct vector3 *contacts = tyre->contacts;
    double dips[SLICES] = {INFINITY, INFINITY, INFINITY, INFINITY};
    double dip = dip_along(tyre, scene, contacts[FROM], contacts[TO], dips);
    for (int pose = FROM; pose <= TO && dip > enough && tyre->radius > 0; pose++) {
        dip = dip_along(tyre, scene, tread_over(tyre, FROM, contacts[pose]),
                        tread_over(tyre, TO, contacts[pose]), dips);
    }
    /* At the brink of a drop, any stray takes those lines over it. One a little inland is safe. */
    struct vector3 ahead = cross3(upward, tyre->axes[MIDDLE]);
    struct vector3 contact = minus3(contacts[MIDDLE], tyre->centres[MIDDLE]);
    for (int i = 0; i < 2 * SHIFTS_INLAND && tyre->radius > 0; i++) {
        double shift = ldexp(tyre->radius, i / 2 - SHIFTS_INLAND);
        if (dip <= greater(enough, shift / 2)) {
            break;
        }
        struct vector3 offset = plus3(contact, scaled3(ahead, i % 2 ? shift : -shift));
        dip = dip_along(tyre, scene, tread_over(tyre, FROM, plus3(tyre->centres[FROM], offset)),
                        tread_over(tyre, TO, plus3(tyre->centres[TO], offset)), dips);
    }
    return dip;
}

/* ---- Gentle slopes ----
 *
 * On ground with no jump, while a tyre moves by v + w in plan, where v is along its chord, its
 * height changes by g . (v + w) for some mean g of the gradients under it. A function whose rate
 * stays within a range is within a quarter of that range of its chord:
 *
 *     wander <= (max g . v - min g . v) / 4 + |w| diameter(g) / 2 */

struct gradients {
    struct vector3 way;
    struct vector3 low, high; /* of g in x and z, and of g . v in y */
};

static bool add_gradient(void *context, const struct vector3 triangle[3]) {
    struct gradients *all = context;
    struct vector3 normal = normal_of(triangle);
    struct vector3 g = scaled3(normal, -1 / normal.y);
    g.y = g.x * g.x + g.z * g.z > 1 ? INFINITY : g.x * all->way.x + g.z * all->way.z;
    all->low =
        (struct vector3){lesser(all->low.x, g.x), lesser(all->low.y, g.y), lesser(all->low.z, g.z)};
    all->high = (struct vector3){greater(all->high.x, g.x), greater(all->high.y, g.y),
                                 greater(all->high.z, g.z)};
    return false;
}

double tyre_wander_if_gentle(const struct tyre_sweep *tyre, const struct triangle_source *source) {
    struct gradients all = {minus3(tyre->centres[TO], tyre->centres[FROM]),
                            {INFINITY, INFINITY, INFINITY},
                            {-INFINITY, -INFINITY, -INFINITY}};
    source_sift(source, add_gradient, &all, 0);
    if (isinf(all.high.y)) {
        return INFINITY;
    }
    struct vector3 range = minus3(all.high, all.low);
    struct vector3 turn = minus3(tyre->axes[TO], tyre->axes[FROM]);
    double swing = tyre->stray + (tyre->radius + tyre->half_width) * norm3(turn) / 2;
    /* A wide tyre also rocks from one shoulder to the other. */
    struct vector3 normal = {-(all.low.x + all.high.x) / 2, 1, -(all.low.z + all.high.z) / 2};
    double rocking = tyre->half_width * fabs(dot3(normal, turn)) / 2;
    return beyond_rounding(range.y / 4 + swing * length_in_plan(range) / 2 + rocking);
}
