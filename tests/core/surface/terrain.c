#include "terrain.h"

void check_near(double value, double expected, double bound, const char *name, const char *file,
                int line) {
    if (!(fabs(value - expected) <= bound)) {
        print_error("%s is %.9g, not within %.3g of %.9g\n", name, value, bound, expected);
        _fail(file, line);
    }
}

q16 fixed(double value) {
    return (q16)lround(value * Q16_ONE);
}

static uint64_t random_state;

void seed_random(uint64_t seed) {
    random_state = seed * UINT64_C(0x9E3779B97F4A7C15);
}

double uniform(double low, double high) {
    random_state = random_state * UINT64_C(6364136223846793005) + UINT64_C(1442695040888963407);
    return low + (high - low) * ldexp((double)(random_state >> 11), -53);
}

static const trundle_point saloon_underside[] = {{Q16_INT(-1), Q16_RATIO(1, 4)},
                                                 {0, Q16_RATIO(1, 8)},
                                                 {Q16_RATIO(11, 4), Q16_RATIO(1, 8)},
                                                 {Q16_RATIO(7, 2), Q16_RATIO(1, 4)}};

const trundle_vehicle saloon = {.radius = Q16_RATIO(5, 16),
                                .wheelbase = Q16_RATIO(11, 4),
                                .track = Q16_RATIO(3, 2),
                                .width = Q16_RATIO(7, 4),
                                .underside = saloon_underside,
                                .underside_count = COUNT(saloon_underside),
                                .hitch = {Q16_RATIO(-9, 8), Q16_RATIO(7, 16)}};

/* ---- Maps ---- */

q16 map_heights[MOST_SIDE * MOST_SIDE];

static double metres(trundle_q32 value) {
    return ldexp((double)value, -32);
}

static trundle_height_map blank_map(uint32_t side, double spacing) {
    trundle_height_map map = {.heights = {.values = map_heights},
                              .columns = side,
                              .rows = side,
                              .spacing = llround(ldexp(spacing, 32))};
    map.z = -map.spacing * (side - 1);
    return map;
}

trundle_height_map map_of(double (*elevation)(double east, double north), uint32_t side,
                          double spacing) {
    for (uint32_t row = 0; row < side; row++) {
        for (uint32_t column = 0; column < side; column++) {
            map_heights[row * side + column] =
                fixed(elevation(column * spacing, (side - 1 - row) * spacing));
        }
    }
    return blank_map(side, spacing);
}

q16 *node_at(const trundle_height_map *map, double east, double north) {
    long column = lround((east - metres(map->x)) / metres(map->spacing));
    long row = lround((-north - metres(map->z)) / metres(map->spacing));
    return &map_heights[row * (long)map->columns + column];
}

trundle_height_map random_tile(double spacing, double slope) {
    enum { SIDE = 32 };
    static double shape[SIDE][SIDE];
    const double noise = pow(10, uniform(-3, 0.5));
    const double east = floor(uniform(-3, 4));
    const double south = floor(uniform(1, 4));
    for (int row = 0; row < SIDE; row++) {
        for (int column = 0; column < SIDE; column++) {
            shape[row][column] = sin(2 * M_PI * (east * column + south * row) / SIDE) +
                                 sin(2 * M_PI * column / SIDE) + uniform(-noise, noise);
        }
    }
    double steepest = 0;
    for (int row = 0; row < SIDE; row++) {
        for (int column = 0; column < SIDE; column++) {
            for (int side = SIDE - 1; side <= SIDE + 1; side += 2) {
                double here = shape[row][column];
                steepest = fmax(steepest, hypot(shape[row][(column + side) % SIDE] - here,
                                                shape[(row + side) % SIDE][column] - here));
            }
        }
    }
    /* Rounding the heights may add 1.5 LSB to a rise. */
    const double scale = fmax(0, slope * spacing - 1.5 * LSB) / steepest;
    const double base = uniform(-3000, 3000);
    for (int i = 0; i < SIDE * SIDE; i++) {
        map_heights[i] = fixed(base + scale * shape[i / SIDE][i % SIDE]);
    }
    trundle_height_map map = blank_map(SIDE, spacing);
    map.x = llround(ldexp(uniform(-100, 100), 32));
    map.repeats = 1;
    return map;
}

trundle_surface_scene scene_of(const trundle_height_map *map, const trundle_vehicle *vehicle) {
    trundle_surface_scene scene;
    assert_int_equal(trundle_surface_prepare(&scene, map, vehicle), TRUNDLE_OK);
    return scene;
}

trundle_placement placement_of(double east, double north, double heading, double steer) {
    return (trundle_placement){fixed(east), fixed(-north), fixed(heading), fixed(steer)};
}

/* ---- Brute force ---- */

struct spot {
    double x, y, z;
};

static struct spot spot_of(const trundle_point3 *point) {
    return (struct spot){point->x * LSB, point->y * LSB, point->z * LSB};
}

static struct spot unit_of(const trundle_direction *direction) {
    return (struct spot){ldexp(direction->x, -30), ldexp(direction->y, -30),
                         ldexp(direction->z, -30)};
}

static struct spot plus(struct spot a, double times, struct spot b) {
    return (struct spot){a.x + times * b.x, a.y + times * b.y, a.z + times * b.z};
}

static double dot(struct spot a, struct spot b) {
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

static struct spot cross(struct spot a, struct spot b) {
    return (struct spot){a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

double distance_between(const trundle_point3 *a, const trundle_point3 *b) {
    struct spot apart = plus(spot_of(a), -1, spot_of(b));
    return sqrt(dot(apart, apart));
}

static struct spot node_of(const trundle_height_map *map, long column, long row) {
    struct spot node = {metres(map->x + column * map->spacing), NAN,
                        metres(map->z + row * map->spacing)};
    const long columns = (long)map->columns;
    const long rows = (long)map->rows;
    if (map->repeats || (column >= 0 && column < columns && row >= 0 && row < rows)) {
        const q16 *values = map->heights.values;
        q16 height =
            values[(row % rows + rows) % rows * columns + (column % columns + columns) % columns];
        node.y = height == TRUNDLE_NO_HEIGHT ? (double)NAN : height * LSB;
    }
    return node;
}

static long column_of(const trundle_height_map *map, double x) {
    return lround(floor((x - metres(map->x)) / metres(map->spacing)));
}

static long row_of(const trundle_height_map *map, double z) {
    return lround(floor((z - metres(map->z)) / metres(map->spacing)));
}

/* Triangles are numbered from the north-west, two to a cell, over a range of columns and rows. */
struct area {
    long west, north, columns, triangles;
};

static struct area area_of(const trundle_height_map *map, struct spot low, struct spot high) {
    struct area area = {.west = column_of(map, low.x), .north = row_of(map, low.z)};
    area.columns = column_of(map, high.x) - area.west + 1;
    area.triangles = 2 * area.columns * (row_of(map, high.z) - area.north + 1);
    return area;
}

static void triangle_of(const trundle_height_map *map, const struct area *area, long index,
                        struct spot corners[3]) {
    long column = area->west + index / 2 % area->columns;
    long row = area->north + index / 2 / area->columns;
    corners[0] = node_of(map, column + index % 2, row + index % 2);
    corners[1] = node_of(map, column, row + 1);
    corners[2] = node_of(map, column + 1, row);
}

static double plane_height(const struct spot corners[3], double x, double z) {
    struct spot n = cross(plus(corners[1], -1, corners[0]), plus(corners[2], -1, corners[0]));
    return corners[0].y - (n.x * (x - corners[0].x) + n.z * (z - corners[0].z)) / n.y;
}

double ground_under(const trundle_height_map *map, double x, double z) {
    const struct area cell = {.west = column_of(map, x), .north = row_of(map, z), .columns = 1};
    struct spot north_west = node_of(map, cell.west, cell.north);
    struct spot corners[3];
    triangle_of(map, &cell, x - north_west.x + z - north_west.z > metres(map->spacing), corners);
    return plane_height(corners, x, z);
}

/* Keeps what of a polygon has normal . (point - origin) >= 0, and returns its corners' count. */
static int clip(struct spot *polygon, int count, struct spot origin, struct spot normal) {
    struct spot kept[12];
    int length = 0;
    for (int i = 0; i < count; i++) {
        struct spot a = polygon[i];
        struct spot b = polygon[(i + 1) % count];
        double at_a = dot(normal, plus(a, -1, origin));
        double at_b = dot(normal, plus(b, -1, origin));
        if (at_a >= 0) {
            kept[length++] = a;
        }
        if ((at_a >= 0) != (at_b >= 0)) {
            kept[length++] = plus(a, at_a / (at_a - at_b), plus(b, -1, a));
        }
    }
    for (int i = 0; i < length; i++) {
        polygon[i] = kept[i];
    }
    return length;
}

static double distance_to_cut(const struct spot corners[3], struct spot centre, struct spot axis) {
    struct spot ends[3];
    int count = 0;
    for (int i = 0; i < 3; i++) {
        struct spot a = plus(corners[i], -1, centre);
        struct spot b = plus(corners[(i + 1) % 3], -1, centre);
        if ((dot(a, axis) >= 0) != (dot(b, axis) >= 0)) {
            ends[count++] = plus(a, dot(a, axis) / (dot(a, axis) - dot(b, axis)), plus(b, -1, a));
        }
    }
    if (count < 2) {
        return INFINITY;
    }
    struct spot run = plus(ends[1], -1, ends[0]);
    double along = fmax(0, fmin(1, -dot(ends[0], run) / (dot(run, run) + 1e-300)));
    struct spot nearest = plus(ends[0], along, run);
    return sqrt(dot(nearest, nearest));
}

double gap_of_wheel(const trundle_height_map *map, const trundle_wheel3 *wheel, q16 radius) {
    const struct spot centre = spot_of(&wheel->centre);
    const struct spot reach = {(radius + 64) * LSB, 0, (radius + 64) * LSB};
    const struct area area = area_of(map, plus(centre, -1, reach), plus(centre, 1, reach));
    double nearest = INFINITY;
    for (long i = 0; i < area.triangles; i++) {
        struct spot corners[3];
        triangle_of(map, &area, i, corners);
        if (!isnan(corners[0].y + corners[1].y + corners[2].y)) {
            nearest = fmin(nearest, distance_to_cut(corners, centre, unit_of(&wheel->axis)));
        }
    }
    return (centre.y < ground_under(map, centre.x, centre.z) ? -nearest : nearest) - radius * LSB;
}

/* Clips the panel to the upright prism over each triangle, where the gap is linear. */
static double least_gap_under_panel(const trundle_height_map *map, const struct spot panel[4]) {
    struct spot low = panel[0];
    struct spot high = panel[0];
    for (int i = 1; i < 4; i++) {
        low = (struct spot){fmin(low.x, panel[i].x), 0, fmin(low.z, panel[i].z)};
        high = (struct spot){fmax(high.x, panel[i].x), 0, fmax(high.z, panel[i].z)};
    }
    const struct area area = area_of(map, low, high);
    double least = INFINITY;
    for (long i = 0; i < area.triangles; i++) {
        struct spot corners[3];
        triangle_of(map, &area, i, corners);
        struct spot polygon[12] = {panel[0], panel[1], panel[2], panel[3]};
        int count = 4;
        for (int side = 0; side < 3; side++) {
            struct spot a = corners[side];
            struct spot b = corners[(side + 1) % 3];
            double inward = i % 2 == 0 ? 1 : -1;
            struct spot normal = {inward * (b.z - a.z), 0, inward * (a.x - b.x)};
            count = clip(polygon, count, (struct spot){a.x, 0, a.z}, normal);
        }
        for (int j = 0; j < count; j++) {
            double gap = polygon[j].y - plane_height(corners, polygon[j].x, polygon[j].z);
            if (isnan(gap)) {
                return NAN;
            }
            least = fmin(least, gap);
        }
    }
    return least;
}

double least_gap_under(const trundle_height_map *map, const trundle_transform3 *body,
                       const trundle_point *underside, uint32_t count, q16 width) {
    double least = INFINITY;
    for (uint32_t i = 1; i < count; i++) {
        struct spot panel[4];
        for (uint32_t j = 0; j < 4; j++) {
            const trundle_point *point = &underside[i - j / 2];
            panel[j] = plus(spot_of(&body->axle), point->x * LSB, unit_of(&body->forward));
            panel[j] = plus(panel[j], (point->y - body->radius) * LSB, unit_of(&body->up));
            panel[j] =
                plus(panel[j], (j % 3 == 0 ? 0.5 : -0.5) * width * LSB, unit_of(&body->right));
        }
        double gap = least_gap_under_panel(map, panel);
        if (isnan(gap)) {
            return NAN;
        }
        least = fmin(least, gap);
    }
    return least;
}
