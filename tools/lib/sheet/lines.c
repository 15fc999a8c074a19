/* The lines of a long section: the ground, the ceiling, and the space that the rig sweeps. */
#include "lib/base/search.h"
#include "lib/sheet/easel.h"

enum { WAVE_POINTS = 8000, WAVE_WHEELBASES = 30 };

/* Endless waves would be too fine to see, so those round the worst pose stand for them. */
struct plot_range section_stations(struct easel *easel) {
    const struct sweep_request *request = &easel->report->request;
    const struct job *job = easel->job;
    double reach = train_reach(&request->train, 0);
    double worst = report_least(easel->report, GAP_UNDER)->on_site.x;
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
            plot_include(&x, report_least(easel->report, side)->on_site.x);
        }
    }
    return x;
}

/* ---- The ground and the ceiling ---- */

/* At a wall, its top. It is level beyond its ends. */
static double level_on(const trundle_point *points, size_t count, double x) {
    size_t next = points_before(points, count, x);
    struct vector from = vector_of(points[next - (next > 0)]);
    struct vector to = vector_of(points[next - (next == count)]);
    double level = to.x > from.x ? between(from, to, (x - from.x) / (to.x - from.x)).y : to.y;
    for (; next < count && metres_of(points[next].x) == x; next++) {
        level = greater(level, metres_of(points[next].y));
    }
    return level;
}

/* `shift` goes from its own local metres to the report's. */
static const trundle_ground *ground_of(const struct easel *easel, enum ground_age age,
                                       struct vector *shift) {
    const struct job *job = age == GROUND_NOW ? easel->job : easel->before;
    *shift = (struct vector){(double)(job->origin_x - easel->job->origin_x),
                             (double)(job->origin_y - easel->job->origin_y)};
    return age == GROUND_NOW ? &easel->report->request.ground : &job->scene->ground;
}

double ground_level(const struct easel *easel, enum ground_age age, double x) {
    struct vector shift;
    const trundle_ground *ground = ground_of(easel, age, &shift);
    return job_has_profile(easel->job)
               ? level_on(ground->points, ground->count, x - shift.x) + shift.y
               : waves_height(ground, x);
}

static void add_corners(struct polyline *line, const trundle_point *points, size_t count,
                        struct vector shift, struct plot_range x) {
    for (size_t i = points_before(points, count, x.low - shift.x);
         i < count && metres_of(points[i].x) + shift.x <= x.high; i++) {
        polyline_add(line, plus(vector_of(points[i]), shift));
    }
}

struct polyline outline_ground(struct easel *easel, enum ground_age age, struct plot_range x) {
    struct vector shift;
    const trundle_ground *ground = ground_of(easel, age, &shift);
    struct polyline line = {0};
    polyline_add(&line, (struct vector){x.low, ground_level(easel, age, x.low - HAIR)});
    if (job_has_profile(easel->job)) {
        add_corners(&line, ground->points, ground->count, shift, x);
    }
    for (size_t i = 1; !job_has_profile(easel->job) && i < WAVE_POINTS; i++) {
        double at = x.low + (x.high - x.low) * (double)i / (double)WAVE_POINTS;
        polyline_add(&line, (struct vector){at, waves_height(ground, at)});
    }
    polyline_add(&line, (struct vector){x.high, ground_level(easel, age, x.high + HAIR)});
    return easel_keep_line(easel, line);
}

/* NAN where there is none. */
static double ceiling_level(const struct sweep_request *request, double x) {
    const size_t count = request->ceiling_count;
    return x > metres_of(request->ceiling[0].x) && x <= metres_of(request->ceiling[count - 1].x)
               ? level_on(request->ceiling, count, x)
               : (double)NAN;
}

struct polyline outline_ceiling(struct easel *easel, struct plot_range x) {
    const struct sweep_request *request = &easel->report->request;
    struct polyline line = {0};
    if (request->ceiling) {
        polyline_add(&line, (struct vector){x.low, ceiling_level(request, x.low)});
        add_corners(&line, request->ceiling, request->ceiling_count, (struct vector){0, 0}, x);
        polyline_add(&line, (struct vector){x.high, ceiling_level(request, x.high)});
    }
    return easel_keep_line(easel, line);
}

/* ---- The drive ---- */

enum { TRACED_POSES = 6000, COLUMNS = 2000, MOST_WHEELBASES = 100 };

/* Poses at even steps of the rear axle over `x`, for g_free. Even steps would miss the sharpest
 * dips, so the drive's worst poses stand in for those nearest them. */
static struct finding *trace_drive(struct easel *easel, enum gap_side side,
                                   const struct drive *drive, struct plot_range x) {
    const struct gaps *gaps = &drive->gaps[side];
    struct sweep_request request = easel->report->request;
    request.from = x.low;
    request.to = x.high;
    struct finding *poses = g_new0(struct finding, TRACED_POSES);
    easel->has_failed |=
        !sweep_trace(&request, side, drive->direction, poses, TRACED_POSES, easel->diagnostics);
    for (size_t i = 0; i <= gaps->count; i++) {
        const struct finding *worst = i < gaps->count ? &gaps->items[i].worst : &gaps->least;
        double share = (worst->station - x.low) / (x.high - x.low);
        if (share >= 0 && share <= 1) {
            struct finding *nearest = &poses[lround(share * (TRACED_POSES - 1))];
            *nearest = worst->value < nearest->value ? *worst : *nearest;
        }
    }
    return poses;
}

struct polyline trace_line_gaps(struct easel *easel, enum gap_side side,
                                const struct drive *drive) {
    struct plot_range rear = {easel->report->from, easel->report->to};
    struct finding *poses = trace_drive(easel, side, drive, rear);
    struct polyline gaps = {0};
    for (size_t i = 0; i < TRACED_POSES; i++) {
        polyline_add(&gaps, (struct vector){poses[i].station, poses[i].value});
    }
    g_free(poses);
    return easel_keep_line(easel, gaps);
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

static void sweep_outlines(struct columns *columns, const struct sweep_train *train,
                           enum gap_side side, const struct finding *poses) {
    for (uint32_t index = 0; index <= train->trailer_count; index++) {
        const struct sweep_body body = sweep_body(train, index);
        for (const struct finding *pose = poses; pose < poses + TRACED_POSES; pose++) {
            struct vector last = {0, 0};
            for (uint32_t i = 0;
                 !isnan(pose->value) && i < (side == GAP_OVER ? 2 : body.underside_count); i++) {
                struct vector corner = sweep_body_to_world(
                    train, pose, index,
                    side == GAP_OVER ? body.top[i] : vector_of(body.underside[i]));
                if (i > 0) {
                    sweep_edge(columns, last, corner);
                }
                last = corner;
            }
        }
    }
}

/* With no envelope to go by, each stretch is marked for a 500th of the drawing. */
static struct polyline mark_stretches(const struct report *report, enum gap_side side,
                                      struct plot_range x) {
    const struct vector half = {(x.high - x.low) / 1000, 0};
    struct polyline line = {0};
    for (size_t drive = 0; drive < report->drive_count; drive++) {
        const struct gaps *gaps = &report->drives[drive].gaps[side];
        for (size_t i = 0; i < gaps->count; i++) {
            polyline_add(&line, minus(side_of(gaps->items[i].worst.on_site), half));
            polyline_add(&line, plus(side_of(gaps->items[i].worst.on_site), half));
            polyline_add(&line, (struct vector){NAN, NAN});
        }
    }
    return line;
}

/* Over the stations `x`, in all the directions driven. A drive too long to trace finely has no
 * line. */
static struct envelope find_envelope(struct easel *easel, enum gap_side side, struct plot_range x) {
    const struct report *report = easel->report;
    const struct sweep_train *train = &report->request.train;
    if (x.high - x.low > (double)MOST_WHEELBASES * metres_of(train->vehicle.wheelbase)) {
        return (struct envelope){.breached =
                                     easel_keep_line(easel, mark_stretches(report, side, x))};
    }
    struct columns columns = {.x = x, .sign = side == GAP_UNDER ? 1 : -1};
    for (size_t i = 0; i < COLUMNS; i++) {
        columns.least[i] = INFINITY;
    }
    const double reach = train_reach(train, 0);
    struct plot_range rear = {greater(report->from, x.low - reach),
                              lesser(report->to, x.high + reach)};
    for (size_t i = 0; i < report->drive_count && rear.low <= rear.high; i++) {
        struct finding *poses = trace_drive(easel, side, &report->drives[i], rear);
        sweep_outlines(&columns, train, side, poses);
        g_free(poses);
    }
    struct polyline line = {0};
    struct polyline breached = {0};
    for (size_t i = 0; i < COLUMNS; i++) {
        double at = column_x(&columns, i);
        polyline_add(&line, (struct vector){at, columns.sign * columns.least[i]});
        if (report_fails(report, side)) {
            double level = side == GAP_UNDER ? ground_level(easel, GROUND_NOW, at)
                                             : ceiling_level(&report->request, at);
            bool is_near = columns.least[i] - columns.sign * level < report->margins[side];
            polyline_add(&breached, (struct vector){at, is_near ? level : NAN});
        }
    }
    return (struct envelope){easel_keep_line(easel, line), easel_keep_line(easel, breached)};
}

/* ---- All of them ---- */

struct section_lines section_find(struct easel *easel) {
    const struct plot_range stations = section_stations(easel);
    struct section_lines lines = {.x = plot_empty_range(),
                                  .y = plot_empty_range(),
                                  .ground = outline_ground(easel, GROUND_NOW, stations),
                                  .ceiling = outline_ceiling(easel, stations),
                                  .under = find_envelope(easel, GAP_UNDER, stations)};
    if (easel->before) {
        lines.before = outline_ground(easel, GROUND_BEFORE, stations);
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
    return (struct vector){x, ground_level(easel, GROUND_NOW, x)};
}
