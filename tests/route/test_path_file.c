/* Paths as people save them. */
#include "lib/read/format.h"
#include "lib/read/path_file.h"
#include "near.h"

#include <setjmp.h>
#include <stdarg.h>
#include <string.h>

#include <cmocka.h>

#define LINE "{\"type\": \"LineString\", \"coordinates\": [[1.5, 2], [4, 6, 99]]}"
#define FEATURE(geometry) "{\"type\": \"Feature\", \"geometry\": " geometry "}"
#define POINT "{\"type\": \"Point\", \"coordinates\": [7, 7]}"

static struct path_file path;
static struct diagnostics diagnostics;

static bool read_text(const char *text, const struct unit *unit) {
    path_file_free(&path);
    diagnostics = (struct diagnostics){0};
    struct source source = source_from_memory("path", text, strlen(text));
    return path_read(&source, unit, &(struct read_options){0}, &path, &diagnostics);
}

static void assert_reads(const char *text, const struct unit *unit, double scale) {
    if (!read_text(text, unit)) {
        fail_msg("%s: %s", text, diagnostics.error);
    }
    assert_int_equal(path.count, 2);
    assert_near(path.points[0].x, 1.5 * scale, 1e-12);
    assert_near(path.points[0].y, 2 * scale, 1e-12);
    assert_near(path.points[1].x, 4 * scale, 1e-12);
    assert_near(path.points[1].y, 6 * scale, 1e-12);
}

static void every_form_gives_the_same_points(void **state) {
    (void)state;
    static const char *const texts[] = {
        "east,north\n1.5,2\n4,6\n",
        "id,Northing,Easting,Level\n1,2,1.5,50\n2,6,4,51\n",
        "\xef\xbb\xbfX;Y\r\n1,5;2\r\n4;6\r\n",
        "1.5 2\n4 6",
        "1.5,2,50\n4,6,51\n",
        "east,north\n1.5,2\n1.5,2\n4,6\n4,6\n",
        LINE,
        ("\xef\xbb\xbf\r\n" FEATURE(LINE)),
        "{\"type\": \"FeatureCollection\", \"features\": [" FEATURE(POINT) "," FEATURE(
            "null") "," FEATURE(LINE) "]}",
        "{\"type\": \"MultiLineString\", \"coordinates\": [[[1.5, 2], [4, 6]]]}",
    };
    for (size_t i = 0; i < sizeof texts / sizeof *texts; i++) {
        assert_reads(texts[i], unit_metre, 1);
        assert_reads(texts[i], unit_foot, 0.3048);
    }
    assert_reads("east (ft),north (ft)\n1.5,2\n4,6\n", unit_metre, 0.3048);
    assert_reads("east (m),north (m)\n1.5,2\n4,6\n", unit_foot, 1);
    assert_reads("east,north\n1.5 m,2 m\n4 m,6 m\n", unit_foot, 1);
}

static void joined_parts_repeats_and_the_coordinate_system(void **state) {
    (void)state;
    assert_true(read_text(
        "{\"type\": \"MultiLineString\", \"crs\": {\"properties\": {\"name\": "
        "\"urn:ogc:def:crs:EPSG::28356\"}}, \"coordinates\": [[[0,0],[1,0]], [[1,0],[2,0],[2,0]]]}",
        unit_metre));
    assert_int_equal(path.count, 3);
    assert_int_equal(path.epsg, 28356);
    assert_non_null(strstr(diagnostics.notes[0].text, "1 repeated point"));
}

static void a_row_that_lacks_a_value_can_be_left_out(void **state) {
    (void)state;
    static const char text[] = "east,north\n1,2\n3,\n5,6\n";
    assert_false(read_text(text, unit_metre));
    assert_non_null(strstr(diagnostics.error, "skip-missing"));
    path_file_free(&path);
    struct source source = source_from_memory("path", text, strlen(text));
    assert_true(path_read(&source, unit_metre, &(struct read_options){.skip_missing = true}, &path,
                          &diagnostics));
    assert_int_equal(path.count, 2);
}

static void a_refusal_names_the_cause(void **state) {
    (void)state;
    static const char *const cases[][2] = {
        {"east,north\n1,2\n", "only one point"},
        {"east,north\n1,2\n1,2\n1,2\n", "3 points all repeat"},
        {"lon,lat\n151.2,-33.8\n151.3,-33.9\n", "degrees"},
        {"station,level\n1,2\n3,4\n", "no column is headed east"},
        {"1,10,20\n2,11,25\n3,15,26\n", "add a first row"},
        {"east,north\n1,2\n3,\n5,6\n", "line 3"},
        {FEATURE(POINT), "holds a Point"},
        {"{\"type\": \"FeatureCollection\", \"features\": []}", "no GeoJSON line"},
        {"{\"type\": \"GeometryCollection\", \"geometries\": [" LINE "," LINE "]}", "2 lines"},
        {"{\"type\": \"LineString\", \"coordinates\": [[1, 2], [3, \"4\"]]}", "point 2"},
        {"{\"type\": \"LineString\", \"coordinates\": [[1, 2], [3, 1e300]]}", "point 2"},
        {"{\"type\": \"LineString\",\n\n\"coordinates\": [[1, 2], [3", "line 3"},
        {"<?xml version=\"1.0\"?><kml></kml>", "KML"},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        if (read_text(cases[i][0], unit_metre) || !strstr(diagnostics.error, cases[i][1])) {
            fail_msg("%s: '%s'", cases[i][0], diagnostics.error);
        }
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_form_gives_the_same_points),
        cmocka_unit_test(joined_parts_repeats_and_the_coordinate_system),
        cmocka_unit_test(a_row_that_lacks_a_value_can_be_left_out),
        cmocka_unit_test(a_refusal_names_the_cause),
    };
    int failures = cmocka_run_group_tests(tests, NULL, NULL);
    path_file_free(&path);
    return failures;
}
