/* The reference against known answers, brute force and MPFR, and its judge against known faults. */
#include <math.h>
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>

#include <cmocka.h>

#include "random_scene.h"
#include "verify/reference/reference.h"

#define LSB REFERENCE_LSB
#define COUNT_OF(array) (sizeof(array) / sizeof *(array))
#define assert_near(actual, expected, tolerance)                                                   \
    do {                                                                                           \
        double got = (actual);                                                                     \
        double wanted = (expected);                                                                \
        if (!(fabs(got - wanted) <= (tolerance))) {                                                \
            fail_msg("%s is %.12f, not %.12f", #actual, got, wanted);                              \
        }                                                                                          \
    } while (0)

/* A sin x if there are no points. */
struct ground {
    double amplitude;
    size_t count;
    struct vector points[6];
};

static const struct ground half_sine = {.amplitude = 0.5};
static const struct ground sine = {.amplitude = 1};
static const struct ground steep_sine = {.amplitude = 3};
static const struct ground slope = {0, 2, {{0, 0}, {10, 5}}};
static const struct ground dotted_slope = {0, 4, {{0, 0}, {4, 2}, {4.001, 2.0005}, {10, 5}}};
static const struct ground far_slope = {0, 2, {{40000, 0}, {40010, 5}}};
static const struct ground kerb = {0, 4, {{-9, 0}, {0, 0}, {0, 0.15}, {9, 0.15}}};
static const struct ground gap = {
    0, 6, {{-9, 0}, {0, 0}, {0, -0.07}, {0.1, -0.07}, {0.1, 0}, {9, 0}}};
static const struct ground spike = {0, 5, {{-9, 0}, {1, 0}, {1.5, 1.5}, {2, 0}, {9, 0}}};
static const struct ground wall = {0, 4, {{-9, 0}, {2, 0}, {2, 3}, {9, 3}}};
static const struct ground drop = {0, 4, {{-9, 3}, {1, 3}, {1, 0}, {9, 0}}};
static const struct ground fin = {0, 5, {{-9, 0}, {0, 0}, {0, 0.15}, {0, 0}, {9, 0}}};
static const struct ground long_slope = {0, 2, {{0, 0}, {1000, 100}}};

static double rounded(double metres) {
    return round(metres / LSB) * LSB;
}

static struct reference *model_of(const struct ground *shape, double radius, double wheelbase) {
    struct vector points[COUNT_OF(shape->points)];
    for (size_t i = 0; i < shape->count; i++) {
        points[i] = (struct vector){rounded(shape->points[i].x), rounded(shape->points[i].y)};
    }
    struct reference *model =
        reference_create(&(struct reference_input){.waves = {{shape->amplitude, 1, 0}},
                                                   .wave_count = shape->count == 0,
                                                   .points = points,
                                                   .point_count = shape->count,
                                                   .radius = rounded(radius),
                                                   .wheelbase = rounded(wheelbase)});
    assert_non_null(model);
    return model;
}

static void gives_the_known_poses(void **state) {
    (void)state;
    enum { CENTRE = REFERENCE_BY_CENTRE, CONTACT = REFERENCE_BY_CONTACT };
    static const struct {
        const struct ground *shape;
        int by;
        double radius, wheelbase, position, rear_x, rear_y, front_x, front_y;
    } known[] = {
        {&half_sine, CONTACT, 0.5, 2, 0.7854, 0.618734, 0.824959, 2.618425, 0.789798},
        {&half_sine, CONTACT, 0.5, 2, 2.5, 2.685924, 0.763383, 4.538601, 0.009997},
        {&half_sine, CONTACT, 0.5, 2, 1.5708, 1.570802, 1.000000, 3.476106, 0.391876},
        {&half_sine, CONTACT, 0.5, 2, 2.63893, 2.839591, 0.698849, 4.713521, 0.000000},
        {&half_sine, CONTACT, 0.5, 2, 30000, 30000.142889, 0.077815, 30002.097255, 0.502612},
        {&sine, CONTACT, 0.25, 2, 0, -0.176777, 0.176777, 1.511767, 1.248606},
        {&sine, CENTRE, 1.5, 4, 4.71239, 4.712387, 0.579152, 8.236939, 2.470589},
        {&steep_sine, CONTACT, 0.3, 0.2, 3.1416, 3.426209, 0.094843, 3.489492, -0.094879},
        {&slope, CENTRE, 0.3, 2, 4, 4, 2.335414, 5.788854, 3.229841},
        {&dotted_slope, CENTRE, 0.3, 2, 4, 4, 2.335414, 5.788854, 3.229841},
        {&far_slope, CENTRE, 0.3, 2, 40004, 40004, 2.335414, 40005.788854, 3.229841},
        {&kerb, CENTRE, 0.3, 2, -0.2, -0.199997, 0.373608, 1.798544, 0.449997},
        {&gap, CENTRE, 0.3, 2, 0.05, 0.050003, 0.295807, 2.049999, 0.300003},
        {&spike, CENTRE, 0.1, 2, 0, 0, 0.100006, 1.403025, 1.525321},
        {&wall, CENTRE, 0.3, 2, 0, 0, 0.300003, 1.699997, 1.353573},
        {&drop, CENTRE, 0.3, 2, 0, 0, 3.300003, 1.300003, 1.780137},
        {&fin, CENTRE, 0.3, 2, 0, 0, 0.449997, 1.994368, 0.300003},
        {&long_slope, CENTRE, 18, 432, 10, 10, 19.089776, 439.856066, 62.075383},
    };
    for (size_t i = 0; i < COUNT_OF(known); i++) {
        struct reference *model = model_of(known[i].shape, known[i].radius, known[i].wheelbase);
        struct reference_pose pose =
            reference_place(model, (enum reference_by)known[i].by, rounded(known[i].position));
        assert_true(pose.reachable);
        assert_near(pose.rear.centre.x, known[i].rear_x, 6e-7);
        assert_near(pose.rear.centre.y, known[i].rear_y, 6e-7);
        assert_near(pose.front.centre.x, known[i].front_x, 6e-7);
        assert_near(pose.front.centre.y, known[i].front_y, 6e-7);
        reference_destroy(model);
    }
}

static double rolled_between(struct reference *model, double from, double to) {
    struct reference_wheel start = reference_rest(model, from);
    struct reference_wheel end = reference_rest(model, to);
    return reference_distance(model, &end) - reference_distance(model, &start);
}

static void measures_known_distances(void **state) {
    (void)state;
    /* A pivot of 60 degrees takes the place of R sin 60 of level ground. */
    const struct ground step = {0, 4, {{-9, 0}, {0, 0}, {0, 0.25}, {9, 0.25}}};
    struct reference *model = model_of(&step, 0.5, 2);
    assert_near(rolled_between(model, -9, 9), 18 + 0.5 * (M_PI / 3 - sin(M_PI / 3)), 1e-9);
    reference_destroy(model);

    model = model_of(&fin, 0, 2);
    assert_near(rolled_between(model, -1, 1), 2 + 2 * rounded(0.15), 1e-9);
    reference_destroy(model);

    /* A period of sin x is 4 sqrt(2) E(1/2) long, and a wheel that fits turns back what it turns.
     */
    model = model_of(&sine, 0.5, 2);
    assert_near(rolled_between(model, -2 * M_PI, 8000 * M_PI), 4001 * 7.640395578055424, 1e-8);
    reference_destroy(model);
}

static void finds_the_first_wheel_on_a_contact(void **state) {
    (void)state;
    struct reference *model = model_of(&kerb, 0.3, 2);
    struct reference_pose edge = reference_place(model, REFERENCE_BY_CONTACT, 0);
    assert_true(edge.reachable);
    assert_near(edge.rear.centre.x, -0.3 * sin(M_PI / 3), LSB);
    assert_near(edge.rear.centre.y, 0.3, LSB);
    assert_false(reference_place(model, REFERENCE_BY_CONTACT, -0.25).reachable);
    assert_true(reference_place(model, REFERENCE_BY_CONTACT, -0.27).reachable);
    reference_destroy(model);

    model = model_of(&sine, 1.5, 4);
    assert_false(reference_place(model, REFERENCE_BY_CONTACT, 4.7).reachable);
    reference_destroy(model);
}

/* The definition, sampled: never too high, but a little low. */
static double sampled_height(const struct reference *model, double x) {
    enum { SAMPLES = 300 };
    const struct reference_input *input = reference_input_of(model);
    double radius = input->radius;
    double best = -INFINITY;
    for (size_t i = 0; i <= SAMPLES + input->point_count; i++) {
        double u = i <= SAMPLES ? radius * cos(M_PI * (double)i / SAMPLES)
                                : input->points[i - SAMPLES - 1].x - x;
        double under = x + u;
        if (fabs(under - x) <= radius) {
            best = fmax(best, reference_ground_at(model, under).height +
                                  sqrt((radius - (under - x)) * (radius + (under - x))));
        }
    }
    return best;
}

static double apart(struct vector a, struct vector b) {
    return hypot(a.x - b.x, a.y - b.y);
}

static void check_by_brute_force(struct reference *model, const struct reference_pose *pose) {
    enum { SAMPLES = 60 };
    const struct reference_input *input = reference_input_of(model);
    struct vector rear = pose->rear.centre;
    struct vector front = pose->front.centre;
    assert_true(sampled_height(model, rear.x) < rear.y + 0.05 * LSB);
    assert_near(reference_gap(model, rear), 0, 0.001 * LSB);
    assert_near(reference_gap(model, front), 0, 0.001 * LSB);
    assert_near(apart(rear, front), input->wheelbase, 0.001 * LSB);
    for (int i = 1; i < SAMPLES && front.x - rear.x > LSB; i++) {
        struct reference_wheel between =
            reference_rest(model, rear.x + (front.x - rear.x) * i / SAMPLES);
        assert_true(apart(between.centre, rear) < input->wheelbase);
    }
    struct reference_pose precise = reference_confirm(model, pose);
    struct judge_claim claim = judge_claim_of(&precise);
    /* Where the circle just touches an arc, the error is the square root of double's rounding. */
    bool may_touch = pose->front.shape == REFERENCE_ARC;
    assert_near(judge_plain_error(pose, &claim), 0, may_touch ? 0.1 : 0.01);
}

static void check_other_positions(struct reference *model, const struct reference_pose *pose) {
    const struct reference_input *input = reference_input_of(model);
    struct reference_pose touching =
        reference_place(model, REFERENCE_BY_CONTACT, pose->rear.contact.x);
    assert_true(touching.reachable);
    assert_near(apart(touching.rear.centre, pose->rear.contact), input->radius, 0.1 * LSB);
    if (input->point_count > 0 || fabs(pose->position) < 3) {
        double rolled = reference_distance(model, &pose->rear);
        struct reference_pose again = reference_place(model, REFERENCE_BY_DISTANCE, rolled);
        assert_near(apart(again.rear.centre, pose->rear.centre), 0, 0.01 * LSB);
    }
}

static void agrees_with_brute_force_and_mpfr(void **state) {
    (void)state;
    for (uint32_t seed = 0; seed < 600; seed++) {
        struct random_scene made;
        random_scene_make(&made, (enum random_ground)(seed % RANDOM_GROUND_COUNT), seed);
        struct reference *model = reference_of_scene(&made.scene);
        for (int i = 0; i < 8; i++) {
            double x = random_position(&made) * LSB;
            struct reference_pose pose = reference_place(model, REFERENCE_BY_CENTRE, x);
            check_by_brute_force(model, &pose);
            check_other_positions(model, &pose);
        }
        reference_destroy(model);
    }
}

static void distance_on_waves_is_the_sum_of_short_chords(void **state) {
    (void)state;
    enum { CHORDS = 20000 };
    for (uint32_t seed = 0; seed < 12; seed++) {
        struct random_scene made;
        random_scene_make(&made, seed % 2 ? RANDOM_WILD_WAVES : RANDOM_MILD_WAVES, seed);
        struct reference *model = reference_of_scene(&made.scene);
        double sum = 0;
        struct vector last = reference_rest(model, -0.25).centre;
        for (int i = 1; i <= CHORDS; i++) {
            struct vector next = reference_rest(model, -0.25 + 0.5 * i / CHORDS).centre;
            sum += apart(last, next);
            last = next;
        }
        /* Chords cut corners, so they fall short. */
        assert_near(rolled_between(model, -0.25, 0.25) - sum, 5e-5, 5e-5 + 1e-9);
        reference_destroy(model);
    }
}

static void rolls_to_a_distance_where_newtons_steps_circle(void **state) {
    (void)state;
    struct reference *model = reference_create(&(struct reference_input){
        .waves = {{rounded(1.892776), rounded(4.226593), rounded(-263.483658)},
                  {rounded(1.219421), rounded(-6.560410), rounded(-20.533279)},
                  {rounded(-3.605804), rounded(-0.111435), rounded(-0.111465)}},
        .wave_count = 3,
        .radius = rounded(0.563461),
        .wheelbase = 1});
    struct reference_pose pose = reference_place(model, REFERENCE_BY_DISTANCE, -6.838135);
    assert_near(reference_distance(model, &pose.rear), -6.838135, 1e-9);
    reference_destroy(model);
}

static void judge_sees_a_moved_or_sunken_wheel(void **state) {
    (void)state;
    struct reference *model = model_of(&half_sine, 0.5, 2);
    struct reference_pose exact = reference_place(model, REFERENCE_BY_CENTRE, M_PI / 2);
    struct judge_claim claim = judge_claim_of(&exact);
    assert_near(judge(model, &exact, &claim).error, 0, 0);

    claim.rear.y -= 3 * LSB;
    struct judge_finding finding = judge(model, &exact, &claim);
    assert_near(finding.error, 3, 1e-3);
    assert_near(finding.tangency, 3, 1e-3);
    assert_true(finding.sinks);
    assert_false(finding.other_root);

    claim = (struct judge_claim){.placed = false};
    assert_true(judge(model, &exact, &claim).refused);
    reference_destroy(model);
}

/* A knife edge at the origin, and a fin whose tip is 5 m from it. */
static struct judge_finding judge_past_the_fin(double wheelbase) {
    const struct ground tall_fin = {0, 5, {{-9, 0}, {4, 0}, {4, 3}, {4, 0}, {9, 0}}};
    struct reference *model = model_of(&tall_fin, 0, wheelbase);
    struct reference_pose exact = reference_place(model, REFERENCE_BY_CENTRE, 0);
    assert_near(exact.front.centre.x, 4, 1e-9);
    struct judge_finding finding =
        judge(model, &exact, &(struct judge_claim){true, {0, 0}, {wheelbase, 0}});
    reference_destroy(model);
    return finding;
}

static void judge_allows_a_later_root_only_at_a_graze(void **state) {
    (void)state;
    struct judge_finding grazing = judge_past_the_fin(5 - LSB);
    assert_false(grazing.other_root);
    assert_near(grazing.error, 0, 1e-3);

    struct judge_finding clear = judge_past_the_fin(5 - 3 * LSB);
    assert_true(clear.other_root);
    assert_true(clear.error > 2 / LSB);
}

static struct reference *with_small_front_wheel(const struct ground *shape) {
    struct reference *equal = model_of(shape, 0.75, 2.25);
    struct reference_input input = *reference_input_of(equal);
    input.front_rise = -0.375;
    struct reference *model = reference_create(&input);
    reference_destroy(equal);
    return model;
}

static void places_wheels_of_two_sizes(void **state) {
    (void)state;
    static const struct ground level = {.amplitude = 0};
    static const struct ground step = {0, 4, {{-9, 0}, {2.3, 0}, {2.3, 0.15}, {9, 0.15}}};
    static const struct {
        const struct ground *shape;
        double x, rear_y, front_x, front_y, pitch;
    } known[] = {{&level, 0, 0.75, 2.25, 0.375, 0},
                 {&half_sine, 1, 1.191229, 3.145588, 0.416906, -0.181195},
                 {&step, 0, 0.75, 2.269790, 0.523775, 0.065809}};
    for (size_t i = 0; i < COUNT_OF(known); i++) {
        struct reference *model = with_small_front_wheel(known[i].shape);
        struct reference_pose pose = reference_place(model, REFERENCE_BY_CENTRE, known[i].x);
        struct vector heading = reference_car_body(model, &pose).heading;
        assert_near(pose.rear.centre.y, known[i].rear_y, 1e-6);
        assert_near(pose.front.centre.x, known[i].front_x, 1e-6);
        assert_near(pose.front.centre.y, known[i].front_y, 1e-6);
        assert_near(atan2(heading.y, heading.x), known[i].pitch, 1e-6);
        assert_near(reference_confirm(model, &pose).front.centre.y, pose.front.centre.y, 1e-9);
        reference_destroy(model);
    }
}

static const trundle_trailer boat = {.radius = Q16_ONE / 4,
                                     .coupling = {Q16_INT(4), Q16_RATIO(7, 16)}};

static void tows_a_trailer(void **state) {
    (void)state;
    static const struct ground ramp = {0, 3, {{-19, 0}, {0, 0}, {10, 2}}};
    static const struct {
        const struct ground *shape;
        struct vector hitch, axle;
        double pitch;
    } known[] = {{&half_sine, {-0.063064, 1.131945}, {-4.038540, 0.651584}, 0.073407},
                 {&ramp, {-0.127668, 0.420631}, {-4.128423, 0.25}, -0.004217}};
    for (size_t i = 0; i < COUNT_OF(known); i++) {
        struct reference *model = model_of(known[i].shape, 0.3125, 2.75);
        struct reference_pose pose = reference_place(model, REFERENCE_BY_CENTRE, 1);
        struct reference_body body = reference_car_body(model, &pose);
        struct vector hitch = reference_to_world(&body, (struct vector){-1.125, 0.4375});
        struct reference_trailer trailer = reference_trailer_of(&boat);
        assert_true(reference_trailer_open(&trailer, model));
        assert_true(reference_tow(&trailer, hitch, &body));
        assert_near(norm(minus(hitch, known[i].hitch)), 0, 1e-6);
        assert_near(norm(minus(body.axle, known[i].axle)), 0, 1e-6);
        assert_near(atan2(body.heading.y, body.heading.x), known[i].pitch, 1e-6);
        reference_trailer_close(&trailer);
        reference_destroy(model);
    }
}

static void judge_sees_a_wrong_trailer(void **state) {
    (void)state;
    static const struct ground tower = {0, 5, {{-9, 0}, {-1, 0}, {-1, 9}, {-1, 0}, {9, 0}}};
    const struct vector hitch = {0, 0.4375};
    struct reference *model = model_of(&tower, 0.3125, 2.75);
    struct reference_trailer trailer = reference_trailer_of(&boat);
    assert_true(reference_trailer_open(&trailer, model));

    /* The first root is up the side of the tower, and the level ground behind that is too late. */
    struct vector first = {-0.75, hitch.y + sqrt(16 + 0.1875 * 0.1875 - 0.75 * 0.75)};
    assert_near(judge_trailer(&trailer, hitch, &first).error, 0, 1e-3);
    assert_true(judge_trailer(&trailer, hitch, &(struct vector){-4, 0.25}).other_root);
    first.y += 5 * LSB;
    assert_true(judge_trailer(&trailer, hitch, &first).wheelbase > JUDGE_MOST_TONGUE_ERROR);

    assert_true(judge_trailer(&trailer, hitch, NULL).refused);
    assert_false(judge_trailer(&trailer, (struct vector){5, 9}, NULL).refused);
    reference_trailer_close(&trailer);
    reference_destroy(model);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(gives_the_known_poses),
        cmocka_unit_test(measures_known_distances),
        cmocka_unit_test(finds_the_first_wheel_on_a_contact),
        cmocka_unit_test(agrees_with_brute_force_and_mpfr),
        cmocka_unit_test(distance_on_waves_is_the_sum_of_short_chords),
        cmocka_unit_test(rolls_to_a_distance_where_newtons_steps_circle),
        cmocka_unit_test(places_wheels_of_two_sizes),
        cmocka_unit_test(tows_a_trailer),
        cmocka_unit_test(judge_sees_a_wrong_trailer),
        cmocka_unit_test(judge_sees_a_moved_or_sunken_wheel),
        cmocka_unit_test(judge_allows_a_later_root_only_at_a_graze),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
