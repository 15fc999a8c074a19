/* `trundle-compare --primitives` can fail. */
#include "compare/primitives/primitives.h"
#undef fail /* cmocka has its own */

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "arithmetic_test.h"

/* The linker takes these in place of the core's own tables, so a test can damage them. */
int32_t trundle_quarter_sine[257];
int32_t trundle_arctangents[65];

static int restore_tables(void **state) {
    (void)state;
    for (int32_t i = 0; i < 257; i++) {
        trundle_quarter_sine[i] = (int32_t)lround(ldexp(sin(i * M_PI / 512), 30));
    }
    for (int32_t i = 0; i < 65; i++) {
        trundle_arctangents[i] = (int32_t)lround(ldexp(atan(i / 64.0), 29));
    }
    return 0;
}

static const struct routine *named(const char *name) {
    const struct routine *subject = routines;
    while (strcmp(subject->name, name) != 0) {
        subject++;
    }
    return subject;
}

static uint64_t failures_of(const struct routine *subject) {
    return routine_measure(subject, sampled_input, 100000).failures;
}

TEST(a_damaged_sine_entry_fails_the_run) {
    assert_int_equal(failures_of(named("sin")), 0);
    trundle_quarter_sine[100] += 1 << 11; /* an eighth of an LSB */

    struct results results;
    results_open(&results, &(struct compare_choices){.max_error = NAN});
    assert_true(primitives_run(&results));
    assert_true(results.failures->len > 0);
    assert_non_null(strstr(results.verdict->str, "fails: sin is wrong"));
    results_close(&results);
}

TEST(a_damaged_arctangent_entry_is_caught) {
    assert_int_equal(failures_of(named("atan2")), 0);
    trundle_arctangents[40] -= 1 << 13; /* one LSB */
    assert_true(failures_of(named("atan2")) > 0);
}

static double mul_with_ties_up(struct routine_input in) {
    return fmin(fmax(floor((double)in.a * in.b / Q16_ONE + 0.5), Q16_MIN), Q16_MAX);
}

TEST(a_tie_rounded_the_wrong_way_is_caught) {
    struct routine faulty = *named("mul");
    faulty.ours.other = mul_with_ties_up;
    struct routine_tally sum = routine_measure(&faulty, sampled_input, EDGE_PAIR_COUNT);
    assert_true(sum.worst_error <= 0.5);
    assert_true(sum.failures > 0);
}

static const struct routine *sound;
static double fault;

static double call_with_fault_at_one(struct routine_input in) {
    return routine_call(&sound->ours, in) + (in.a == Q16_ONE ? fault : 0);
}

TEST(every_routine_is_caught_when_off_either_way) {
    for (sound = routines; sound <= named("print"); sound++) {
        struct routine faulty = *sound;
        faulty.ours.other = call_with_fault_at_one;
        for (int32_t sign = -1; sign <= 1; sign += 2) {
            fault = sign * (floor(sound->bound) + 1);
            struct routine_tally sum = routine_measure(&faulty, sampled_input, EDGE_COUNT * 40);
            assert_true(sum.failures > 0);
            assert_int_equal(sum.first_failure.a, Q16_ONE);
        }
    }
}

static double own_operand(struct routine_input in) {
    return in.a;
}

static double zero(double a, double b) {
    (void)a, (void)b;
    return 0;
}

TEST(a_sweep_visits_each_input_once) {
    const struct routine counter = {
        "counter", 1, .bound = 99, {.other = own_operand}, .exact = zero};
    struct routine_tally sum = routine_measure(&counter, every_input, 12345);
    assert_int_equal(sum.inputs, 12345);
    assert_int_equal((uint64_t)sum.total_error, 12345 * 12344 / 2);
    assert_int_equal(sum.worst.a, 12344);
    assert_int_equal(sum.first_failure.a, 100);
    assert_int_equal(every_input(UINT32_MAX, 1).a, -1);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_setup(a_damaged_sine_entry_fails_the_run, restore_tables),
        cmocka_unit_test_setup(a_damaged_arctangent_entry_is_caught, restore_tables),
        cmocka_unit_test_setup(a_tie_rounded_the_wrong_way_is_caught, restore_tables),
        cmocka_unit_test_setup(every_routine_is_caught_when_off_either_way, restore_tables),
        cmocka_unit_test_setup(a_sweep_visits_each_input_once, restore_tables),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
