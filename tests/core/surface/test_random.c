/* Seeded ground and vehicles, out to the ends of every range. Under a sanitizer, this is also the
 * search for overflow.
 *
 * Usage: test_core_surface_random [SCENES] */
#include "terrain.h"

#include <stdlib.h>

static uint64_t scene_count = 400;
static trundle_point outline[3];

static int chance(double share) {
    return uniform(0, 1) < share;
}

/* Often one of the ends, and otherwise as likely in any octave. */
static double size_in(double low, double high) {
    if (chance(0.4)) {
        return chance(0.7) ? high : low;
    }
    return exp(uniform(log(low), log(high)));
}

static q16 either_way(double most) {
    return fixed(size_in(most / 100, most) * (chance(0.5) ? 1 : -1));
}

static trundle_vehicle random_vehicle(double length, double radius) {
    outline[0] = (trundle_point){-abs(either_way(length)), either_way(length)};
    outline[1] =
        (trundle_point){chance(0.5) ? outline[0].x : abs(either_way(length)), either_way(length)};
    outline[2] = (trundle_point){fixed(length), either_way(length)};
    trundle_vehicle vehicle = {.underside = outline, .underside_count = 3};
    vehicle.radius = chance(0.1) ? 0 : fixed(size_in(radius / 20, radius));
    vehicle.front_radius = chance(0.5) ? 0 : fixed(size_in(radius / 20, radius));
    vehicle.wheelbase = fixed(size_in(fmax(0.0101, length / 20), length));
    vehicle.track = fixed(size_in(fmax(0.0101, length / 20), length));
    vehicle.width = chance(0.5) ? 0 : fixed(size_in(length / 20, length));
    vehicle.hitch.x = either_way(length);
    vehicle.hitch.y = chance(0.7) ? vehicle.radius : either_way(length);
    return vehicle;
}

static trundle_placement random_placement(double reach) {
    const double east = uniform(-reach, reach);
    const double north = uniform(-reach, reach);
    const double heading = chance(0.3) ? M_PI / 4 * floor(uniform(0, 8)) : uniform(-30000, 30000);
    return placement_of(east, north, heading, chance(0.5) ? 0 : either_way(M_PI / 2) * LSB);
}

static void spoil(trundle_height_map *map) {
    static const q16 extremes[] = {TRUNDLE_NO_HEIGHT, Q16_MAX, Q16_MIN + 1};
    for (int i = 0; i < 6; i++) {
        q16 *height = &map_heights[(size_t)uniform(0, map->columns * map->rows)];
        *height = i < 3 ? extremes[i] : map_heights[0] / 2 + either_way(300);
    }
}

/* Returns 1 for TRUNDLE_OK, and fails unless the status is one that ground can cause. */
static int stands(trundle_status status) {
    assert_true(status == TRUNDLE_OK || status == TRUNDLE_STEEP || status == TRUNDLE_OFF_SURFACE ||
                status == TRUNDLE_OUT_OF_REACH || status == TRUNDLE_OUT_OF_SPAN ||
                status == TRUNDLE_JACKKNIFE || status == TRUNDLE_STEP_TOO_HIGH);
    return status == TRUNDLE_OK;
}

/* On faces a disc may lean on its side, so there it need only be free at some place within 4 LSB
 * along its axle, and touch at some such place. */
static void assert_resting(const trundle_height_map *map, const trundle_wheel3 *wheel, q16 radius,
                           double slope) {
    double tightest = gap_of_wheel(map, wheel, radius);
    double loosest = tightest;
    const double bound = 3 * LSB * (slope <= 1 ? 1 : 1 + slope);
    for (int aside = -4; aside <= 4 && slope > 1 && fmax(tightest, -loosest) > bound; aside++) {
        trundle_wheel3 moved = *wheel;
        moved.centre.x += (q16)lround(ldexp(wheel->axis.x, -30) * aside);
        moved.centre.y += (q16)lround(ldexp(wheel->axis.y, -30) * aside);
        moved.centre.z += (q16)lround(ldexp(wheel->axis.z, -30) * aside);
        tightest = fmin(tightest, gap_of_wheel(map, &moved, radius));
        loosest = fmax(loosest, gap_of_wheel(map, &moved, radius));
    }
    assert_near(fmax(fmax(tightest, -loosest), 0), 0, bound);
}

static void assert_gap(const trundle_surface_scene *scene, const trundle_surface_pose *pose,
                       double slope) {
    const trundle_vehicle *vehicle = &scene->vehicle;
    trundle_gap3 gap;
    if (stands(trundle_surface_clearance(scene, pose, &gap))) {
        const q16 width = vehicle->width != 0 ? vehicle->width : vehicle->track;
        double least = least_gap_under(&scene->map, &pose->body, outline, 3, width);
        /* What is flush with a hole or an edge, within 1 LSB, counts as on the map. */
        for (int i = 0; i < 9 && isnan(least); i++) {
            trundle_transform3 nudged = pose->body;
            nudged.axle.x += i % 3 - 1;
            nudged.axle.z += i / 3 - 1;
            least = least_gap_under(&scene->map, &nudged, outline, 3, width);
        }
        assert_near(gap.clearance * LSB, least, 3 * LSB * (1 + slope));
    }
}

static void tow_and_drive(const trundle_surface_scene *scene, const trundle_surface_pose *pose,
                          double slope) {
    const trundle_vehicle *vehicle = &scene->vehicle;
    const trundle_trailer trailer = {.radius = trundle_front_radius(vehicle),
                                     .track = vehicle->track,
                                     .underside = outline,
                                     .underside_count = 3,
                                     .width = vehicle->width,
                                     .coupling = {vehicle->wheelbase, vehicle->hitch.y / 2},
                                     .hitch = vehicle->hitch};
    const q16 headings[] = {either_way(4), either_way(4)};
    trundle_surface_train train;
    trundle_surface_train_drive drive;
    assert_int_equal(
        trundle_surface_train_prepare(&train, scene, (trundle_trailer[]){trailer, trailer}, 2),
        TRUNDLE_OK);
    if (!stands(trundle_surface_train_start(&train, &pose->placement, headings, &drive))) {
        return;
    }
    const q16 distance = either_way(vehicle->wheelbase * LSB);
    stands(trundle_surface_train_step(&train, &drive, distance, either_way(1.39)));
    for (uint32_t i = 0; i < 4; i++) {
        trundle_gap3 gap;
        assert_resting(&scene->map, &drive.trailers[i / 2].wheels[i % 2], trailer.radius, slope);
        stands(trundle_surface_trailer_clearance(&train, i / 2, &drive.trailers[i / 2], &gap));
    }
}

static void every_pose_that_is_given_rests(void **state) {
    (void)state;
    uint64_t placed = 0;
    for (uint64_t seed = 1; seed <= scene_count; seed++) {
        seed_random(seed * UINT64_C(0x9E3779B97F4A7C15));
        const double spacing = size_in(1.0 / 1024, 100);
        double slope = fmin(size_in(0.05, chance(0.6) ? 1 : 600), 1000 / spacing);
        trundle_height_map map = random_tile(spacing, slope);
        map.repeats = chance(0.8);
        if (chance(0.15)) {
            spoil(&map);
            slope += 1024 / spacing; /* the core reads heights within 256 m of one under the axle */
        }
        const double length = fmin(64, fmax(0.011, spacing * size_in(0.5, 30)));
        const trundle_vehicle vehicle = random_vehicle(length, fmin(20, fmin(length, 4 * spacing)));
        if (!map.repeats) {
            map.x = map.z = -16 * map.spacing;
        }
        const trundle_surface_scene scene = scene_of(&map, &vehicle);
        for (int i = 0; i < 4; i++) {
            const trundle_placement at = random_placement(map.repeats ? 32000 : 17 * spacing);
            trundle_surface_pose pose;
            if (!stands(trundle_surface_place(&scene, &at, &pose))) {
                continue;
            }
            placed++;
            for (int wheel = 0; wheel < 4; wheel++) {
                assert_resting(&map, &pose.wheels[wheel],
                               wheel < 2 ? vehicle.radius : trundle_front_radius(&vehicle), slope);
            }
            assert_gap(&scene, &pose, slope);
            if (i == 0) {
                tow_and_drive(&scene, &pose, slope);
            }
        }
    }
    assert_true(placed > 2 * scene_count);
}

static void a_vehicle_may_span_the_most_cells(void **state) {
    (void)state;
    seed_random(7);
    const trundle_height_map map = random_tile(1.0 / 64, 0.5);
    outline[0] = (trundle_point){-TRUNDLE_MAX_SURFACE_LENGTH, Q16_ONE};
    outline[1] = (trundle_point){0, Q16_ONE};
    outline[2] = (trundle_point){TRUNDLE_MAX_SURFACE_LENGTH, Q16_ONE + 300};
    const trundle_vehicle vehicle = {.radius = Q16_ONE / 2,
                                     .front_radius = TRUNDLE_MAX_CELLS_IN_RADIUS * (Q16_ONE / 64),
                                     .wheelbase = TRUNDLE_MAX_SURFACE_LENGTH,
                                     .track = Q16_INT(16),
                                     .width = Q16_ONE / 8,
                                     .underside = outline,
                                     .underside_count = 3};
    const trundle_surface_scene scene = scene_of(&map, &vehicle);
    const trundle_placement at = placement_of(1, 2, 0.003, 0.5);
    trundle_surface_pose pose;
    assert_int_equal(trundle_surface_place(&scene, &at, &pose), TRUNDLE_OK);
    assert_resting(&map, &pose.wheels[TRUNDLE_REAR_LEFT], vehicle.radius, 0.5);
    assert_resting(&map, &pose.wheels[TRUNDLE_FRONT_LEFT], vehicle.front_radius, 0.5);
    assert_gap(&scene, &pose, 0.5);
}

int main(int argc, char **argv) {
    scene_count = argc > 1 ? strtoull(argv[1], NULL, 10) : scene_count;
    const struct CMUnitTest tests[] = {cmocka_unit_test(every_pose_that_is_given_rests),
                                       cmocka_unit_test(a_vehicle_may_span_the_most_cells)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
