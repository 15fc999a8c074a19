#include "cli/drawing/subject.h"

#include "lib/base/array.h"
#include "lib/base/search.h"

#include <stdlib.h>
#include <string.h>

enum { WAVE_POINTS = 8000, WAVE_WHEELBASES = 30 };

struct vector shown(const struct subject *subject, struct vector point) {
    const struct job *job = subject->result->job;
    return (struct vector){job_x_shown(job, point.x), job_y_shown(job, point.y)};
}

void polyline_add(struct polyline *line, const struct subject *subject, struct vector point) {
    line->is_short |= !ARRAY_PUSH(line->points, line->capacity, line->count, shown(subject, point));
}

void polyline_include(const struct polyline *line, struct plot_range *x, struct plot_range *y) {
    for (size_t i = 0; i < line->count; i++) {
        plot_include(x, line->points[i].x);
        plot_include(y, line->points[i].y);
    }
}

bool polyline_finish(struct polyline *line, struct diagnostics *diagnostics) {
    bool is_short = line->is_short;
    free(line->points);
    *line = (struct polyline){0};
    return !is_short || diag_no_memory(diagnostics);
}

bool subject_has_headroom(const struct subject *subject) {
    return subject->result->request.ceiling &&
           isfinite(subject_worst(subject, SWEEP_OVER)->clearance);
}

static const struct sweep_gaps *worst_gaps(const struct subject *subject, enum sweep_side side) {
    const struct sweep_result *sweep = &subject->result->sweep;
    return side == SWEEP_UNDER ? &sweep->drives[sweep->worst_direction].under
                               : &sweep->drives[sweep->lowest_direction].over;
}

const struct sweep_pose *subject_worst(const struct subject *subject, enum sweep_side side) {
    return &worst_gaps(subject, side)->worst;
}

bool subject_fails(const struct subject *subject, enum sweep_side side) {
    return worst_gaps(subject, side)->stretch_count > 0;
}

/* Endless waves would be too fine to see, so those round the worst pose stand for them. */
struct plot_range subject_stations(const struct subject *subject) {
    const struct sweep_request *request = &subject->result->request;
    const struct job *job = subject->result->job;
    double reach = train_reach(&request->train, 0);
    double worst = subject_worst(subject, SWEEP_UNDER)->on_ground.x;
    struct plot_range x = {request->from - reach, request->to + reach};
    if (!job_has_profile(job)) {
        double longest = (double)WAVE_WHEELBASES * metres_of(request->train.vehicle.wheelbase);
        x.low = greater(x.low, lesser(worst - longest / 2, x.high - longest));
        x.high = lesser(x.high, x.low + longest);
        return x;
    }
    struct plot_range given = {metres_of(job->least.x), metres_of(job->most.x)};
    if (given.low < x.high && given.high > x.low) {
        x = (struct plot_range){greater(x.low, given.low), lesser(x.high, given.high)};
    }
    for (enum sweep_side side = SWEEP_UNDER; side <= SWEEP_OVER; side++) {
        if (subject_fails(subject, side)) {
            plot_include(&x, subject_worst(subject, side)->on_ground.x);
        }
    }
    return x;
}

struct phrase subject_title(const struct subject *subject, const char *given) {
    const struct job *job = subject->result->job;
    const char *folder_end = job->request.profile ? strrchr(job->ground_name, '/') : NULL;
    if (given) {
        return phrase("%s", given);
    }
    return phrase("Clearance check: %.60s on %.110s",
                  strcmp(job->vehicle_name, "custom") ? job->vehicle_name : "a custom vehicle",
                  folder_end ? folder_end + 1 : job->ground_name);
}

/* ---- The ground ---- */

/* From another job's local metres to the subject's. */
static struct vector shift_from(const struct subject *subject, const struct job *job) {
    const struct job *own = subject->result->job;
    return (struct vector){(double)(job->origin_x - own->origin_x),
                           (double)(job->origin_y - own->origin_y)};
}

double ground_level(const struct subject *subject, const struct job *job, double x) {
    struct vector shift = shift_from(subject, job);
    trundle_sample sample = {0};
    trundle_ground_at(job->scene,
                      (q16)greater(Q16_MIN, lesser(round((x - shift.x) * Q16_ONE), Q16_MAX)),
                      &sample);
    return metres_of(sample.height) + shift.y;
}

static void add_corners(const struct subject *subject, const trundle_point *points, size_t count,
                        struct vector shift, struct plot_range x, struct polyline *line) {
    for (size_t i = points_before(points, count, x.low - shift.x);
         i < count && metres_of(points[i].x) + shift.x <= x.high; i++) {
        polyline_add(line, subject, plus(vector_of(points[i]), shift));
    }
}

void outline_ground(const struct subject *subject, const struct job *job, struct plot_range x,
                    struct polyline *line) {
    const double hair = 1.0 / Q16_ONE; /* beyond a wall that stands on an end */
    const trundle_ground *ground = &job->scene->ground;
    polyline_add(line, subject, (struct vector){x.low, ground_level(subject, job, x.low - hair)});
    if (job_has_profile(job)) {
        add_corners(subject, ground->points, ground->count, shift_from(subject, job), x, line);
    }
    for (size_t i = 1; !job_has_profile(job) && i < WAVE_POINTS; i++) {
        double at = x.low + (x.high - x.low) * (double)i / (double)WAVE_POINTS;
        polyline_add(line, subject, (struct vector){at, ground_level(subject, job, at)});
    }
    polyline_add(line, subject, (struct vector){x.high, ground_level(subject, job, x.high + hair)});
}

double ceiling_level(const struct subject *subject, double x) {
    const struct sweep_request *request = &subject->result->request;
    size_t next = points_before(request->ceiling, request->ceiling_count, x);
    if (next == 0 || next == request->ceiling_count) {
        return NAN;
    }
    struct vector a = vector_of(request->ceiling[next - 1]);
    struct vector b = vector_of(request->ceiling[next]);
    return between(a, b, (x - a.x) / (b.x - a.x)).y;
}

void outline_ceiling(const struct subject *subject, struct plot_range x, struct polyline *line) {
    const struct sweep_request *request = &subject->result->request;
    if (!isnan(ceiling_level(subject, x.low))) {
        polyline_add(line, subject, (struct vector){x.low, ceiling_level(subject, x.low)});
    }
    add_corners(subject, request->ceiling, request->ceiling_count, (struct vector){0, 0}, x, line);
    if (!isnan(ceiling_level(subject, x.high))) {
        polyline_add(line, subject, (struct vector){x.high, ceiling_level(subject, x.high)});
    }
}
