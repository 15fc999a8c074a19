/* Triangles as a ground: the index, heights, and the listing of either kind of ground. */
#include "terrain.h"

enum { MOST_TRIANGLES = 3000 };

static trundle_point3 points[3 * MOST_TRIANGLES];
static trundle_triangle triangles[MOST_TRIANGLES];
static int32_t room[TRUNDLE_MESH_INDEX_LENGTH(MOST_TRIANGLES)];

/* Unconnected triangles from 1 cm to 1 km across, of which a fifth are upright. */
static trundle_mesh random_mesh(uint32_t count) {
    for (uint32_t i = 0; i < count; i++) {
        const double size = pow(10, uniform(-2, i % 50 == 0 ? 3 : 1));
        const double x = uniform(-30, 30);
        const double z = uniform(-30, 30);
        for (uint32_t corner = 3 * i; corner < 3 * i + 3; corner++) {
            points[corner] =
                (trundle_point3){fixed(x + uniform(-size, size)), fixed(uniform(-9, 9)),
                                 fixed(i % 5 == 4 ? z : z + uniform(-size, size))};
            triangles[i].corners[corner % 3] = corner;
        }
    }
    trundle_mesh mesh = {.points = points,
                         .triangles = triangles,
                         .point_count = 3 * count,
                         .triangle_count = count};
    assert_int_equal(trundle_mesh_index(&mesh, room, TRUNDLE_MESH_INDEX_LENGTH(count)), TRUNDLE_OK);
    assert_true(mesh.index_length <= 3 * count + 9);
    return mesh;
}

struct census {
    trundle_box box;
    int32_t met, most;
};

static int meets(const trundle_box *box, const trundle_point3 *c) {
    return fmin(fmin(c[0].x, c[1].x), c[2].x) <= box->east &&
           fmax(fmax(c[0].x, c[1].x), c[2].x) >= box->west &&
           fmin(fmin(c[0].z, c[1].z), c[2].z) <= box->south &&
           fmax(fmax(c[0].z, c[1].z), c[2].z) >= box->north;
}

static int32_t count_triangle(void *context, const trundle_point3 corners[3]) {
    struct census *census = context;
    census->met += meets(&census->box, corners);
    return census->met != census->most;
}

static int32_t count_in(const trundle_surface_scene *scene, trundle_box box, int32_t most) {
    struct census census = {.box = box, .most = most};
    assert_int_equal(trundle_surface_triangles(scene, &box, count_triangle, &census), TRUNDLE_OK);
    return census.met;
}

static double area(const trundle_point3 *a, const trundle_point3 *b, double x, double z) {
    return ((double)b->x - a->x) * (z - a->z) - ((double)b->z - a->z) * (x - a->x);
}

/* In LSB. */
static double highest_by_brute_force(uint32_t count, q16 x, q16 z) {
    double highest = NAN;
    for (const trundle_point3 *c = points; c < points + (size_t)3 * count; c += 3) {
        const double whole = area(&c[0], &c[1], c[2].x, c[2].z);
        const double u = area(&c[1], &c[2], x, z) / whole;
        const double v = area(&c[2], &c[0], x, z) / whole;
        if (whole != 0 && u >= 0 && v >= 0 && u + v <= 1) {
            highest = fmax(highest, u * c[0].y + v * c[1].y + (1 - u - v) * c[2].y);
        }
    }
    return highest;
}

static void the_index_finds_what_brute_force_does(void **state) {
    (void)state;
    seed_random(1);
    for (uint32_t count = 1; count <= MOST_TRIANGLES; count += 1 + count / 3) {
        const trundle_mesh mesh = random_mesh(count);
        trundle_surface_scene scene;
        assert_int_equal(trundle_surface_prepare_mesh(&scene, &mesh, &saloon), TRUNDLE_OK);
        for (int trial = 0; trial < 40; trial++) {
            const q16 x = fixed(uniform(-35, 35));
            const q16 z = fixed(uniform(-35, 35));
            const trundle_box box = {x, z, x + fixed(uniform(0, 9)), z + fixed(uniform(0, 9))};
            int32_t met = 0;
            for (size_t i = 0; i < count; i++) {
                met += meets(&box, &points[3 * i]);
            }
            assert_int_equal(count_in(&scene, box, -1), met);
            assert_int_equal(count_in(&scene, box, 2), met < 2 ? met : 2);

            q16 height = 0;
            const double expected = highest_by_brute_force(count, x, z);
            assert_int_equal(trundle_surface_height(&scene, x, z, &height),
                             isnan(expected) ? TRUNDLE_OFF_SURFACE : TRUNDLE_OK);
            assert_near(height, isnan(expected) ? 0 : expected, 0.51);
        }
    }
}

static void an_upright_face_has_the_height_of_its_top(void **state) {
    (void)state;
    static const trundle_point3 fin[] = {{0, 0, 0}, {0, 900, 0}, {300, 0, 600}};
    static const trundle_triangle one = {{0, 1, 2}};
    trundle_mesh mesh = {.points = fin, .triangles = &one, .point_count = 3, .triangle_count = 1};
    assert_int_equal(trundle_mesh_index(&mesh, room, COUNT(room)), TRUNDLE_OK);
    static const q16 cases[][3] = {{0, 0, 900}, {100, 200, 600}, {101, 200, 600}, {300, 600, 0}};
    q16 height = 0;
    for (size_t i = 0; i < COUNT(cases); i++) {
        assert_int_equal(trundle_mesh_height_at(&mesh, cases[i][0], cases[i][1], &height),
                         TRUNDLE_OK);
        assert_int_equal(height, cases[i][2]);
    }
    assert_int_equal(trundle_mesh_height_at(&mesh, 102, 200, &height), TRUNDLE_OFF_SURFACE);
    assert_int_equal(trundle_mesh_height_at(&mesh, Q16_MAX, 0, &height), TRUNDLE_OUT_OF_SPAN);
    assert_int_equal(trundle_mesh_height_at(&mesh, 0, Q16_MIN, &height), TRUNDLE_OUT_OF_SPAN);
    assert_int_equal(trundle_mesh_height_at(&mesh, 0, 0, NULL), TRUNDLE_NULL_ARGUMENT);
}

static double hillside(double east, double north) {
    return east / 4 + north / 8;
}

static void a_height_map_lists_the_triangles_that_it_has(void **state) {
    (void)state;
    trundle_height_map map = map_of(hillside, 11, 0.5);
    trundle_surface_scene scene = scene_of(&map, &saloon);
    const trundle_box everywhere = {Q16_MIN, Q16_MIN, Q16_MAX, Q16_MAX};
    const trundle_box at_a_node = {Q16_ONE, -Q16_ONE, Q16_ONE, -Q16_ONE};
    assert_int_equal(count_in(&scene, everywhere, -1), 200);
    assert_int_equal(count_in(&scene, everywhere, 7), 7);
    assert_int_equal(count_in(&scene, at_a_node, -1), 8);
    *node_at(&map, 2, 2) = TRUNDLE_NO_HEIGHT;
    assert_int_equal(count_in(&scene, everywhere, -1), 194);
    map.repeats = 1;
    scene = scene_of(&map, &saloon);
    assert_int_equal(count_in(&scene, everywhere, 1000), 1000);

    q16 height = 0;
    assert_int_equal(trundle_surface_height(&scene, Q16_ONE, -Q16_ONE, &height), TRUNDLE_OK);
    assert_int_equal(height, fixed(0.375));
    assert_int_equal(trundle_surface_height(NULL, 0, 0, &height), TRUNDLE_NULL_ARGUMENT);
    assert_int_equal(trundle_surface_triangles(&scene, &everywhere, NULL, NULL),
                     TRUNDLE_NULL_ARGUMENT);
}

#define assert_refused(change, call, status)                                                       \
    do {                                                                                           \
        mesh = random_mesh(9);                                                                     \
        (change);                                                                                  \
        assert_int_equal(call, status);                                                            \
    } while (0)
#define assert_not_indexed(change, status)                                                         \
    assert_refused(change, trundle_mesh_index(&mesh, room, COUNT(room)), status)
#define assert_not_prepared(change, status)                                                        \
    assert_refused(change, trundle_surface_prepare_mesh(&scene, &mesh, &saloon), status)

static void a_bad_mesh_or_index_is_refused(void **state) {
    (void)state;
    trundle_mesh mesh;
    trundle_surface_scene scene;
    assert_not_indexed(mesh.points = NULL, TRUNDLE_NULL_ARGUMENT);
    assert_not_indexed(mesh.triangles = NULL, TRUNDLE_NULL_ARGUMENT);
    assert_not_indexed(mesh.triangle_count = 0, TRUNDLE_BAD_MESH);
    assert_not_indexed(mesh.triangle_count = MOST_TRIANGLES + 1, TRUNDLE_BAD_MESH);
    assert_not_indexed(mesh.triangle_count = UINT32_MAX, TRUNDLE_BAD_MESH);
    assert_not_indexed(triangles[8].corners[0] = 27, TRUNDLE_BAD_MESH);
    assert_not_indexed(triangles[8].corners[2] = 27, TRUNDLE_BAD_MESH);
    assert_not_indexed(points[0].x = Q16_MIN, TRUNDLE_BAD_MESH);
    assert_not_indexed(points[0].y = Q16_MAX, TRUNDLE_BAD_MESH);
    assert_not_indexed(points[0].z = Q16_MAX, TRUNDLE_BAD_MESH);
    assert_not_indexed(points[0].x = -(points[1].x = Q16_INT(16001)), TRUNDLE_BAD_MESH);
    assert_not_indexed(points[0].y = -(points[1].y = Q16_INT(16001)), TRUNDLE_BAD_MESH);
    assert_not_indexed(points[0].z = -(points[1].z = Q16_INT(16001)), TRUNDLE_BAD_MESH);
    assert_int_equal(trundle_mesh_index(NULL, room, COUNT(room)), TRUNDLE_NULL_ARGUMENT);
    assert_int_equal(trundle_mesh_index(&mesh, NULL, COUNT(room)), TRUNDLE_NULL_ARGUMENT);

    assert_not_prepared(mesh.points = NULL, TRUNDLE_NULL_ARGUMENT);
    assert_not_prepared(mesh.triangles = NULL, TRUNDLE_NULL_ARGUMENT);
    assert_not_prepared(mesh.index = NULL, TRUNDLE_BAD_MESH);
    assert_not_prepared(mesh.index_length--, TRUNDLE_BAD_MESH);
    assert_not_prepared(mesh.triangle_count = 0, TRUNDLE_BAD_MESH);
    assert_not_prepared(mesh.triangle_count--, TRUNDLE_BAD_MESH);
    assert_not_prepared(mesh.point_count--, TRUNDLE_BAD_MESH);
    assert_not_prepared(room[0] = TRUNDLE_MESH_INDEX_VERSION + 1, TRUNDLE_BAD_MESH);
    assert_int_equal(trundle_surface_prepare_mesh(NULL, &mesh, &saloon), TRUNDLE_NULL_ARGUMENT);
    assert_int_equal(trundle_surface_prepare_mesh(&scene, NULL, &saloon), TRUNDLE_NULL_ARGUMENT);
    assert_int_equal(trundle_surface_prepare_mesh(&scene, &mesh, NULL), TRUNDLE_NULL_ARGUMENT);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_index_finds_what_brute_force_does),
        cmocka_unit_test(an_upright_face_has_the_height_of_its_top),
        cmocka_unit_test(a_height_map_lists_the_triangles_that_it_has),
        cmocka_unit_test(a_bad_mesh_or_index_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
