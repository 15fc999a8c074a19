/* Along a line, where a verdict comes from the model rather than from the user's ground, a warning
 * says so: of a slot that only a knife edge drops into, or of the ground beyond a profile. */
#include "lib/base/search.h"
#include "lib/check/report.h"

/* ---- Slots ---- */

#define USUAL_TYRE_RADIUS 0.3 /* m: of a car */

/* m: how far each way a rim is looked for, and the least depth that is worth a mention. */
#define RIM_REACH 0.5
#define SHALLOWEST 0.01

/* The profile's points on one side of the slot's bottom, going outward. */
struct slot_side {
    const trundle_ground *profile;
    struct vector bottom;
    ptrdiff_t first, step;
};

static bool is_near(const struct slot_side *side, ptrdiff_t index) {
    return index >= 0 && (size_t)index < side->profile->count &&
           fabs(metres_of(side->profile->points[index].x) - side->bottom.x) <= RIM_REACH;
}

static double rim_level(const struct slot_side *side) {
    double level = side->bottom.y;
    for (ptrdiff_t i = side->first; is_near(side, i); i += side->step) {
        level = greater(level, metres_of(side->profile->points[i].y));
    }
    return level;
}

/* The x at which the side first rises to a level between the bottom's and the rim's. */
static double crossing(const struct slot_side *side, double level) {
    struct vector below = side->bottom;
    for (ptrdiff_t i = side->first;; i += side->step) {
        struct vector next = vector_of(side->profile->points[i]);
        if (next.y >= level) {
            return between(below, next, (level - below.y) / (next.y - below.y)).x;
        }
        below = next;
    }
}

/* If a point of a profile is at least so deep in a slot, and a car's tyre would sink less than half
 * as far, the slot's width half way up. Otherwise NAN. */
static double slot_width(const trundle_ground *profile, struct vector point, double least_depth) {
    /* At a wall, the two sides part at the lowest of the points that share its station. */
    size_t right = points_before(profile->points, profile->count, point.x - 0.5 / Q16_ONE);
    while (right + 1 < profile->count && profile->points[right + 1].x == profile->points[right].x &&
           profile->points[right + 1].y < profile->points[right].y &&
           metres_of(profile->points[right].x) < point.x + 0.5 / Q16_ONE) {
        right++;
    }
    struct slot_side before = {profile, point, (ptrdiff_t)right - 1, -1};
    struct slot_side after = {profile, point, (ptrdiff_t)right, 1};
    double depth = lesser(rim_level(&before), rim_level(&after)) - point.y;
    if (depth < greater(least_depth, SHALLOWEST)) {
        return NAN;
    }
    double width = crossing(&after, point.y + depth / 2) - crossing(&before, point.y + depth / 2);
    double sink = USUAL_TYRE_RADIUS - sqrt(pow(USUAL_TYRE_RADIUS, 2) - pow(width / 2, 2));
    return sink < depth / 2 ? width : NAN;
}

/* True if the wheel at this point is a knife edge, in a slot that is deep enough to matter. */
static bool warn_of_slot(const struct report *report, uint32_t body, double radius,
                         struct vector point, double least_depth, struct diagnostics *diagnostics) {
    double width = radius == 0 ? slot_width(&report->request.ground, point, least_depth) : NAN;
    if (isnan(width)) {
        return false;
    }
    struct phrase cause = phrase(
        "a knife-edge wheel drops into the slot %s wide at station %s, which a real tyre "
        "would bridge. To allow for that, level the slot in the profile, or give the tyre's "
        "radius",
        gap_phrase(&report->units, width).text, station_phrase(&report->units, point.x).text);
    if (body == 0) {
        diag_warn(diagnostics, "%s, as in {radius} %g", cause.text, USUAL_TYRE_RADIUS);
    } else {
        diag_warn(diagnostics, "%s in the trailer's file", cause.text);
    }
    return true;
}

static bool warn_of_slot_in_pose(const struct report *report, const struct finding *scrape,
                                 struct diagnostics *diagnostics) {
    const struct sweep_train *train = &report->request.train;
    double depth = (report->margins[GAP_UNDER] - scrape->value) / train_leverage(train);
    bool warned = warn_of_slot(report, 0, metres_of(train->vehicle.radius), scrape->bodies[0].axle,
                               depth, diagnostics);
    for (uint32_t i = 0; !warned && i <= train->trailer_count; i++) {
        struct vector wheel = sweep_body(train, i).wheel;
        warned = warn_of_slot(report, i, wheel.y, sweep_body_to_world(train, scrape, i, wheel),
                              depth, diagnostics);
    }
    return warned;
}

/* The first slot speaks for the rest. */
static void warn_of_slots(const struct report *report, struct diagnostics *diagnostics) {
    bool warned = false;
    for (const struct drive *drive = report->drives; drive < report->drives + report->drive_count;
         drive++) {
        for (size_t i = 0; !warned && i < drive->climbs.count; i++) {
            const struct finding *climb = &drive->climbs.items[i];
            struct sweep_body body = sweep_body(&report->request.train, climb->body);
            warned =
                warn_of_slot(report, climb->body, lesser(body.axle_radius, body.wheel.y),
                             side_of(climb->on_site), climb->value - climb->limit, diagnostics);
        }
        for (size_t i = 0; !warned && i < drive->gaps[GAP_UNDER].count; i++) {
            warned =
                warn_of_slot_in_pose(report, &drive->gaps[GAP_UNDER].items[i].worst, diagnostics);
        }
    }
}

/* ---- Ground beyond the ends ---- */

/* The least gap's pose again, with one end of `points`, a copy of the profile, carried on. */
static bool try_carried_on(const struct report *report, trundle_point *points, bool is_start,
                           double *gap, struct diagnostics *diagnostics) {
    struct finding poses[2] = {*report_least(report, GAP_UNDER)};
    struct sweep_request again = report->request;
    again.ground.points = points;
    again.from = again.to = poses->bodies[0].axle.x;
    trundle_point *end = is_start ? points : points + again.ground.count - 1;
    trundle_point kept = *end;
    bool tried = report->job->request.ends != ENDS_LEVEL ||
                 !carry_on(end, end[is_start ? 1 : -1], 2 * train_reach(&again.train, 0)) ||
                 sweep_trace(&again, GAP_UNDER, poses->direction, poses, 2, diagnostics);
    *end = kept;
    *gap = poses->value;
    return tried;
}

static bool warn_of_end(const struct report *report, trundle_point *points, bool is_start,
                        struct diagnostics *diagnostics) {
    const struct finding *least = report_least(report, GAP_UNDER);
    const double margin = report->margins[GAP_UNDER];
    double again = 0;
    if (!try_carried_on(report, points, is_start, &again, diagnostics)) {
        return false;
    }
    double end = metres_of(is_start ? report->job->least.x : report->job->most.x);
    struct phrase beyond =
        phrase("beyond the profile's %s at station %s", is_start ? "start" : "end",
               station_phrase(&report->units, end).text);
    /* It lies beyond that end, and is less than it would be on the level. */
    bool is_beyond =
        (is_start ? end - least->on_site.x : least->on_site.x - end) > NOTICEABLE &&
        least->value < sweep_body(&report->request.train, least->body).ride_height - NOTICEABLE;
    bool scrapes = report_fails(report, GAP_UNDER);
    if (scrapes && again > lesser(least->value + NOTICEABLE, margin)) {
        diag_warn(diagnostics,
                  "the level ground that is assumed %s %s the worst scrape. If the grade carries "
                  "on there, give {ends} extend; if not, add points for the real ground",
                  beyond.text, again >= margin ? "causes" : "deepens");
    } else if (!scrapes && (is_beyond || fabs(again - least->value) > NOTICEABLE)) {
        diag_warn(diagnostics,
                  "the least gap rests on the ground that is assumed %s; add points for the real "
                  "ground there",
                  beyond.text);
    }
    return true;
}

static bool warn_of_ends(const struct report *report, struct diagnostics *diagnostics) {
    const trundle_ground *ground = &report->request.ground;
    g_autofree trundle_point *points = diag_allocate(diagnostics, ground->count, sizeof *points);
    if (!points) {
        return false;
    }
    memcpy(points, ground->points, ground->count * sizeof *points);
    return warn_of_end(report, points, true, diagnostics) &&
           warn_of_end(report, points, false, diagnostics);
}

bool causes_explain(const struct report *report, struct diagnostics *diagnostics) {
    if (!job_has_profile(report->job)) {
        return true;
    }
    warn_of_slots(report, diagnostics);
    return report_blocked(report) || warn_of_ends(report, diagnostics);
}
