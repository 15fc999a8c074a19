/* The surfaces that `trundle bake` wrote in release 1.1 still give their poses. Both are a plane
 * that rises 1 in 4 to the east and 1 in 8 to the north, less its north-west node. */
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>
#include <trundle/trundle.h>

extern const trundle_height_map site_map, small_site_map;
extern const trundle_vehicle site_vehicle, small_site_vehicle;
extern const trundle_trailer site_trailers[];
extern const uint32_t site_trailer_count;
extern const int64_t site_origin_east, site_origin_north, site_origin_elevation;

static void place(const trundle_height_map *map, const trundle_vehicle *vehicle, double tolerance,
                  trundle_surface_scene *scene, trundle_surface_pose *pose) {
    const trundle_placement placement = {.x = Q16_INT(556010 - site_origin_east),
                                         .z = Q16_INT(site_origin_north - 5394010),
                                         .heading = Q16_ONE / 2};
    trundle_gap3 gap;
    q16 height = 0;
    assert_int_equal(trundle_surface_prepare(scene, map, vehicle), TRUNDLE_OK);
    assert_int_equal(trundle_surface_place(scene, &placement, pose), TRUNDLE_OK);
    assert_int_equal(trundle_surface_clearance(scene, pose, &gap), TRUNDLE_OK);
    assert_float_equal((double)(site_origin_elevation - 2000) + pose->body.axle.y / 65536.0,
                       4.074477, tolerance);
    assert_float_equal(gap.clearance / 65536.0, 0.129791, 2 * tolerance);
    assert_int_equal(trundle_height_map_node(map, 0, 0, &height), TRUNDLE_OFF_SURFACE);
}

static void exact_heights_and_a_trailer(void **state) {
    (void)state;
    trundle_surface_scene scene;
    trundle_surface_pose pose;
    trundle_surface_train train;
    trundle_surface_trailer_pose trailers[TRUNDLE_MAX_TRAILERS];
    place(&site_map, &site_vehicle, 4 / 65536.0, &scene, &pose);
    assert_int_equal(
        trundle_surface_train_prepare(&train, &scene, site_trailers, site_trailer_count),
        TRUNDLE_OK);
    assert_int_equal(trundle_surface_tow(&train, &pose, NULL, trailers), TRUNDLE_OK);
    /* Its coupling is as high as the hitch, so on a plane it lies as the car does. */
    assert_float_equal(trailers[0].pitch / 65536.0, 0.272382, 1e-3);
}

static void sixteen_bit_heights(void **state) {
    (void)state;
    trundle_surface_scene scene;
    trundle_surface_pose pose;
    place(&small_site_map, &small_site_vehicle, 8 / 65536.0, &scene, &pose);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(exact_heights_and_a_trailer),
        cmocka_unit_test(sixteen_bit_heights),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
