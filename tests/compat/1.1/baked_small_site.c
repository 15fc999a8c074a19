/* Written by `trundle bake`. Bake it again rather than edit it.
 * Surface: site.asc
 * Vehicle: car.ini
 */
#include <trundle/trundle.h>

#ifdef __cplusplus
extern "C" {
#endif
/* Declare these where you use them, and give the first two to trundle_surface_prepare. */
extern const trundle_height_map small_site_map;
extern const trundle_vehicle small_site_vehicle;
extern const int64_t small_site_origin_east, small_site_origin_north, small_site_origin_elevation;
#ifdef __cplusplus
}
#endif

/* Whole metres: add them to x, -z and y for the file's own coordinates. */
const int64_t small_site_origin_east = 556010;
const int64_t small_site_origin_north = 5394010;
const int64_t small_site_origin_elevation = 2004;

static const uint16_t small_site_heights[] = {
    65535, 32767, 43689, 54612, 65534, 16383, 27306, 38228, 49150, 60073, 10922, 21845, 32767,
    43689, 54612, 5461,  16383, 27306, 38228, 49150, 0,     10922, 21845, 32767, 43689,
};

const trundle_height_map small_site_map = {
    .heights = {.values = small_site_heights,
                .form = TRUNDLE_HEIGHTS_U16,
                .offset = -262144,
                .scale = 491536},
    .columns = 5,
    .rows = 5,
    .spacing = 21474836480,
    .x = -42949672960,
    .z = -42949672960,
    .has_holes = 1,
    .repeats = 0,
};

static const trundle_point small_site_underside0[] = {
    {-65536, 16384},
    {0, 8192},
    {180224, 8192},
    {229376, 16384},
};

const trundle_vehicle small_site_vehicle = {
    .radius = 20480,
    .wheelbase = 180224,
    .track = 98304,
    .underside = small_site_underside0,
    .underside_count = 4,
    .front_radius = 0,
    .width = 114688,
    .hitch = {-73728, 28672},
};
