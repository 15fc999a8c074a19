/* How the viewer finds its quality, on machines whose frames take as long as is said here. */
#include "view/viewer.h"

#include <setjmp.h>
#include <stdarg.h>

#include <cmocka.h>

/* Stands in for the driver. */
bool __wrap_render_can_smooth(int32_t width, int32_t height) {
    return width <= 1920 && height <= 1920;
}

static const struct display_size usual = {.width = 1280, .height = 720};

/* Runs for so many seconds, and returns how often the level changed. */
static int32_t run(struct pace *pace, struct display_size size,
                   const double milliseconds[QUALITY_LEVELS], double seconds) {
    int32_t changes = 0;
    for (const double end = pace->elapsed + seconds; pace->elapsed < end;) {
        pace_fit(pace, size);
        const enum quality before = pace->level;
        pace_add(pace, (struct gpu_cost){0}, milliseconds[before] / 1000);
        changes += pace->level != before;
    }
    return changes;
}

static void it_settles_in_a_second_on_the_best_that_holds(void **state) {
    static const double machines[QUALITY_LEVELS][QUALITY_LEVELS] = {{16.7, 16.7, 16.7, 16.7, 16.7},
                                                                    {70, 18, 12, 10, 8},
                                                                    {140, 40, 33.3, 20, 16.7},
                                                                    {100, 66, 50, 33.3, 16.7},
                                                                    {110, 60, 50, 45, 40}};
    (void)state;
    for (uint32_t level = 0; level < QUALITY_LEVELS; level++) {
        struct pace pace = {.adapts = true};
        assert_int_equal(run(&pace, usual, machines[level], 1), level);
        assert_int_equal(run(&pace, usual, machines[level], 60), 0);
        assert_int_equal(pace.level, level);
    }
}

static void a_hiccup_or_a_faster_spell_changes_nothing(void **state) {
    struct pace pace = {.adapts = true};
    (void)state;
    run(&pace, usual, (double[QUALITY_LEVELS]){70, 18}, 2);
    assert_int_equal(run(&pace, usual, (double[QUALITY_LEVELS]){900, 900}, 0.5), 0);
    assert_int_equal(run(&pace, usual, (double[QUALITY_LEVELS]){5, 5}, 30), 0);
    assert_int_equal(pace.level, QUALITY_HIGH);
}

static void a_new_size_is_judged_afresh(void **state) {
    const struct display_size huge = {.width = 3840, .height = 2160};
    const double quick[QUALITY_LEVELS] = {10, 5};
    struct pace pace = {.adapts = true};
    (void)state;
    run(&pace, usual, quick, 5);
    run(&pace, huge, (double[QUALITY_LEVELS]){0, 50, 30}, 1);
    assert_int_equal(pace.level, QUALITY_MEDIUM);
    run(&pace, usual, quick, 1);
    assert_int_equal(pace.level, QUALITY_BEST);
}

static void a_pinned_level_stays(void **state) {
    struct pace pace = {.best = QUALITY_HIGH};
    (void)state;
    assert_int_equal(run(&pace, usual, (double[QUALITY_LEVELS]){0, 500}, 20), 0);
    assert_int_equal(pace.level, QUALITY_HIGH);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(it_settles_in_a_second_on_the_best_that_holds),
        cmocka_unit_test(a_hiccup_or_a_faster_spell_changes_nothing),
        cmocka_unit_test(a_new_size_is_judged_afresh), cmocka_unit_test(a_pinned_level_stays)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
