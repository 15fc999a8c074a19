#include "cli/drawing/envelope.h"

#include <stdlib.h>

enum { COLUMNS = 2000, MOST_WHEELBASES = 100 };

static const struct sweep_gaps *gaps_of(const struct subject *subject, enum sweep_side side,
                                        enum sweep_direction direction) {
    const struct sweep_drive *drive = &subject->result->sweep.drives[direction];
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

struct sweep_pose *trace_drive(const struct subject *subject, enum sweep_side side,
                               enum sweep_direction direction, struct plot_range x,
                               struct diagnostics *diagnostics) {
    struct sweep_request request = subject->result->request;
    request.from = x.low;
    request.to = x.high;
    struct sweep_pose *poses = calloc(TRACED_POSES, sizeof *poses);
    if (!poses) {
        diag_add(diagnostics, SEVERITY_ERROR, NULL, 0, "out of memory");
        return NULL;
    }
    if (!sweep_trace(&request, side, direction, poses, TRACED_POSES, diagnostics)) {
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
    const struct sweep_request *request = &subject->result->request;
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

bool find_envelope(const struct subject *subject, enum sweep_side side, struct plot_range x,
                   struct envelope *envelope, struct diagnostics *diagnostics) {
    const struct sweep_request *request = &subject->result->request;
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
        if (subject_fails(subject, side)) {
            double level = side == SWEEP_UNDER ? ground_level(subject, subject->result->job, at)
                                               : ceiling_level(subject, at);
            bool is_near = columns.least[i] - columns.sign * level <
                           (side == SWEEP_UNDER ? request->margin : request->headroom);
            polyline_add(&envelope->breached, subject, (struct vector){at, is_near ? level : NAN});
        }
    }
    return true;
}
