/* Poses at kerbs, ledges and walls: every one must exist, and rest. The reference measures each
 * tyre against the triangles, and knows nothing of how the pose was found.
 *
 * Usage: test_core_surface_kerbs [SCENES [FIRST]], with 50 poses in each scene */
#include "terrain.h"
#include "verify/reference/reference.h"

#include <stdlib.h>

enum { POSES_IN_SCENE = 50, SIDE = 129 };

static uint64_t scene_count = 120;
static uint64_t first_scene = 1;

static int chance(double share) {
    return uniform(0, 1) < share;
}

static double size_in(double low, double high) {
    return exp(uniform(log(low), log(high)));
}

/* ---- Vehicles ---- */

static void add_rockers(trundle_vehicle *vehicle, double wheelbase, int has_bogies) {
    vehicle->suspension = has_bogies ? &trundle_rocker_bogie : &trundle_rocker;
    vehicle->pivot.x = fixed(wheelbase * uniform(0.45, 0.55));
    vehicle->pivot.y = vehicle->radius + fixed(wheelbase * uniform(0, 0.35));
    if (has_bogies) {
        const double middle = uniform(0.45, 0.55);
        const double bogie = chance(0.5) ? (middle + 1) / 2 : middle / 2;
        vehicle->middle_axle = fixed(wheelbase * middle);
        vehicle->middle_track = chance(0.5) ? 0 : fixed(vehicle->track * LSB * uniform(1, 1.4));
        vehicle->bogie.x = fixed(wheelbase * (bogie + uniform(-0.05, 0.05)));
        vehicle->bogie.y = vehicle->radius + fixed(wheelbase * uniform(0, 0.18));
    }
}

/* From a rover to a truck. */
static trundle_vehicle random_vehicle(int suspension, int is_wide) {
    const double wheelbase = size_in(0.3, 5);
    const double radius = wheelbase * uniform(0.08, 0.2);
    trundle_vehicle vehicle = {.radius = fixed(radius), .wheelbase = fixed(wheelbase)};
    vehicle.track = fixed(wheelbase * uniform(0.45, 1.15));
    vehicle.steering = (int32_t)uniform(0, 3);
    if (is_wide) {
        vehicle.tyre = &trundle_wide_tyre;
        vehicle.tyre_width = fixed(radius * uniform(0.2, 1.1));
    }
    if (suspension == 1) {
        vehicle.suspension = &trundle_tandem;
        vehicle.tandem = fixed(radius * uniform(2.1, 3));
    } else if (suspension > 1) {
        add_rockers(&vehicle, wheelbase, suspension == 3);
    } else if (chance(0.4)) {
        vehicle.radius = chance(0.5) ? 0 : vehicle.radius;
        vehicle.front_radius = vehicle.radius * 2 / 3;
    }
    return vehicle;
}

/* ---- A ledge through the origin ---- */

struct ledge {
    double height;
    double cosine, sine; /* of the way to its high side */
    double east_slope, north_slope;
    trundle_point3 points[8];
    int32_t index[TRUNDLE_MESH_INDEX_LENGTH(6)];
    trundle_mesh mesh;
    trundle_surface_scene scene;
};

static double floor_at(const struct ledge *ledge, double east, double north) {
    return east * ledge->east_slope + north * ledge->north_slope;
}

static void lay_triangles(struct ledge *ledge, const trundle_vehicle *vehicle, double reach) {
    static const trundle_triangle triangles[] = {{{0, 1, 2}}, {{1, 3, 2}}, {{4, 5, 6}},
                                                 {{5, 7, 6}}, {{2, 3, 4}}, {{3, 5, 4}}};
    for (int i = 0; i < 8; i++) {
        const double across = i < 2 ? -reach : i < 6 ? 0 : reach;
        const double along = i % 2 == 0 ? -reach : reach;
        const double east = across * ledge->cosine - along * ledge->sine;
        const double north = across * ledge->sine + along * ledge->cosine;
        const double level = floor_at(ledge, east, north) + (i < 4 ? 0 : ledge->height);
        ledge->points[i] = (trundle_point3){fixed(east), fixed(level), fixed(-north)};
    }
    /* Some surveys leave the face out. */
    ledge->mesh = (trundle_mesh){.points = ledge->points,
                                 .triangles = triangles,
                                 .point_count = 8,
                                 .triangle_count = chance(0.8) ? 6 : 4};
    assert_int_equal(trundle_mesh_index(&ledge->mesh, ledge->index, COUNT(ledge->index)),
                     TRUNDLE_OK);
    assert_int_equal(trundle_surface_prepare_mesh(&ledge->scene, &ledge->mesh, vehicle),
                     TRUNDLE_OK);
}

static void lay_grid(struct ledge *ledge, const trundle_vehicle *vehicle, double spacing,
                     double noise) {
    for (int i = 0; i < SIDE * SIDE; i++) {
        const double east = (i % SIDE - (SIDE - 1) / 2.0) * spacing;
        const int row = i / SIDE;
        const double north = ((SIDE - 1) / 2.0 - row) * spacing;
        const double rise = east * ledge->cosine + north * ledge->sine > 0 ? ledge->height : 0;
        map_heights[i] = fixed(floor_at(ledge, east, north) + rise + uniform(-noise, noise));
    }
    trundle_height_map map = {.heights = {.values = map_heights},
                              .columns = SIDE,
                              .rows = SIDE,
                              .spacing = llround(ldexp(spacing, 32))};
    map.x = map.z = -map.spacing * (SIDE - 1) / 2;
    ledge->scene = scene_of(&map, vehicle);
}

static void lay_random_ledge(struct ledge *ledge, const trundle_vehicle *vehicle, int is_mesh) {
    const double wheelbase = vehicle->wheelbase * LSB;
    /* A middle wheel that stands out can be alone on a ledge, and then only its bogie can reach
     * down to the ground. */
    const double span = vehicle->middle_track != 0 ? wheelbase * 0.45 : wheelbase;
    const double most = fmin(span, vehicle->track * LSB) * 2 / 3;
    const double bearing = chance(0.5) ? M_PI / 4 * floor(uniform(0, 8)) : uniform(-M_PI, M_PI);
    const double slope = chance(0.5) ? 0 : 0.08;
    ledge->height = most * (chance(0.5) ? uniform(0.03, 0.3) : fmin(1, uniform(0.3, 1.1)));
    ledge->cosine = cos(bearing);
    ledge->sine = sin(bearing);
    ledge->east_slope = uniform(-slope, slope);
    ledge->north_slope = uniform(-slope, slope);
    if (is_mesh) {
        lay_triangles(ledge, vehicle, wheelbase * size_in(3, 30));
    } else {
        const double spacing = wheelbase * size_in(1.0 / 28, 0.2);
        lay_grid(ledge, vehicle, spacing, chance(0.5) ? 0 : spacing / 50);
    }
}

/* One wheel is near the face, and often the vehicle is all but square to it or along it. */
static trundle_placement random_placement(const struct ledge *ledge) {
    const trundle_vehicle *vehicle = &ledge->scene.vehicle;
    const double askew = chance(0.6) ? uniform(-M_PI, M_PI) : size_in(1e-5, 0.3) * uniform(-1, 1);
    const double heading =
        atan2(ledge->sine, ledge->cosine) + M_PI / 2 * floor(uniform(0, 4)) + askew;
    const double ahead = vehicle->wheelbase * LSB * floor(uniform(0, 3)) / 2;
    const double left = vehicle->track * LSB * (chance(0.5) ? 0.5 : -0.5);
    const double reach = vehicle->wheelbase * LSB * (chance(0.5) ? 0.2 : 0.03);
    return placement_of(uniform(-reach, reach) - ahead * cos(heading) + left * sin(heading),
                        uniform(-reach, reach) - ahead * sin(heading) - left * cos(heading),
                        heading, chance(0.5) ? 0 : uniform(-0.7, 0.7));
}

/* ---- Judging ---- */

/* LSB: how much smaller or larger all round the worst tyre must be, to touch and no more. */
static double worst_miss(const trundle_surface_scene *scene, const trundle_surface_pose *pose) {
    const trundle_vehicle *vehicle = &scene->vehicle;
    double worst = 0;
    for (uint32_t i = 0; i < pose->wheel_count; i++) {
        const trundle_direction *axis = &pose->wheels[i].axis;
        const struct exact_tyre tyre = {
            .centre = stance_point_of(pose->wheels[i].centre),
            .axis = {ldexp(-axis->x, -30), ldexp(axis->z, -30), ldexp(-axis->y, -30)},
            .radius = (i / 2 == 1 ? trundle_front_radius(vehicle) : vehicle->radius) * LSB,
            .width = vehicle->tyre_width * LSB};
        const double miss = fabs(triangles_tyre_gap_all_round(exact_surface_of(scene), &tyre));
        worst = miss / LSB <= worst ? worst : miss / LSB;
    }
    return worst;
}

/* A ledge that is taller than a bogie is long can stand the bogie on its end. */
static int can_overturn_bogie(const struct ledge *ledge) {
    const trundle_vehicle *vehicle = &ledge->scene.vehicle;
    const q16 middle = vehicle->middle_axle;
    const q16 span =
        vehicle->tandem + (vehicle->bogie.x > middle ? vehicle->wheelbase - middle : middle);
    return span != 0 && ledge->height > span * LSB;
}

static void lay_scene(struct ledge *ledge, uint64_t seed) {
    seed_random(seed * UINT64_C(0x9E3779B97F4A7C15));
    const trundle_vehicle vehicle = random_vehicle((int)(seed % 4), (int)(seed / 4 % 2));
    lay_random_ledge(ledge, &vehicle, (int)(seed / 8 % 2));
}

static void every_pose_at_a_ledge_rests(void **state) {
    (void)state;
    static struct ledge ledge;
    uint64_t overturned = 0;
    for (uint64_t seed = first_scene; seed < first_scene + scene_count; seed++) {
        lay_scene(&ledge, seed);
        for (int i = 0; i < POSES_IN_SCENE; i++) {
            const trundle_placement at = random_placement(&ledge);
            trundle_surface_pose pose;
            const trundle_status status = trundle_surface_place(&ledge.scene, &at, &pose);
            if (status == TRUNDLE_STEEP && can_overturn_bogie(&ledge)) {
                overturned++;
                continue;
            }
            if (status != TRUNDLE_OK) {
                fail_msg("scene %d, pose %d: %s", (int)seed, i, trundle_status_text(status));
            }
            const double miss = worst_miss(&ledge.scene, &pose);
            if (!(miss <= 6) || pose.body.up.y <= 0) {
                fail_msg("scene %d, pose %d: a tyre misses by %.1f LSB", (int)seed, i, miss);
            }
        }
    }
    assert_true(overturned * 20000 <= scene_count * POSES_IN_SCENE);
}

/* On a planar road, the pose with no kerb there is the pose beside it, however near that is. */
static void a_wheel_that_can_stand_beside_a_kerb_does(void **state) {
    (void)state;
    static struct ledge ledge;
    static struct ledge road;
    int near_count = 0;
    for (uint64_t seed = first_scene; seed < first_scene + scene_count; seed++) {
        seed_random(seed * UINT64_C(0x9E3779B97F4A7C15));
        const trundle_vehicle vehicle = random_vehicle((int)(seed % 4), (int)(seed / 4 % 2));
        const double reach = 4 * vehicle.wheelbase * LSB;
        lay_random_ledge(&ledge, &vehicle, 1);
        road = ledge;
        road.height = 0;
        lay_triangles(&ledge, &vehicle, reach);
        lay_triangles(&road, &vehicle, reach);
        for (int i = 0; i < 10; i++) {
            const double track = fmax(vehicle.track, vehicle.middle_track) * LSB;
            const double out = (track + vehicle.tyre_width * LSB) / 2 + track * size_in(1e-4, 0.03);
            const trundle_placement at =
                placement_of(-out * ledge.cosine, -out * ledge.sine,
                             atan2(ledge.sine, ledge.cosine) + M_PI * (i % 2 - 0.5), 0);
            trundle_surface_pose beside;
            trundle_surface_pose pose;
            assert_int_equal(trundle_surface_place(&road.scene, &at, &beside), TRUNDLE_OK);
            /* A miss under 2 LSB may be a cut, unless the tyres are that much wider each side. */
            trundle_surface_scene wider = ledge.scene;
            wider.vehicle.tyre_width += 4;
            if (worst_miss(&wider, &beside) < 2) {
                near_count++;
                assert_int_equal(trundle_surface_place(&ledge.scene, &at, &pose), TRUNDLE_OK);
                assert_near(pose.roll * LSB, beside.roll * LSB, 0.001);
            }
        }
    }
    assert_true(near_count > 3 * (int)scene_count);
}

/* Under a sanitizer, or with the core's assertions, this is also the search for overflow. */
static void at_the_ends_of_the_ranges_a_pose_that_is_given_rests(void **state) {
    (void)state;
    uint64_t placed = 0;
    /* The first has a node at the very limit of a tyre's reach, and the second one beyond it. */
    const uint64_t hard[] = {1171, 3180};
    for (uint64_t i = 0; i < COUNT(hard) + 4 * scene_count; i++) {
        const uint64_t seed = i < COUNT(hard) ? hard[i] : first_scene + i - COUNT(hard);
        seed_random(seed * UINT64_C(0x9E3779B97F4A7C15));
        const double spacing = chance(0.2) ? 100 : size_in(1.0 / 1024, 100);
        const trundle_height_map map =
            random_tile(spacing, fmin(size_in(0.05, 300), 1000 / spacing));
        const double length = fmin(64, fmax(0.03, spacing * size_in(0.3, 60)));
        const double wheelbase = seed % 4 < 2 ? length : length / 2;
        trundle_vehicle vehicle = {.wheelbase = fixed(fmax(wheelbase, 0.03))};
        vehicle.radius = fixed(fmin(20, fmin(length, 3 * spacing)) * floor(uniform(0, 4)) / 3);
        vehicle.track =
            fixed(fmax(0.0101, length * (chance(0.5) ? 1 : size_in(0.01, 1))) / 1.4 + 0.003);
        vehicle.tyre = &trundle_wide_tyre;
        vehicle.tyre_width = chance(0.4) ? 0 : fixed(fmin(vehicle.track * LSB, 3 * spacing));
        vehicle.steering = (int32_t)uniform(0, 3);
        if (seed % 4 == 1) {
            vehicle.suspension = &trundle_tandem;
            vehicle.tandem = fixed(size_in(0.0101, wheelbase));
        } else if (seed % 4 > 1) {
            add_rockers(&vehicle, vehicle.wheelbase * LSB, seed % 4 == 3);
            vehicle.pivot.y = fixed(fmin(16, length * uniform(0, 1)));
            vehicle.bogie.y = seed % 4 == 3 && chance(0.5) ? vehicle.pivot.y : 0;
        }
        const trundle_surface_scene scene = scene_of(&map, &vehicle);
        const trundle_placement at = placement_of(uniform(-32000, 32000), uniform(-32000, 32000),
                                                  uniform(-4, 4), uniform(-1.57, 1.57));
        trundle_surface_pose pose;
        const trundle_status status = trundle_surface_place(&scene, &at, &pose);
        if (status == TRUNDLE_OK && !(worst_miss(&scene, &pose) <= 6 && pose.body.up.y > 0)) {
            fail_msg("scene %d: a tyre misses by %.1f LSB", (int)seed, worst_miss(&scene, &pose));
        }
        assert_true(status == TRUNDLE_OK || status == TRUNDLE_STEEP);
        placed += status == TRUNDLE_OK;
    }
    assert_true(placed > 2 * scene_count);
}

int main(int argc, char **argv) {
    scene_count = argc > 1 ? strtoull(argv[1], NULL, 10) : scene_count;
    first_scene = argc > 2 ? strtoull(argv[2], NULL, 10) : first_scene;
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_pose_at_a_ledge_rests),
        cmocka_unit_test(a_wheel_that_can_stand_beside_a_kerb_does),
        cmocka_unit_test(at_the_ends_of_the_ranges_a_pose_that_is_given_rests)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
