/* A drive over a surface for CAD or a GIS, in the site's own coordinates. */
#include "lib/sheet/easel.h"
#include "lib/site/export.h"

enum { MOST_CORNERS = 8 };

struct feature_list {
    struct feature *items;
    size_t count, capacity;
};

static void add_feature(struct feature_list *list, enum feature_kind kind, const char *layer,
                        const char *name, const struct vector3 *points, size_t count) {
    LIST_ADD(list,
             (struct feature){
                 .kind = kind, .layer = layer, .name = name, .points = points, .count = count});
}

static void add_trace(struct feature_list *list, const struct passage_trace *trace) {
    for (size_t i = 0; i < trace->track_count; i++) {
        const struct trace_line *line = &trace->tracks[i];
        add_feature(list, line->count > 1 ? FEATURE_LINE : FEATURE_POINT, "WHEEL-TRACKS",
                    body_key((uint32_t)line->body), &trace->points[line->first], line->count);
    }
    for (size_t i = 0; i < trace->patch_count; i++) {
        const struct trace_line *line = &trace->patches[i];
        add_feature(list, FEATURE_PATCH, "SWEPT-OUTLINE", NULL, &trace->points[line->first],
                    line->count);
    }
}

/* Each body's outline, at the level of its axle. */
static void add_pose(struct feature_list *list, const struct passage *passage, double progress,
                     struct vector3 outlines[MAX_BODIES][MOST_CORNERS]) {
    struct passage_pose pose = passage_place(passage, progress);
    for (uint32_t body = 0; pose.status == TRUNDLE_OK && body <= passage->train->count; body++) {
        struct vector corners[MOST_CORNERS];
        size_t count = passage_outline(passage, &pose, body, corners);
        for (size_t i = 0; i < count; i++) {
            outlines[body][i] = (struct vector3){
                corners[i].x, metres_of(passage_frame(&pose, body)->axle.y), -corners[i].y};
        }
        add_feature(list, FEATURE_AREA, "WORST-POSE", body_key(body), outlines[body], count);
    }
}

void draw_features(struct easel *easel, FILE *out) {
    const struct report *report = easel->report;
    const char *title = easel->settings->title;
    const struct passage passage = passage_of(report, plan_drive(report));
    struct finding worst = *plan_worst(report);
    worst.on_site.y =
        isnan(worst.on_site.y) ? metres_of(easel->job->surface.highest) : worst.on_site.y;
    struct phrase verdict = phrase("%s%s%s: %s", title ? title : "", title ? "; " : "",
                                   verdict_name(report->verdict), reason_phrase(report).text);
    struct passage_trace trace;
    easel->has_failed =
        !passage_trace(&passage, plan_drive(report)->reached, &trace, easel->diagnostics);
    if (!easel->has_failed) {
        struct feature_list list = {0};
        struct vector3 outlines[MAX_BODIES][MOST_CORNERS];
        add_trace(&list, &trace);
        add_pose(&list, &passage, worst.progress, outlines);
        add_feature(&list, FEATURE_POINT, "VERDICT", verdict.text, &worst.on_site, 1);
        easel->has_failed = !features_export(&easel->job->surface, list.items, list.count,
                                             easel->settings->path, out, easel->diagnostics);
        g_free(list.items);
    }
    passage_trace_free(&trace);
}
