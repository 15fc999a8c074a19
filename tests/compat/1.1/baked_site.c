/* Written by `trundle bake`. Bake it again rather than edit it.
 * Surface: site.asc
 * Vehicle: car.ini with trailer.ini
 */
#include <trundle/trundle.h>

#ifdef __cplusplus
extern "C" {
#endif
/* Declare these where you use them, and give the first two to trundle_surface_prepare. */
extern const trundle_height_map site_map;
extern const trundle_vehicle site_vehicle;
extern const trundle_trailer site_trailers[];
extern const uint32_t site_trailer_count;
extern const int64_t site_origin_east, site_origin_north, site_origin_elevation;
#ifdef __cplusplus
}
#endif

/* Whole metres: add them to x, -z and y for the file's own coordinates. */
const int64_t site_origin_east = 556010;
const int64_t site_origin_north = 5394010;
const int64_t site_origin_elevation = 2004;

static const q16 site_heights[] = {
    TRUNDLE_NO_HEIGHT, -16384,  65536,  147456, 229376, -139264, -57344,  24576,  106496, 188416,
    -180224,           -98304,  -16384, 65536,  147456, -221184, -139264, -57344, 24576,  106496,
    -262144,           -180224, -98304, -16384, 65536,
};

const trundle_height_map site_map = {
    .heights = {.values = site_heights, .form = TRUNDLE_HEIGHTS_Q16, .offset = 0, .scale = 0},
    .columns = 5,
    .rows = 5,
    .spacing = 21474836480,
    .x = -42949672960,
    .z = -42949672960,
    .has_holes = 0,
    .repeats = 0,
};

static const trundle_point site_underside0[] = {
    {-65536, 16384},
    {0, 8192},
    {180224, 8192},
    {229376, 16384},
};

const trundle_vehicle site_vehicle = {
    .radius = 20480,
    .wheelbase = 180224,
    .track = 98304,
    .underside = site_underside0,
    .underside_count = 4,
    .front_radius = 0,
    .width = 114688,
    .hitch = {-73728, 28672},
};

static const trundle_point site_underside1[] = {
    {-65536, 4096},
    {65536, 4096},
};

const uint32_t site_trailer_count = 1;
const trundle_trailer site_trailers[] = {{
    .radius = 16384,
    .track = 98304,
    .underside = site_underside1,
    .underside_count = 2,
    .width = 0,
    .coupling = {262144, 28672},
    .hitch = {0, 0},
}};
