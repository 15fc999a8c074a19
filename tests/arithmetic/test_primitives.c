/* `trundle-compare --primitives` can fail. */
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "arithmetic_test.h"
#include "compare/primitives/measure.h"
#include "compare/primitives/primitives.h"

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
    const struct routine *subject = arithmetic_routines;
    while (strcmp(subject->name, name) != 0) {
        subject++;
    }
    return subject;
}

static uint64_t failures_of(const struct routine *subject) {
    return measure(subject, sampled_input, 100000).failures;
}

TEST(a_damaged_sine_entry_fails_the_run) {
    assert_int_equal(failures_of(named("sin")), 0);
    trundle_quarter_sine[100] += 1 << 11; /* an eighth of an LSB */

    char *text = NULL;
    size_t size = 0;
    FILE *out = open_memstream(&text, &size);
    assert_int_equal(primitives_run(&(struct primitives_options){.csv = false}, out), 1);
    fclose(out);
    assert_true(strstr(text, "FAIL") > strstr(text, "\nsin "));
    assert_true(strstr(text, "FAIL") < strstr(text, "\ncos "));
    assert_non_null(strstr(text, "Bounds broken"));
    free(text);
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
    faulty.call = mul_with_ties_up;
    struct routine_tally sum = measure(&faulty, sampled_input, EDGE_PAIR_COUNT);
    assert_true(sum.worst_error <= 0.5);
    assert_true(sum.failures > 0);
}

static const struct routine *sound;
static double fault;

static double call_with_fault_at_one(struct routine_input in) {
    return sound->call(in) + (in.a == Q16_ONE ? fault : 0);
}

TEST(every_routine_is_caught_when_off_either_way) {
    for (sound = arithmetic_routines; sound->name != NULL; sound++) {
        struct routine faulty = *sound;
        faulty.call = call_with_fault_at_one;
        for (int32_t sign = -1; sign <= 1; sign += 2) {
            fault = sign * (floor(sound->bound) + 1);
            struct routine_tally sum = measure(&faulty, sampled_input, EDGE_COUNT * 40);
            assert_true(sum.failures > 0);
            assert_int_equal(sum.first_failure.a, Q16_ONE);
        }
    }
}

static double own_operand(struct routine_input in) {
    return in.a;
}

static double zero(struct routine_input in) {
    (void)in;
    return 0;
}

TEST(a_sweep_visits_each_input_once) {
    const struct routine counter = {"counter", 1, .bound = 99, own_operand, .exact = zero};
    struct routine_tally sum = measure(&counter, every_input, 12345);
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
