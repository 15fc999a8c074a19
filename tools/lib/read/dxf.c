/* A DXF file is pairs of lines: a group code, then its value. Code 0 starts an item, 2 names it,
 * 8 is its layer, 10 and 20 are a point, and 40 is a size. */
#include "lib/read/dxf.h"

#include "lib/base/array.h"
#include "lib/base/text.h"

#include <string.h>
#include <unicode/ustring.h>

enum { MAX_TEXT = 250 }; /* bytes in a value, which Release 12 limits to 255 */

static void put_word(FILE *out, int code, const char *word) {
    fprintf(out, "%3d\n%s\n", code, word);
}

static void put_integer(FILE *out, int code, int value) {
    fprintf(out, "%3d\n%d\n", code, value);
}

static void put_number(FILE *out, int code, double value) {
    fprintf(out, "%3d\n%.6f\n", code, value);
}

static void put_point(FILE *out, int code, struct vector point) {
    put_number(out, code, point.x);
    put_number(out, code + 10, point.y);
}

static void begin_named(FILE *out, const char *kind, const char *name) {
    put_word(out, 0, kind);
    put_word(out, 2, name);
}

static void begin_entity(FILE *out, const char *kind, const char *layer) {
    put_word(out, 0, kind);
    put_word(out, 8, layer);
}

static const char *const coded_units[] = {
    [1] = "in", [2] = "ft", [3] = "mi",  [4] = "mm",   [5] = "cm",
    [6] = "m",  [7] = "km", [10] = "yd", [21] = "usft"};

const struct unit *dxf_unit_of(size_t code) {
    return code < COUNT_OF(coded_units) && coded_units[code] ? unit_named(coded_units[code]) : NULL;
}

int dxf_code_of(const struct unit *unit) {
    size_t code = COUNT_OF(coded_units) - 1;
    while (code > 0 && dxf_unit_of(code) != unit) {
        code--;
    }
    return (int)code;
}

static void begin_table(FILE *out, const char *name, size_t count) {
    begin_named(out, "TABLE", name);
    put_integer(out, 70, (int)count);
}

static void put_view(FILE *out, struct vector least, struct vector most) {
    const double aspect = 1.5;
    begin_table(out, "VPORT", 1);
    begin_named(out, "VPORT", "*ACTIVE");
    put_integer(out, 70, 0);
    put_point(out, 10, (struct vector){0, 0});
    put_point(out, 11, (struct vector){1, 1});
    put_point(out, 12, between(least, most, 0.5));
    put_number(out, 40, 1.1 * greater(most.y - least.y, (most.x - least.x) / aspect));
    put_number(out, 41, aspect);
    put_word(out, 0, "ENDTAB");
}

static void put_layers(FILE *out, const struct dxf_layer *layers, size_t count) {
    begin_table(out, "LTYPE", 1);
    begin_named(out, "LTYPE", "CONTINUOUS");
    put_integer(out, 70, 0);
    put_word(out, 3, "Solid line");
    put_integer(out, 72, 'A');
    put_integer(out, 73, 0);
    put_number(out, 40, 0);
    put_word(out, 0, "ENDTAB");
    begin_table(out, "LAYER", count);
    for (size_t i = 0; i < count; i++) {
        begin_named(out, "LAYER", layers[i].name);
        put_integer(out, 70, 0);
        put_integer(out, 62, (int)layers[i].colour);
        put_word(out, 6, "CONTINUOUS");
    }
    put_word(out, 0, "ENDTAB");
}

void dxf_begin(FILE *out, const struct unit *unit, const struct dxf_layer *layers,
               size_t layer_count, struct vector least, struct vector most) {
    begin_named(out, "SECTION", "HEADER");
    put_word(out, 9, "$ACADVER");
    put_word(out, 1, "AC1009");
    put_word(out, 9, "$INSUNITS");
    put_integer(out, 70, dxf_code_of(unit));
    put_word(out, 9, "$EXTMIN");
    put_point(out, 10, least);
    put_word(out, 9, "$EXTMAX");
    put_point(out, 10, most);
    put_word(out, 0, "ENDSEC");
    begin_named(out, "SECTION", "TABLES");
    put_view(out, least, most);
    put_layers(out, layers, layer_count);
    put_word(out, 0, "ENDSEC");
    begin_named(out, "SECTION", "ENTITIES");
}

void dxf_end(FILE *out) {
    put_word(out, 0, "ENDSEC");
    put_word(out, 0, "EOF");
}

static void put_run(FILE *out, const char *layer, const struct vector *points, size_t count) {
    begin_entity(out, "POLYLINE", layer);
    put_integer(out, 66, 1); /* vertices follow */
    put_point(out, 10, (struct vector){0, 0});
    for (size_t i = 0; i < count; i++) {
        begin_entity(out, "VERTEX", layer);
        put_point(out, 10, points[i]);
    }
    begin_entity(out, "SEQEND", layer);
}

void dxf_polyline(FILE *out, const char *layer, const struct vector *points, size_t count) {
    for (size_t start = 0, end = 0; end <= count; end++) {
        if (end == count || !isfinite(points[end].x + points[end].y)) {
            if (end > start + 1) {
                put_run(out, layer, points + start, end - start);
            }
            start = end + 1;
        }
    }
}

void dxf_circle(FILE *out, const char *layer, struct vector centre, double radius) {
    begin_entity(out, "CIRCLE", layer);
    put_point(out, 10, centre);
    put_number(out, 40, radius);
}

/* All but plain ASCII is written \U+XXXX, and so are the marks that CAD would take for codes. */
void dxf_text(FILE *out, const char *layer, struct vector at, double height, double angle,
              const char *text) {
    char printable[MAX_TEXT];
    UChar units[MAX_TEXT] = {0};
    UErrorCode status = U_ZERO_ERROR;
    text_copy_printable(printable, sizeof printable, text);
    u_strFromUTF8(units, MAX_TEXT, NULL, printable, -1, &status);
    char value[MAX_TEXT + 1] = "";
    for (const UChar *unit = units; *unit && strlen(value) + sizeof "\\U+XXXX" <= MAX_TEXT;
         unit++) {
        if (*unit > '~' || *unit == '\\' || *unit == '^' ||
            (*unit == '%' && strchr("%<", unit[1] ? unit[1] : ' '))) {
            text_append(value, sizeof value, "\\U+%04X", (unsigned)*unit);
        } else {
            text_append(value, sizeof value, "%c", (char)*unit);
        }
    }
    begin_entity(out, "TEXT", layer);
    put_point(out, 10, at);
    put_number(out, 40, height);
    put_word(out, 1, value);
    put_number(out, 50, angle);
}
