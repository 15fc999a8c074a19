/* The long section for CAD: at full size, in the unit of results, on named layers.
 *
 * It is the DXF of AutoCAD Release 12, which every CAD program opens, and needs no GDAL. That is
 * pairs of lines: a group code, then its value. Code 0 starts an item, 2 names it, 8 is its layer,
 * 10 and 20 are a point, and 40 is a size. */
#include "lib/base/text.h"
#include "lib/sheet/easel.h"

enum { MAX_TEXT = 250 }; /* bytes in a value, which Release 12 limits to 255 */

/* ---- The head of the file ---- */

static void put_header(FILE *out, const struct unit *unit, const struct section_lines *lines) {
    fputs("0\nSECTION\n2\nHEADER\n9\n$ACADVER\n1\nAC1009\n", out);
    fprintf(out, "9\n$INSUNITS\n70\n%d\n", dxf_code_of(unit));
    fprintf(out, "9\n$EXTMIN\n10\n%f\n20\n%f\n", lines->x.low, lines->y.low);
    fprintf(out, "9\n$EXTMAX\n10\n%f\n20\n%f\n0\nENDSEC\n", lines->x.high, lines->y.high);
}

/* The view that it opens on: its middle, its height and its shape. */
static void put_view(FILE *out, struct plot_range x, struct plot_range y) {
    const double aspect = 1.5;
    fputs("0\nTABLE\n2\nVPORT\n70\n1\n0\nVPORT\n2\n*ACTIVE\n70\n0\n", out);
    fputs("10\n0.0\n20\n0.0\n11\n1.0\n21\n1.0\n", out);
    fprintf(out, "12\n%f\n22\n%f\n40\n%f\n41\n%f\n0\nENDTAB\n", (x.low + x.high) / 2,
            (y.low + y.high) / 2, 1.1 * greater(y.high - y.low, (x.high - x.low) / aspect), aspect);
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

static void put_entity(FILE *out, const char *kind, const char *layer, struct vector at) {
    fprintf(out, "0\n%s\n8\n%s\n10\n%f\n20\n%f\n", kind, layer, at.x, at.y);
}

/* A point that is not finite breaks the line. */
static void put_line(FILE *out, const char *layer, struct polyline line) {
    for (size_t start = 0, end = 0; start < line.count; start = ++end) {
        while (end < line.count && isfinite(line.points[end].x + line.points[end].y)) {
            end++;
        }
        if (end > start + 1) {
            fprintf(out, "0\nPOLYLINE\n8\n%s\n66\n1\n10\n0.0\n20\n0.0\n", layer);
            for (size_t i = start; i < end; i++) {
                put_entity(out, "VERTEX", layer, line.points[i]);
            }
            fprintf(out, "0\nSEQEND\n8\n%s\n", layer);
        }
    }
}

/* From the left of its baseline, at so many degrees anticlockwise. All but plain ASCII is written
 * \U+XXXX, and so are the marks that CAD would take for codes. */
static void put_text(FILE *out, const char *layer, struct vector at, double height, double angle,
                     const char *text) {
    char printable[MAX_TEXT];
    text_copy_printable(printable, sizeof printable, text);
    gunichar2 *units = g_utf8_to_utf16(printable, -1, NULL, NULL, NULL);
    put_entity(out, "TEXT", layer, at);
    fprintf(out, "40\n%f\n1\n", height);
    int room = MAX_TEXT - (int)sizeof "\\U+XXXX";
    for (const gunichar2 *unit = units; unit && *unit && room >= 0; unit++) {
        bool is_code =
            *unit == '\\' || *unit == '^' || (*unit == '%' && (unit[1] == '%' || unit[1] == '<'));
        room -= *unit > '~' || is_code ? fprintf(out, "\\U+%04X", (unsigned)*unit)
                                       : fprintf(out, "%c", *unit);
    }
    fprintf(out, "\n50\n%f\n", angle);
    g_free(units);
}

/* ---- The drawing ---- */

static void put_train(struct easel *easel, enum gap_side side, FILE *out) {
    struct drawn_train train = outline_train(easel, worst_pose(easel, side));
    for (struct drawn_body *body = train.bodies; body < train.bodies + train.count; body++) {
        put_line(out, "VEHICLE", body->outline);
        put_line(out, "VEHICLE", body->drawbar);
        for (size_t i = 0; i < body->wheel_count; i++) {
            struct drawn_wheel *wheel = &body->wheels[i];
            if (wheel->radius > 0) {
                put_entity(out, "CIRCLE", "VEHICLE", wheel->centre);
                fprintf(out, "40\n%f\n", wheel->radius);
            } else {
                put_line(out, "VEHICLE",
                         (struct polyline){wheel->wedge, COUNT_OF(wheel->wedge), 0});
            }
        }
    }
}

/* The labels hang below the ground, and the notes stand in lines above everything. */
static void put_words(struct easel *easel, const struct section_lines *lines, FILE *out) {
    const struct captions captions = captions_of(easel);
    const struct profile *profile = labelled_profile(easel);
    double wheelbase =
        job_length_shown(easel->job, metres_of(easel->job->scene->vehicle.wheelbase));
    double size = wheelbase / 20;
    struct vector last = {INFINITY, 0};
    for (size_t i = 0; i < profile->label_count; i++) {
        struct vector at = shown(easel, label_point(easel, &profile->labels[i]));
        at.x = fabs(at.x - last.x) < 1.4 * size ? last.x + 1.4 * size : at.x;
        last = at;
        if (at.x >= lines->x.low && at.x <= lines->x.high) {
            put_text(out, "LABELS", (struct vector){at.x - size / 2, at.y - size}, size, -90,
                     profile->labels[i].text);
        }
    }
    struct vector at = {lines->x.low,
                        lines->y.high + wheelbase + 2 * size * (double)(captions.note_count + 2)};
    put_text(out, "NOTES", at, 2 * size, 0, captions.title.text);
    const char *verdict = verdict_name(easel->report->verdict);
    at.y -= 2 * size;
    put_text(out, "NOTES", at, size, 0,
             phrase("%s: %s", verdict, reason_phrase(easel->report).text).text);
    for (size_t i = 0; i < captions.note_count; i++) {
        at.y -= 2 * size;
        put_text(out, "NOTES", at, size, 0,
                 phrase("%s: %s", captions.notes[i].heading, captions.notes[i].text).text);
    }
}

void draw_cad(struct easel *easel, FILE *out) {
    const struct section_lines lines = section_find(easel);
    put_header(out, easel->job->unit, &lines);
    fputs("0\nSECTION\n2\nTABLES\n", out);
    put_view(out, lines.x, lines.y);
    put_layers(out);
    fputs("0\nENDSEC\n0\nSECTION\n2\nENTITIES\n", out);
    put_line(out, "GROUND", lines.ground);
    put_line(out, "GROUND-BEFORE", lines.before);
    put_line(out, "CEILING", lines.ceiling);
    put_line(out, "ENVELOPE", lines.under.line);
    put_line(out, "ENVELOPE", lines.over.line);
    put_line(out, "TOO-CLOSE", lines.under.breached);
    put_line(out, "TOO-CLOSE", lines.over.breached);
    put_train(easel, GAP_UNDER, out);
    if (report_shows(easel->report, GAP_OVER)) {
        put_train(easel, GAP_OVER, out);
    }
    put_words(easel, &lines, out);
    fputs("0\nENDSEC\n0\nEOF\n", out);
}
