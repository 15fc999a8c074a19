/* Connectors, modes and keys that a Pi has and the QEMU guest has not. */
#include "display/kms/choice.h"
#include "display/kms/keys.h"

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>

#include <cmocka.h>
#include <linux/input-event-codes.h>

enum { UHD, FULL_INTERLACED, FULL_60, FULL_50, HD, MODES };

static drmModeModeInfo modes[MODES] = {
    [UHD] = {.hdisplay = 3840, .vdisplay = 2160, .clock = 297000, .type = DRM_MODE_TYPE_PREFERRED},
    [FULL_INTERLACED] = {.hdisplay = 1920, .vdisplay = 1080, .flags = DRM_MODE_FLAG_INTERLACE},
    [FULL_60] = {.hdisplay = 1920, .vdisplay = 1080, .clock = 148500, .htotal = 2200},
    [FULL_50] = {.hdisplay = 1920, .vdisplay = 1080, .clock = 148500, .htotal = 2640},
    [HD] = {.hdisplay = 1280, .vdisplay = 720, .clock = 74250},
};
static const drmModeConnector television = {.count_modes = MODES, .modes = modes};

static int32_t rank(uint32_t type, drmModeConnection state, int32_t mode_count) {
    return kms_rank_connector(&(drmModeConnector){
        .connector_type = type, .connection = state, .count_modes = mode_count});
}

static void composite_is_the_fallback(void **state) {
    (void)state;
    const int32_t composite = rank(DRM_MODE_CONNECTOR_Composite, DRM_MODE_UNKNOWNCONNECTION, 1);
    assert_true(composite > 0);
    assert_true(rank(DRM_MODE_CONNECTOR_HDMIA, DRM_MODE_CONNECTED, 1) > composite);
}

static void some_connectors_show_nothing(void **state) {
    (void)state;
    assert_int_equal(rank(DRM_MODE_CONNECTOR_HDMIA, DRM_MODE_DISCONNECTED, 1), 0);
    assert_int_equal(rank(DRM_MODE_CONNECTOR_HDMIA, DRM_MODE_CONNECTED, 0), 0);
    assert_int_equal(rank(DRM_MODE_CONNECTOR_Composite, DRM_MODE_UNKNOWNCONNECTION, 0), 0);
    assert_int_equal(rank(DRM_MODE_CONNECTOR_WRITEBACK, DRM_MODE_CONNECTED, 1), 0);
}

static void a_4k_television_gets_1080p_unless_asked(void **state) {
    (void)state;
    assert_ptr_equal(kms_choose_mode(&television, NULL, 0, 0), &modes[FULL_60]);
    assert_ptr_equal(kms_choose_mode(&television, &modes[UHD], 0, 0), &modes[FULL_60]);
    assert_ptr_equal(kms_choose_mode(&television, NULL, 3840, 2160), &modes[UHD]);
    const drmModeConnector only_4k = {.count_modes = 1, .modes = modes};
    assert_ptr_equal(kms_choose_mode(&only_4k, NULL, 0, 0), &modes[UHD]);
}

static void the_mode_in_use_comes_before_the_preferred_one(void **state) {
    (void)state;
    drmModeModeInfo two[] = {modes[FULL_60], modes[HD]};
    two[1].type = DRM_MODE_TYPE_PREFERRED;
    const drmModeConnector monitor = {.count_modes = 2, .modes = two};
    assert_ptr_equal(kms_choose_mode(&monitor, NULL, 0, 0), &two[1]);
    assert_ptr_equal(kms_choose_mode(&monitor, &modes[FULL_60], 0, 0), &two[0]);
    assert_ptr_equal(kms_choose_mode(&television, &modes[FULL_50], 0, 0), &modes[FULL_50]);
}

static void a_wide_screen_keeps_its_shape(void **state) {
    (void)state;
    drmModeModeInfo listed[] = {modes[UHD],
                                {.hdisplay = 2048, .vdisplay = 1536},
                                {.hdisplay = 1920, .vdisplay = 1200},
                                modes[FULL_60]};
    const drmModeConnector monitor = {.count_modes = 4, .modes = listed};
    assert_ptr_equal(kms_choose_mode(&monitor, NULL, 0, 0), &listed[3]);
    assert_ptr_equal(kms_choose_mode(&monitor, &listed[1], 0, 0), &listed[3]);
    assert_ptr_equal(kms_choose_mode(&monitor, NULL, 2048, 1536), &listed[1]);
    listed[0].type = 0;
    assert_ptr_equal(kms_choose_mode(&monitor, NULL, 0, 0), &listed[3]);
    listed[0].vdisplay = 2400;
    assert_ptr_equal(kms_choose_mode(&monitor, NULL, 0, 0), &listed[2]);
}

static void a_size_must_match(void **state) {
    (void)state;
    assert_ptr_equal(kms_choose_mode(&television, &modes[FULL_60], 1280, 720), &modes[HD]);
    assert_null(kms_choose_mode(&television, NULL, 1280, 1080));
}

static void rows_of_keys_end_where_they_should(void **state) {
    (void)state;
    const int32_t cases[][2] = {{KEY_1, '1'},      {KEY_EQUAL, '='},   {KEY_RIGHTBRACE, ']'},
                                {KEY_GRAVE, '`'},  {KEY_DOT, '.'},     {KEY_SLASH, '/'},
                                {KEY_LEFTCTRL, 0}, {KEY_LEFTSHIFT, 0}, {KEY_RIGHTSHIFT, 0},
                                {KEY_RESERVED, 0}, {UINT16_MAX, 0},    {KEY_SPACE, ' '}};
    for (size_t i = 0; i < sizeof cases / sizeof cases[0]; i++) {
        assert_int_equal(kms_keys_translate((uint16_t)cases[i][0], false), cases[i][1]);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(composite_is_the_fallback),
        cmocka_unit_test(some_connectors_show_nothing),
        cmocka_unit_test(a_4k_television_gets_1080p_unless_asked),
        cmocka_unit_test(the_mode_in_use_comes_before_the_preferred_one),
        cmocka_unit_test(a_wide_screen_keeps_its_shape),
        cmocka_unit_test(a_size_must_match),
        cmocka_unit_test(rows_of_keys_end_where_they_should),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
