/* The long section as a DXF: at full size, in the unit of results, on named layers. */
#include "lib/base/array.h"
#include "lib/read/dxf.h"
#include "lib/sheet/easel.h"

static const struct dxf_layer layers[] = {
    {"0", DXF_INK},           {"GROUND", DXF_INK},   {"GROUND-BEFORE", DXF_GREY},
    {"CEILING", DXF_MAGENTA}, {"VEHICLE", DXF_BLUE}, {"ENVELOPE", DXF_ORANGE},
    {"TOO-CLOSE", DXF_RED},   {"LABELS", DXF_GREEN}, {"NOTES", DXF_INK},
};

static void put_line(FILE *out, const char *layer, const struct polyline *line) {
    dxf_polyline(out, layer, line->points, line->count);
}

static bool put_train(const struct subject *subject, enum sweep_side side, FILE *out,
                      struct diagnostics *diagnostics) {
    struct drawn_train train = outline_train(subject, subject_worst(subject, side));
    for (const struct drawn_body *body = train.bodies; body < train.bodies + train.count; body++) {
        put_line(out, "VEHICLE", &body->outline);
        put_line(out, "VEHICLE", &body->drawbar);
        for (const struct drawn_wheel *wheel = body->wheels;
             wheel < body->wheels + body->wheel_count; wheel++) {
            if (wheel->radius > 0) {
                dxf_circle(out, "VEHICLE", wheel->centre, wheel->radius);
            } else {
                dxf_polyline(out, "VEHICLE", wheel->wedge, COUNT_OF(wheel->wedge));
            }
        }
    }
    return train_finish(&train, diagnostics);
}

/* The labels hang below the ground, and the notes stand in lines above everything. */
static void put_words(const struct subject *subject, const struct captions *captions,
                      const struct section_lines *lines, FILE *out) {
    const struct job *job = subject->report->job;
    double wheelbase = job_length_shown(job, metres_of(job->scene->vehicle.wheelbase));
    double size = wheelbase / 20;
    size_t count = 0;
    const struct profile_label *labels = subject_labels(subject, &count);
    struct vector last = {INFINITY, 0};
    for (size_t i = 0; i < count; i++) {
        struct vector at = shown(subject, label_point(subject, &labels[i]));
        at.x = fabs(at.x - last.x) < 1.4 * size ? last.x + 1.4 * size : at.x;
        last = at;
        if (at.x >= lines->x.low && at.x <= lines->x.high) {
            dxf_text(out, "LABELS", (struct vector){at.x - size / 2, at.y - size}, size, -90,
                     labels[i].text);
        }
    }
    struct vector at = {lines->x.low,
                        lines->y.high + wheelbase + 2 * size * (double)(captions->note_count + 2)};
    dxf_text(out, "NOTES", at, 2 * size, 0, captions->title.text);
    at.y -= 2 * size;
    dxf_text(out, "NOTES", at, size, 0,
             phrase("%s: %s", verdict_name(subject->report->verdict),
                    reason_phrase(subject->report).text)
                 .text);
    for (size_t i = 0; i < captions->note_count; i++) {
        at.y -= 2 * size;
        dxf_text(out, "NOTES", at, size, 0,
                 phrase("%s: %s", captions->notes[i].heading, captions->notes[i].text).text);
    }
}

bool draw_cad(const struct subject *subject, const struct drawing_settings *settings, FILE *out,
              struct diagnostics *diagnostics) {
    struct plot_range stations = subject_stations(subject);
    struct section_lines lines;
    struct captions captions = {.note_count = 0};
    bool drawn =
        section_find(subject, stations, &lines, diagnostics) &&
        captions_make(&captions, subject, settings->title, sheet_along_a_line.remark, diagnostics);
    if (drawn) {
        dxf_begin(out, subject->report->job->unit, layers, COUNT_OF(layers),
                  (struct vector){lines.x.low, lines.y.low},
                  (struct vector){lines.x.high, lines.y.high});
        put_line(out, "GROUND", &lines.ground);
        put_line(out, "GROUND-BEFORE", &lines.before);
        put_line(out, "CEILING", &lines.ceiling);
        put_line(out, "ENVELOPE", &lines.under.line);
        put_line(out, "ENVELOPE", &lines.over.line);
        put_line(out, "TOO-CLOSE", &lines.under.breached);
        put_line(out, "TOO-CLOSE", &lines.over.breached);
        drawn = put_train(subject, SWEEP_UNDER, out, diagnostics) &&
                (!report_shows(subject->report, GAP_OVER) ||
                 put_train(subject, SWEEP_OVER, out, diagnostics));
        put_words(subject, &captions, &lines, out);
        dxf_end(out);
    }
    captions_free(&captions);
    return section_finish(&lines, diagnostics) && drawn;
}
