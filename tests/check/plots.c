/* The plotting module: its axes, and what it writes. */
#include "lib/draw/plot/plot.h"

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
    expect_ticks((struct plot_axis){.range = {90, 210}, .tight = true, .hundreds = true},
                 "1+00 1+20 1+40 1+60 1+80 2+00");
    expect_ticks((struct plot_axis){.range = {99, 101}, .hundreds = true},
                 "0+99.0 0+99.5 1+00.0 1+00.5 1+01.0");
    expect_ticks((struct plot_axis){.range = {0.5, 1.5}, .origin = 30, .size = 0.3048},
                 "100 101 102 103 104");
    expect_ticks((struct plot_axis){.range = {0, 0}}, "\u22121.0 \u22120.5 0.0 0.5 1.0");
    expect_ticks((struct plot_axis){.range = plot_empty_range()}, "0.0 0.2 0.4 0.6 0.8 1.0");
}

static char *svg_of(const struct vector *points, size_t count, const char *inline_id) {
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
    static struct vector points[COUNT];
    for (size_t i = 0; i < COUNT; i++) {
        points[i] = (struct vector){(double)i / COUNT, 0.1 + 0.01 * sin((double)i)};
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
    char *svg = svg_of((struct vector[]){{0, 0}, {2, 2}}, 2, "one");
    assert_memory_equal(svg, "<svg", 4);
    assert_true(occurrences(svg, "#") > 0);
    assert_int_equal(occurrences(svg, "#one-"), occurrences(svg, "#"));
    assert_int_equal(occurrences(svg, "id=\"one-"), occurrences(svg, "id=\""));
    free(svg);
}

static void an_svg_gives_its_size_in_points(void **state) {
    (void)state;
    char *svg = svg_of(NULL, 0, NULL);
    assert_non_null(strstr(svg, "width=\"400pt\" height=\"300pt\" viewBox=\"0 0 400 300\""));
    free(svg);
}

static void discard(struct plot_figure *figure) {
    FILE *out = tmpfile();
    assert_null(plot_close(figure, out));
    fclose(out);
}

static void a_given_scale_is_true_on_paper(void **state) {
    (void)state;
    const struct plot_paper *a3 = plot_paper_named("a3");
    assert_float_equal(a3->long_side, 1190.55, 0.01);
    assert_null(plot_paper_named("A11"));
    struct plot_figure *figure =
        plot_open(&(struct plot_page){PLOT_PDF, a3->long_side, a3->short_side, NULL});
    const double foot = 0.3048 * PLOT_POINTS_PER_METRE;
    plot_add_panel(figure, &(struct plot_panel){.box = {0, 0, 1000, 500},
                                                .x = {.range = {0, 20}},
                                                .y = {.range = {0, 3}},
                                                .aspect = PLOT_GIVEN_SCALE,
                                                .scale = {foot / 120, foot / 12}});
    struct vector from = plot_project(figure, (struct vector){0, 0});
    struct vector to = plot_project(figure, (struct vector){10, 1});
    /* An inch to ten feet across, and to one foot up. */
    assert_float_equal(to.x - from.x, 72, 1e-4);
    assert_float_equal(from.y - to.y, 72, 1e-4);
    assert_float_equal(plot_round_ratio(100), 100, 0);
    assert_float_equal(plot_round_ratio(201), 250, 0);
    assert_float_equal(plot_round_ratio(751), 1000, 0);
    discard(figure);
}

static void text_is_shaped_and_keeps_to_its_room(void **state) {
    (void)state;
    struct plot_figure *figure = plot_open(&(struct plot_page){PLOT_PNG, 400, 300, NULL});
    struct plot_font font = {0};
    /* Three Arabic letters join into far less room than they take apart. */
    assert_true(plot_text_width(figure, "\u0628\u0628\u0628", font) <
                2 * plot_text_width(figure, "\u0628", font));
    const char *words = "Not \xff UTF-8,\nand far too long for the room that it has";
    assert_true(plot_text_width(figure, words, font) > 150);
    double line = plot_paragraph(figure, (struct plot_box){0, 0, 390, 100}, words, font);
    assert_true(plot_paragraph(figure, (struct plot_box){0, 0, 80, 100}, words, font) > 2 * line);
    assert_true(plot_paragraph(figure, (struct plot_box){0, 0, 80, 25}, words, font) <= 25);
    font.max_width = 80;
    assert_in_range(plot_text(figure, (struct vector){0, 20}, words, font), 60, 80);
    discard(figure);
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
        cmocka_unit_test(an_svg_gives_its_size_in_points),
        cmocka_unit_test(a_given_scale_is_true_on_paper),
        cmocka_unit_test(text_is_shaped_and_keeps_to_its_room),
        cmocka_unit_test(a_full_disk_is_reported),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
