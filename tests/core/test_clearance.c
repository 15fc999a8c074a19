/* The least gap under one pose. */
#include "support.h"

static trundle_gap gap_at(struct world *w, double x) {
    trundle_pose pose;
    trundle_gap gap;
    assert_ok(trundle_place(prepare(w), fixed(x), &pose));
    assert_ok(trundle_clearance(&w->scene, &pose, &gap));
    return gap;
}

static void a_thin_spike_is_not_missed(void **state) {
    (void)state;
    struct world *w = new_world(0.3, 2.5);
    add_points(w, "-9,0 1.25,0 1.2505,0.2 1.251,0 9,0");
    add_underside(w, -1, 0.15);
    add_underside(w, 3.5, 0.15);
    trundle_gap gap = gap_at(w, 0.25);
    assert_near(real(gap.clearance), -0.05, LSB);
    assert_near(real(gap.on_body.x), 1.0005, LSB);
    assert_near(real(gap.on_body.y), 0.15, LSB);
    assert_near(real(gap.on_ground.x), 1.2505, LSB);
    assert_near(real(gap.on_ground.y), 0.2, LSB);
}

/* Astride a crest, a knife-edged lowboy's deck is level, and the crest rises grade * L / 2. */
static void a_lowboy_hangs_up_between_two_grades(void **state) {
    (void)state;
    const double grades[][2] = {{0.023, 0.0008}, {0.024, -0.0047}};
    for (size_t i = 0; i < COUNT(grades); i++) {
        struct world *w = new_world(0, 36 * 0.3048);
        add_point(w, -100, -100 * grades[i][0]);
        add_point(w, 0, 0);
        add_point(w, 100, -100 * grades[i][0]);
        add_underside(w, 0, 5 * 0.0254);
        add_underside(w, 36 * 0.3048, 5 * 0.0254);
        assert_near(real(gap_at(w, -18 * 0.3048).clearance), grades[i][1], 1e-4);
    }
}

static void to_world(const struct world *w, const trundle_pose *pose, double along, double up,
                     double place[2]) {
    double pitch = atan2(real(pose->front.centre.y) - real(pose->rear.centre.y),
                         real(pose->front.centre.x) - real(pose->rear.centre.x));
    up -= real(w->vehicle.radius);
    place[0] = real(pose->rear.centre.x) + along * cos(pitch) - up * sin(pitch);
    place[1] = real(pose->rear.centre.y) + along * sin(pitch) + up * cos(pitch);
}

/* Over the ends, every point of a profile and, on waves, ever finer samples round the least. */
static double least_under_edge(const struct world *w, const double a[2], const double b[2]) {
    double least = fmin(a[1] - ground_height(w, a[0]), b[1] - ground_height(w, b[0]));
    for (uint32_t i = 0; i < w->point_count; i++) {
        double t = (real(w->points[i].x) - a[0]) / (b[0] - a[0]);
        if (t >= 0 && t <= 1) {
            least = fmin(least, a[1] + t * (b[1] - a[1]) - real(w->points[i].y));
        }
    }
    int32_t steps = w->point_count > 0 ? 0 : 20 + (int32_t)(fabs(b[0] - a[0]) * 100);
    for (int32_t i = 0; i < steps; i++) {
        double low = (double)i / steps;
        double high = (i + 1.0) / steps;
        for (int32_t round = 0; round < 24; round++) {
            double t = (low + high) / 2;
            double gap = a[1] + t * (b[1] - a[1]) - ground_height(w, a[0] + t * (b[0] - a[0]));
            double next = a[1] + (t + 1e-7) * (b[1] - a[1]) -
                          ground_height(w, a[0] + (t + 1e-7) * (b[0] - a[0]));
            *(next < gap ? &low : &high) = t;
            least = fmin(least, gap);
        }
    }
    return least;
}

static double steepest(const struct world *w) {
    double slope = 0;
    for (uint32_t i = 0; i < w->wave_count; i++) {
        slope += fabs(real(w->waves[i].amplitude) * real(w->waves[i].wavenumber));
    }
    return slope;
}

static void random_outlines_match_brute_force(void **state) {
    (void)state;
    seed(1);
    for (int32_t i = trials(600); i > 0; i--) {
        struct world *w = i % 10 ? random_profile(0) : random_waves();
        trundle_pose pose;
        trundle_gap gap;
        trundle_point above;
        w->vehicle.wheelbase =
            w->vehicle.wheelbase > Q16_INT(60) ? Q16_INT(60) : w->vehicle.wheelbase;
        double size = real(w->vehicle.wheelbase);
        double along = -size * uniform(0, 0.5);
        for (int32_t j = (int32_t)uniform(2, 6); j > 0; j--) {
            add_underside(w, along, size * uniform(0, 0.2));
            along += uniform(0, 1) < 0.2 ? 0 : size * uniform(0, 0.7);
        }
        assert_ok(trundle_place(prepare(w), fixed(random_position(w)), &pose));
        assert_ok(trundle_clearance(&w->scene, &pose, &gap));
        double least = INFINITY;
        for (const trundle_point *p = w->underside + 1;
             p < w->underside + w->vehicle.underside_count; p++) {
            double a[2];
            double b[2];
            to_world(w, &pose, real(p[-1].x), real(p[-1].y), a);
            to_world(w, &pose, real(p->x), real(p->y), b);
            least = fmin(least, least_under_edge(w, a, b));
        }
        double steepness = w->point_count > 0 ? 0.75 : steepest(w);
        double tolerance = fmax(2, 1.5 + steepness / 2) * LSB;
        assert_near(real(gap.clearance), least, tolerance);
        assert_ok(trundle_body_to_world(&w->scene, &pose, gap.on_body, &above));
        assert_near(real(above.x), real(gap.on_ground.x), 2 * LSB);
        assert_near(real(above.y), real(gap.on_ground.y) + least, tolerance + 2 * LSB);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_thin_spike_is_not_missed),
        cmocka_unit_test(a_lowboy_hangs_up_between_two_grades),
        cmocka_unit_test(random_outlines_match_brute_force),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
