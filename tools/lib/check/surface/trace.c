/* Where the wheels run and what the bodies sweep, for drawing and export.
 *
 * The hull of an outline at two poses would fill in the inside of a turn. So each outline is cut in
 * two where it does not move sideways, and each half has a hull of its own. */
#include "lib/base/array.h"
#include "lib/check/surface/search.h"

#include <stdlib.h>

/* m: how far a corner may be from a straight line. A patch may be out by four times as much. */
#define TOLERANCE 0.3e-3

/* A step is halved no more often, since a pose may jump at a face. */
#define MOST_HALVINGS 4

struct tracer {
    const struct passage *passage;
    struct passage_trace *trace;
    struct passage_body bodies[MAX_BODIES];
    /* Each wheel's contacts since the last pose that was not found. */
    struct run {
        struct vector3 *points;
        size_t count, capacity;
    } runs[MAX_BODIES][TRUNDLE_MAX_WHEELS];
};

static bool add_point(struct passage_trace *trace, struct vector3 point) {
    return ARRAY_PUSH(trace->points, trace->point_capacity, trace->point_count, point);
}

/* ---- Tracks ---- */

static bool end_run(struct passage_trace *trace, struct run *run, size_t body, size_t wheel) {
    struct trace_line track = {trace->point_count, run->count, body, wheel};
    run->count = 0;
    for (size_t i = 0; i < track.count; i++) {
        if (!add_point(trace, run->points[i])) {
            return false;
        }
    }
    return track.count == 0 ||
           ARRAY_PUSH(trace->tracks, trace->track_capacity, trace->track_count, track);
}

/* A pose that was not found, or NULL, ends each track. */
static bool extend_tracks(struct tracer *tracer, const struct passage_pose *pose) {
    bool is_added = true;
    for (size_t body = 0; body <= tracer->passage->train->count; body++) {
        for (size_t wheel = 0; wheel < tracer->bodies[body].wheel_count && is_added; wheel++) {
            struct run *run = &tracer->runs[body][wheel];
            is_added = pose && pose->status == TRUNDLE_OK
                           ? ARRAY_PUSH(run->points, run->capacity, run->count,
                                        vector3_of(passage_wheel(pose, body, wheel)->contact))
                           : end_run(tracer->trace, run, body, wheel);
        }
    }
    return is_added;
}

/* ---- Patches ---- */

static bool add_patch(struct passage_trace *trace, const struct passage_pose *from,
                      const struct passage_pose *to, size_t body, struct vector3 low,
                      struct vector3 high) {
    struct vector3 corners[16];
    box_corners(passage_frame(from, body), low, high, corners);
    box_corners(passage_frame(to, body), low, high, corners + 8);
    struct vector hull[16];
    struct trace_line patch = {trace->point_count, hull_in_plan(corners, 16, hull), body, 0};
    for (size_t i = 0; i < patch.count; i++) {
        if (!add_point(trace, (struct vector3){hull[i].x, corners[0].y, -hull[i].y})) {
            return false;
        }
    }
    return ARRAY_PUSH(trace->patches, trace->patch_capacity, trace->patch_count, patch);
}

static bool add_patches(struct tracer *tracer, const struct passage_pose *from,
                        const struct passage_pose *to) {
    bool is_added = true;
    for (size_t body = 0; body <= tracer->passage->train->count && is_added; body++) {
        const struct passage_body *shape = &tracer->bodies[body];
        double cut = body == 0 ? tracer->passage->course->kinematics.turning_line : 0;
        struct vector3 low = {cut, shape->low.y, shape->low.z};
        struct vector3 high = {cut, shape->high.y, shape->high.z};
        is_added =
            (cut <= shape->low.x || add_patch(tracer->trace, from, to, body, shape->low, high)) &&
            (cut >= shape->high.x || add_patch(tracer->trace, from, to, body, low, shape->high));
    }
    return is_added;
}

/* ---- Poses ---- */

static bool is_straight(struct vector3 from, struct vector3 middle, struct vector3 to) {
    return norm3(minus3(middle, between3(from, to, 0.5))) <= TOLERANCE;
}

static bool is_steady(const struct tracer *tracer, const struct passage_pose *const poses[3]) {
    bool steady = true;
    for (size_t body = 0; body <= tracer->passage->train->count; body++) {
        const struct passage_body *shape = &tracer->bodies[body];
        struct vector3 corners[3][8];
        for (int pose = 0; pose < 3; pose++) {
            box_corners(passage_frame(poses[pose], body), shape->low, shape->high, corners[pose]);
        }
        for (int i = 0; i < 8; i++) {
            steady &= is_straight(corners[0][i], corners[1][i], corners[2][i]);
        }
    }
    return steady;
}

static bool trace_span(struct tracer *tracer, const struct passage_pose *from,
                       const struct passage_pose *to, int halvings) {
    bool are_found = from->status == TRUNDLE_OK && to->status == TRUNDLE_OK;
    if (are_found && halvings < MOST_HALVINGS) {
        struct passage_pose middle =
            passage_place(tracer->passage, (from->progress + to->progress) / 2);
        if (middle.status != TRUNDLE_OK ||
            !is_steady(tracer, (const struct passage_pose *[]){from, &middle, to})) {
            return trace_span(tracer, from, &middle, halvings + 1) &&
                   trace_span(tracer, &middle, to, halvings + 1);
        }
    }
    return extend_tracks(tracer, to) && (!are_found || add_patches(tracer, from, to));
}

bool passage_trace(const struct passage *passage, double to, struct passage_trace *trace,
                   struct diagnostics *diagnostics) {
    *trace = (struct passage_trace){0};
    struct tracer tracer = {.passage = passage, .trace = trace};
    for (size_t body = 0; body <= passage->train->count; body++) {
        tracer.bodies[body] = passage_body(passage, body);
    }
    to = held(to, 0, (double)passage->course->step_count);
    struct passage_pose last = passage_place(passage, 0);
    bool is_traced = extend_tracks(&tracer, &last);
    do {
        struct passage_pose next = passage_place(passage, lesser(last.progress + 1, to));
        is_traced = is_traced && trace_span(&tracer, &last, &next, 0);
        last = next;
    } while (last.progress < to && is_traced);
    is_traced = is_traced && extend_tracks(&tracer, NULL);
    for (size_t body = 0; body < MAX_BODIES; body++) {
        for (size_t wheel = 0; wheel < TRUNDLE_MAX_WHEELS; wheel++) {
            free(tracer.runs[body][wheel].points);
        }
    }
    return is_traced || diag_no_memory(diagnostics);
}

void passage_trace_free(struct passage_trace *trace) {
    free(trace->points);
    free(trace->tracks);
    free(trace->patches);
    *trace = (struct passage_trace){0};
}
