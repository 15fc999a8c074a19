#include "lib/read/format.h"
#include "lib/read/profile.h"
#include "support.h"

#include <stdlib.h>

struct example {
    const char *file;
    const char *points; /* in metres, or "" if the file is refused */
    const char *said;   /* part of the message, or NULL for silence */
    struct read_options options;
};

static bool holds(const struct example *example, size_t size) {
    struct profile profile = {.count = 0};
    struct diagnostics diagnostics = {.note_count = 0};
    struct source source = source_from_memory("f", example->file, size);
    bool read = profile_read(&source, &example->options, &profile, &diagnostics);
    char points[512] = "";
    for (size_t i = 0; read && i < profile.count; i++) {
        const struct profile_point *point = &profile.points[i];
        text_append(points, sizeof points, "%s%.10g,%.10g", i ? " " : "",
                    (double)point->x / Q16_ONE + point->x_error,
                    (double)point->y / Q16_ONE + point->y_error);
    }
    profile_free(&profile);
    bool matches = strcmp(points, example->points) == 0;
    if (!matches) {
        print_error("for:\n%.300s\nexpected: %s\nbut read: %s\n%s\n", example->file,
                    example->points, points, diagnostics.error);
    }
    return was_said(example->file, &diagnostics, example->said ? example->said : "") && matches;
}

static void check_bytes(const struct example *example, size_t size) {
    assert_true(holds(example, size));
}

static void check_all(const struct example *examples, size_t count) {
    size_t faults = 0;
    for (size_t i = 0; i < count; i++) {
        faults += !holds(&examples[i], strlen(examples[i].file));
    }
    assert_int_equal(faults, 0);
}

#define READS(text, result)                                                                        \
    { .file = (text), .points = (result) }
#define NOTES(text, result, message)                                                               \
    { .file = (text), .points = (result), .said = (message) }
#define REFUSES(text, message) NOTES(text, "", message)
#define PLAIN "0,100.25 2.5,100.4"

static void delimiters_and_line_endings(void **state) {
    (void)state;
    static const struct example examples[] = {
        READS("0,100.25\n2.5,100.40", PLAIN),
        READS("0, 100.25\r\n2.5, 100.40\r\n", PLAIN),
        READS("0;100.25\r2.5;100.40\r", PLAIN),
        READS("0,0;100,25\n2,5;100,40\n", PLAIN),
        READS("0,0\t100,25\n2,5\t100,40\n", PLAIN),
        READS("0,0 100,25\n2,5 100,40\n", PLAIN),
        READS("  0   100.25\n2.5\t \t100.40  \n\x1a", PLAIN),
        READS("0\t\t100.25\n2.5\t\t100.40\n", PLAIN),
        READS("0|100.25\n2.5|100.40\n", PLAIN),
        READS(",0,100.25,,\n,,,,\n,2.5,100.40,,\n", PLAIN),
        READS("\"0,0\",\"100,25\"\n\"2,5\",\"100,40\"\n", PLAIN),
        READS("sep=;\n0;100,25\n2,5;100,40\n", PLAIN),
        READS("x,y,note\n0,100.25,\"two,\nlines\"\n2.5,100.4,6\" kerb\n", PLAIN),
        REFUSES("0,1,\"open\n2,3\n4,5\n", "line 1: a quote opens here"),
        REFUSES("0,0;1,5\n2,5;2,5;\"a\n", "line 2: a quote opens here"),
        REFUSES("0,1,a\n1,2,\"\n2,3,\"\n4,5,b\n", "line 2: a quote opens here"),
    };
    check_all(examples, COUNT_OF(examples));
}

static void encodings(void **state) {
    (void)state;
    static const struct example examples[] = {
        READS("\xef\xbb\xbfLevel,Station\n100.25,0\n100.4,2.5\n", PLAIN),
        READS("\xef\xbb\xbf"
              "0,100.25\n2.5,100.4\n",
              PLAIN),
        READS("H\xf6he;Station\n100,25;0\n100,4;2,5\n", PLAIN),
        READS("m;m\n0;1\xa0"
              "234,5\n1;\x96"
              "2,5\n",
              "0,1234.5 1,-2.5"),
    };
    check_all(examples, COUNT_OF(examples));
    static const char little[] = "\xff\xfe"
                                 "0\0\t\0"
                                 "1\0\r\0\n\0"
                                 "2\0\t\0\x12\x22"
                                 "3\0";
    static const char big[] = "\0"
                              "0\0\t\0"
                              "1\0\n\0"
                              "2\0\t\x22\x12\0"
                              "3";
    static const char workbook[] = "PK\3\4\x14\0\6\0";
    check_bytes(&(struct example)READS(little, "0,1 2,-3"), sizeof little - 1);
    check_bytes(&(struct example)READS(big, "0,1 2,-3"), sizeof big - 1);
    check_bytes(&(struct example)REFUSES(little, "line 2: the elevation"), sizeof little - 2);
    check_bytes(&(struct example)REFUSES(workbook, "as CSV"), sizeof workbook - 1);
}

static void numbers(void **state) {
    (void)state;
    static const struct example examples[] = {
        READS("m,m\n0,\"1,234.5\"\n1,2\n", "0,1234.5 1,2"),
        READS("m\tm\n0\t1,234.5\n1\t2\n", "0,1234.5 1,2"),
        READS("0;1.234,5\n1;1 234,5\n2;1'234,5\n", "0,1234.5 1,1234.5 2,1234.5"),
        READS("m\tm\n0\t1,23,456.5\n1\t(2.5)\n", "0,123456.5 1,-2.5"),
        READS("0e0,1.0025E+02\n25e-1,1.004D2\n", PLAIN),
        READS("m,m\n-0+50,0\n12+50,1\n1+250,2\n12+50.25,3\n", "-50,0 1250,1 1250,2 1250.25,3"),
        READS("Chainage (km),Level (m)\n1+250,0\n2+000,1\n", "1250,0 2000,1"),
        READS("0 ft,12 in\n1 ft,5mm\n", "0,0.3048 0.3048,0.005"),
        READS("0 ft 12 in\n1 ft 5mm\n", "0,0.3048 0.3048,0.005"),
        READS("0\t100.250\n1\t100.400\n", "0,100.25 1,100.4"),
        REFUSES("0;0\n2.000;170\n", "line 2: '2.000' could hold decimals or thousands"),
        REFUSES("0;980\n1;1.250\n", "line 2: '1.250' could hold decimals or thousands"),
        NOTES("0\t980\n1\t1.250\n", "0,980 1,1.25", "with a decimal point"),
        NOTES("0;1.250\n1;1.400\n", "0,1.25 1,1.4", "with a decimal point"),
        NOTES("0;1,250\n1;1,400\n", "0,1.25 1,1.4", "with a decimal comma"),
        NOTES("0\t0.5\n1,000\t1.5\n", "0,0.5 1000,1.5", "line 2: reading '1,000' as 1000"),
        REFUSES("0\t1,250\n1\t1,400\n", "line 1: '1,250' could hold decimals or thousands"),
        {"m\tm\n0\t1,250\n1\t1,400\n", "0,1250 1,1400", NULL, {.decimal_mark = MARK_POINT}},
        {"0\t1,250\n1\t1,400\n", "0,1.25 1,1.4", NULL, {.decimal_mark = MARK_COMMA}},
        REFUSES("0;1,5\n1;2.5\n", "line 2: the elevation '2.5' does not suit"),
        REFUSES("x,y\n0,1\n1,234.5,2\n", "line 3: the row has more than 2 columns"),
        REFUSES("x,y\n1,234.5,2.5\n1,240.5,2.5\n", "line 2: the row has more than 2 columns"),
        REFUSES("x,y\n0,0,100,25\n2,5,100,40\n", "line 2: the row has more than 2 columns"),
        REFUSES("0,1\n1,1O\n2,3\n", "line 2: the elevation '1O' is not a number"),
        REFUSES("0,l\n1,1\n2,3\n", "line 1: the elevation is missing (it reads 'l')"),
        REFUSES("0,1\n1,2\nl2,3\n", "line 3: the station 'l2' is not a number"),
        REFUSES("0,1\n1,2\n1+5,3\n", "line 3: the station '1+5'"),
    };
    check_all(examples, COUNT_OF(examples));
}

static void titles_comments_and_footers(void **state) {
    (void)state;
    static const struct example examples[] = {
        READS("Long section\n\n# by level\nStation,Level\n0,100.25\n// pin\n2.5,100.4\n", PLAIN),
        READS("Route,66,2024\nStation,Level\n0,100.25\n2.5,100.4\n", PLAIN),
        READS("Route 66 section 2\n0 100.25\n2.5 100.4 # pin 3\n", PLAIN),
        READS("Distance against elevation\n0 100.25\n2.5 100.4\n", PLAIN),
        REFUSES("Ground level Station\n5 1\n6 3\n", "line 1: this may be a header"),
        NOTES("Distance along road Level (ft)\n5 1\n6 3\n", "5,1 6,3",
              "warning: f, line 1: this line mentions ft"),
        READS("x,y\n0,100.25\nx,y\n2.5,100.4 # pin\n", PLAIN),
        READS("# level(mm) station(m)\n100250 0\n100400 2.5\n", PLAIN),
        NOTES("0,100.25\n2.5,100.4\nEnd\n", PLAIN, "line 3: ignoring the text"),
        NOTES("0,100.25\n2.5,100.4\nTotal,200.65\n", PLAIN, "line 3: ignoring the text"),
        NOTES(",0,100.25\n,2.5,100.4\n,Total,200.65\n", PLAIN, "line 3: ignoring the text"),
        NOTES("Pt,Sta,Elev\n1,0,100.25\n2,2.5,100.4\n,Max grade,6%\n", PLAIN, "line 4: ignoring"),
        NOTES("Pt,x,z\nA,0,100.25\nB,2.5,100.4\nMax,2.5,100.4\nMedian,1,100\n", PLAIN, "ignoring"),
        REFUSES("Pt,x,z\nA,0,1\nB,2,1\nMedian,3,1.2\n", "line 4: by its name"),
        REFUSES("Pt,x,z\nA,0,1\n#2,1,2\nC,3,1\n", "line 3: '#2' could be a name"),
        READS("Pt,x,z\n1,0,100.25\n#2,1,2\n3,2.5,100.4\n", PLAIN),
        READS("Pt,x,z\n\"#1\",0,100.25\n\"#2\",2.5,100.4\n", PLAIN),
        REFUSES("0,1\nMax level,2\n2,3\n", "line 2: there is text among the numbers"),
        READS("Station,Level\n0'-0\",9'-6\"\n10'-6\",9'-8\"\n", "0,2.8956 3.2004,2.9464"),
        REFUSES("0,1\nsmudge,smudge\n2,3\n", "line 2: there is text among the numbers"),
        REFUSES("about 0,1.5\n1,2\n3,4\n", "line 1: 'about 0' is not a number"),
        REFUSES("about 0\t1.5\n1\t2\n3\t4\n", "line 1: 'about' is not a number"),
        REFUSES("O,1\n1,2\n3,4\n", "line 1: 'O' is not a number"),
        READS("# A hump, of some height and length\nAbstand,Height\n0,100.25\n2.5,100.4\n", PLAIN),
        NOTES("Job,1042\n1,2\n3,4\n", "1,2 3,4", "line 1: taking this line for a title"),
        REFUSES("", "empty"),
        REFUSES("Station,Level\n", "no row"),
        REFUSES("1\n2\n3\n", "no row"),
    };
    check_all(examples, COUNT_OF(examples));
}

static void columns(void **state) {
    (void)state;
    static const struct example examples[] = {
        READS("Elevation,Station\n100.25,0\n100.4,2.5\n", PLAIN),
        READS("Point,STATION,elevation\n1,0,100.25\n2,2.5,100.4\n", PLAIN),
        READS(",x,z\n0,0,100.25\n1,2.5,100.4\n", PLAIN),
        READS("#,Chainage,RL\n1,0,100.25\n2,2.5,100.4\n", PLAIN),
        READS("\"dist\" \"height\"\n\"1\" 0 100.25\n\"2\" 2.5 100.4\n", PLAIN),
        READS("Station,Distance,Height,Rod height\nA,0,100.25,2\nB,2.5,100.4,2\n", PLAIN),
        READS("Point No  Ground level  Distance along\n1 100.25 0\n2 100.4 2.5\n", PLAIN),
        READS("Station,Grade level\n0,100.25\n2.5,100.4\n", PLAIN),
        READS("y,z\n0,100.25\n2.5,100.4\n", PLAIN),
        READS("t,x,y\n0,0,100.25\n1,2.5,100.4\n", PLAIN),
        READS("Point station,Point level\n0,100.25\n2.5,100.4\n", PLAIN),
        READS("Chainage,BS,IS,FS,RL\n0,99,,,100.25\n2.5,,100,,100.4\n", PLAIN),
        NOTES("Chainage,RL,Slab level\n0,100.25,97\n2.5,100.4,96\n", PLAIN,
              "'Slab level' is not read"),
        REFUSES("Station,Staff reading\n0,1\n3,4\n", "--columns"),
        REFUSES("Station,Level below floor\n0,1\n3,4\n", "--columns"),
        REFUSES("Station,X,Y\n0,1,1\n3,1,4\n", "--columns"),
        REFUSES("x,y,z\n0,1,0\n3,4,0\n", "'y' may be the ground"),
        REFUSES("Length,End level\n2,1\n3,4\n", "may hold legs"),
        READS("Level,Station\n100.25,0,7\n100.4,2.5,7\n", PLAIN),
        READS("Level Station Code\n100.25 0 12\n100.4 2.5 GND\n", PLAIN),
        READS("0 100.25 2024-01-01\n2.5 100.4 2024-01-02\n", PLAIN),
        READS("id,along,up\n1,0,100.25\n2,2.5,100.4\n", PLAIN),
        READS("Station Level Remark\n0 100.25\n2.5 100.4 top of kerb\n", PLAIN),
        READS("0,100.25,7\n2.5,100.4,7\n", PLAIN),
        REFUSES("1,0,100.25\n2,2.5,100.4\n", "--columns 1,3 or --columns 2,3"),
        REFUSES("Station,Old level,New level\n0,1,2\n3,4,5\n",
                "1,2 for 'Old level', or 1,3 for 'New level'"),
        REFUSES("Distance,Depth\n0,1\n3,4\n", "--columns"),
        REFUSES("Distance,Drop (in)\n0,1\n3,4\n", "--columns"),
        REFUSES("Run,Fall\n0,1\n3,4\n", "--columns"),
        READS("Station,Fall,Level\n0,0,100.25\n2.5,-0.15,100.4\n", PLAIN),
        REFUSES("lat,lon,ele\n50.1,4.1,7\n50.2,4.2,8\n", "degrees, not metres"),
        READS("12,2.125\n12.04,2.125\n", "12,2.125 12.04,2.125"),
        READS("10,2.125,7\n11,2.25,7\n", "10,2.125 11,2.25"),
        REFUSES("12.0001,2.125\n12.0004,2.125\n", "degrees are not metres"),
        REFUSES("x y id\n0 1 2\n1 2\n2 3 4\n", "line 3: the row has 2 numbers"),
        {"1,0,100.25\n2,2.5,100.4\n", PLAIN, NULL, {.columns = "2,3"}},
        {"a,Up (mm),b\n1,100250,0\n2,100400,2.5\n", PLAIN, "no unit", {.columns = "B, up"}},
        {"a,b\n1,2\n3,4\n", "", "no column is named 'c'", {.columns = "a,c"}},
        {"1,2\n3,4\n", "", "no column 3 of 2", {.columns = "1,3"}},
        {"1,2\n3,4\n", "", "no column 0 of 2", {.columns = "0,1"}},
        {"1,2\n3,4\n", "", "twice", {.columns = "1,1"}},
    };
    check_all(examples, COUNT_OF(examples));
}

static void units(void **state) {
    (void)state;
    const struct unit *foot = unit_named("ft");
    const struct example examples[] = {
        READS("Distance_m,Profile_mm\n0,100250\n2.5,100400\n", PLAIN),
        READS("Chainage (km),Level (m)\n0,100.25\n0.0025,100.4\n", PLAIN),
        READS("Chainage [cm] Level [m]\n0 100.25\n250 100.4\n", PLAIN),
        READS("Station\uff08cm\uff09,Level\u00a0mm\n0,100250\n250,100400\n", PLAIN),
        READS("DistCm,Height in metres\n0,100.25\n250,100.4\n", PLAIN),
        READS("Station,Level\n(cm),(mm)\n0,100250\n250,100400\n", PLAIN),
        READS("cm mm\n0 100250\n250 100400\n", PLAIN),
        READS("\"Station\n(cm)\",\"Level\n(mAOD)\"\n0,100.25\n250,100.4\n", PLAIN),
        READS("x ('),y (\")\n0,1\n1,2\n", "0,0.0254 0.3048,0.0508"),
        READS("x (US survey feet),y (usft)\n0,0\n3937,3.937\n", "0,0 1200,1.2"),
        READS("x (mi),y (m)\n0,1\n1,2\n", "0,1 1609.344,2"),
        READS("x,y\n0 ft,9 ft 2 in\n10',9'-2 1/2\"\n", "0,2.794 3.048,2.8067"),
        READS("x_ft,y_in\n0,1\n1,2\n", "0,0.0254 0.3048,0.0508"),
        NOTES("x,y (ft)\n0,1\n1,2\n", "0,0.3048 1,0.6096", "no unit is read in m"),
        NOTES("# all in feet\n0,1\n1,2\n", "0,1 1,2", "line 1: this line mentions ft"),
        NOTES("Measured in feet\n0 1\n1 2\n", "0,1 1,2", "line 1: this line mentions ft"),
        NOTES("# all in mm\n0 1\n1 2\n", "0,1 1,2", "line 1: this line mentions mm"),
        READS("ft in\n0 1\n1 2\n", "0,0.0254 0.3048,0.0508"),
        READS("Distance from foot (m),Yard level (m)\n0,100.25\n2.5,100.4\n", PLAIN),
        READS("Station (m),Mile End level (m)\n0,100.25\n2.5,100.4\n", PLAIN),
        NOTES("Station,Yard level\n0,100.25\n2.5,100.4\n", PLAIN, "no unit is known in 'Yard"),
        READS("Station (m),Level (foot)\n0,1\n1,2\n", "0,0.3048 1,0.6096"),
        REFUSES("x (m),y (0.1 mm)\n0,1\n1,2\n", "the unit of 'y (0.1 mm)' is a multiple"),
        READS("x (yd),y (m)\n0,1\n1,2\n", "0,1 0.9144,2"),
        REFUSES("x (dm),y (m)\n0,1\n1,2\n", "the unit of 'x (dm)'"),
        {"0,1\n1,2\n", "0,1 0.3048,2", NULL, {.units = {foot, unit_metre}}},
        {"x (m),y\n0,1\n1,2\n", "0,0.3048 0.3048,0.6096", "as --units", {.units = {foot, foot}}},
    };
    check_all(examples, COUNT_OF(examples));
}

static void order_of_stations(void **state) {
    (void)state;
    static const struct example examples[] = {
        NOTES("20,3\n10,2\n0,1\n", "0,1 10,2 20,3", "in reverse"),
        NOTES("9,1\n9,2\n0,2\n0,0\n", "0,0 0,2 9,2 9,1", "in reverse"),
        READS("0,0\n0,1\n0,1\n0,0\n1,0\n", "0,0 0,1 0,1 0,0 1,0"),
        REFUSES("0,1\n10,2\n5,3\n", "f, line 3: station 5 m is out of order"),
        REFUSES("0,1\n", "two different stations"),
        REFUSES("0,1\n0.000001,2\n", "two different stations"),
        READS("m,m\n0,0\n62000,1\n", "0,0 62000,1"),
        REFUSES("0,0\n62001,1\n62002,1\n", "line 2: the profile passes the limit"),
        {"0,1\n5,2\n0,3\n4,4\n", "0,3 4,4", NULL, {.first_row = 3, .last_row = UINT32_MAX}},
        {"0,1\n5,2\n0,3\n4,4\n", "0,1 5,2", NULL, {.first_row = 1, .last_row = 2}},
        {"0,1\n5,2\n", "", "only 2 rows", {.first_row = 1, .last_row = 3}},
    };
    check_all(examples, COUNT_OF(examples));
}

static void missing_values(void **state) {
    (void)state;
    static const struct example examples[] = {
        REFUSES("0,1\n1,\n2,3\n", "line 2: the elevation is missing"),
        REFUSES("0,1\n1,NaN\n2,3\n", "line 2: the elevation is missing"),
        REFUSES("0,1\n1,-9999\n2,3\n", "line 2: the elevation is missing"),
        REFUSES("0,1\n1,-9999.000\n2,3\n", "line 2: the elevation is missing"),
        REFUSES("0,-9999\n1,1\n2,3\n", "line 1: the elevation is missing"),
        REFUSES("0,\n1,1\n2,3\n", "line 1: the elevation is missing"),
        REFUSES("x,y\n0,NaN\n1,1\n2,3\n", "line 2: the elevation is missing"),
        REFUSES("0 1\n1 1\n2\n", "line 3: the elevation is missing"),
        REFUSES("0\t1\t5\n1\t\t5\n2\t3\t5\n", "line 2: the elevation is missing"),
        REFUSES("0,1\n#N/A,2\n2,3\n", "line 2: the station is missing"),
        READS("0,-990\n1,-999\n", "0,-990 1,-999"),
        {"0,1\n1,\n2,-9999\n3,4\n", "0,1 3,4", "line 2: left out", {.skip_missing = true}},
    };
    check_all(examples, COUNT_OF(examples));
}

static void survey_points(void **state) {
    (void)state;
    static const struct example examples[] = {
        NOTES("Point,Northing,Easting,Elevation\n1,5000000.1,700000.2,9\n2,5000003.1,700004.2,8\n"
              "3,5000008.1,700016.2,7\n",
              "0,9 5,8 18,7", "distances along"),
        NOTES("X,Y,Z\n1,1,9\n4,5,8\n", "0,9 5,8", "distances along"),
        REFUSES("E,N,H\n0,0,9\n3,4,8\n0,0,7\n", "line 4: the points double back"),
        {"E,N,H\n0,0,9\n3,4,8\n0,0,7\n",
         "0,9 5,8 10,7",
         "warning: f, line 4",
         {.columns = "E,N,H"}},
        READS("Easting,Northing,Level,Chainage\n0,0,9,1\n3,4,8,6\n", "1,9 6,8"),
        {"9,1,1\n8,4,5\n", "0,9 5,8", NULL, {.columns = "2,3,1"}},
    };
    check_all(examples, COUNT_OF(examples));
}

/* What the first rows settle must hold for the rest, and a later contradiction must be caught. */
static void beyond_the_sample(void **state) {
    (void)state;
    enum { ROWS = 1500 };
    static char text[ROWS * 16];
    size_t size = 0;
    for (int i = 0; i < ROWS; i++) {
        size += (size_t)snprintf(text + size, sizeof text - size, "%d\t1.250\n", i);
    }
    snprintf(text + size, sizeof text - size, "%d\t1,5\n", ROWS);
    check_all(&(struct example)REFUSES(text, "line 1501: the elevation '1,5' does not suit"), 1);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(delimiters_and_line_endings),
        cmocka_unit_test(encodings),
        cmocka_unit_test(numbers),
        cmocka_unit_test(titles_comments_and_footers),
        cmocka_unit_test(columns),
        cmocka_unit_test(units),
        cmocka_unit_test(order_of_stations),
        cmocka_unit_test(missing_values),
        cmocka_unit_test(survey_points),
        cmocka_unit_test(beyond_the_sample),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
