/* Made-up height maps, and the definitions of surface.h worked out by brute force in double
 * precision. Nothing here shares a method with the core. Lengths are metres. */
#ifndef TESTS_CORE_SURFACE_TERRAIN_H
#define TESTS_CORE_SURFACE_TERRAIN_H

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>
#include <math.h>
#include <trundle/trundle.h>

#define LSB (1.0 / Q16_ONE)
#define COUNT(array) (sizeof(array) / sizeof((array)[0]))

#define assert_near(value, expected, bound)                                                        \
    check_near((value), (expected), (bound), #value, __FILE__, __LINE__)
void check_near(double value, double expected, double bound, const char *name, const char *file,
                int line);

q16 fixed(double value);

/* Seeded, from low to high. */
void seed_random(uint64_t seed);
double uniform(double low, double high);

/* R 0.3125, L 2.75, track 1.5, width 1.75, with an underside and a hitch. */
extern const trundle_vehicle saloon;

enum { MOST_SIDE = 257 };

/* The heights of the last map that was made; a test may change them. */
extern q16 map_heights[MOST_SIDE * MOST_SIDE];

/* side by side nodes, with the south-west one at east 0, north 0. */
trundle_height_map map_of(double (*elevation)(double east, double north), uint32_t side,
                          double spacing);

/* The node of that map which is nearest a place. */
q16 *node_at(const trundle_height_map *map, double east, double north);

/* A tile of waves, noise or both, whose steepest triangle has at most this slope. */
trundle_height_map random_tile(double spacing, double slope);

trundle_surface_scene scene_of(const trundle_height_map *map, const trundle_vehicle *vehicle);
trundle_placement placement_of(double east, double north, double heading, double steer);

/* NAN where there is none. */
double ground_under(const trundle_height_map *map, double x, double z);

/* The distance from a centre to the cut of the disc's plane through the triangles, less the radius.
 * A centre under the ground has a negative distance. */
double gap_of_wheel(const trundle_height_map *map, const trundle_wheel3 *wheel, q16 radius);

double least_gap_under(const trundle_height_map *map, const trundle_transform3 *body,
                       const trundle_point *underside, uint32_t count, q16 width);

double distance_between(const trundle_point3 *a, const trundle_point3 *b);

#endif
