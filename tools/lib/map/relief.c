/* The heights and the gradients of the ground within each distance of a point. */
#include "lib/map/rating.h"

static const struct relief no_relief = {
    {INFINITY, INFINITY}, {-INFINITY, -INFINITY}, 0, INFINITY, -INFINITY, false};

static const struct relief any_relief = {
    {-INFINITY, -INFINITY}, {INFINITY, INFINITY}, INFINITY, -INFINITY, INFINITY, true};

static struct vector least_of(struct vector a, struct vector b) {
    return (struct vector){lesser(a.x, b.x), lesser(a.y, b.y)};
}

static struct vector most_of(struct vector a, struct vector b) {
    return (struct vector){greater(a.x, b.x), greater(a.y, b.y)};
}

static void join(struct relief *relief, const struct relief *more) {
    *relief = (struct relief){
        least_of(relief->low, more->low),          most_of(relief->high, more->high),
        greater(relief->steepest, more->steepest), lesser(relief->lowest, more->lowest),
        greater(relief->highest, more->highest),   relief->is_open || more->is_open};
}

static void clear_rings(struct surroundings *around) {
    for (size_t ring = 0; ring < RINGS; ring++) {
        around->rings[ring] = no_relief;
    }
}

static void nest_rings(struct surroundings *around) {
    for (size_t ring = 1; ring < RINGS; ring++) {
        join(&around->rings[ring], &around->rings[ring - 1]);
    }
}

/* The first that meets a box, which is given from the centre. RINGS if none does. */
static int ring_of(const struct surroundings *around, struct vector low, struct vector high) {
    struct vector apart = most_of((struct vector){0, 0}, most_of(low, scaled(high, -1)));
    return (int)lesser(sqrt(dot(apart, apart)) / around->ring_width, RINGS);
}

const struct relief *relief_within(const struct surroundings *around, double reach) {
    double ring = reach / around->ring_width;
    return ring < (double)RINGS ? &around->rings[(size_t)ring] : &any_relief;
}

/* ---- Triangles ---- */

enum { RINGS_IN_A_SMALL_TRIANGLE = 4 }; /* which goes whole into the first that it meets */

/* Two triangles that share an edge run along it opposite ways. So if a hash of each edge is added
 * one way and taken away the other, the sum is 0 unless some edge is open. */
struct relief_scan {
    struct surroundings *around;
    trundle_box box;
    uint64_t edges[RINGS + 1];
};

static uint64_t hash_of(trundle_point3 point) {
    uint64_t hash = ((uint64_t)(uint32_t)point.x << 32 | (uint32_t)point.z) * 0x9e3779b97f4a7c15U;
    hash = (hash ^ hash >> 29 ^ (uint32_t)point.y) * 0xbf58476d1ce4e5b9U;
    return hash ^ hash >> 32;
}

static bool meets(const trundle_box *box, trundle_point3 a, trundle_point3 b) {
    return (a.x >= box->west || b.x >= box->west) && (a.x <= box->east || b.x <= box->east) &&
           (a.z >= box->north || b.z >= box->north) && (a.z <= box->south || b.z <= box->south);
}

static void add_edges(struct relief_scan *scan, const trundle_point3 corners[3],
                      const struct vector places[3], bool is_clockwise) {
    const uint64_t hashes[] = {hash_of(corners[0]), hash_of(corners[1]), hash_of(corners[2])};
    for (int from = 0; from < 3; from++) {
        int to = (from + 1) % 3;
        if (meets(&scan->box, corners[from], corners[to])) {
            uint64_t edge = hashes[from] * (hashes[to] >> 1) - hashes[to] * (hashes[from] >> 1);
            int ring = ring_of(scan->around, least_of(places[from], places[to]),
                               most_of(places[from], places[to]));
            scan->edges[ring] += is_clockwise ? edge : -edge;
        }
    }
}

/* A straight line over the ground, from its point that is nearest to the centre. */
struct ground_line {
    double aside; /* from the centre, squared */
    double from, to;
    double height, rise;
};

/* Adds to each ring the heights at which the line ends in it. Returns the first that it meets. */
static int add_line(struct surroundings *around, int ring, struct ground_line line) {
    int first = RINGS;
    for (bool is_whole = line.from > line.to; ring < RINGS && !is_whole; ring++) {
        double radius = around->ring_width * (ring + 1);
        double half = sqrt(greater(0, radius * radius - line.aside));
        if (half > 0 && line.from <= half && line.to >= -half) {
            double from = line.height + line.rise * greater(line.from, -half);
            double to = line.height + line.rise * lesser(line.to, half);
            struct relief *relief = &around->rings[ring];
            relief->lowest = lesser(relief->lowest, lesser(from, to));
            relief->highest = greater(relief->highest, greater(from, to));
            first = ring < first ? ring : first;
            is_whole = line.from >= -half && line.to <= half;
        }
    }
    return first;
}

/* Within a circle, a triangle is highest and lowest on an edge, or on the diameter that runs
 * straight up it. Returns the first ring that it meets. */
static int add_large_triangle(struct surroundings *around, int ring, const struct vector places[3],
                              double first_height, struct vector rise, double sense) {
    const double at_centre = first_height - dot(rise, places[0]);
    const double slope = sqrt(dot(rise, rise));
    const struct vector uphill = slope > 0 ? scaled(rise, 1 / slope) : (struct vector){1, 0};
    struct ground_line diameter = {0, -INFINITY, INFINITY, at_centre, slope};
    int first = RINGS;
    for (int i = 0; i < 3; i++) {
        struct vector edge = minus(places[(i + 1) % 3], places[i]);
        double length = sqrt(dot(edge, edge));
        edge = scaled(edge, 1 / length);
        const struct vector inward = {sense * edge.y, -sense * edge.x};
        double aside = dot(places[i], inward);
        double from = dot(places[i], edge);
        int own =
            add_line(around, ring,
                     (struct ground_line){aside * aside, from, from + length,
                                          at_centre + aside * dot(rise, inward), dot(rise, edge)});
        first = own < first ? own : first;
        double rate = dot(uphill, inward);
        if (rate > 0) {
            diameter.from = greater(diameter.from, aside / rate);
        } else {
            diameter.to = lesser(diameter.to, rate < 0    ? aside / rate
                                              : aside > 0 ? -INFINITY
                                                          : INFINITY);
        }
    }
    int own = add_line(around, ring, diameter);
    return own < first ? own : first;
}

static int32_t scan_triangle(void *context, const trundle_point3 corners[3]) {
    struct relief_scan *scan = context;
    struct surroundings *around = scan->around;
    struct vector3 points[3];
    struct vector places[3];
    double heights[3];
    for (int i = 0; i < 3; i++) {
        points[i] = vector3_of(corners[i]);
        places[i] = minus((struct vector){points[i].x, points[i].z}, around->centre);
        heights[i] = points[i].y - dot(around->slope, places[i]);
    }
    const struct vector low = least_of(places[0], least_of(places[1], places[2]));
    const struct vector high = most_of(places[0], most_of(places[1], places[2]));
    int ring = ring_of(around, low, high);
    if (ring == RINGS) {
        return 1;
    }
    struct vector3 normal = cross3(minus3(points[1], points[0]), minus3(points[2], points[0]));
    if (normal.y == 0) {
        around->rings[ring] = any_relief;
        return 1;
    }
    add_edges(scan, corners, places, normal.y > 0);
    struct vector gradient = scaled((struct vector){normal.x, normal.z}, -1 / normal.y);
    struct relief own = {gradient,
                         gradient,
                         dot(gradient, gradient),
                         lesser(heights[0], lesser(heights[1], heights[2])),
                         greater(heights[0], greater(heights[1], heights[2])),
                         false};
    double size = greater(own.highest - own.lowest, greater(high.x - low.x, high.y - low.y));
    if (size > (double)RINGS_IN_A_SMALL_TRIANGLE * around->ring_width) {
        ring = add_large_triangle(around, ring, places, heights[0], minus(gradient, around->slope),
                                  copysign(1, normal.y));
        own.lowest = INFINITY;
        own.highest = -INFINITY;
    }
    if (ring < RINGS) {
        join(&around->rings[ring], &own);
    }
    return 1;
}

static void scan_square(struct surroundings *around, const trundle_surface_scene *scene,
                        double half) {
    const struct vector centre = around->centre;
    clear_rings(around);
    if (greater(fabs(centre.x), fabs(centre.y)) + half >= metres_of(TRUNDLE_SURFACE_SPAN)) {
        around->rings[0] = any_relief;
        return;
    }
    struct relief_scan scan = {
        around,
        {(q16)floor((centre.x - half) * Q16_ONE), (q16)floor((centre.y - half) * Q16_ONE),
         (q16)ceil((centre.x + half) * Q16_ONE), (q16)ceil((centre.y + half) * Q16_ONE)},
        {0}};
    trundle_status status = trundle_surface_triangles(scene, &scan.box, scan_triangle, &scan);
    for (size_t ring = 0; ring < RINGS; ring++) {
        around->rings[ring].is_open |= status != TRUNDLE_OK || scan.edges[ring] != 0;
    }
}

void relief_from_triangles(struct surroundings *around, const trundle_surface_scene *scene) {
    scan_square(around, scene, (double)RINGS * around->ring_width);
    nest_rings(around);
}

/* ---- Tiles ---- */

static const struct tile *tile_at(struct tiles *tiles, const trundle_surface_scene *scene,
                                  int64_t x, int64_t z, double side) {
    struct tile *tile = &tiles->kept[(uint64_t)z % TILES_KEPT][(uint64_t)x % TILES_KEPT];
    if (!tile->is_known || tile->x != x || tile->z != z) {
        struct surroundings own = {{(double)x * side, (double)z * side}, .ring_width = 0.71 * side};
        scan_square(&own, scene, side / 2);
        double middle = height_under(scene, (struct vector){own.centre.x, -own.centre.y});
        *tile = (struct tile){x, z, true, middle, isnan(middle) ? any_relief : own.rings[0]};
    }
    return tile;
}

/* A tile's own heights bound it best on level noise, and its gradients on a smooth slope. */
static struct relief above_plane(const struct tile *tile, struct vector slope, struct vector place,
                                 double half) {
    struct relief relief = tile->relief;
    struct vector rise = most_of(minus(relief.high, slope), minus(slope, relief.low));
    double by_gradients = relief.is_open ? INFINITY : (rise.x + rise.y) * half;
    double by_heights = (fabs(slope.x) + fabs(slope.y)) * half;
    double plane = dot(slope, place);
    relief.lowest = fmax(relief.lowest - by_heights, tile->middle - by_gradients) - plane;
    relief.highest = fmin(relief.highest + by_heights, tile->middle + by_gradients) - plane;
    return relief;
}

void relief_from_tiles(struct surroundings *around, const trundle_surface_scene *scene,
                       struct tiles *tiles) {
    const struct vector centre = around->centre;
    const double reach = (double)RINGS * around->ring_width;
    const double side = reach / (double)TILES_IN_A_REACH;
    const struct vector half = {side / 2, side / 2};
    clear_rings(around);
    for (int64_t z = llround((centre.y - reach) / side);
         (double)z * side - half.y <= centre.y + reach; z++) {
        for (int64_t x = llround((centre.x - reach) / side);
             (double)x * side - half.x <= centre.x + reach; x++) {
            struct vector place =
                minus((struct vector){(double)x * side, (double)z * side}, centre);
            int ring = ring_of(around, minus(place, half), plus(place, half));
            if (ring < RINGS) {
                struct relief relief =
                    above_plane(tile_at(tiles, scene, x, z, side), around->slope, place, half.x);
                join(&around->rings[ring], &relief);
            }
        }
    }
    nest_rings(around);
}
