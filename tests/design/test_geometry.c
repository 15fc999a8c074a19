/* Alignments, grades and formulas, against closed forms. */
#include "lib/base/array.h"
#include "lib/read/design/design.h"

#include <setjmp.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

#include <cmocka.h>

#define LSB (1.0 / 65536)
#define assert_near(a, b, within) assert_true(fabs((a) - (b)) <= (within))

struct corners {
    struct vector *points;
    size_t count, capacity;
};

/* Rounded, as a scene has them. */
static bool keep(void *context, struct vector corner) {
    struct corners *corners = context;
    assert_true(corners->count == 0 || corner.x >= corners->points[corners->count - 1].x);
    return ARRAY_PUSH(corners->points, corners->capacity, corners->count,
                      (struct vector){round(corner.x / LSB) * LSB, round(corner.y / LSB) * LSB});
}

/* Frees the corners. They are compared at whole LSBs of x. */
static double worst_error(struct corners *corners, double (*exact)(double), double from,
                          double to) {
    assert_true(corners->points[0].x <= from && corners->points[corners->count - 1].x >= to);
    double worst = 0;
    for (size_t i = 1; i < corners->count; i++) {
        struct vector a = corners->points[i - 1];
        struct vector b = corners->points[i];
        for (int part = 0; part <= 16 && b.x > a.x; part++) {
            double x = round(between(a, b, part / 16.0).x / LSB) * LSB;
            worst = greater(worst, fabs(between(a, b, (x - a.x) / (b.x - a.x)).y - exact(x)));
        }
    }
    free(corners->points);
    return worst;
}

/* Each runs level to 10 and then climbs at 75 %. */
static double parabola(double x) {
    return x < 6 ? 0 : x > 14 ? 0.75 * (x - 10) : 0.75 * (x - 6) * (x - 6) / 16;
}

static double unsymmetrical(double x) { /* 2 in and 6 out, so 0.5625 above the PVI */
    return x < 8    ? 0
           : x < 10 ? 0.5625 * pow((x - 8) / 2, 2)
                    : 0.75 * (x - 10) + (x < 16 ? 0.5625 * pow((16 - x) / 6, 2) : 0);
}

static double circle(double x) { /* of radius 15, which touches at 5 and at 14 */
    return x < 5 ? 0 : x > 14 ? 0.75 * (x - 10) : 15 - sqrt(225 - (x - 5) * (x - 5));
}

static double transition(double x) {
    return x < 8 ? 0 : x > 12 ? 0.75 * (x - 10) : 0.375 * (x - 8);
}

static void curves_are_followed_to_a_twentieth_of_a_millimetre(void **state) {
    (void)state;
    const struct {
        struct pvi pvi;
        double (*exact)(double);
    } cases[] = {{{10, 0, 4, 4, CURVE_PARABOLA}, parabola},
                 {{10, 0, 2, 6, CURVE_PARABOLA}, unsymmetrical},
                 {{10, 0, 0, 0, CURVE_CIRCLE}, circle},
                 {{10, 0, 2, 2, CURVE_STRAIGHT}, transition}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        struct pvi pvis[] = {{.station = 0}, cases[i].pvi, {.station = 20, .level = 7.5}};
        struct alignment alignment = {pvis, 3, 3};
        if (pvis[1].shape == CURVE_CIRCLE) {
            assert_near(alignment_fit_circle(&alignment, 1, 15), 15 * atan(0.75), 1e-12);
        }
        for (int step = 0; step <= 200; step++) {
            assert_near(alignment_level(&alignment, step / 10.0), cases[i].exact(step / 10.0),
                        1e-12);
        }
        struct corners whole = {0};
        struct corners part = {0};
        assert_true(alignment_follow(&alignment, -INFINITY, INFINITY, keep, &whole));
        assert_true(alignment_follow(&alignment, 9, 11, keep, &part));
        assert_in_range(whole.count, 4, 400);
        assert_true(part.points[0].x == 9 && part.points[part.count - 1].x == 11);
        assert_true(worst_error(&whole, cases[i].exact, 0, 20) < 3e-5);
        assert_true(worst_error(&part, cases[i].exact, 9, 11) < 3e-5);
    }
}

static void curves_may_touch_but_not_overlap(void **state) {
    (void)state;
    struct pvi pvis[] = {{.station = 0},
                         {10, 0, 4, 4.001, CURVE_PARABOLA},
                         {20, 2, 6, 6, CURVE_PARABOLA},
                         {.station = 25.9, .level = 2}};
    struct alignment alignment = {pvis, 4, 4};
    assert_false(alignment_overlaps(&alignment, 0));
    assert_false(alignment_overlaps(&alignment, 1));
    assert_true(alignment_overlaps(&alignment, 2));
    pvis[1].after = 4.01;
    assert_true(alignment_overlaps(&alignment, 1));
}

static void grades_are_read_only_when_they_are_plain(void **state) {
    (void)state;
    static const char *const falling[] = {
        "-12.5%",     "\u221212.5 %",    "1:-8",   "-1:8", "-1 in 8", "-1/8", "-1V:8H", "8h : -1v",
        "-125\u2030", "-7.125016349deg", "-1.5:12"};
    static const char *const refused[] = {"12.5",  "0.125", "8:1", "1:0", "-1:-8", "1:8:00",
                                          "1V:8V", "90deg", "5 m", "%",   "1:",    ""};
    double grade = 0;
    for (size_t i = 0; i < COUNT_OF(falling); i++) {
        assert_true(grade_parse(falling[i], &grade));
        assert_near(grade, -0.125, 1e-10);
    }
    assert_true(grade_parse("Level", &grade) && grade == 0 && grade_parse("0", &grade));
    for (size_t i = 0; i < COUNT_OF(refused); i++) {
        assert_false(grade_parse(refused[i], &grade));
    }
}

static double bowl(double x) {
    return x * x / 4;
}

static double ripples(double x) {
    return 0.1 * sin(x) + 0.002 * sin(40 * x);
}

static double spike(double x) {
    return exp(-pow(2000 * (x - 1.2345), 2));
}

static double step(double x) {
    return x > 2.3 ? 0.15 : 0;
}

static double cusp(double x) {
    return sqrt(fabs(x - 0.3));
}

static void formulas_are_followed_to_one_lsb(void **state) {
    (void)state;
    const struct {
        const char *text;
        double (*exact)(double);
        double from, to;
    } cases[] = {{"x^2/4", bowl, -40, 40},
                 {"y = 0.1*sin(x) + 0.002*sin(40*x)", ripples, 0, 100},
                 {"e^(-(2000*(x - 1.2345))^2)", spike, 0, 50},
                 {"x >= 2.3 ? 0.15 : 0", step, 0, 4},
                 {"sqrt(abs(x - 0.3))", cusp, 0, 1},
                 {"sqrt(x)", sqrt, 0, 2},
                 {"log(x)", log, 0.5, 2}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        struct diagnostics diagnostics = {0};
        struct corners corners = {0};
        struct formula_range range = {cases[i].from, cases[i].to, 1};
        assert_true(formula_follow(cases[i].text, range, keep, &corners, &diagnostics));
        assert_true(worst_error(&corners, cases[i].exact, range.from, range.to) <= LSB);
    }
}

static void mistakes_and_poles_are_located(void **state) {
    (void)state;
    static const char *const cases[][2] = {
        {"2x", "a product needs a *), at character 2: 2<here>x"},
        {"1+sine(x)", "1+<here>sine(x)"},
        {"2(x+1)", "2<here>(x+1)"},
        {"sin(x", "a ) is missing"},
        {"x^", "x^<here>"},
        {"x**2", "x*<here>*2"},
        {"x=2", "x<here>=2"},
        {"0,5*x", "write 0.5"},
        {"tan(x)", "a pole at x = 1.5708"},
        {"100000*x", "30 km high or deep at x = 0.3"},
        {"1e308", "30 km high or deep at x = 0,"},
        {"1/(x-1)", "a pole at x = 1"},
        {"0.0001/(x-0.3)", "a pole at x = 0.3"},
        {"log(abs(x-0.3))/10", "a pole at x = 0.3"},
        {"sqrt(1-x)", "undefined at x = 1.0000"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        struct diagnostics diagnostics = {0};
        struct corners corners = {0};
        assert_false(formula_follow(cases[i][0], (struct formula_range){0, 2, 0}, keep, &corners,
                                    &diagnostics));
        free(corners.points);
        if (!strstr(diagnostics.error, cases[i][1])) {
            fail_msg("%s gave: %s", cases[i][0], diagnostics.error);
        }
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(curves_are_followed_to_a_twentieth_of_a_millimetre),
        cmocka_unit_test(curves_may_touch_but_not_overlap),
        cmocka_unit_test(grades_are_read_only_when_they_are_plain),
        cmocka_unit_test(formulas_are_followed_to_one_lsb),
        cmocka_unit_test(mistakes_and_poles_are_located),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
