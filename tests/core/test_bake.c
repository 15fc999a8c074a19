/* What trundle_bake defines. tests/cli compiles and runs what it writes. */
#include "support.h"

#include <string.h>

static char text[20000];

static void append(void *context, const char *more) {
    (void)context;
    assert_true(strlen(text) + strlen(more) < sizeof text);
    memcpy(text + strlen(text), more, strlen(more) + 1);
}

static const trundle_writer writer = {append, NULL};

static void bake(struct world *w, const trundle_trailer *trailers, uint32_t count) {
    static trundle_piece pieces[2 * TRUNDLE_PIECES_FOR(2)];
    trundle_train train;
    *text = '\0';
    assert_ok(trundle_train_prepare(&train, prepare(w), trailers, count, pieces, COUNT(pieces)));
    assert_ok(trundle_bake(&train, "hill", &writer));
}

static void it_defines_only_what_the_scene_has(void **state) {
    (void)state;
    struct world *w = new_world(0.5, 2);
    bake(w, NULL, 0);
    assert_non_null(strstr(text, "const trundle_scene hill = "));
    assert_null(strstr(text, "hill_"));
    add_wave(w, -0.5, 1, 0);
    bake(w, NULL, 0);
    assert_non_null(strstr(text, "hill_waves[] = {\n    TRUNDLE_WAVE_2(-32768, 65536, 0),\n};"));

    w = new_world(0.5, 2);
    add_points(w, "0,0 5,-1");
    add_underside(w, 0, 0.25);
    add_underside(w, 2, 0.25);
    w->vehicle.front_radius = Q16_ONE;
    const trundle_trailer trailers[] = {
        {.coupling = {Q16_ONE, 0}},
        {.coupling = {Q16_ONE, 0}, .underside = w->underside, .underside_count = 2}};
    bake(w, trailers, 2);
    const char *defined[] = {"hill_points[] = {\n    {0, 0}, {327680, -65536},\n};",
                             "hill_pieces[]",
                             "hill_front_pieces[]",
                             "hill_pieces_1[]",
                             "hill_pieces_2[]",
                             "hill_underside[]",
                             "hill_underside_2[]",
                             "hill_train = TRUNDLE_TRAIN_2(&hill, 2,"};
    for (size_t i = 0; i < COUNT(defined); i++) {
        assert_non_null(strstr(text, defined[i]));
    }
    assert_null(strstr(text, "hill_underside_1"));
}

static void it_refuses_what_it_cannot_write(void **state) {
    (void)state;
    static const q16 values[2];
    const trundle_strip strip = {.heights = {.values = values}, .spacing = Q16_ONE};
    const trundle_ground ground = {.kind = &trundle_strip_kind, .strip = &strip, .count = 2};
    struct world *w = new_world(0.5, 2);
    trundle_train train;
    assert_ok(trundle_prepare(&w->scene, &ground, &w->vehicle, NULL, 0));
    assert_ok(trundle_train_prepare(&train, &w->scene, NULL, 0, NULL, 0));
    assert_status(trundle_bake(&train, "a", &writer), TRUNDLE_CANNOT_BAKE);
    assert_status(trundle_bake(&train, NULL, &writer), TRUNDLE_NULL_ARGUMENT);
    assert_status(trundle_bake(&train, "a", NULL), TRUNDLE_NULL_ARGUMENT);
    assert_status(trundle_bake(&train, "a", &(trundle_writer){NULL, NULL}), TRUNDLE_NULL_ARGUMENT);
}

/* Such a scene has none of today's prepared fields. */
int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(it_defines_only_what_the_scene_has),
        cmocka_unit_test(it_refuses_what_it_cannot_write),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
