/* The long section for CAD: at full size, in the unit of results, on named layers.
 *
 * It is the DXF of AutoCAD Release 12, which every CAD program opens, and needs no GDAL. That is
 * pairs of lines: a group code, then its value. Code 0 starts an item, 2 names it, 8 is its layer,
 * 10 and 20 are a point, and 40 is a size. */
#include "lib/base/text.h"
#include "lib/sheet/easel.h"

enum { MAX_TEXT = 250 }; /* bytes in a value, which Release 12 limits to 255 */

struct cad_file {
    FILE *out;
    struct plot_axis x, y; /* which hold all the lines, and read as the file counts */
};

/* With the group codes for x and for y, which is ten more. */
static void put_point(const struct cad_file *file, int code, struct vector at) {
    fprintf(file->out, "%d\n%f\n%d\n%f\n", code, axis_reading(&file->x, at.x), code + 10,
            axis_reading(&file->y, at.y));
}

static void put_size(const struct cad_file *file, double metres) {
    fprintf(file->out, "40\n%f\n", metres / file->x.size);
}

/* ---- The head of the file ---- */

static void put_header(const struct cad_file *file, const struct unit *unit) {
    fputs("0\nSECTION\n2\nHEADER\n9\n$ACADVER\n1\nAC1009\n", file->out);
    fprintf(file->out, "9\n$INSUNITS\n70\n%d\n9\n$EXTMIN\n", dxf_code_of(unit));
    put_point(file, 10, (struct vector){file->x.range.low, file->y.range.low});
    fputs("9\n$EXTMAX\n", file->out);
    put_point(file, 10, (struct vector){file->x.range.high, file->y.range.high});
    fputs("0\nENDSEC\n", file->out);
}

/* The view that it opens on: its middle, its height and its shape. */
static void put_view(const struct cad_file *file, struct plot_range x, struct plot_range y) {
    const double aspect = 1.5;
    fputs("0\nTABLE\n2\nVPORT\n70\n1\n0\nVPORT\n2\n*ACTIVE\n70\n0\n", file->out);
    fputs("10\n0.0\n20\n0.0\n11\n1.0\n21\n1.0\n", file->out);
    put_point(file, 12, (struct vector){(x.low + x.high) / 2, (y.low + y.high) / 2});
    put_size(file, 1.1 * greater(y.high - y.low, (x.high - x.low) / aspect));
    fprintf(file->out, "41\n%f\n0\nENDTAB\n", aspect);
}

static void put_layers(FILE *out) {
    enum { RED = 1, GREEN = 3, BLUE = 5, MAGENTA = 6, INK = 7, GREY = 8, ORANGE = 30 };
    static const struct {
        const char *name;
        int colour;
    } layers[] = {{"0", INK},           {"GROUND", INK},   {"GROUND-BEFORE", GREY},
                  {"CEILING", MAGENTA}, {"VEHICLE", BLUE}, {"ENVELOPE", ORANGE},
                  {"TOO-CLOSE", RED},   {"LABELS", GREEN}, {"NOTES", INK}};
    fputs("0\nTABLE\n2\nLTYPE\n70\n1\n0\nLTYPE\n2\nCONTINUOUS\n70\n0\n", out);
    fputs("3\nSolid line\n72\n65\n73\n0\n40\n0.0\n0\nENDTAB\n", out);
    fprintf(out, "0\nTABLE\n2\nLAYER\n70\n%zu\n", COUNT_OF(layers));
    for (size_t i = 0; i < COUNT_OF(layers); i++) {
        fprintf(out, "0\nLAYER\n2\n%s\n70\n0\n62\n%d\n6\nCONTINUOUS\n", layers[i].name,
                layers[i].colour);
    }
    fputs("0\nENDTAB\n", out);
}

/* ---- Entities ---- */

static void put_entity(const struct cad_file *file, const char *kind, const char *layer,
                       struct vector at) {
    fprintf(file->out, "0\n%s\n8\n%s\n", kind, layer);
    put_point(file, 10, at);
}

/* A point that is not finite breaks the line. */
static void put_line(const struct cad_file *file, const char *layer, struct polyline line) {
    for (size_t start = 0, end = 0; start < line.count; start = ++end) {
        while (end < line.count && isfinite(line.points[end].x + line.points[end].y)) {
            end++;
        }
        if (end > start + 1) {
            fprintf(file->out, "0\nPOLYLINE\n8\n%s\n66\n1\n10\n0.0\n20\n0.0\n", layer);
            for (size_t i = start; i < end; i++) {
                put_entity(file, "VERTEX", layer, line.points[i]);
            }
            fprintf(file->out, "0\nSEQEND\n8\n%s\n", layer);
        }
    }
}

/* From the left of its baseline, at so many degrees anticlockwise. All but plain ASCII is written
 * \U+XXXX, and so are the marks that CAD would take for codes. */
static void put_text(const struct cad_file *file, const char *layer, struct vector at,
                     double height, double angle, const char *text) {
    char printable[MAX_TEXT];
    text_copy_printable(printable, sizeof printable, text);
    g_autofree gunichar2 *units = g_utf8_to_utf16(printable, -1, NULL, NULL, NULL);
    put_entity(file, "TEXT", layer, at);
    put_size(file, height);
    fputs("1\n", file->out);
    int room = MAX_TEXT - (int)sizeof "\\U+XXXX";
    for (const gunichar2 *unit = units; unit && *unit && room >= 0; unit++) {
        bool is_code =
            *unit == '\\' || *unit == '^' || (*unit == '%' && (unit[1] == '%' || unit[1] == '<'));
        room -= *unit > '~' || is_code ? fprintf(file->out, "\\U+%04X", (unsigned)*unit)
                                       : fprintf(file->out, "%c", *unit);
    }
    fprintf(file->out, "\n50\n%f\n", angle);
}

/* ---- The drawing ---- */

static void put_rig(const struct cad_file *file, struct rig_shapes shapes) {
    for (const struct rig_shape *shape = shapes.items; shape < shapes.items + shapes.count;
         shape++) {
        if (shape->kind == SHAPE_WHEEL) {
            put_entity(file, "CIRCLE", "VEHICLE", shape->line.points[0]);
            put_size(file, shape->radius);
        } else if (shape->kind != SHAPE_UNDERSIDE) { /* which is part of its body's outline */
            put_line(file, "VEHICLE", shape->line);
        }
    }
}

/* The labels hang below the ground, and the notes stand in lines above everything. */
static void put_words(const struct cad_file *file, struct easel *easel) {
    const struct profile *profile = labelled_profile(easel);
    const double wheelbase = metres_of(easel->job->scene->vehicle.wheelbase);
    const double size = wheelbase / 20;
    double last_x = INFINITY;
    for (size_t i = 0; i < profile->label_count; i++) {
        struct vector at = label_point(easel, &profile->labels[i]);
        last_x = at.x = fabs(at.x - last_x) < 1.4 * size ? last_x + 1.4 * size : at.x;
        if (at.x >= file->x.range.low && at.x <= file->x.range.high) {
            put_text(file, "LABELS", (struct vector){at.x - size / 2, at.y - size}, size, -90,
                     profile->labels[i].text);
        }
    }
    struct vector at = {file->x.range.low, file->y.range.high + wheelbase +
                                               2 * size * (double)(easel->notes.count + 2)};
    put_text(file, "NOTES", at, 2 * size, 0, easel->title.text);
    const struct phrase reason = reason_phrase(easel->report);
    const struct sheet_note verdict = {verdict_name(easel->report->verdict), reason.text, false};
    for (size_t i = 0; i <= easel->notes.count; i++) {
        const struct sheet_note *note = i == 0 ? &verdict : &easel->notes.items[i - 1];
        at.y -= 2 * size;
        put_text(file, "NOTES", at, size, 0, phrase("%s: %s", note->heading, note->text).text);
    }
}

void draw_cad(struct easel *easel, FILE *out) {
    const struct section_lines lines = section_find(easel);
    const struct cad_file file = {out, station_axis(easel, NULL, lines.x),
                                  level_axis(easel, lines.y)};
    put_header(&file, easel->job->unit);
    fputs("0\nSECTION\n2\nTABLES\n", out);
    put_view(&file, lines.x, lines.y);
    put_layers(out);
    fputs("0\nENDSEC\n0\nSECTION\n2\nENTITIES\n", out);
    put_line(&file, "GROUND", lines.ground);
    put_line(&file, "GROUND-BEFORE", lines.before);
    put_line(&file, "CEILING", lines.ceiling);
    put_line(&file, "ENVELOPE", lines.under.line);
    put_line(&file, "ENVELOPE", lines.over.line);
    put_line(&file, "TOO-CLOSE", lines.under.breached);
    put_line(&file, "TOO-CLOSE", lines.over.breached);
    put_rig(&file, outline_rig(easel, GAP_UNDER));
    if (report_shows(easel->report, GAP_OVER)) {
        put_rig(&file, outline_rig(easel, GAP_OVER));
    }
    put_words(&file, easel);
    fputs("0\nENDSEC\n0\nEOF\n", out);
}
