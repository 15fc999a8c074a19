/* Poses with known answers, worked out in double precision from the rounded inputs. */
#include "support.h"

#define KERB "-9,0 0,0 0,0.15 9,0.15"
#define WALL "-9,0 2,0 2,3 9,3"
#define DROP "-9,3 1,3 1,0 9,0"
#define GAP "-9,0 0,0 0,-0.07 0.1,-0.07 0.1,0 9,0"
#define FIN "-9,0 0,0 0,0.15 0,0 9,0"

enum { CENTRE, CONTACT };

struct known {
    const char *name;
    double amplitude;
    const char *points;
    double radius, wheelbase;
    int32_t by;
    double at, rear_x, rear_y, front_x, front_y;
    uint32_t front_on_wall;
};

static struct known cases[] = {
    {"classic", 0.5, "", 0.5, 2, CONTACT, 0.7854, 0.618734, 0.824959, 2.618425, 0.789798, 0},
    {"downhill", 0.5, "", 0.5, 2, CONTACT, 2.5, 2.685924, 0.763383, 4.538601, 0.009997, 0},
    {"crest", 0.5, "", 0.5, 2, CONTACT, 1.5708, 1.570802, 1, 3.476106, 0.391876, 0},
    {"almost level", 0.5, "", 0.5, 2, CONTACT, 2.63893, 2.839591, 0.698849, 4.713521, 0, 0},
    {"far", 0.5, "", 0.5, 2, CONTACT, 30000, 30000.142889, 0.077815, 30002.097255, 0.502612, 0},
    {"steep", 1, "", 0.25, 2, CONTACT, 0, -0.176777, 0.176777, 1.511767, 1.248606, 0},
    {"tight trough", 1, "", 1.5, 4, CENTRE, 4.71239, 4.712387, 0.579152, 8.236939, 2.470589, 0},
    {"contact behind", 3, "", 0.3, 0.2, CONTACT, 3.1416, 3.426209, 0.094843, 3.489492, -0.094879,
     0},
    {"slope", 0, "0,0 10,5", 0.3, 2, CENTRE, 4, 4, 2.335414, 5.788854, 3.229841, 0},
    {"extra points", 0, "0,0 4,2 4.001,2.0005 10,5", 0.3, 2, CENTRE, 4, 4, 2.335414, 5.788854,
     3.229841, 0},
    {"far slope", 0, "30000,0 30010,5", 0.3, 2, CENTRE, 30004, 30004, 2.335414, 30005.788854,
     3.229841, 0},
    {"kerb", 0, KERB, 0.3, 2, CENTRE, -0.2, -0.199997, 0.373608, 1.798544, 0.449997, 0},
    {"gap", 0, GAP, 0.3, 2, CENTRE, 0.05, 0.050003, 0.295807, 2.049999, 0.300003, 0},
    {"three roots", 0, "-9,0 1,0 1.5,1.5 2,0 9,0", 0.1, 2, CENTRE, 0, 0, 0.100006, 1.403025,
     1.525321, 0},
    {"wall", 0, WALL, 0.3, 2, CENTRE, 0, 0, 0.300003, 1.699997, 1.353573, 1},
    {"drop", 0, DROP, 0.3, 2, CENTRE, 0, 0, 3.300003, 1.300003, 1.780137, 1},
    {"fin", 0, FIN, 0.3, 2, CENTRE, 0, 0, 0.449997, 1.994368, 0.300003, 0},
    {"long", 0, "0,0 1000,100", 18, 432, CENTRE, 10, 10, 19.089776, 439.856066, 62.075383, 0},
    /* By hand, from 3-4-5 triangles. */
    {"knife edge at a wall", 0, "-9,0 4,0 4,9 9,9", 0, 5, CENTRE, 0, 0, 0, 4, 3, 1},
    {"knife edge on a fin", 0, "-9,0 0,0 0,3 0,0 9,0", 0, 5, CENTRE, 0, 0, 3, 4, 0, 0},
    {"hanging from a drop", 0, DROP, 0.5, 2, CENTRE, 1.5, 1.5, 3, 1.5, 1, 1},
    {"60 km line", 0, "-30000,-22500 30000,22500", 0.5, 5, CENTRE, 20000, 20000, 15000.625, 20004,
     15003.625, 0},
    {"cliff 1 LSB wide", 0, "-9,0 4,0 4.00002,30000 9,30000", 0, 5, CENTRE, 0, 0, 0, 4, 3, 0},
    {"no waves", 0, "", 0.5, 2, CENTRE, -7, -7, 0.5, -5, 0.5, 0},
};

static void matches(void **state) {
    const struct known *expected = *state;
    struct world *w = new_world(expected->radius, expected->wheelbase);
    if (expected->amplitude != 0) {
        add_wave(w, expected->amplitude, 1, 0);
    }
    add_points(w, expected->points);
    const trundle_scene *scene = prepare(w);
    q16 at = fixed(expected->at);
    trundle_pose poses[2];
    if (expected->by == CONTACT) {
        assert_ok(trundle_place_at_contact(scene, at, &poses[0]));
        assert_ok(trundle_bisect_at_contact(scene, at, NULL, &poses[1]));
    } else {
        assert_ok(trundle_place(scene, at, &poses[0]));
        assert_ok(trundle_bisect(scene, at, NULL, &poses[1]));
    }
    for (int32_t i = 0; i < 2; i++) {
        assert_near(real(poses[i].rear.centre.x), expected->rear_x, LSB);
        assert_near(real(poses[i].rear.centre.y), expected->rear_y, LSB);
        assert_near(real(poses[i].front.centre.x), expected->front_x, (1 + i) * LSB);
        assert_near(real(poses[i].front.centre.y), expected->front_y, (1 + i) * LSB);
        assert_int_equal(poses[i].front.on_wall, expected->front_on_wall);
    }
}

static const trundle_scene *profile(const char *points, double radius) {
    struct world *w = new_world(radius, 2);
    add_points(w, points);
    return prepare(w);
}

static void check_wheel(const trundle_wheel *wheel, double x, double y, double contact_x,
                        double contact_y, uint32_t on_wall) {
    assert_near(real(wheel->centre.x), x, LSB);
    assert_near(real(wheel->centre.y), y, LSB);
    assert_near(real(wheel->contact.x), contact_x, LSB);
    assert_near(real(wheel->contact.y), contact_y, LSB);
    assert_int_equal(wheel->on_wall, on_wall);
}

static void a_vertical_piece_means_its_top(void **state) {
    (void)state;
    trundle_wheel wheel;
    assert_ok(trundle_rest(profile(WALL, 0.5), fixed(1.5), &wheel));
    check_wheel(&wheel, 1.5, 3, 2, 3, 1);
    assert_ok(trundle_rest(profile(DROP, 0.5), fixed(1.5), &wheel));
    check_wheel(&wheel, 1.5, 3, 1, 3, 1);
    assert_ok(trundle_rest(profile(FIN, 0), 0, &wheel));
    check_wheel(&wheel, 0, 0.15, 0, 0.15, 1);
    /* A step exactly as tall as the axle has no vertical piece. */
    assert_ok(trundle_rest(profile("-9,0 2,0 2,0.5 9,0.5", 0.5), fixed(1.5), &wheel));
    check_wheel(&wheel, 1.5, 0.5, 2, 0.5, 0);
}

static void of_two_contacts_the_forward_one_is_given(void **state) {
    (void)state;
    trundle_wheel wheel;
    assert_ok(trundle_rest(profile(GAP, 0.3), fixed(0.05), &wheel));
    check_wheel(&wheel, 0.050003, 0.295807, 0.100006, 0, 0);
    assert_ok(trundle_rest(profile("-4,3 0,0 4,3", 1.25), 0, &wheel));
    check_wheel(&wheel, 0, 1.5625, 0.75, 0.5625, 0);
}

static void a_contact_gives_its_first_wheel_or_none(void **state) {
    (void)state;
    trundle_wheel wheel;
    assert_ok(trundle_rest_at_contact(profile("-9,0 0,0 0,0.25 9,0.25", 0.625), 0, &wheel));
    check_wheel(&wheel, -0.5, 0.625, 0, 0.25, 0);
    assert_ok(trundle_rest_at_contact(profile(WALL, 0.5), fixed(2), &wheel));
    check_wheel(&wheel, 1.5, 3, 2, 3, 1);
    assert_ok(trundle_rest_at_contact(profile(DROP, 0.5), fixed(1), &wheel));
    check_wheel(&wheel, 1, 3.5, 1, 3, 0);
    assert_int_equal(trundle_rest_at_contact(profile(KERB, 0.3), fixed(-0.1), &wheel),
                     TRUNDLE_UNREACHABLE);
    assert_int_equal(trundle_rest_at_contact(profile(GAP, 0.3), fixed(0.05), &wheel),
                     TRUNDLE_UNREACHABLE);
    struct world *w = new_world(1.5, 4);
    add_wave(w, 1, 1, 0);
    assert_int_equal(trundle_rest_at_contact(prepare(w), fixed(4.7), &wheel), TRUNDLE_UNREACHABLE);
}

static void pitch_and_four_wheels_follow_the_axles(void **state) {
    (void)state;
    struct world *w = new_world(0.5, 5);
    trundle_pose pose;
    trundle_point3 centres[4];
    w->vehicle.track = fixed(1.5);
    add_points(w, "-40,-30 40,30");
    assert_ok(trundle_place(prepare(w), 0, &pose));
    assert_near(real(trundle_pitch(&pose)), atan2(3, 4), LSB);
    assert_ok(trundle_wheel_centres(&w->scene, &pose, centres));
    const trundle_point3 expected[4] = {{0, fixed(0.625), fixed(-0.75)},
                                        {0, fixed(0.625), fixed(0.75)},
                                        {fixed(4), fixed(3.625), fixed(-0.75)},
                                        {fixed(4), fixed(3.625), fixed(0.75)}};
    assert_memory_equal(centres, expected, sizeof expected);
}

static void check_round(void *context, const trundle_round *round) {
    trundle_round *last = context;
    assert_int_equal(round->number, last->number + 1);
    assert_near(real(round->trial.centre.x), (real(round->low.x) + real(round->high.x)) / 2,
                1.1 * LSB);
    /* The rear centre of the classic case */
    assert_near(
        real(round->excess),
        hypot(real(round->trial.centre.x) - 0.618734, real(round->trial.centre.y) - 0.824959) - 2,
        2 * LSB);
    if (last->number > 0 && last->excess != 0) {
        assert_int_equal(last->excess < 0 ? round->low.x : round->high.x, last->trial.centre.x);
    }
    *last = *round;
}

static void bisection_reports_each_round(void **state) {
    (void)state;
    struct world *w = new_world(0.5, 2);
    trundle_round last = {0};
    trundle_observer observer = {check_round, &last};
    trundle_pose pose;
    add_wave(w, 0.5, 1, 0);
    assert_ok(trundle_bisect_at_contact(prepare(w), fixed(0.7854), &observer, &pose));
    assert_int_equal(last.number, pose.rounds);
    assert_in_range(pose.rounds, 18, 20); /* 2 m is 2^18 halves of an LSB */
    assert_memory_equal(&last.trial, &pose.front, sizeof pose.front);
}

int main(void) {
    struct CMUnitTest tests[COUNT(cases) + 5] = {
        cmocka_unit_test(a_vertical_piece_means_its_top),
        cmocka_unit_test(of_two_contacts_the_forward_one_is_given),
        cmocka_unit_test(a_contact_gives_its_first_wheel_or_none),
        cmocka_unit_test(pitch_and_four_wheels_follow_the_axles),
        cmocka_unit_test(bisection_reports_each_round),
    };
    for (size_t i = 0; i < COUNT(cases); i++) {
        tests[i + 5] = (struct CMUnitTest){
            .name = cases[i].name, .test_func = matches, .initial_state = &cases[i]};
    }
    return cmocka_run_group_tests(tests, NULL, NULL);
}
