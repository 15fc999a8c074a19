/* The halving of spans, in the order of driving, until no doubt is left. */
#include "lib/base/array.h"
#include "lib/check/surface/search.h"

/* m. The poses of a span this short are neighbours in Q16.16, with hardly any between them. */
#define SHORTEST_SPAN (4 * LSB)

/* m. The ends of a stretch, and the edge of the ground, are found to this. */
#define PLACE_TOLERANCE 0.5e-3

static bool is_interrupted(const struct course_search *search) {
    return search->is_cancelled || search->pile.is_out_of_memory;
}

/* ---- Angles ---- */

/* For a verdict alone, an angle with no limit does not matter. */
static double angle_at(const struct course_search *search, const struct passage_pose *pose,
                       size_t body, enum passage_angle angle) {
    if (search->request->wants_only_verdict && isinf(search->request->limits[body][angle])) {
        return -INFINITY;
    }
    return passage_angle(search->passage, pose, body, angle);
}

static void note_angle(struct course_search *search, double progress, size_t body,
                       enum passage_angle angle, double value) {
    struct passage_peak *peak = &search->peaks[body][angle];
    if (value > peak->value) {
        *peak = (struct passage_peak){progress, value, body};
    }
    if (search->request->wants_only_verdict && value > search->request->limits[body][angle]) {
        search_stop(search, progress);
    }
}

/* How much more an angle may be than its poses show, less what is only their rounding. A joint's is
 * between two links. Tipping also counts how the wheels move about the centre of mass. */
static double unseen_angle(const struct build *build, const struct sway *sway,
                           enum passage_angle angle) {
    if (angle == PASSAGE_ARTICULATION) {
        return 0;
    }
    double turn = angle == PASSAGE_TILT ? norm((struct vector){sway->pitch, sway->roll})
                                        : 2 * greater(sway->joint, sway->axle_roll);
    if (angle == PASSAGE_TIPPING) {
        turn +=
            (sway->parting + turn * (build->radii[0] + build->pivot_height)) / build->mass_height;
    }
    return turn - ROUNDING / lesser(build->lever, build->track);
}

/* Takes in the poses' values, and says whether one between them may matter. */
static bool angle_may_hide(struct course_search *search, const struct span *span, size_t body,
                           enum passage_angle angle) {
    double values[SPAN_POSES];
    double bound = -INFINITY;
    for (int pose = FROM; pose <= TO; pose++) {
        values[pose] = angle_at(search, span->poses[pose], body, angle);
        if (isinf(values[pose])) {
            return false;
        }
        note_angle(search, span->poses[pose]->progress, body, angle, values[pose]);
        bound = greater(bound, values[pose]);
    }
    if (angle == PASSAGE_STEER) {
        return false; /* within a step it is steady, or only rises or falls */
    }
    bound += fabs(values[FROM] + values[TO] - 2 * values[MIDDLE]) / 4 +
             unseen_angle(&search->builds[body], &span->sways[body], angle);
    double peak = search->peaks[body][angle].value;
    double limit = search->request->limits[body][angle];
    return (peak <= limit && bound > limit + LSB + search->request->angle_slack) ||
           (!search->request->wants_only_verdict && bound > peak + PASSAGE_ANGLE_TOLERANCE);
}

static bool angles_may_hide(struct course_search *search, const struct span *span) {
    bool may_hide = false;
    for (size_t body = 0; body < search->body_count; body++) {
        for (enum passage_angle angle = 0; angle < PASSAGE_ANGLES; angle++) {
            may_hide |= angle_may_hide(search, span, body, angle);
        }
    }
    return may_hide;
}

/* ---- Gaps ---- */

static void note_gap(struct course_search *search, const struct passage_pose *pose,
                     enum passage_side side, struct shortlist list) {
    struct passage_gap gap = gap_at(search, pose, side, list);
    struct passage_least *least = &search->leasts[side];
    if (gap.clearance < least->gap.clearance) {
        *least = (struct passage_least){pose->progress, gap};
    }
    if (search->request->wants_only_verdict && gap.clearance < search->request->margins[side]) {
        search_stop(search, pose->progress);
    }
}

void search_note(struct course_search *search, const struct passage_pose *pose,
                 const struct doubts *doubts) {
    for (size_t body = 0; body < search->body_count && doubts->angles; body++) {
        for (enum passage_angle angle = 0; angle < PASSAGE_ANGLES; angle++) {
            note_angle(search, pose->progress, body, angle, angle_at(search, pose, body, angle));
        }
    }
    for (enum passage_side side = 0; side < PASSAGE_SIDES; side++) {
        if (doubts->gaps[side]) {
            note_gap(search, pose, side, doubts->near[side]);
        }
    }
}

/* A gap matters if it is well under the least, or is the first to be under the margin. */
static double gap_that_matters(const struct course_search *search, enum passage_side side) {
    double margin = search->request->margins[side];
    double least = search->leasts[side].gap.clearance;
    if (search->request->wants_only_verdict || search->lists_stretches) {
        return margin - greater(PASSAGE_MARGIN_TOLERANCE, search->request->length_slack);
    }
    return greater(least - PASSAGE_GAP_TOLERANCE,
                   least >= margin ? margin - PASSAGE_MARGIN_TOLERANCE : -INFINITY);
}

/* Lists the span as under the margin if all its poses are, or if one is and it is short. */
static bool list_stretch(struct course_search *search, const struct span *span,
                         enum passage_side side, struct shortlist list) {
    struct passage_stretch own = {span->poses[FROM]->progress, span->poses[TO]->progress,
                                  .worst.gap.clearance = INFINITY};
    int under = 0;
    for (int pose = FROM; pose <= TO; pose++) {
        struct passage_gap gap = gap_at(search, span->poses[pose], side, list);
        if (gap.clearance < search->request->margins[side]) {
            under++;
        } else if (span->length > PLACE_TOLERANCE) {
            return false;
        }
        if (gap.clearance < own.worst.gap.clearance) {
            own.worst = (struct passage_least){span->poses[pose]->progress, gap};
        }
    }
    if (under == 0) {
        return false;
    }
    struct passage_gaps *gaps = &search->result->gaps[side];
    if (gaps->stretch_count > 0 && gaps->stretches[gaps->stretch_count - 1].to >= own.from) {
        struct passage_stretch *last = &gaps->stretches[gaps->stretch_count - 1];
        last->to = own.to;
        last->worst = own.worst.gap.clearance < last->worst.gap.clearance ? own.worst : last->worst;
    } else if (!ARRAY_PUSH(gaps->stretches, gaps->stretch_capacity, gaps->stretch_count, own)) {
        search->pile.is_out_of_memory = true;
    }
    return true;
}

/* ---- One span ---- */

/* Of the first pose after the start that is not there, or whose underside is off the ground. */
static trundle_status failure_in(const struct course_search *search, const struct span *span,
                                 bool looks_under) {
    trundle_status status = TRUNDLE_OK;
    for (int pose = MIDDLE; pose <= TO && status == TRUNDLE_OK; pose++) {
        status = looks_under ? passage_gap(search->passage, span->poses[pose], PASSAGE_UNDER).status
                             : span->poses[pose]->status;
    }
    return status;
}

static void stop_for(struct course_search *search, double progress, trundle_status status) {
    struct passage_result *result = search->result;
    if (progress <= result->reached) {
        result->off = status == TRUNDLE_OFF_SURFACE ? progress : INFINITY;
        result->block = (struct passage_block){progress, .cause = BLOCKED_BY_STEEPNESS};
        search_stop(search, progress);
    }
}

static bool has_doubt(const struct doubts *doubts) {
    return doubts->edge || doubts->climbs || doubts->angles || doubts->gaps[PASSAGE_UNDER] ||
           doubts->gaps[PASSAGE_OVER] || doubts->gaps[PASSAGE_BESIDE];
}

static void apply_bounds(struct course_search *search, const struct span *span,
                         struct doubts *doubts) {
    doubts->edge = doubts->edge && !span_is_on_ground(search, span);
    doubts->climbs = doubts->climbs && climbs_may_hide(search, span, doubts);
    doubts->angles = doubts->angles && angles_may_hide(search, span);
    for (enum passage_side side = 0; side < PASSAGE_SIDES; side++) {
        doubts->gaps[side] = doubts->gaps[side] &&
                             !gaps_stay_above(search, span, side, gap_that_matters(search, side),
                                              &doubts->near[side]);
    }
}

/* Removes what doubts it can, and returns the status of what stops the vehicle, if anything does.
 */
static trundle_status weigh(struct course_search *search, struct span *span,
                            struct doubts *doubts) {
    trundle_status status = failure_in(search, span, false);
    if (status != TRUNDLE_OK) {
        return status;
    }
    for (enum passage_side side = 0; side < PASSAGE_SIDES && search->lists_stretches; side++) {
        doubts->gaps[side] =
            doubts->gaps[side] && !list_stretch(search, span, side, doubts->near[side]);
    }
    if (has_doubt(doubts) && span->length > SHORTEST_SPAN && span->length < search->longest_try &&
        span_bound(search, span, doubts)) {
        apply_bounds(search, span, doubts);
    }
    if (!search->lists_stretches) {
        search_note(search, span->poses[MIDDLE], doubts);
    }
    if (doubts->edge) {
        status = failure_in(search, span, true);
        doubts->edge = status != TRUNDLE_OK ||
                       span->length > greater(PLACE_TOLERANCE, search->request->length_slack);
    }
    return status;
}

/* A trailer that is pushed past a right angle is driven into by what pushes it. */
static bool jackknifes(const struct course_search *search, const struct passage_pose *pose) {
    bool folds = false;
    for (size_t body = 1; body < search->body_count && pose->plan.reverses; body++) {
        folds |= passage_angle(search->passage, pose, body, PASSAGE_ARTICULATION) >
                 greater(search->request->limits[body][PASSAGE_ARTICULATION], M_PI / 2);
    }
    return folds;
}

static void walk(struct course_search *search, const struct passage_pose *from,
                 const struct passage_pose *to, struct doubts doubts, bool follows_wheels) {
    if (from->progress >= search->result->reached || is_interrupted(search)) {
        return;
    }
    struct passage_pose middle =
        passage_place(search->passage, (from->progress + to->progress) / 2);
    struct span span = {.poses = {from, &middle, to}};
    span.length = span_length(search, &span);
    size_t pile_count = search->pile.count;
    trundle_status status = weigh(search, &span, &doubts);
    bool is_shortest = span.length <= SHORTEST_SPAN;
    if (!is_shortest && (status != TRUNDLE_OK || has_doubt(&doubts))) {
        walk(search, from, &middle, doubts, follows_wheels);
        walk(search, &middle, to, doubts, follows_wheels);
    } else if (status != TRUNDLE_OK) {
        stop_for(search, from->progress, status);
        if (follows_wheels) {
            climbs_end_short(search);
        }
    } else {
        /* The ground ahead is likely to be as rough, and a bound that fails is dear. */
        search->longest_try = 3 * span.length;
        if (is_shortest && !search->lists_stretches) {
            search_note(search, from, &doubts);
            search_note(search, to, &doubts);
        }
        if (follows_wheels) {
            climbs_follow(search, from, &middle, is_shortest);
            climbs_follow(search, &middle, to, is_shortest);
        }
    }
    search->pile.count = pile_count;
}

void search_show_progress(struct course_search *search, double share) {
    const struct passage_request *request = search->request;
    share = search->share_from + share * (search->share_to - search->share_from);
    search->is_cancelled |= request->on_progress && !request->on_progress(request->context, share);
}

void search_walk(struct course_search *search, double from, double to,
                 const struct doubts *doubts) {
    search->longest_try = INFINITY;
    struct passage_pose last = passage_place(search->passage, from);
    trundle_status status =
        doubts->edge ? passage_gap(search->passage, &last, PASSAGE_UNDER).status : last.status;
    if (status != TRUNDLE_OK) {
        stop_for(search, from, status);
        return;
    }
    while (last.progress < lesser(to, search->result->reached) && !is_interrupted(search)) {
        struct passage_pose next =
            passage_place(search->passage, lesser(floor(last.progress) + 1, to));
        walk(search, &last, &next, *doubts, doubts->climbs);
        if (next.status == TRUNDLE_OK && jackknifes(search, &next)) {
            search_stop(search, next.progress);
        }
        last = next;
        search_show_progress(search, (last.progress - from) / (to - from));
    }
}
