/* The least vertical gap under a body. For the pose that is given, it is within 2 LSB where the
 * ground's slope is up to 1, and the error grows with the slope.
 *
 * Along one straight edge of the underside, it is at an end, or where the ground comes nearest in
 * between: at one of a polyline's points, or where the edge would touch smooth ground if lowered.
 */
#include "../fixed/divide.h"
#include "../ground/peak.h"
#include "car.h"

/* The most of an edge that is searched at once on smooth ground. */
#define LONGEST_PART Q16_INT(16)

/* A point of the underside in the world, and the ground below it. */
struct station {
    trundle_point at;
    q16 ground;
    struct ground_sample sample; /* on smooth ground */
};

struct outline_search {
    const trundle_prepared_ground *ground;
    struct line_cursor line;   /* on a polyline */
    const trundle_point *edge; /* the one in hand: its two ends, in the body's frame */
    q16 start_x, run;          /* where it starts in the world, and how far it goes */

    /* The least so far: under which edge, and how far along it in x. */
    q16 gap;
    trundle_point on_ground;
    const trundle_point *least_edge;
    q16 least_along, least_run;
};

/* Notes a gap above the ground at x, under the edge in hand. */
ALWAYS_INLINE void consider(struct outline_search *search, q16 x, q16 underside, q16 ground) {
    const q16 gap = saturating_sub(underside, ground);
    if (gap < search->gap) {
        search->gap = gap;
        search->on_ground.x = x;
        search->on_ground.y = ground;
        search->least_edge = search->edge;
        search->least_along = x - search->start_x;
        search->least_run = search->run;
    }
}

/* ---- Polylines ---- */

HOT static void look_below_polyline(struct outline_search *search, struct station *station) {
    const struct line_cursor *line = &search->line;
    /* Where the line below is too low to matter, its higher end serves, and saves a division. */
    station->ground = greatest(line->behind.y, line->ahead.y);
    if (station->at.x <= line->behind.x || station->at.x >= line->ahead.x ||
        saturating_sub(station->at.y, station->ground) < search->gap) {
        station->ground = trundle_polyline_height(search->ground, &search->line, station->at.x);
    }
}

/* An edge that keeps its slope, and is lifted by any point above it. The query's floor is the
 * height of its lower end. */
struct lifted_edge {
    struct point_query query;
    q16 low_x;
    uint32_t run, rise;
    uint32_t shift;   /* makes the run 31 bits long; 0 until the slope is needed */
    int32_t slope;    /* 2^33 rise / (run 2^shift) */
    trundle_point on; /* the last point to lift it */
};

/* The edge's climb to the point is within 3/4 LSB. */
HOT static void lift_edge(struct point_query *query, q16 x, q16 y) {
    struct lifted_edge *edge = (struct lifted_edge *)query;
    if (edge->shift == 0) {
        edge->shift = count_leading_zeros(edge->run) - 1;
        edge->slope = (int32_t)trundle_scaled_quotient(edge->rise, edge->run << edge->shift, 33);
    }
    const int32_t along = (int32_t)(magnitude(x - edge->low_x) << edge->shift);
    const q16 climb = round_to(mul_high(edge->slope, along), 17, 16);
    if ((uint32_t)y - (uint32_t)query->floor > (uint32_t)climb) {
        query->floor = y - climb;
        edge->on.x = x;
        edge->on.y = y;
    }
}

/* Lowers the edge by the least gap so far, and sees whether any point under it lifts it again. */
HOT static void search_points(struct outline_search *search, const struct station *left,
                              const struct station *right) {
    const trundle_prepared_ground *ground = search->ground;
    struct line_cursor *line = &search->line;
    if (line->behind.x > left->at.x || line->ahead.x <= left->at.x) {
        ground->given.kind->seek(ground, left->at.x, line);
    }
    if (line->ahead.x >= right->at.x) {
        return;
    }
    const trundle_point *low = left->at.y < right->at.y ? &left->at : &right->at;
    const q16 lowered = saturating_sub(low->y, search->gap);
    struct lifted_edge edge;
    edge.query.floor = lowered;
    edge.query.visit = lift_edge;
    edge.low_x = low->x;
    edge.run = (uint32_t)(right->at.x - left->at.x);
    edge.rise = magnitude(right->at.y - left->at.y);
    edge.shift = 0;
    ground->given.kind->pass(ground, line, right->at.x, &edge.query);
    if (edge.query.floor != lowered) {
        consider(search, edge.on.x, low->y + (edge.on.y - edge.query.floor), edge.on.y);
    }
}

/* The cursor passes the edge's points on its way to the end. */
HOT static void search_polyline(struct outline_search *search, const struct station *start,
                                struct station *end) {
    search_points(search, search->run > 0 ? start : end, search->run > 0 ? end : start);
    look_below_polyline(search, end);
}

/* ---- Smooth ground ---- */

/* Saturated at +-64. */
HOT static int32_t edge_slope(const struct station *left, const struct station *right) {
    const q16 rise = right->at.y - left->at.y;
    const uint32_t run = (uint32_t)(right->at.x - left->at.x);
    return with_sign(magnitude(rise) / 64 < run ? trundle_scaled_quotient(magnitude(rise), run, 25)
                                                : INT32_MAX,
                     rise);
}

/* Within 3/4 LSB. A short edge's slope is exact enough to spare a division. */
HOT static q16 edge_height(const struct station *left, const struct station *right,
                           int32_t slope_q25, q16 x) {
    const q16 along = x - left->at.x;
    if (along <= LONGEST_PART && magnitude(slope_q25) < INT32_MAX) {
        return left->at.y + round_to(mul_high_rough(slope_q25, rescale(along, 16, 26)) + 1, 19, 16);
    }
    return left->at.y + trundle_muldiv(right->at.y - left->at.y, along, right->at.x - left->at.x);
}

HOT static void look_below_smooth(struct outline_search *search, struct station *station) {
    search->ground->given.kind->sample(search->ground, station->at.x, 0, &station->sample);
    station->ground = from_local(station->sample.height, station->sample.base);
}

/* The ground less the edge, which starts from the ground at its left end. */
struct lowered_edge {
    struct peak_search peak;
    trundle_point origin;
    int32_t slope_q25;
};

HOT static void set_probe(const struct lowered_edge *edge, const struct ground_sample *sample,
                          struct probe *probe) {
    probe->height = height_from(sample, edge->origin.y);
    if (probe->x != 0) {
        probe->height -= trundle_mul_q30(edge->slope_q25, rescale(probe->x, LOCAL_Q, LOCAL_Q + 5));
    }
    probe->slope_q24 = sample->slope_q25 / 2 - edge->slope_q25 / 2;
    probe->residual = probe->slope_q24 / 2;
}

HOT static void measure_edge(const struct peak_search *peak, struct probe *probe) {
    const struct lowered_edge *edge = (const struct lowered_edge *)peak;
    struct ground_sample sample;
    peak->ground->given.kind->sample(peak->ground, edge->origin.x, probe->x, &sample);
    set_probe(edge, &sample, probe);
}

HOT static void lower_edge(struct outline_search *search, const struct station *left,
                           const struct station *right, int32_t slope_q25) {
    struct lowered_edge edge;
    struct probe first;
    struct probe last;
    edge.origin.x = left->at.x;
    edge.origin.y = left->ground;
    edge.slope_q25 = slope_q25;
    first.x = 0;
    last.x = local_length(right->at.x - left->at.x);
    set_probe(&edge, &left->sample, &first);
    set_probe(&edge, &right->sample, &last);

    /* The gap is the one at the left end, less the height of a probe. */
    const q16 left_gap = saturating_sub(left->at.y, left->ground);
    const local to_beat =
        greatest(trundle_to_local(left_gap, search->gap), greatest(first.height, last.height));
    edge.peak.ground = search->ground;
    edge.peak.measure = measure_edge;
    edge.peak.scale = local_length(search->ground->feature_size);
    edge.peak.last_step = edge.peak.scale;
    edge.peak.is_concave = 0;
    edge.peak.x = 0;
    edge.peak.height = to_beat;
    trundle_find_peak(&edge.peak, &first, &last);
    if (edge.peak.height > to_beat) {
        const q16 x = from_local(clamp(edge.peak.x, 0, last.x), left->at.x);
        const q16 underside = edge_height(left, right, slope_q25, x);
        consider(
            search, x, underside,
            saturating_sub(underside, saturating_sub(left_gap, from_local(edge.peak.height, 0))));
    }
}

HOT static void search_smooth(struct outline_search *search, const struct station *start,
                              struct station *end) {
    const struct station *left = search->run > 0 ? start : end;
    const struct station *right = search->run > 0 ? end : start;
    look_below_smooth(search, end);
    const q16 change = saturating_sub(saturating_sub(end->at.y, end->ground),
                                      saturating_sub(start->at.y, start->ground));
    if (trundle_is_monotonic(search->ground, right->at.x - left->at.x, change)) {
        return;
    }
    const int32_t slope_q25 = edge_slope(left, right);
    if (rescale((int32_t)magnitude(slope_q25), 25, 16) > search->ground->max_slope) {
        return; /* steeper than the ground ever is, so nearest at an end */
    }
    struct station joints[2];
    const struct station *from = left;
    for (int32_t i = 0; right->at.x - from->at.x > LONGEST_PART; i = 1 - i) {
        joints[i].at.x = from->at.x + LONGEST_PART;
        joints[i].at.y = edge_height(left, right, slope_q25, joints[i].at.x);
        look_below_smooth(search, &joints[i]);
        consider(search, joints[i].at.x, joints[i].at.y, joints[i].ground);
        lower_edge(search, from, &joints[i], slope_q25);
        from = &joints[i];
    }
    lower_edge(search, from, right, slope_q25);
}

/* ---- Any ground ---- */

struct gap_methods {
    void (*look_below)(struct outline_search *search, struct station *station);
    /* Looks below the end too. Pitch can put that behind the start, but it is not straight above.
     */
    void (*search_edge)(struct outline_search *search, const struct station *start,
                        struct station *end);
};

static const struct gap_methods by_family[GROUND_FAMILIES] = {
    [GROUND_SMOOTH] = {look_below_smooth, search_smooth},
    [GROUND_POLYLINE] = {look_below_polyline, search_polyline},
};

/* Notes the gap at a corner of the underside. */
HOT static void consider_corner(struct outline_search *search, const trundle_point *corner,
                                const struct station *station) {
    search->edge = corner;
    search->start_x = station->at.x;
    consider(search, station->at.x, station->at.y, station->ground);
}

HOT static void report_gap(const struct outline_search *search, trundle_gap *gap) {
    const trundle_point *edge = search->least_edge;
    gap->clearance = search->gap;
    gap->on_ground.x = search->on_ground.x;
    gap->on_ground.y = search->on_ground.y;
    gap->on_body.x = edge->x;
    gap->on_body.y = edge->y;
    if (search->least_along != 0) {
        const int32_t fraction = (int32_t)trundle_scaled_quotient(magnitude(search->least_along),
                                                                  magnitude(search->least_run), 30);
        gap->on_body.x += trundle_mul_q30(edge[1].x - edge->x, fraction);
        gap->on_body.y += trundle_mul_q30(edge[1].y - edge->y, fraction);
    }
}

HOT trundle_status trundle_least_gap(const trundle_prepared_ground *ground,
                                     const trundle_transform *body, const trundle_point *underside,
                                     uint32_t count, trundle_gap *gap) {
    const struct gap_methods *methods = &by_family[ground->given.kind->family];
    struct station ends[2];
    struct outline_search search;
    search.ground = ground;
    search.gap = Q16_MAX;
    search.line.behind.x = Q16_MAX; /* nowhere yet */
    search.line.ahead.x = Q16_MAX;
    search.line.behind.y = 0;
    search.line.ahead.y = 0;
    for (uint32_t i = 0; i < count; i++) {
        struct station *end = &ends[i % 2];
        const struct station *start = &ends[1 - i % 2];
        RETURN_IF_FAILED(trundle_to_world(body, &underside[i], &end->at));
        if (!is_defined_at(ground, end->at.x)) {
            return TRUNDLE_OUT_OF_SPAN;
        }
        search.run = i > 0 ? end->at.x - start->at.x : 0;
        if (search.run != 0) {
            methods->search_edge(&search, start, end);
        } else {
            methods->look_below(&search, end);
        }
        consider_corner(&search, &underside[i], end);
    }
    if (magnitude(search.gap) >= Q16_MAX) {
        return count == 0 ? TRUNDLE_NO_UNDERSIDE : TRUNDLE_OUT_OF_SPAN;
    }
    report_gap(&search, gap);
    return TRUNDLE_OK;
}

HOT trundle_status trundle_clearance(const trundle_scene *scene, const trundle_pose *pose,
                                     trundle_gap *gap) {
    trundle_transform body;
    RETURN_IF_FAILED(check_scene(scene, pose == NULL ? NULL : gap));
    if (scene->vehicle.underside_count == 0) {
        return TRUNDLE_NO_UNDERSIDE;
    }
    RETURN_IF_FAILED(trundle_car_transform(scene, pose, &body));
    return trundle_least_gap(&scene->rear.ground, &body, scene->vehicle.underside,
                             scene->vehicle.underside_count, gap);
}
