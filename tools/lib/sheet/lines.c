/* The lines of a long section: the ground, the ceiling, and the space that the rig sweeps. */
#include "lib/base/array.h"
#include "lib/base/search.h"
#include "lib/sheet/easel.h"

#include <stdlib.h>

enum { WAVE_POINTS = 8000, WAVE_WHEELBASES = 30 };

struct vector shown(const struct subject *subject, struct vector point) {
    const struct job *job = subject->report->job;
    return (struct vector){job_x_shown(job, point.x), job_y_shown(job, point.y)};
}

void polyline_add(struct polyline *line, const struct subject *subject, struct vector point) {
    polyline_push(line, shown(subject, point));
}

struct plot_range scene_stations(const struct easel *easel, struct plot_range x) {
    const struct job *job = easel->subject->report->job;
    double metres = unit_in_metres(job->unit);
    return (struct plot_range){x.low * metres - (double)job->origin_x,
                               x.high * metres - (double)job->origin_x};
}

const struct sweep_pose *subject_worst(const struct subject *subject, enum sweep_side side) {
    const struct sweep_result *sweep = &subject->report->sweep;
    return side == SWEEP_UNDER ? &sweep->drives[sweep->worst_direction].under.worst
                               : &sweep->drives[sweep->lowest_direction].over.worst;
}

/* Endless waves would be too fine to see, so those round the worst pose stand for them. */
struct plot_range subject_stations(const struct subject *subject) {
    const struct sweep_request *request = &subject->report->request;
    const struct job *job = subject->report->job;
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
        if (report_fails(subject->report, (enum gap_side)side)) {
            plot_include(&x, subject_worst(subject, side)->on_ground.x);
        }
    }
    return x;
}

/* ---- The ground ---- */

/* From another job's local metres to the subject's. */
static struct vector shift_from(const struct subject *subject, const struct job *job) {
    const struct job *own = subject->report->job;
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

/* NAN where there is none. */
static double ceiling_level(const struct subject *subject, double x) {
    const struct sweep_request *request = &subject->report->request;
    size_t next = points_before(request->ceiling, request->ceiling_count, x);
    if (next == 0 || next == request->ceiling_count) {
        return NAN;
    }
    struct vector a = vector_of(request->ceiling[next - 1]);
    struct vector b = vector_of(request->ceiling[next]);
    return between(a, b, (x - a.x) / (b.x - a.x)).y;
}

void outline_ceiling(const struct subject *subject, struct plot_range x, struct polyline *line) {
    const struct sweep_request *request = &subject->report->request;
    if (!isnan(ceiling_level(subject, x.low))) {
        polyline_add(line, subject, (struct vector){x.low, ceiling_level(subject, x.low)});
    }
    add_corners(subject, request->ceiling, request->ceiling_count, (struct vector){0, 0}, x, line);
    if (!isnan(ceiling_level(subject, x.high))) {
        polyline_add(line, subject, (struct vector){x.high, ceiling_level(subject, x.high)});
    }
}

/* ---- The drive ---- */

enum { TRACED_POSES = 6000, COLUMNS = 2000, MOST_WHEELBASES = 100 };

static const struct sweep_gaps *gaps_of(const struct subject *subject, enum sweep_side side,
                                        enum sweep_direction direction) {
    const struct sweep_drive *drive = &subject->report->sweep.drives[direction];
    return side == SWEEP_UNDER ? &drive->under : &drive->over;
}

static void keep_if_worse(struct sweep_pose *poses, struct plot_range x,
                          const struct sweep_pose *pose) {
    double share = (pose->rear.x - x.low) / (x.high - x.low);
    if (share >= 0 && share <= 1) {
        struct sweep_pose *nearest = &poses[lround(share * (TRACED_POSES - 1))];
        *nearest = pose->clearance < nearest->clearance ? *pose : *nearest;
    }
}

/* Poses at even steps of the rear axle over `x`, to be freed; NULL on failure. Even steps would
 * miss the sharpest dips, so the sweep's worst poses stand in for those nearest them. */
static struct sweep_pose *trace_drive(const struct subject *subject, enum sweep_side side,
                                      enum sweep_direction direction, struct plot_range x,
                                      struct diagnostics *diagnostics) {
    struct sweep_request request = subject->report->request;
    request.from = x.low;
    request.to = x.high;
    struct sweep_pose *poses = diag_allocate(diagnostics, TRACED_POSES, sizeof *poses);
    if (!poses || !sweep_trace(&request, side, direction, poses, TRACED_POSES, diagnostics)) {
        free(poses);
        return NULL;
    }
    const struct sweep_gaps *gaps = gaps_of(subject, side, direction);
    for (size_t i = 0; i < gaps->stretch_count; i++) {
        keep_if_worse(poses, x, &gaps->stretches[i].worst);
    }
    keep_if_worse(poses, x, &gaps->worst);
    return poses;
}

bool trace_line_gaps(const struct easel *easel, enum gap_side side, const struct drive *drive,
                     struct polyline *gaps) {
    const struct report *report = easel->subject->report;
    struct sweep_pose *poses =
        trace_drive(easel->subject, (enum sweep_side)side, drive->direction,
                    (struct plot_range){report->from, report->to}, easel->diagnostics);
    for (size_t i = 0; poses && i < TRACED_POSES; i++) {
        polyline_push(gaps, (struct vector){poses[i].rear.x, poses[i].clearance});
    }
    bool traced = poses != NULL;
    free(poses);
    return traced;
}

/* ---- The envelope ---- */

/* Levels are multiplied by `sign`, so that on either side the least is what counts. */
struct columns {
    struct plot_range x;
    double sign;
    double least[COLUMNS];
};

static double column_x(const struct columns *columns, size_t index) {
    return columns->x.low + (columns->x.high - columns->x.low) * (double)index / (COLUMNS - 1);
}

static void sweep_edge(struct columns *columns, struct vector a, struct vector b) {
    double per_metre = (COLUMNS - 1) / (columns->x.high - columns->x.low);
    double first = greater(round((lesser(a.x, b.x) - columns->x.low) * per_metre), 0);
    double last = lesser(round((greater(a.x, b.x) - columns->x.low) * per_metre), COLUMNS - 1);
    for (size_t i = (size_t)lesser(first, COLUMNS); (double)i <= last; i++) {
        double share = fmax(0, fmin((column_x(columns, i) - a.x) / (b.x - a.x), 1));
        columns->least[i] = lesser(columns->least[i], columns->sign * between(a, b, share).y);
    }
}

static void sweep_pose(struct columns *columns, const struct sweep_train *train,
                       enum sweep_side side, const struct sweep_pose *pose) {
    for (uint32_t index = 0; index <= train->trailer_count; index++) {
        struct sweep_body body = sweep_body(train, index);
        struct vector last = {0, 0};
        for (uint32_t i = 0; i < (side == SWEEP_OVER ? 2 : body.underside_count); i++) {
            struct vector corner = sweep_body_to_world(
                train, pose, index,
                side == SWEEP_OVER ? body.top[i] : vector_of(body.underside[i]));
            if (i > 0) {
                sweep_edge(columns, last, corner);
            }
            last = corner;
        }
    }
}

static bool sweep_columns(const struct subject *subject, enum sweep_side side,
                          struct columns *columns, struct diagnostics *diagnostics) {
    const struct sweep_request *request = &subject->report->request;
    double reach = train_reach(&request->train, 0);
    struct plot_range rear = {greater(request->from, columns->x.low - reach),
                              lesser(request->to, columns->x.high + reach)};
    for (enum sweep_direction direction = 0; direction < SWEEP_DIRECTIONS; direction++) {
        if (!request->drives[direction] || rear.low > rear.high) {
            continue;
        }
        struct sweep_pose *poses = trace_drive(subject, side, direction, rear, diagnostics);
        if (!poses) {
            return false;
        }
        for (size_t i = 0; i < TRACED_POSES; i++) {
            sweep_pose(columns, &request->train, side, &poses[i]);
        }
        free(poses);
    }
    return true;
}

/* With no envelope to go by, each stretch is marked for a 500th of the drawing. */
static void mark_stretches(const struct subject *subject, enum sweep_side side, struct plot_range x,
                           struct polyline *line) {
    struct vector half = {(x.high - x.low) / 1000, 0};
    for (enum sweep_direction direction = 0; direction < SWEEP_DIRECTIONS; direction++) {
        const struct sweep_gaps *gaps = gaps_of(subject, side, direction);
        for (size_t i = 0; i < gaps->stretch_count; i++) {
            polyline_add(line, subject, minus(gaps->stretches[i].worst.on_ground, half));
            polyline_add(line, subject, plus(gaps->stretches[i].worst.on_ground, half));
            polyline_add(line, subject, (struct vector){NAN, NAN});
        }
    }
}

/* Over the stations `x`, in all the directions driven. A drive too long to trace finely has no
 * line. */
static bool find_envelope(const struct subject *subject, enum sweep_side side, struct plot_range x,
                          struct envelope *envelope, struct diagnostics *diagnostics) {
    const struct sweep_request *request = &subject->report->request;
    if (x.high - x.low > (double)MOST_WHEELBASES * metres_of(request->train.vehicle.wheelbase)) {
        mark_stretches(subject, side, x, &envelope->breached);
        return true;
    }
    struct columns columns = {.x = x, .sign = side == SWEEP_UNDER ? 1 : -1};
    for (size_t i = 0; i < COLUMNS; i++) {
        columns.least[i] = INFINITY;
    }
    if (!sweep_columns(subject, side, &columns, diagnostics)) {
        return false;
    }
    for (size_t i = 0; i < COLUMNS; i++) {
        double at = column_x(&columns, i);
        polyline_add(&envelope->line, subject,
                     (struct vector){at, columns.sign * columns.least[i]});
        if (report_fails(subject->report, (enum gap_side)side)) {
            double level = side == SWEEP_UNDER ? ground_level(subject, subject->report->job, at)
                                               : ceiling_level(subject, at);
            bool is_near = columns.least[i] - columns.sign * level <
                           (side == SWEEP_UNDER ? request->margin : request->headroom);
            polyline_add(&envelope->breached, subject, (struct vector){at, is_near ? level : NAN});
        }
    }
    return true;
}

/* ---- All of them ---- */

bool section_find(const struct subject *subject, struct plot_range stations,
                  struct section_lines *lines, struct diagnostics *diagnostics) {
    *lines = (struct section_lines){
        .stations = stations, .x = plot_empty_range(), .y = plot_empty_range()};
    outline_ground(subject, subject->report->job, stations, &lines->ground);
    if (subject->before) {
        outline_ground(subject, subject->before, stations, &lines->before);
    }
    outline_ceiling(subject, stations, &lines->ceiling);
    bool found = find_envelope(subject, SWEEP_UNDER, stations, &lines->under, diagnostics) &&
                 (!report_shows(subject->report, GAP_OVER) ||
                  find_envelope(subject, SWEEP_OVER, stations, &lines->over, diagnostics));
    const struct polyline *all[] = {&lines->ground, &lines->before, &lines->ceiling,
                                    &lines->under.line, &lines->over.line};
    for (size_t i = 0; i < COUNT_OF(all); i++) {
        polyline_include(all[i], &lines->x, &lines->y);
    }
    return found;
}

bool section_finish(struct section_lines *lines, struct diagnostics *diagnostics) {
    struct polyline *all[] = {&lines->ground,       &lines->before,         &lines->ceiling,
                              &lines->under.line,   &lines->under.breached, &lines->over.line,
                              &lines->over.breached};
    bool is_whole = true;
    for (size_t i = 0; i < COUNT_OF(all); i++) {
        is_whole &= polyline_finish(all[i], diagnostics);
    }
    return is_whole;
}

struct vector label_point(const struct subject *subject, const struct profile_label *label) {
    const struct job *job = subject->report->job;
    double x = metres_of(job_local_x(job, label->station));
    return (struct vector){x, ground_level(subject, job, x)};
}

const struct profile_label *subject_labels(const struct subject *subject, size_t *count) {
    const struct job *job = subject->before ? subject->before : subject->report->job;
    *count = job->profile.label_count;
    return job->profile.labels;
}
