/* The names that release 1.1 adds along a line, used as a program would. */
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>
#include <trundle/trundle.h>

static void statuses_keep_their_numbers(void **state) {
    (void)state;
    const trundle_status in_order[] = {TRUNDLE_OUT_OF_REACH,      TRUNDLE_BAD_HITCH,
                                       TRUNDLE_BAD_TRAILER_COUNT, TRUNDLE_BAD_HEIGHTS,
                                       TRUNDLE_BAD_WIDTH,         TRUNDLE_BAD_DISTANCE};
    for (size_t i = 0; i < sizeof in_order / sizeof *in_order; i++) {
        assert_int_equal(in_order[i], 21 + i);
    }
}

static void descriptions(void **state) {
    (void)state;
    const trundle_vehicle sledge = {.radius = Q16_ONE, .front_radius = TRUNDLE_KNIFE_EDGE};
    const trundle_trailer trailers[TRUNDLE_MAX_TRAILERS] = {{.radius = Q16_ONE}};
    const trundle_q32 tenth = TRUNDLE_Q32_RATIO(1, 10);
    const trundle_heights heights = {.form = TRUNDLE_HEIGHTS_Q16, .scale = tenth};
    assert_int_equal(trundle_front_radius(&sledge), trailers[2].radius);
    assert_int_equal(heights.scale, 429496730);
    assert_int_not_equal(TRUNDLE_HEIGHTS_U8, TRUNDLE_HEIGHTS_U16);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(statuses_keep_their_numbers),
        cmocka_unit_test(descriptions),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
