/* Drives the vehicles over a part of a draft, and finds how the gaps answer to its levels. */
#include "lib/fix/draft.h"

#include <stdlib.h>

/* ---- Levers ----
 *
 * A body is a lever: a point at a share t of the way from its anchor to its wheel rises by
 * (1 - t) times the anchor's rise and t times the wheel's. A wheel rises with the ground that it
 * touches, and a trailer's anchor is a point of the body ahead. So, to first order,
 *
 *     change of gap = sum of weight[k] * change of level at station[k]
 *
 * over the wheels, and the ground under the gap with a weight of -1. */

#define HAIR 2e-4 /* m; enough to tell the top of a wall from its foot */

enum { CONTACT_TRIES = 8 }; /* each side of the centre */

/* Roughly where a wheel at this station touches: where the ground would hold it highest. */
static double contact(const struct draft *draft, double station, double radius) {
    radius = greater(radius, HAIR);
    double best = station;
    double highest = -INFINITY;
    for (int i = -CONTACT_TRIES; i <= CONTACT_TRIES; i++) {
        double aside = radius * i / (double)CONTACT_TRIES;
        double centre =
            draft_level(draft, station + aside) + sqrt(greater(radius * radius - aside * aside, 0));
        if (centre > highest) {
            highest = centre;
            best = station + aside;
        }
    }
    return best;
}

static void add_lever(struct levers *levers, const struct draft *draft, double x, double radius,
                      double weight) {
    double station = contact(draft, x + draft->brief->origin.x, radius);
    levers->stations[levers->count] = station;
    levers->weights[levers->count++] = weight;
    levers->span.from = lesser(levers->span.from, station);
    levers->span.to = greater(levers->span.to, station);
}

static void add_miss(const struct draft *draft, const struct report *check,
                     const struct finding *gap, struct near_misses *misses) {
    const struct sweep_train *train = &check->request.train;
    struct levers levers = {.span = {INFINITY, -INFINITY}};
    double x = gap->on_site.x;
    double weight = 1;
    add_lever(&levers, draft, x, 0, -1);
    for (uint32_t index = gap->body + 1; index-- > 0;) {
        struct sweep_body body = sweep_body(train, index);
        double anchor = sweep_body_to_world(train, gap, index, body.anchor).x;
        double wheel = sweep_body_to_world(train, gap, index, body.wheel).x;
        double share = fabs(wheel - anchor) > HAIR ? (x - anchor) / (wheel - anchor) : 0;
        add_lever(&levers, draft, wheel, body.wheel.y, weight * share);
        weight *= 1 - share;
        x = anchor;
    }
    add_lever(&levers, draft, x, metres_of(train->vehicle.radius), weight);
    LIST_ADD(misses, (struct near_miss){check, *gap, levers});
}

double levers_sum(const struct levers *levers, const struct draft *draft) {
    double sum = 0;
    for (size_t i = 0; i < levers->count; i++) {
        sum += levers->weights[i] * draft_level(draft, levers->stations[i]);
    }
    return sum;
}

/* ---- Trials ---- */

/* Poses are traced finely, and the worst of each group is kept. */
enum { GROUPS_PER_WHEELBASE = 12, GROUP_SIZE = 6, MAX_GROUPS = 5000 };

/* A part of the draft, as the sweep takes it. Free the items. */
struct trial_ground {
    const struct draft *draft;
    struct station_range range; /* of interest, and within the draft */
    trundle_point *items;
    size_t count, capacity;
};

static q16 local(double value, double origin) {
    return (q16)greater(Q16_MIN, lesser(round((value - origin) * Q16_ONE), Q16_MAX));
}

static bool add_corner(void *context, struct vector corner) {
    struct trial_ground *track = context;
    struct vector origin = track->draft->brief->origin;
    LIST_ADD(track, (trundle_point){local(corner.x, origin.x), local(corner.y, origin.y)});
    return true;
}

static struct trial_ground lay_track(const struct draft *draft, struct station_range range) {
    double first = draft->design.pvis[0].station;
    double last = draft->design.pvis[draft->design.count - 1].station;
    struct trial_ground track = {draft,
                                 .range = {greater(range.from, first), lesser(range.to, last)}};
    double from = floor(track.range.from - 3 * draft->brief->reach);
    double to = ceil(track.range.to + 3 * draft->brief->reach);
    if (from < first) {
        add_corner(&track, (struct vector){from, draft_level(draft, from)});
    }
    alignment_follow(&draft->design, from, to, add_corner, &track);
    if (to > last) {
        add_corner(&track, (struct vector){to, draft_level(draft, to)});
    }
    return track;
}

/* With `spare` added to the margin. False if the vehicle's own drive does not come here. */
static bool plan_drive(const struct trial_ground *track, const struct report *check, double spare,
                       struct sweep_request *request) {
    const double origin = track->draft->brief->origin.x;
    *request = check->request;
    request->ground.points = track->items;
    request->ground.count = (uint32_t)track->count;
    request->ceiling = NULL;
    request->ceiling_count = 0;
    request->wants_lift = false;
    request->margins[GAP_UNDER] += spare;
    sweep_cover(request, track->range.from - origin, track->range.to - origin);
    request->from = greater(request->from, check->from);
    request->to = lesser(request->to, check->to);
    return request->from <= request->to && !draft_has_failed(track->draft);
}

/* A sweep lets a gap pass that rounds to the margin, hence the half LSB. */
bool trial_passes(const struct draft *draft, struct station_range range) {
    const struct fleet *fleet = draft->brief->fleet;
    struct trial_ground track = lay_track(draft, range);
    bool passes = true;
    for (size_t i = 0; passes && i < fleet->count; i++) {
        struct sweep_request request;
        struct drive drives[SWEEP_DIRECTIONS];
        if (plan_drive(&track, fleet->reports[i], TRIAL_SLACK + metres_of(1) / 2, &request)) {
            request.wants_first_scrape = true;
            passes = sweep_run(&request, drives, draft->brief->diagnostics) &&
                     verdict_worse(drives[0].verdict, drives[1].verdict) == VERDICT_CLEAR;
            drives_free(drives);
        }
    }
    free(track.items);
    return passes && !draft_has_failed(draft);
}

/* Adds the poses of one vehicle whose gap is below the request's margin. */
typedef void miss_finder(const struct draft *draft, const struct report *check,
                         const struct sweep_request *request, struct near_misses *misses);

static void find_worst(const struct draft *draft, const struct report *check,
                       const struct sweep_request *request, struct near_misses *misses) {
    struct drive drives[SWEEP_DIRECTIONS];
    bool ran = sweep_run(request, drives, draft->brief->diagnostics);
    for (size_t drive = 0; ran && drive < request->drive_count; drive++) {
        const struct gaps *gaps = &drives[drive].gaps[GAP_UNDER];
        for (size_t i = 0; i < gaps->count; i++) {
            add_miss(draft, check, &gaps->items[i].worst, misses);
        }
    }
    drives_free(drives);
}

static void sample(const struct draft *draft, const struct report *check,
                   const struct sweep_request *request, struct near_misses *misses) {
    double wheelbases = (request->to - request->from) / metres_of(request->train.vehicle.wheelbase);
    size_t count =
        GROUP_SIZE * (size_t)lesser(wheelbases * (double)GROUPS_PER_WHEELBASE + 1, MAX_GROUPS);
    struct finding *gaps = g_new(struct finding, count);
    for (size_t drive = 0; drive < request->drive_count; drive++) {
        bool traced = sweep_trace(request, GAP_UNDER, check->drives[drive].direction, gaps, count,
                                  draft->brief->diagnostics);
        for (const struct finding *group = gaps; traced && group < gaps + count;
             group += GROUP_SIZE) {
            const struct finding *worst = group;
            for (size_t i = 1; i < GROUP_SIZE; i++) {
                worst = group[i].value < worst->value ? &group[i] : worst;
            }
            if (worst->value < request->margins[GAP_UNDER]) {
                add_miss(draft, check, worst, misses);
            }
        }
    }
    g_free(gaps);
}

static void find_for_each(const struct draft *draft, struct station_range range, double spare,
                          miss_finder *find, struct near_misses *misses) {
    const struct fleet *fleet = draft->brief->fleet;
    struct trial_ground track = lay_track(draft, range);
    for (size_t i = 0; i < fleet->count; i++) {
        struct sweep_request request;
        if (plan_drive(&track, fleet->reports[i], spare, &request)) {
            find(draft, fleet->reports[i], &request, misses);
        }
    }
    free(track.items);
}

void trial_find_worst(const struct draft *draft, struct station_range range, double spare,
                      struct near_misses *misses) {
    find_for_each(draft, range, spare, find_worst, misses);
}

void trial_sample(const struct draft *draft, struct station_range range, double spare,
                  struct near_misses *misses) {
    find_for_each(draft, range, spare, sample, misses);
}
