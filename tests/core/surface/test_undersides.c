/* Clearance on every form of ground, against the reference, and the calls for rovers at the ends
 * of their ranges. Under a sanitizer, this is also the search for overflow.
 *
 * Usage: test_core_surface_undersides [SCENES] */
#include "terrain.h"
#include "verify/reference/reference.h"

#include <stdlib.h>

enum { SIDE = 32, NODES = SIDE * SIDE };

static int scene_count = 300;
static trundle_point outline[4];

static double any_size(double low, double high) {
    return exp(uniform(log(low), log(high)));
}

static trundle_vehicle random_body(double length) {
    for (int i = 0; i < 4; i++) {
        outline[i].x = i == 2 && uniform(0, 1) < 0.3 ? outline[1].x
                                                     : fixed(length * uniform(i - 2, i - 1) / 2);
        outline[i].y = fixed(length * uniform(0, 0.3));
    }
    return (trundle_vehicle){.wheelbase = fixed(length),
                             .track = fixed(length * uniform(0.2, 1)),
                             .underside = outline,
                             .underside_count = 4};
}

static trundle_direction direction_of(double x, double y, double z) {
    return (trundle_direction){(int32_t)ldexp(x, 30), (int32_t)ldexp(y, 30), (int32_t)ldexp(z, 30)};
}

/* Clearance reads only the body, which need not rest on its wheels. */
static trundle_surface_pose random_pose(double x, double y, double z) {
    const double h = uniform(-4, 4);
    const double p = uniform(0, 1) < 0.3 ? 0 : uniform(-0.7, 0.7);
    const double r = uniform(0, 1) < 0.3 ? 0 : uniform(-0.7, 0.7);
    return (trundle_surface_pose){
        .body = {.axle = {fixed(x), fixed(y), fixed(z)},
                 .forward = direction_of(cos(p) * cos(h), sin(p), -cos(p) * sin(h)),
                 .up = direction_of(sin(r) * sin(h) - cos(r) * sin(p) * cos(h), cos(r) * cos(p),
                                    sin(r) * cos(h) + cos(r) * sin(p) * sin(h)),
                 .right = direction_of(cos(r) * sin(h) + sin(r) * sin(p) * cos(h), -sin(r) * cos(p),
                                       cos(r) * cos(h) - sin(r) * sin(p) * sin(h))}};
}

static struct vector3 corner_of(const trundle_transform3 *body, trundle_point point, double right) {
    const trundle_direction *axes[] = {&body->forward, &body->up, &body->right};
    const double lengths[] = {point.x * LSB, point.y * LSB, right};
    struct vector3 corner = stance_point_of(body->axle);
    for (int i = 0; i < 3; i++) {
        corner.x += lengths[i] * ldexp(axes[i]->x, -30);
        corner.y -= lengths[i] * ldexp(axes[i]->z, -30);
        corner.z += lengths[i] * ldexp(axes[i]->y, -30);
    }
    return corner;
}

/* Returns 1 if there is ground under all of the body. */
static int assert_clearance(const trundle_surface_scene *scene, const trundle_surface_pose *pose,
                            double slope) {
    struct footprint truth = footprint_empty();
    const double half = scene->vehicle.track * LSB / 2;
    for (size_t i = 1; i < COUNT(outline); i++) {
        const struct plate plate = {4,
                                    {corner_of(&pose->body, outline[i - 1], -half),
                                     corner_of(&pose->body, outline[i], -half),
                                     corner_of(&pose->body, outline[i], half),
                                     corner_of(&pose->body, outline[i - 1], half)}};
        footprint_add(&truth, exact_surface_of(scene), &plate);
    }
    trundle_gap3 gap;
    const trundle_status status = trundle_surface_clearance(scene, pose, &gap);
    const struct vector3 axle = stance_point_of(pose->body.axle);
    if (truth.off || !isnan(triangles_height(exact_surface_of(scene), axle.x, axle.y))) {
        assert_int_equal(status, truth.off ? TRUNDLE_OFF_SURFACE : TRUNDLE_OK);
    }
    if (status == TRUNDLE_OK) {
        assert_near(gap.clearance * LSB, truth.gap, 2 * LSB * (1 + slope));
    }
    return status == TRUNDLE_OK;
}

static void narrow_heights_give_the_exact_gap(void **state) {
    (void)state;
    static uint8_t bytes[NODES];
    static uint16_t words[NODES];
    int whole = 0;
    for (int seed = 1; seed <= scene_count; seed++) {
        seed_random((uint64_t)seed);
        const double count = any_size(1e-7, 0.7);
        const double spacing = fmin(2, fmax(0.005, count * any_size(3, 300)));
        for (int i = 0; i < NODES; i++) {
            bytes[i] = (uint8_t)(uniform(0, 1) < 0.002 ? 255 : uniform(230, 255));
            words[i] = (uint16_t)(bytes[i] + 65280);
        }
        const trundle_height_map map = {
            .heights = {seed % 2 ? (const void *)bytes : words,
                        seed % 2 ? TRUNDLE_HEIGHTS_U8 : TRUNDLE_HEIGHTS_U16,
                        fixed(-count * (seed % 2 ? 240 : 32760)),
                        llround(ldexp(seed % 2 ? count : count / 2, 32))},
            .columns = SIDE,
            .rows = SIDE,
            .spacing = llround(ldexp(spacing, 32)),
            .has_holes = seed % 3 == 0,
            .repeats = seed % 5 == 0};
        const trundle_vehicle vehicle = random_body(spacing * uniform(10, 16));
        const trundle_surface_scene scene = scene_of(&map, &vehicle);
        const trundle_surface_pose pose =
            random_pose(spacing * uniform(12, 20), 0, spacing * uniform(12, 20));
        whole += assert_clearance(&scene, &pose, 36 * count / spacing);
    }
    assert_true(whole > scene_count / 3 && whole < scene_count);
}

/* A sheet with a few triangles missing, and others strewn over it, some huge and some upright. */
static trundle_mesh random_mesh(double size) {
    enum { CELLS = 6, STREWN = 8, MOST = 2 * CELLS * CELLS + STREWN };
    static trundle_point3 points[(CELLS + 1) * (CELLS + 1) + 3 * STREWN];
    static trundle_triangle triangles[MOST];
    static int32_t room[TRUNDLE_MESH_INDEX_LENGTH(MOST)];
    trundle_mesh mesh = {.points = points, .triangles = triangles};
    for (int row = 0; row <= CELLS; row++) {
        for (int column = 0; column <= CELLS; column++) {
            const uint32_t node = mesh.point_count++;
            points[node] = (trundle_point3){fixed(size * (column - 3 + uniform(-0.2, 0.2))),
                                            fixed(fmin(size, 9) * uniform(-0.2, 0.2)),
                                            fixed(size * (row - 3 + uniform(-0.2, 0.2)))};
            for (uint32_t half = 0; half < 2 && row > 0 && column > 0; half++) {
                triangles[mesh.triangle_count] =
                    (trundle_triangle){{node - half * (CELLS + 2), node - 1, node - CELLS - 1}};
                mesh.triangle_count += uniform(0, 1) > 0.03;
            }
        }
    }
    for (int i = 0; i < STREWN; i++) {
        const uint32_t first = mesh.point_count;
        const double reach = size * (i == 0 ? 30 : 2);
        for (int corner = 0; corner < 3; corner++) {
            points[mesh.point_count++] = (trundle_point3){fixed(uniform(-reach, reach)),
                                                          fixed(fmin(size, 9) * uniform(-0.3, 0.3)),
                                                          fixed(uniform(-reach, reach))};
        }
        if (i % 3 == 2) {
            points[first].x = points[first + 1].x;
            points[first].z = points[first + 1].z;
        }
        triangles[mesh.triangle_count++] = (trundle_triangle){{first, first + 1, first + 2}};
    }
    assert_int_equal(trundle_mesh_index(&mesh, room, COUNT(room)), TRUNDLE_OK);
    return mesh;
}

static void triangles_give_the_exact_gap(void **state) {
    (void)state;
    int whole = 0;
    for (int seed = 1; seed <= scene_count; seed++) {
        seed_random((uint64_t)seed);
        const double size = any_size(0.1, 300);
        const trundle_mesh mesh = random_mesh(size);
        const trundle_vehicle vehicle = random_body(fmin(64, size * uniform(0.6, 2.5)));
        trundle_surface_scene scene;
        assert_int_equal(trundle_surface_prepare_mesh(&scene, &mesh, &vehicle), TRUNDLE_OK);
        const trundle_surface_pose pose =
            random_pose(size * uniform(-1, 1), 0, size * uniform(-1, 1));
        whole += assert_clearance(&scene, &pose, 3);
    }
    assert_true(whole > scene_count / 3 && whole < scene_count);
}

/* ---- Extreme rovers ---- */

static q16 any_limit(void) {
    const double choice = uniform(0, 1);
    return choice < 0.5 ? 0 : choice < 0.7 ? Q16_MAX : fixed(any_size(2 * LSB, 30000));
}

static trundle_vehicle extreme_rover(int kind, double length, double radius) {
    static const trundle_suspension *const suspensions[] = {NULL, &trundle_tandem, &trundle_rocker,
                                                            &trundle_rocker_bogie};
    trundle_vehicle rover = random_body(length);
    rover.radius = kind % 7 == 0 ? 0 : fixed(radius);
    rover.suspension = suspensions[kind % 4];
    rover.tandem = kind % 4 == 1 ? fixed(length * uniform(0.05, 0.9)) : 0;
    rover.pivot = (trundle_point){fixed(kind % 4 >= 2 ? length * 0.4 : 0),
                                  fixed(kind % 4 >= 2 ? length * uniform(0, 1) : 0)};
    rover.bogie =
        (trundle_point){fixed(kind % 4 == 3 ? length * 0.7 : 0), rover.pivot.y / 2 * (kind % 2)};
    rover.middle_axle = kind % 4 == 3 ? fixed(length * uniform(0.1, 0.65)) : 0;
    rover.steering = kind % 3;
    rover.tyre = kind % 5 == 0 ? &trundle_wide_tyre : NULL;
    rover.tyre_width = kind % 5 == 0 ? fixed(fmin(radius, rover.track * LSB / 2)) : 0;
    rover.centre_of_mass =
        (trundle_point){fixed(length / 2), kind % 2 * fixed(length * any_size(0.01, 1))};
    rover.max_step = any_limit();
    rover.max_tilt = any_limit();
    rover.max_twist = any_limit();
    rover.max_rocker = any_limit();
    rover.max_bogie = any_limit();
    return rover;
}

static void assert_ground_can_cause(trundle_status status) {
    assert_true(status == TRUNDLE_OK || status == TRUNDLE_STEEP || status == TRUNDLE_OFF_SURFACE ||
                status == TRUNDLE_OUT_OF_SPAN || status >= TRUNDLE_STEP_TOO_HIGH);
}

static void extreme_rovers_get_an_answer(void **state) {
    (void)state;
    int driven = 0;
    for (int seed = 1; seed <= scene_count / 2; seed++) {
        seed_random((uint64_t)seed);
        const double length = fmin(64, fmax(0.06, any_size(0.01, 400)));
        const double spacing = fmin(100, length * any_size(0.1, 3));
        const trundle_mesh mesh = random_mesh(spacing * 3);
        const trundle_height_map map =
            random_tile(spacing, fmin(any_size(0.02, 20), 300 / spacing));
        const trundle_vehicle rover =
            extreme_rover(seed, length, fmin(20, length * any_size(0.02, 0.5)));
        const int is_mesh = seed % 11 < 3;
        const double reach = is_mesh ? spacing : 31900;
        const trundle_placement at =
            placement_of(uniform(-reach, reach), uniform(-reach, reach), uniform(-9, 9), 0);
        trundle_surface_scene scene;
        trundle_surface_drive drive;
        if ((is_mesh ? trundle_surface_prepare_mesh(&scene, &mesh, &rover)
                     : trundle_surface_prepare(&scene, &map, &rover)) != TRUNDLE_OK ||
            trundle_surface_drive_start(&scene, &at, &drive) != TRUNDLE_OK) {
            continue;
        }
        driven++;
        const q16 steer = seed % 2 ? TRUNDLE_MAX_DRIVE_STEER : fixed(uniform(-1, 1));
        const trundle_arc arc = {fixed(length * uniform(-0.5, 0.5)), steer,
                                 seed % 2 ? Q16_INT(-64) : 0};
        trundle_arc_end end;
        assert_int_equal(trundle_surface_try_arc(&scene, &drive.pose, &arc, &end), TRUNDLE_OK);
        assert_ground_can_cause(end.reason);
        assert_in_range(abs(end.distance), 0, abs(arc.distance));
        assert_ground_can_cause(trundle_surface_drive_step(
            &scene, &drive, seed % 2 ? arc.distance / 8 : -rover.wheelbase, steer));
        if (rover.steering != TRUNDLE_STEER_FRONT) {
            assert_ground_can_cause(trundle_surface_drive_turn(&scene, &drive, -Q16_PI / 2));
        }
        q16 margin = 0;
        assert_int_equal(trundle_surface_tip_margin(&scene, &drive.pose, &margin),
                         rover.centre_of_mass.y != 0 ? TRUNDLE_OK : TRUNDLE_NO_CENTRE_OF_MASS);
        assert_in_range(abs(margin), 0, Q16_PI + 1);
    }
    assert_true(driven > scene_count / 5);
}

int main(int argc, char **argv) {
    if (argc > 1) {
        scene_count = (int)strtol(argv[1], NULL, 10);
    }
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(narrow_heights_give_the_exact_gap),
        cmocka_unit_test(triangles_give_the_exact_gap),
        cmocka_unit_test(extreme_rovers_get_an_answer),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
