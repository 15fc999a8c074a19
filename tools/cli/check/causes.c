#include "cli/check/causes.h"

#include "lib/check/line/slot.h"

#include <stdlib.h>
#include <string.h>

/* m: a smaller effect on a gap is not worth a warning. */
#define NOTICEABLE 1e-3

/* ---- Slots ---- */

/* True if the wheel at this point is a knife edge, in a slot that is deep enough to matter. */
static bool warn_of_slot(const struct check_result *result, uint32_t body, double radius,
                         struct vector point, double least_depth, struct diagnostics *diagnostics) {
    double width = radius == 0 ? slot_width(&result->request.ground, point, least_depth) : NAN;
    if (isnan(width)) {
        return false;
    }
    struct phrase cause = phrase(
        "a knife-edge wheel drops into the slot %s wide at station %s, which a real tyre "
        "would bridge. To allow for that, level the slot in the profile, or give the tyre's "
        "radius",
        gap_phrase(&result->units, width).text, station_phrase(&result->units, point.x).text);
    if (body == 0) {
        diag_warn(diagnostics, "%s, as in {radius} %g", cause.text, USUAL_TYRE_RADIUS);
    } else {
        diag_warn(diagnostics, "%s in the trailer's file", cause.text);
    }
    return true;
}

static bool warn_of_slot_in_pose(const struct check_result *result, const struct sweep_pose *pose,
                                 struct diagnostics *diagnostics) {
    const struct sweep_train *train = &result->request.train;
    double depth = (result->request.margin - pose->clearance) / train_leverage(train);
    bool warned =
        warn_of_slot(result, 0, metres_of(train->vehicle.radius), pose->rear, depth, diagnostics);
    for (uint32_t i = 0; !warned && i <= train->trailer_count; i++) {
        warned =
            warn_of_slot(result, i, sweep_body(train, i).wheel.y,
                         i == 0 ? pose->front : pose->trailers[i - 1].centre, depth, diagnostics);
    }
    return warned;
}

/* The first slot speaks for the rest. */
static void warn_of_slots(const struct check_result *result, struct diagnostics *diagnostics) {
    bool warned = false;
    for (enum sweep_direction direction = 0; direction < SWEEP_DIRECTIONS; direction++) {
        const struct sweep_drive *drive = &result->sweep.drives[direction];
        for (size_t i = 0; !warned && i < drive->wall_count; i++) {
            const struct sweep_wall *wall = &drive->walls[i];
            warned =
                warn_of_slot(result, wall->body, wall->radius, (struct vector){wall->x, wall->y},
                             wall->height - wall->limit, diagnostics);
        }
        for (size_t i = 0; !warned && i < drive->under.stretch_count; i++) {
            warned = warn_of_slot_in_pose(result, &drive->under.stretches[i].worst, diagnostics);
        }
    }
}

/* ---- Ground beyond the ends ---- */

/* Moves an end out along its own grade. False if it has none, or there is no room. */
static bool carry_on(trundle_point *end, trundle_point inner, double distance) {
    struct vector line = minus(vector_of(*end), vector_of(inner));
    if (line.x == 0 || line.y == 0) {
        return false;
    }
    struct vector moved = plus(vector_of(*end), scaled(line, distance / fabs(line.x)));
    if (greater(fabs(moved.x), fabs(moved.y)) > metres_of(Q16_MAX) - distance) {
        return false;
    }
    *end = (trundle_point){(q16)lround(moved.x * Q16_ONE), (q16)lround(moved.y * Q16_ONE)};
    return true;
}

/* Tries the worst pose again with one end of `points`, a copy of the profile, carried on. */
static bool warn_of_end(const struct check_result *result, trundle_point *points, bool is_start,
                        struct diagnostics *diagnostics) {
    const struct sweep_pose *worst = worst_pose(result);
    struct sweep_request again = result->request;
    again.ground.points = points;
    again.from = again.to = worst->rear.x;
    again.drives[!worst->direction] = false;
    trundle_point *end = is_start ? points : points + again.ground.count - 1;
    trundle_point kept = *end;
    struct sweep_pose pose = *worst;
    bool tried = !carry_on(end, end[is_start ? 1 : -1], 2 * train_reach(&again.train, 0)) ||
                 sweep_least_gap(&again, -INFINITY, &pose, diagnostics);
    *end = kept;
    if (tried && pose.clearance > lesser(worst->clearance + NOTICEABLE, again.margin)) {
        diag_warn(diagnostics,
                  "the level ground that is assumed beyond the profile's %s at station %s %s the "
                  "worst scrape. If the grade carries on there, give {ends} extend; if not, add "
                  "points for the real ground",
                  is_start ? "start" : "end",
                  station_phrase(&result->units, metres_of(kept.x)).text,
                  pose.clearance >= again.margin ? "causes" : "deepens");
    }
    return tried;
}

static bool warn_of_ends(const struct check_result *result, struct diagnostics *diagnostics) {
    const trundle_ground *ground = &result->request.ground;
    trundle_point *points = calloc(ground->count, sizeof *points);
    if (!points) {
        return diag_no_memory(diagnostics);
    }
    memcpy(points, ground->points, ground->count * sizeof *points);
    bool tried = warn_of_end(result, points, true, diagnostics) &&
                 warn_of_end(result, points, false, diagnostics);
    free(points);
    return tried;
}

bool causes_explain(const struct check_result *result, struct diagnostics *diagnostics) {
    if (!job_has_profile(result->job)) {
        return true;
    }
    warn_of_slots(result, diagnostics);
    bool scrapes = result->sweep.drives[result->sweep.worst_direction].under.stretch_count > 0;
    return !scrapes || result->sweep.verdict == VERDICT_BLOCKED ||
           result->job->request.ends != ENDS_LEVEL || warn_of_ends(result, diagnostics);
}
