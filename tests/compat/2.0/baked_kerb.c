/* Written by `trundle bake`. Bake it again rather than edit it.
 * Surface: kerb.xml
 * Vehicle: Six wheels
 */
#include <trundle/trundle.h>

#ifdef __cplusplus
extern "C" {
#endif
/* Declare these where you use them, and give the first two to trundle_surface_prepare_mesh. */
extern const trundle_mesh kerb_mesh;
extern const trundle_vehicle kerb_vehicle;
extern const int64_t kerb_origin_east, kerb_origin_north, kerb_origin_elevation;
#ifdef __cplusplus
}
#endif

/* Whole metres: add them to x, -z and y for the file's own coordinates. */
const int64_t kerb_origin_east = 0;
const int64_t kerb_origin_north = 0;
const int64_t kerb_origin_elevation = 0;

#if TRUNDLE_MESH_INDEX_VERSION != 1
#error "This release of trundle cannot read this index: run trundle bake again"
#endif

static const trundle_point3 kerb_points[] = {
    {0, 0, 0},          {262144, 0, 0},           {262144, 0, -262144}, {0, 0, -262144},
    {262144, 16384, 0}, {262144, 16384, -262144}, {524288, 16384, 0},   {524288, 16384, -262144},
};

static const trundle_triangle kerb_triangles[] = {
    {{0, 1, 2}}, {{0, 2, 3}}, {{1, 4, 5}}, {{1, 5, 2}}, {{4, 6, 7}}, {{4, 7, 5}},
};

static const int32_t kerb_index[] = {
    1,      6, 8, 50331648, 100663297, 2, 3,      50331652, 100663301, 0, -262144,
    262144, 0, 0, -262144,  524288,    0, 262144, -262144,  524288,    0,
};

const trundle_mesh kerb_mesh = {
    .points = kerb_points,
    .triangles = kerb_triangles,
    .index = kerb_index,
    .point_count = 8,
    .triangle_count = 6,
    .index_length = 21,
};

static const trundle_point kerb_underside0[] = {
    {0, 16384},
    {65536, 16384},
};

const trundle_vehicle kerb_vehicle = {
    .radius = 8192,
    .wheelbase = 65536,
    .track = 49152,
    .underside = kerb_underside0,
    .underside_count = 2,
    .front_radius = 0,
    .width = 0,
    .hitch = {0, 0},
    .tyre = &trundle_wide_tyre,
    .suspension = &trundle_rocker_bogie,
    .tyre_width = 4096,
    .tandem = 0,
    .pivot = {32768, 24576},
    .bogie = {49152, 16384},
    .middle_axle = 32768,
    .middle_track = 57344,
    .steering = 1,
    .centre_of_mass = {32768, 24576},
    .max_step = 6554,
    .max_tilt = 0,
    .max_twist = 0,
    .max_rocker = 32768,
    .max_bogie = 32768,
};
