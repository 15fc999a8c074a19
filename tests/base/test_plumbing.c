#include "lib/base/array.h"
#include "lib/base/diagnostics.h"
#include "lib/base/json.h"
#include "lib/base/parallel.h"
#include "lib/base/search.h"
#include "lib/base/text.h"

#include <math.h>
#include <setjmp.h>
#include <stdarg.h>
#include <stdatomic.h>
#include <string.h>

#include <cmocka.h>

static void text_is_made_harmless(void **state) {
    (void)state;
    char text[] = "a\x1b[2J\tb\xc2\x9b\xff\xe2\x80\xa8\xed\xa0 H\u00f6he \u9ad8\xe9";
    assert_string_equal(text_make_printable(text), "a?[2J b\?\?\?\?\? H\u00f6he \u9ad8?");
    char cut[3];
    text_copy_printable(cut, sizeof cut, "a\u00f6");
    assert_string_equal(cut, "a?");

    char csv[64] = "";
    FILE *out = fmemopen(csv, sizeof csv, "w");
    text_write_csv_cell(out, "=1,\"2\"");
    text_write_csv_cell(out, " @a");
    text_write_csv_cell(out, "|plain");
    fclose(out);
    assert_string_equal(csv, "\"'=1,\"\"2\"\"\"' @a|plain");
}

static void json_keeps_decimals(void **state) {
    (void)state;
    char text[128] = "";
    FILE *out = fmemopen(text, sizeof text, "w");
    assert_true(
        json_write(out,
                   json_pack("[oooooo]", json_decimal("999999999999.27900"), json_decimal(""),
                             json_rounded(0.1 + 0.2, 5), json_rounded(-1e-9, 5),
                             json_rounded(NAN, 5), json_text("\"\0011")),
                   0));
    assert_false(json_write(out, NULL, 0));
    fclose(out);
    assert_string_equal(text, "[999999999999.27900, null, 0.30000, 0.00000, null, \"\\\"?1\"]");
}

static void diagnostics_keep_the_first_error_and_every_warning(void **state) {
    (void)state;
    struct diagnostics diagnostics = {.note_count = 0};
    assert_false(diag_fail_at(&diagnostics, "f\n", 3, "'%s' {1}: give {skip-missing}", "{rows}"));
    assert_false(diag_no_memory(&diagnostics));
    assert_string_equal(diagnostics.error, "f , line 3: '{rows}' {1}: give --skip-missing");
    for (int i = 0; i < 100; i++) {
        diag_note(&diagnostics, "%d", i / 2);
    }
    diag_warn(&diagnostics, "doubt");
    assert_int_equal(diagnostics.note_count, DIAGNOSTICS_MAX_NOTES / 2 + 1);
    assert_string_equal(note_of(&diagnostics, 1).text, "1");
    assert_string_equal(note_of(&diagnostics, DIAGNOSTICS_MAX_NOTES / 2).text, "doubt");

    struct diagnostics wordy = {.note_count = 0};
    for (int i = 0; i < 100; i++) {
        diag_note(&wordy, "%900d", i);
    }
    diag_warn(&wordy, "%2000s", "doubt");
    assert_true(note_of(&wordy, wordy.note_count - 1).is_warning);
    assert_true(sizeof wordy < 10000);
}

static void search_finds_the_first_of_equal_stations(void **state) {
    (void)state;
    const trundle_point points[] = {{0, 0}, {Q16_ONE, 0}, {Q16_ONE, 1}, {2 * Q16_ONE, 0}};
    assert_int_equal(points_before(points, 4, 0), 0);
    assert_int_equal(points_before(points, 4, 1), 1);
    assert_int_equal(points_before(points, 4, nextafter(1, INFINITY)), 3);
    assert_int_equal(points_before(points, 4, 9), 4);
}

enum { SIDE = 40 };

static void count_cell(void *row, size_t index, size_t worker) {
    ((atomic_int *)row)[index] += worker < parallel_workers();
}

static void count_row(void *cells, size_t index, size_t worker) {
    (void)worker;
    parallel_for(SIDE, count_cell, (atomic_int *)cells + index * SIDE);
}

static void nested_loops_do_each_index_once(void **state) {
    (void)state;
    static atomic_int cells[SIDE * SIDE];
    parallel_for(0, count_row, NULL);
    parallel_for(SIDE, count_row, cells);
    for (size_t i = 0; i < COUNT_OF(cells); i++) {
        assert_int_equal(cells[i], 1);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(text_is_made_harmless),
        cmocka_unit_test(json_keeps_decimals),
        cmocka_unit_test(diagnostics_keep_the_first_error_and_every_warning),
        cmocka_unit_test(search_finds_the_first_of_equal_stations),
        cmocka_unit_test(nested_loops_do_each_index_once),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
