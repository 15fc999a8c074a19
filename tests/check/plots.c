/* The plotting module: its axes, and what it writes. */
#include "lib/plot/axis.h"

#include <math.h>
#include <setjmp.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

#include <cmocka.h>

static void expect_ticks(struct plot_axis axis, const char *expected) {
    struct axis_tick ticks[AXIS_MAX_TICKS];
    axis.range = axis_shown_range(&axis, 5);
    size_t count = axis_ticks(&axis, 5, ticks);
    char all[400] = "";
    for (size_t i = 0; i < count; i++) {
        snprintf(all + strlen(all), sizeof all - strlen(all), "%s%s", i ? " " : "", ticks[i].text);
    }
    assert_string_equal(all, expected);
}

static void ticks_are_round(void **state) {
    (void)state;
    expect_ticks((struct plot_axis){.range = {-0.13, 0.52}}, "\u22120.2 0.0 0.2 0.4 0.6");
    expect_ticks((struct plot_axis){.range = {40000.3, 40003.5}, .tight = true},
                 "40001 40002 40003");
    expect_ticks((struct plot_axis){.range = {0, 2}, .whole = true}, "0 1 2");
    expect_ticks((struct plot_axis){.range = {0.03, 70}, .log = true}, "0.01 0.1 1 10 100");
    expect_ticks((struct plot_axis){.range = {0, 0}}, "\u22121.0 \u22120.5 0.0 0.5 1.0");
    expect_ticks((struct plot_axis){.range = plot_empty_range()}, "0.0 0.2 0.4 0.6 0.8 1.0");
}

static char *svg_of(const struct plot_point *points, size_t count, const char *inline_id) {
    struct plot_figure *figure = plot_open(&(struct plot_page){PLOT_SVG, 400, 300, inline_id});
    assert_non_null(figure);
    plot_add_panel(figure, &(struct plot_panel){.box = {0, 0, 400, 300},
                                                .title = "Title",
                                                .x = {.range = {0, 1}},
                                                .y = {.range = {0, 1}}});
    plot_line(figure, points, count, (struct plot_style){.colour = PLOT_RED});
    char *svg = NULL;
    size_t size = 0;
    FILE *out = open_memstream(&svg, &size);
    assert_null(plot_close(figure, out));
    fclose(out);
    return svg;
}

static void a_long_series_is_thinned_but_keeps_its_spike(void **state) {
    (void)state;
    enum { COUNT = 300000 };
    static struct plot_point points[COUNT];
    for (size_t i = 0; i < COUNT; i++) {
        points[i] = (struct plot_point){(double)i / COUNT, 0.1 + 0.01 * sin((double)i)};
    }
    char *plain = svg_of(points, COUNT, NULL);
    points[123457].y = 0.75;
    char *spiked = svg_of(points, COUNT, NULL);
    assert_in_range(strlen(spiked), 1000, 250000);
    /* The frame runs from 32 down to 268. */
    assert_null(strstr(plain, " 91 L"));
    assert_non_null(strstr(spiked, " 91 L"));
    free(plain);
    free(spiked);
}

static size_t occurrences(const char *text, const char *part) {
    size_t count = 0;
    for (; (text = strstr(text, part)) != NULL; text++) {
        count++;
    }
    return count;
}

static void an_inline_svg_has_ids_of_its_own(void **state) {
    (void)state;
    char *svg = svg_of((struct plot_point[]){{0, 0}, {2, 2}}, 2, "one");
    assert_memory_equal(svg, "<svg", 4);
    assert_true(occurrences(svg, "#") > 0);
    assert_int_equal(occurrences(svg, "#one-"), occurrences(svg, "#"));
    assert_int_equal(occurrences(svg, "id=\"one-"), occurrences(svg, "id=\""));
    free(svg);
}

static void a_full_disk_is_reported(void **state) {
    (void)state;
    char room[16];
    FILE *out = fmemopen(room, sizeof room, "w");
    assert_non_null(plot_close(plot_open(&(struct plot_page){PLOT_PNG, 100, 100, NULL}), out));
    fclose(out);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(ticks_are_round),
        cmocka_unit_test(a_long_series_is_thinned_but_keeps_its_spike),
        cmocka_unit_test(an_inline_svg_has_ids_of_its_own),
        cmocka_unit_test(a_full_disk_is_reported),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
