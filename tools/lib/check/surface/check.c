/* The check of a whole course, as a few walks along it.
 *
 * The first follows the wheels, to learn how far the vehicle gets. The second finds the least gaps
 * and the greatest angles up to there. Only where a gap is under its margin do more follow: to list
 * the stretches, to find the worst of each, and to find the lift. For a verdict alone, one walk
 * does everything. */
#include "lib/base/array.h"
#include "lib/check/surface/search.h"

#include <stdlib.h>

static double limit_of(q16 limit) {
    return limit > 0 && limit != TRUNDLE_NO_LIMIT ? metres_of(limit) : INFINITY;
}

struct passage_request passage_request_for(const struct passage *passage, double max_steer) {
    struct passage_request request = {.passage = *passage};
    const trundle_vehicle *vehicle = &passage->train->scene->vehicle;
    for (size_t body = 0; body <= passage->train->count; body++) {
        const trundle_trailer *trailer = body > 0 ? &passage->train->trailers[body - 1] : NULL;
        double *limits = request.limits[body];
        /* Past a right angle, the axle behind would be pushed backwards. */
        limits[PASSAGE_STEER] = lesser(max_steer, M_PI / 2) + 1e-9;
        limits[PASSAGE_ARTICULATION] = metres_of(TRUNDLE_JACKKNIFE_ANGLE);
        limits[PASSAGE_TILT] = limit_of(trailer ? trailer->max_tilt : vehicle->max_tilt);
        limits[PASSAGE_TWIST] = limit_of(vehicle->max_twist);
        limits[PASSAGE_ROCKER] = limit_of(vehicle->max_rocker);
        limits[PASSAGE_BOGIE] = limit_of(trailer ? trailer->max_bogie : vehicle->max_bogie);
        limits[PASSAGE_TIPPING] = -LSB / 2;
        limits[PASSAGE_PITCH] = INFINITY;

        q16 max_step = trailer ? trailer->max_step : vehicle->max_step;
        double ride_height = greater(0, passage_body(passage, body).ride_height);
        for (size_t wheel = 0; wheel < TRUNDLE_MAX_WHEELS; wheel++) {
            double radius = passage_wheel_radius(passage, body, wheel);
            double own = radius > 0 ? radius : ride_height;
            request.max_steps[body][wheel] = max_step != 0 ? limit_of(max_step) : own;
        }
    }
    return request;
}

/* ---- The walks ---- */

static void set_shares(struct course_search *search, double from, double to) {
    search->share_from = from;
    search->share_to = to;
}

static struct doubts doubts_of_extremes(const struct passage *passage) {
    return (struct doubts){.angles = true,
                           .gaps = {true, passage->ceiling != NULL, passage->walls != NULL}};
}

static void note_at(struct course_search *search, double progress, const struct doubts *doubts) {
    struct passage_pose pose = passage_place(search->passage, progress);
    if (pose.status == TRUNDLE_OK) {
        search_note(search, &pose, doubts);
    }
}

static void find_verdict(struct course_search *search) {
    struct doubts doubts = doubts_of_extremes(search->passage);
    doubts.climbs = true;
    doubts.edge = !search->request->stays_on_ground;
    search_stop(search, search->passage->course->slides_at);
    note_at(search, 0, &doubts);
    set_shares(search, 0, 1);
    search_walk(search, 0, search->result->reached, &doubts);
}

static void find_extremes(struct course_search *search) {
    struct passage_result *result = search->result;
    set_shares(search, 0, 0.3);
    search_walk(search, 0, result->reached, &(struct doubts){.edge = true, .climbs = true});
    if (isfinite(result->off) || search->is_cancelled) {
        return;
    }
    /* Knowing the extremes roughly spares a close look at everything on the way to them. */
    struct doubts doubts = doubts_of_extremes(search->passage);
    set_shares(search, 0.3, 0.4);
    for (size_t step = 0; (double)step < result->reached + 1 && !search->is_cancelled; step++) {
        note_at(search, lesser((double)step, result->reached), &doubts);
        search_show_progress(search, (double)step / (result->reached + 1));
    }
    set_shares(search, 0.4, 0.7);
    search_walk(search, 0, result->reached, &doubts);
}

static void find_stretches(struct course_search *search, enum passage_side side) {
    struct passage_gaps *gaps = &search->result->gaps[side];
    struct doubts doubts = {0};
    doubts.gaps[side] = true;
    set_shares(search, search->share_to, search->share_to + 0.08);
    search->lists_stretches = true;
    search_walk(search, 0, search->result->reached, &doubts);
    search->lists_stretches = false;

    search->share_from = search->share_to;
    for (size_t i = 0; i < gaps->stretch_count; i++) {
        struct passage_stretch *stretch = &gaps->stretches[i];
        if (stretch->from <= gaps->worst.progress && gaps->worst.progress <= stretch->to) {
            stretch->worst = gaps->worst;
            continue;
        }
        search->leasts[side] = stretch->worst;
        search_walk(search, stretch->from, stretch->to, &doubts);
        stretch->worst = search->leasts[side];
        if (stretch->worst.gap.clearance < gaps->worst.gap.clearance) {
            gaps->worst = stretch->worst;
        }
    }
}

/* Mends the worst pose, with the search's tolerance to spare, until no pose is worse. */
static double find_lift(struct course_search *search) {
    const struct passage_result *result = search->result;
    double margin = search->request->margins[PASSAGE_UNDER];
    double wanted = margin + PASSAGE_GAP_TOLERANCE;
    struct passage_least *worst = &search->leasts[PASSAGE_UNDER];
    *worst = result->gaps[PASSAGE_UNDER].worst;
    search->share_from = search->share_to;
    while (worst->gap.clearance < wanted - PASSAGE_MARGIN_TOLERANCE) {
        struct passage_pose pose = passage_place(search->passage, worst->progress);
        double upright = vector3_of_direction(passage_frame(&pose, worst->gap.body)->up).y;
        search->lift += (wanted - worst->gap.clearance) * greater(upright, 0.1);
        if (search->lift > margin + search->builds[0].body.length) {
            return INFINITY;
        }
        worst->gap = gap_at(search, &pose, PASSAGE_UNDER, (struct shortlist){0});
        if (worst->gap.clearance >= wanted - PASSAGE_MARGIN_TOLERANCE) {
            worst->gap.clearance = wanted;
            search_walk(search, 0, result->reached, &(struct doubts){.gaps[PASSAGE_UNDER] = true});
        }
    }
    return search->lift;
}

/* ---- The verdict ---- */

static void judge_gaps(struct course_search *search) {
    struct passage_result *result = search->result;
    for (enum passage_side side = 0; side < PASSAGE_SIDES; side++) {
        result->gaps[side].worst = search->leasts[side];
    }
    for (enum passage_side side = 0; side < PASSAGE_SIDES; side++) {
        struct passage_gaps *gaps = &result->gaps[side];
        if (!(gaps->worst.gap.clearance < search->request->margins[side])) {
            continue;
        }
        result->verdict = side == PASSAGE_UNDER ? VERDICT_SCRAPES : VERDICT_STRIKES;
        if (!search->request->wants_only_verdict) {
            find_stretches(search, side);
        }
        struct passage_stretch point = {gaps->worst.progress, gaps->worst.progress, gaps->worst};
        search->pile.is_out_of_memory |=
            gaps->stretch_count == 0 &&
            !ARRAY_PUSH(gaps->stretches, gaps->stretch_capacity, gaps->stretch_count, point);
    }
}

static void judge_angles(const struct course_search *search) {
    struct passage_result *result = search->result;
    for (enum passage_angle angle = 0; angle < PASSAGE_ANGLES; angle++) {
        result->peaks[angle] = search->peaks[0][angle];
        for (size_t body = 0; body < search->body_count; body++) {
            struct passage_peak peak = search->peaks[body][angle];
            double limit = search->request->limits[body][angle];
            if (peak.value > result->peaks[angle].value) {
                result->peaks[angle] = peak;
            }
            if (peak.value > limit && peak.progress < result->block.progress) {
                result->block = (struct passage_block){peak.progress, BLOCKED_BY_ANGLE, angle,
                                                       body,          peak.value,       limit};
            }
        }
    }
}

static void judge(struct course_search *search) {
    struct passage_result *result = search->result;
    const struct course *course = search->passage->course;
    judge_gaps(search);
    judge_angles(search);
    if (result->climb_count > 0 && result->climbs[0].progress <= result->block.progress) {
        result->block =
            (struct passage_block){result->climbs[0].progress, .cause = BLOCKED_BY_STEP};
    }
    if (course->slides_at <= lesser(result->reached, result->block.progress)) {
        result->block = (struct passage_block){course->slides_at, .cause = BLOCKED_BY_SLIDE};
    }
    if (isfinite(result->block.progress)) {
        result->verdict = VERDICT_BLOCKED;
    }
    if (search->request->wants_lift && !search->request->wants_only_verdict &&
        result->gaps[PASSAGE_UNDER].stretch_count > 0) {
        result->lift = result->reached < (double)course->step_count ? INFINITY : find_lift(search);
    }
}

bool passage_check(const struct passage_request *request, struct passage_result *result,
                   struct diagnostics *diagnostics) {
    const struct passage *passage = &request->passage;
    *result = (struct passage_result){.off = INFINITY,
                                      .block.progress = INFINITY,
                                      .reached = (double)passage->course->step_count};
    struct course_search search = {request, passage, result,
                                   .body_count = 1 + passage->train->count};
    for (size_t body = 0; body < search.body_count; body++) {
        search.builds[body] = build_of(passage, body);
        for (enum passage_angle angle = 0; angle < PASSAGE_ANGLES; angle++) {
            search.peaks[body][angle].value = -INFINITY;
        }
    }
    bool stands = passage_place(passage, 0).status == TRUNDLE_OK;
    for (enum passage_side side = 0; side < PASSAGE_SIDES; side++) {
        search.leasts[side].gap.clearance = stands ? INFINITY : NAN;
    }
    (request->wants_only_verdict ? find_verdict : find_extremes)(&search);
    if (isinf(result->off) && !search.is_cancelled) {
        judge(&search);
    }
    free(search.pile.triangles);
    if (search.is_cancelled) {
        return diag_fail(diagnostics, "cancelled");
    }
    return !search.pile.is_out_of_memory || diag_no_memory(diagnostics);
}

void passage_result_free(struct passage_result *result) {
    for (enum passage_side side = 0; side < PASSAGE_SIDES; side++) {
        free(result->gaps[side].stretches);
    }
    free(result->climbs);
    *result = (struct passage_result){0};
}
