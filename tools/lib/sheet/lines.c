/* The lines of a long section: the ground, the ceiling, and the space that the rig sweeps. */
#include "lib/base/search.h"
#include "lib/sheet/easel.h"

enum { WAVE_POINTS = 8000, WAVE_WHEELBASES = 30 };

struct vector shown(struct easel *easel, struct vector point) {
    return (struct vector){job_x_shown(easel->job, point.x), job_y_shown(easel->job, point.y)};
}

void add_shown(struct easel *easel, struct polyline *line, struct vector point) {
    polyline_push(easel, line, shown(easel, point));
}

double scene_station(struct easel *easel, double x) {
    return x * unit_in_metres(easel->job->unit) - (double)easel->job->origin_x;
}

static const struct sweep_gaps *gaps_of(struct easel *easel, enum gap_side side,
                                        enum sweep_direction direction) {
    const struct sweep_drive *drive = &easel->report->sweep.drives[direction];
    return side == GAP_UNDER ? &drive->under : &drive->over;
}

const struct sweep_pose *worst_pose(struct easel *easel, enum gap_side side) {
    return &gaps_of(easel, side, report_closest(easel->report, side)->direction)->worst;
}

/* Endless waves would be too fine to see, so those round the worst pose stand for them. */
struct plot_range section_stations(struct easel *easel) {
    const struct sweep_request *request = &easel->report->request;
    const struct job *job = easel->job;
    double reach = train_reach(&request->train, 0);
    double worst = worst_pose(easel, GAP_UNDER)->on_ground.x;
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
    for (enum gap_side side = GAP_UNDER; side <= GAP_OVER; side++) {
        if (report_fails(easel->report, side)) {
            plot_include(&x, worst_pose(easel, side)->on_ground.x);
        }
    }
    return x;
}

/* ---- The ground ---- */

/* From another job's local metres to the report's. */
static struct vector shift_from(struct easel *easel, const struct job *job) {
    return (struct vector){(double)(job->origin_x - easel->job->origin_x),
                           (double)(job->origin_y - easel->job->origin_y)};
}

double ground_level(struct easel *easel, const struct job *job, double x) {
    struct vector shift = shift_from(easel, job);
    trundle_sample sample = {0};
    trundle_ground_at(job->scene,
                      (q16)greater(Q16_MIN, lesser(round((x - shift.x) * Q16_ONE), Q16_MAX)),
                      &sample);
    return metres_of(sample.height) + shift.y;
}

static void add_corners(struct easel *easel, const trundle_point *points, size_t count,
                        struct vector shift, struct plot_range x, struct polyline *line) {
    for (size_t i = points_before(points, count, x.low - shift.x);
         i < count && metres_of(points[i].x) + shift.x <= x.high; i++) {
        add_shown(easel, line, plus(vector_of(points[i]), shift));
    }
}

struct polyline outline_ground(struct easel *easel, const struct job *job, struct plot_range x) {
    const double hair = 1.0 / Q16_ONE; /* beyond a wall that stands on an end */
    const trundle_ground *ground = &job->scene->ground;
    struct polyline line = {0};
    add_shown(easel, &line, (struct vector){x.low, ground_level(easel, job, x.low - hair)});
    if (job_has_profile(job)) {
        add_corners(easel, ground->points, ground->count, shift_from(easel, job), x, &line);
    }
    for (size_t i = 1; !job_has_profile(job) && i < WAVE_POINTS; i++) {
        double at = x.low + (x.high - x.low) * (double)i / (double)WAVE_POINTS;
        add_shown(easel, &line, (struct vector){at, ground_level(easel, job, at)});
    }
    add_shown(easel, &line, (struct vector){x.high, ground_level(easel, job, x.high + hair)});
    return line;
}

/* NAN where there is none. */
static double ceiling_level(struct easel *easel, double x) {
    const struct sweep_request *request = &easel->report->request;
    size_t next = points_before(request->ceiling, request->ceiling_count, x);
    if (next == 0 || next == request->ceiling_count) {
        return NAN;
    }
    struct vector a = vector_of(request->ceiling[next - 1]);
    struct vector b = vector_of(request->ceiling[next]);
    return between(a, b, (x - a.x) / (b.x - a.x)).y;
}

struct polyline outline_ceiling(struct easel *easel, struct plot_range x) {
    const struct sweep_request *request = &easel->report->request;
    struct polyline line = {0};
    if (request->ceiling) {
        add_shown(easel, &line, (struct vector){x.low, ceiling_level(easel, x.low)});
        add_corners(easel, request->ceiling, request->ceiling_count, (struct vector){0, 0}, x,
                    &line);
        add_shown(easel, &line, (struct vector){x.high, ceiling_level(easel, x.high)});
    }
    return line;
}

/* ---- The drive ---- */

enum { TRACED_POSES = 6000, COLUMNS = 2000, MOST_WHEELBASES = 100 };

static void keep_if_worse(struct sweep_pose *poses, struct plot_range x,
                          const struct sweep_pose *pose) {
    double share = (pose->rear.x - x.low) / (x.high - x.low);
    if (share >= 0 && share <= 1) {
        struct sweep_pose *nearest = &poses[lround(share * (TRACED_POSES - 1))];
        *nearest = pose->clearance < nearest->clearance ? *pose : *nearest;
    }
}

/* Poses at even steps of the rear axle over `x`. Even steps would
 * miss the sharpest dips, so the sweep's worst poses stand in for those nearest them. */
static struct sweep_pose *trace_drive(struct easel *easel, enum gap_side side,
                                      enum sweep_direction direction, struct plot_range x) {
    struct sweep_request request = easel->report->request;
    request.from = x.low;
    request.to = x.high;
    struct sweep_pose *poses = easel_allocate(easel, TRACED_POSES, sizeof *poses);
    easel->has_failed |=
        !sweep_trace(&request, side, direction, poses, TRACED_POSES, easel->diagnostics);
    const struct sweep_gaps *gaps = gaps_of(easel, side, direction);
    for (size_t i = 0; i < gaps->stretch_count; i++) {
        keep_if_worse(poses, x, &gaps->stretches[i].worst);
    }
    keep_if_worse(poses, x, &gaps->worst);
    return poses;
}

struct polyline trace_line_gaps(struct easel *easel, enum gap_side side,
                                const struct drive *drive) {
    struct plot_range rear = {easel->report->from, easel->report->to};
    const struct sweep_pose *poses = trace_drive(easel, side, drive->direction, rear);
    struct polyline gaps = {0};
    for (size_t i = 0; i < TRACED_POSES; i++) {
        polyline_push(easel, &gaps, (struct vector){poses[i].rear.x, poses[i].clearance});
    }
    return gaps;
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

static void sweep_pose(struct columns *columns, const struct sweep_train *train, enum gap_side side,
                       const struct sweep_pose *pose) {
    for (uint32_t index = 0; index <= train->trailer_count; index++) {
        struct sweep_body body = sweep_body(train, index);
        struct vector last = {0, 0};
        for (uint32_t i = 0; i < (side == GAP_OVER ? 2 : body.underside_count); i++) {
            struct vector corner = sweep_body_to_world(
                train, pose, index, side == GAP_OVER ? body.top[i] : vector_of(body.underside[i]));
            if (i > 0) {
                sweep_edge(columns, last, corner);
            }
            last = corner;
        }
    }
}

static void sweep_columns(struct easel *easel, enum gap_side side, struct columns *columns) {
    const struct report *report = easel->report;
    double reach = train_reach(&report->request.train, 0);
    struct plot_range rear = {greater(report->from, columns->x.low - reach),
                              lesser(report->to, columns->x.high + reach)};
    for (size_t drive = 0; drive < report->drive_count && rear.low <= rear.high; drive++) {
        struct sweep_pose *poses = trace_drive(easel, side, report->drives[drive].direction, rear);
        for (size_t i = 0; i < TRACED_POSES; i++) {
            sweep_pose(columns, &report->request.train, side, &poses[i]);
        }
    }
}

/* With no envelope to go by, each stretch is marked for a 500th of the drawing. */
static void mark_stretches(struct easel *easel, enum gap_side side, struct plot_range x,
                           struct polyline *line) {
    struct vector half = {(x.high - x.low) / 1000, 0};
    for (enum sweep_direction direction = 0; direction < SWEEP_DIRECTIONS; direction++) {
        const struct sweep_gaps *gaps = gaps_of(easel, side, direction);
        for (size_t i = 0; i < gaps->stretch_count; i++) {
            add_shown(easel, line, minus(gaps->stretches[i].worst.on_ground, half));
            add_shown(easel, line, plus(gaps->stretches[i].worst.on_ground, half));
            add_shown(easel, line, (struct vector){NAN, NAN});
        }
    }
}

/* Over the stations `x`, in all the directions driven. A drive too long to trace finely has no
 * line. */
static struct envelope find_envelope(struct easel *easel, enum gap_side side, struct plot_range x) {
    const struct report *report = easel->report;
    struct envelope envelope = {{0}, {0}};
    if (x.high - x.low >
        (double)MOST_WHEELBASES * metres_of(easel->job->scene->vehicle.wheelbase)) {
        mark_stretches(easel, side, x, &envelope.breached);
        return envelope;
    }
    struct columns columns = {.x = x, .sign = side == GAP_UNDER ? 1 : -1};
    for (size_t i = 0; i < COLUMNS; i++) {
        columns.least[i] = INFINITY;
    }
    sweep_columns(easel, side, &columns);
    for (size_t i = 0; i < COLUMNS; i++) {
        double at = column_x(&columns, i);
        add_shown(easel, &envelope.line, (struct vector){at, columns.sign * columns.least[i]});
        if (report_fails(report, side)) {
            double level =
                side == GAP_UNDER ? ground_level(easel, easel->job, at) : ceiling_level(easel, at);
            bool is_near = columns.least[i] - columns.sign * level < report->margins[side];
            add_shown(easel, &envelope.breached, (struct vector){at, is_near ? level : NAN});
        }
    }
    return envelope;
}

/* ---- All of them ---- */

struct section_lines section_find(struct easel *easel) {
    const struct plot_range stations = section_stations(easel);
    struct section_lines lines = {.stations = stations,
                                  .x = plot_empty_range(),
                                  .y = plot_empty_range(),
                                  .ground = outline_ground(easel, easel->job, stations),
                                  .ceiling = outline_ceiling(easel, stations),
                                  .under = find_envelope(easel, GAP_UNDER, stations)};
    if (easel->before) {
        lines.before = outline_ground(easel, easel->before, stations);
    }
    if (report_shows(easel->report, GAP_OVER)) {
        lines.over = find_envelope(easel, GAP_OVER, stations);
    }
    const struct polyline all[] = {lines.ground, lines.before, lines.ceiling, lines.under.line,
                                   lines.over.line};
    for (size_t i = 0; i < COUNT_OF(all); i++) {
        polyline_include(&all[i], &lines.x, &lines.y);
    }
    return lines;
}

struct vector label_point(struct easel *easel, const struct profile_label *label) {
    double x = metres_of(job_local_x(easel->job, label->station));
    return (struct vector){x, ground_level(easel, easel->job, x)};
}
