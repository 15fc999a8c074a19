/* Paths and walls as people save them, and drawings on their way back. */
#include "lib/site/export.h"

#include <setjmp.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include <cmocka.h>

#define LINE "{\"type\": \"LineString\", \"coordinates\": [[1.5, 2], [4, 6, 99]]}"
#define FEATURE(geometry) "{\"type\": \"Feature\", \"properties\": {}, \"geometry\": " geometry "}"
#define POINT "{\"type\": \"Point\", \"coordinates\": [7, 7]}"
#define DXF(header, entities)                                                                      \
    "0\nSECTION\n2\nHEADER\n" header "0\nENDSEC\n0\nSECTION\n2\nENTITIES\n" entities               \
    "0\nENDSEC\n0\nEOF\n"
#define DXF_LINE(layer, x1, y1, x2, y2)                                                            \
    "0\nLINE\n8\n" layer "\n10\n" #x1 "\n20\n" #y1 "\n11\n" #x2 "\n21\n" #y2 "\n"
#define LANDXML(points, geometry)                                                                  \
    "<LandXML><Units><Metric linearUnit='meter'/></Units><Alignments><Alignment name='a'>"         \
    "<CoordGeom>" geometry "</CoordGeom></Alignment></Alignments><CgPoints>" points                \
    "</CgPoints></LandXML>"

static struct loaded_surface ground;
static struct plan_lines lines;
static struct diagnostics diagnostics;
static const struct read_options no_options;

static void assert_at(struct vector point, double east, double north, double slack) {
    if (!(norm(minus(point, (struct vector){east, north})) <= slack)) {
        fail_msg("%.6f, %.6f is not %.6f, %.6f", point.x, point.y, east, north);
    }
}

static const char *save(const char *name, const char *text) {
    FILE *file = fopen(name, "w");
    fputs(text, file);
    fclose(file);
    return name;
}

static void load_ground(const char *text, const struct unit *unit) {
    surface_free(&ground);
    diagnostics = (struct diagnostics){0};
    assert_true(surface_load(&ground, save("ground", text), &(struct read_options){.units = {unit}},
                             &diagnostics));
}

static void load_square(const struct unit *unit) {
    load_ground("ncols 2\nnrows 2\nxllcenter 0\nyllcenter 0\ncellsize 100\n0 0\n0 0\n", unit);
}

enum kind { PATH, WALLS };

static bool load(enum kind kind, const char *text, const char *name) {
    free(lines.points);
    free(lines.rings);
    diagnostics = (struct diagnostics){0};
    if (text) {
        save("lines", text);
    }
    const struct asked_lines asked = {.name = name};
    return kind == PATH ? path_load(&lines, asked, &ground, &no_options, &diagnostics)
                        : walls_load(&lines, asked, &ground, &no_options, &diagnostics);
}

static void load_path(const char *text) {
    if (!load(PATH, text, "lines")) {
        fail_msg("%s: %s", text, diagnostics.error);
    }
}

static void assert_reads(const char *text, double scale) {
    load_path(text);
    assert_int_equal(lines.count, 2);
    assert_at(lines.points[0], 1.5 * scale, 2 * scale, 1e-12);
    assert_at(lines.points[1], 4 * scale, 6 * scale, 1e-12);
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
        DXF("", DXF_LINE("0", 1.5, 2, 4, 6)),
    };
    for (int in_feet = 0; in_feet < 2; in_feet++) {
        load_square(in_feet ? unit_foot : unit_metre);
        for (size_t i = 0; i < sizeof texts / sizeof *texts; i++) {
            assert_reads(texts[i], in_feet ? 0.3048 : 1);
        }
        assert_reads("east (ft),north (ft)\n1.5,2\n4,6\n", 0.3048);
        assert_reads("east,north\n1.5 m,2 m\n4 m,6 m\n", 1);
        assert_reads(DXF("9\n$INSUNITS\n70\n4\n", DXF_LINE("0", 1500, 2000, 4000, 6000)), 1);
    }
    load_square(unit_metre);
    assert_reads(DXF("9\n$INSUNITS\n70\n4\n", DXF_LINE("0", 1.5, 2, 4, 6)), 1); /* a template's */
    assert_true(note_of(&diagnostics, 0).is_warning);
}

static void a_totals_row_is_no_point(void **state) {
    (void)state;
    load_square(unit_metre);
    load_path("name,east,north\nStart,10,20\nBend,20,22\nEnd,30,25\nTotal,60,67\n");
    assert_int_equal(lines.count, 3);
}

static void lines_and_arcs_join_in_any_order(void **state) {
    (void)state;
    load_square(unit_metre);
    load_path(DXF("", "0\nARC\n8\n0\n10\n20\n20\n20\n40\n10\n50\n270\n51\n0\n" DXF_LINE(
                          "0", 30, 20, 30, 40) DXF_LINE("0", 5, 10, 20, 10)));
    assert_at(lines.points[0], 5, 10, 1e-9);
    assert_at(lines.points[lines.count - 1], 30, 40, 1e-9);
    for (size_t i = 1; i + 2 < lines.count; i++) {
        struct vector middle = between(lines.points[i], lines.points[i + 1], 0.5);
        assert_true(fabs(norm(minus(middle, (struct vector){20, 20})) - 10) < 1e-4);
    }
}

/* A clothoid of 30 m to a radius of 30 m, by Fresnel's series: half way it is at (14.976579,
 * 0.624303), and it ends at (29.258631, 4.911421). */
static void an_alignment_follows_its_curves(void **state) {
    (void)state;
    load_square(unit_metre);
    load_path(
        LANDXML("<CgPoint name='p'>10 0</CgPoint><CgPoint name='q' pntRef='p'/>",
                "<Curve rot='ccw'><Start pntRef='q'/><Center>10 10</Center><End>0 10</End></Curve>"
                "<Spiral length='30' radiusStart='INF' radiusEnd='30' rot='ccw' spiType='clothoid'>"
                "<Start>0 10</Start><End>4.911421 39.258631</End></Spiral>"
                "<IrregularLine><Start>4.911421 39.258631</Start><End>20 60</End>"
                "<PntList2D>10 50</PntList2D></IrregularLine>"));
    assert_at(lines.points[0], 0, 10, 0);
    assert_at(lines.points[lines.count - 2], 50, 10, 0);
    const struct vector on_curves[] = {{10 - sqrt(50), 10 - sqrt(50)}, {24.976579, 0.624303}};
    for (size_t k = 0; k < 2; k++) {
        size_t i = 0;
        while (lines.points[i + 1].x < on_curves[k].x) {
            i++;
        }
        double share =
            (on_curves[k].x - lines.points[i].x) / (lines.points[i + 1].x - lines.points[i].x);
        assert_at(between(lines.points[i], lines.points[i + 1], share), on_curves[k].x,
                  on_curves[k].y, 1e-4);
    }
}

/* UTM 31's central meridian crosses the equator at east 500,000, where its scale is 0.9996. There a
 * degree of longitude is 111,319.49 m, and one of latitude 110,574.28 m. */
static void degrees_move_into_the_system_of_the_surface(void **state) {
    (void)state;
    static const char *const texts[] = {
        "{\"type\": \"LineString\", \"coordinates\": [[3, 0], [3.0002, 0.0003]]}",
        "Latitude,Longitude\n0,3\n0.0003,3.0002\n",
        "<kml><Document><Placemark><LineString><coordinates>3,0 3.0002,0.0003</coordinates>"
        "</LineString></Placemark></Document></kml>",
        "<gpx version='1.1'><trk><trkseg><trkpt lat='0' lon='3'/><trkpt lat='0.0003' lon='3.0002'/>"
        "</trkseg></trk></gpx>",
        "{\"type\": \"LineString\", \"coordinates\": [[500000, 0], [500022.255, 33.159]]}"};
    save("ground.prj", "EPSG:32631");
    load_ground("ncols 2\nnrows 2\nxllcenter 499950\nyllcenter -50\ncellsize 100\n0 0\n0 0\n",
                NULL);
    unlink("ground.prj");
    for (size_t i = 0; i < sizeof texts / sizeof *texts; i++) {
        load_path(texts[i]);
        assert_at(lines.points[0], 0, 0, 1e-6);
        assert_at(lines.points[1], 22.263898 * 0.9996, 33.172284 * 0.9996, 1e-3);
    }
    load_square(unit_metre);
    assert_false(load(WALLS, texts[0], "lines"));
    assert_non_null(strstr(diagnostics.error, "degrees"));
}

static void a_refusal_names_the_cause(void **state) {
    (void)state;
    static const char *const cases[][2] = {
        {"east,north\n1,2\n", "only one point"},
        {"east,north\n1,2\n1,2\n1,2\n", "repeat one place"},
        {"lon,lat\n151.2,-33.8\n151.21,-33.81\n", "degrees"},
        {"lon,lat\n151.2,-33.8\n151.3,-33.9\n", "degrees"},
        {"station,level\n1,2\n3,4\n", "no column is headed east"},
        {"1,10,20\n2,11,25\n3,15,26\n", "add a first row"},
        {"east,north\n1,2\n3,\n5,6\n", "line 3"},
        {"east,north\n150,200\n300,250\n", "feet"},
        {FEATURE(POINT), "no line"},
        {"{\"type\": \"FeatureCollection\", \"features\": []}", "no line"},
        {"{\"type\": \"GeometryCollection\", \"geometries\": [" LINE
         ", {\"type\": \"LineString\", \"coordinates\": [[9, 9], [8, 8]]}]}",
         "2 lines"},
        {"{\"type\": \"GeometryCollection\", \"geometries\": [" LINE "," LINE "]}", "2 lines"},
        {"{\"type\": \"LineString\", \"coordinates\": [[1, 2], [3, \"4\"]]}", "damaged"},
        {"{\"type\": \"LineString\", \"coordinates\": [[1, 2], [3, 1e300]]}", "nowhere"},
        {"{\"type\": \"LineString\",\n\n\"coordinates\": [[1, 2], [3", "cut short"},
        {DXF("", DXF_LINE("A", 1, 2, 4, 6) DXF_LINE("B", 4, 6, 9, 9)), "'A', 'B'"},
        {"0\nSECTION\n2\nENTITIES\n" DXF_LINE("0", 1, 2, 4, 6) "0\nLINE\n10\n", "cut short"},
        {"0\nSECTION\n2\nENTITIES\n" DXF_LINE("0", 1, 2, 4, 6) "0\nLINE\n", "cut short"},
        {LANDXML("", "<Line><Start pntRef='p'/><End>1 1</End></Line>"), "pntRef"},
        {LANDXML("", "<Spiral rot='cw' spiType='bloss'/>"), "clothoids"},
        {LANDXML("",
                 "<Curve rot='cw'><Start>0 0</Start><Center>0 5</Center><End>0 12</End></Curve>"),
         "do not fit"},
        {"<OGRVRTDataSource></OGRVRTDataSource>", "points at other files"},
    };
    load_square(unit_metre);
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        if (load(PATH, cases[i][0], "lines") || !strstr(diagnostics.error, cases[i][1])) {
            fail_msg("%s: '%s'", cases[i][0], diagnostics.error);
        }
    }
}

static void walls_are_lines_outlines_and_posts(void **state) {
    (void)state;
    load_square(unit_metre);
    assert_true(load(WALLS,
                     "{\"type\": \"GeometryCollection\", \"geometries\": [" LINE "," POINT
                     ", {\"type\": \"Polygon\", \"coordinates\": [[[0,0], [9,0], [9,9], [0,0]]]}]}",
                     "lines"));
    assert_int_equal(lines.count, 2 * 5);
    assert_at(lines.points[2], 7, 7, 0);
    assert_at(lines.points[3], 7, 7, 0);
    assert_at(lines.points[9], 0, 0, 0);
    assert_true(load(WALLS, "wall,east,north\na,0,0\na,9,0\nb,0,3\nb,9,3\n", "lines"));
    assert_int_equal(lines.count, 2 * 2);
    assert_true(
        load(WALLS, DXF("", DXF_LINE("A", 1, 2, 4, 6) DXF_LINE("B", 4, 6, 9, 9)), "lines:b"));
    assert_int_equal(lines.count, 2);
    assert_at(lines.points[1], 9, 9, 0);
    assert_false(load(WALLS, "east,north\n500000,6000000\n500009,6000000\n", "lines"));
    assert_non_null(strstr(diagnostics.error, "other coordinates"));

    surface_free(&ground);
    assert_true(load(WALLS, NULL, "lines"));
    assert_at(surface_to_own(&ground, lines.points[1].x, -lines.points[1].y), 500009, 6000000,
              1e-9);
    q16 height = 1;
    assert_int_equal(surface_height(&ground, Q16_INT(900), Q16_INT(-900), &height), TRUNDLE_OK);
    assert_int_equal(height, 0);
}

/* Two squares of 2 m that share a corner square of 1 m have 12 m of outline. */
static void a_drawing_reads_back_in_its_place(void **state) {
    (void)state;
    const struct vector3 one[] = {{1, 0, -1}, {3, 0, -1}, {3, 0, -3}, {1, 0, -3}};
    const struct vector3 other[] = {{2, 0, -2}, {4, 0, -2}, {4, 0, -4}, {2, 0, -4}};
    const struct feature features[] = {{FEATURE_LINE, "TRACKS", "rear \"left\"", one, 3, 0},
                                       {FEATURE_PATCH, "SWEPT", NULL, one, 4, 0},
                                       {FEATURE_PATCH, "SWEPT", NULL, other, 4, 0}};
    const char *const names[][2] = {
        {"a.dxf", "a.dxf:SWEPT"}, {"a.gpkg", "a.gpkg:SWEPT"}, {"a.geojson", "a.geojson"}};
    load_square(unit_foot);
    for (size_t i = 0; i < 3; i++) {
        FILE *out = fopen(names[i][0], "wb");
        if (!features_export(&ground, features + (i == 2), 3 - (i == 2), names[i][0], out,
                             &diagnostics)) {
            fail_msg("%s", diagnostics.error);
        }
        fclose(out);
        assert_true(load(WALLS, NULL, names[i][1]));
        assert_int_equal(diagnostics.note_count, 0);
        double length = 0;
        for (size_t j = 0; j < lines.count; j += 2) {
            length += norm(minus(lines.points[j], lines.points[j + 1]));
            assert_at(lines.points[j], 2.5, 2.5, 1.5 * M_SQRT2 + 1e-9);
        }
        assert_true(fabs(length - 12) < 1e-9);
        assert_int_equal(unlink(names[i][0]), 0);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_form_gives_the_same_points),
        cmocka_unit_test(a_totals_row_is_no_point),
        cmocka_unit_test(lines_and_arcs_join_in_any_order),
        cmocka_unit_test(an_alignment_follows_its_curves),
        cmocka_unit_test(degrees_move_into_the_system_of_the_surface),
        cmocka_unit_test(a_refusal_names_the_cause),
        cmocka_unit_test(walls_are_lines_outlines_and_posts),
        cmocka_unit_test(a_drawing_reads_back_in_its_place),
    };
    char folder[] = "/tmp/trundle-lines-XXXXXX";
    if (!mkdtemp(folder) || chdir(folder) != 0) {
        return 1;
    }
    int failures = cmocka_run_group_tests(tests, NULL, NULL);
    free(lines.points);
    free(lines.rings);
    surface_free(&ground);
    /* Reading has left nothing else behind. */
    return failures || unlink("lines") || unlink("ground") || rmdir(folder);
}
