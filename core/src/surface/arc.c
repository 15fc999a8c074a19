/* How far an arc is safe.
 *
 * An arc is a trip that keeps a move only if no pose on the way can break a limit. Over ground
 * whose gradients all lie within a range that is S across, a wheel that moves by d strays by at
 * most
 *
 *     e = S d / 4
 *
 * from the straight line between its two heights, and never by more than the ground's relief. Near
 * a face, a move must be under half the wheel's radius. The rims at its two ends then hide all but
 * a sliver of the ground between them, and e is taken as half the move, or on the face as all of
 * it.
 *
 * Each angle strays by e over the span of the wheels that set it, and the underside by e times its
 * leverage. The clearance is that of an underside grown to cover the ground that it has passed.
 * Where these bounds leave doubt the move is halved, and if doubt is left at the finest, the arc
 * ends. So it may end early, but never late. */
#include "../fixed/angle.h"
#include "../fixed/divide.h"
#include "panel.h"
#include "trip.h"

#define FINEST_IN_A_WHEELBASE 128

struct arc_trial {
    struct surface_trip trip; /* first, so that a pointer to it points to the whole */
    q16 margin;
    int32_t excesses[LIMITS];      /* at the last pose that was kept */
    int32_t next_excesses[LIMITS]; /* at the trial */

    /* Q8: what each excess, and the gap, may stray for each metre that the wheels do. */
    int32_t gains_q8[LIMITS];
    int32_t leverage_q8;
    q16 arm; /* from the turning line to the furthest end of the vehicle */
};

/* ---- The vehicle's levers ---- */

/* length / span in Q8, rounded up and held under 2^12. */
static int32_t ratio_q8(q16 length, q16 span) {
    return least(trundle_muldiv(length, ONE(8), greatest(span, 1)), ONE(20) - 1) + 1;
}

COMPACT static void find_levers(struct arc_trial *trial) {
    const trundle_vehicle *vehicle = &trial->trip.scene->vehicle;
    /* The body's pitch is set between these, and a bogie's angle over `bogie_span`. */
    q16 back = 0;
    q16 front = vehicle->wheelbase;
    q16 bogie_span = vehicle->tandem;
    if (vehicle->tandem == 0 && trial->trip.start->wheel_count == TRUNDLE_MAX_WHEELS) {
        const int32_t is_ahead = vehicle->bogie.x > vehicle->middle_axle;
        bogie_span = is_ahead ? vehicle->wheelbase - vehicle->middle_axle : vehicle->middle_axle;
        *(is_ahead ? &front : &back) = vehicle->bogie.x;
    }
    const q16 base = front - back;
    const q16 track =
        least(vehicle->track, vehicle->middle_track != 0 ? vehicle->middle_track : Q16_MAX);
    q16 tail = -vehicle->tandem / 2;
    q16 nose = vehicle->wheelbase;
    if (vehicle->underside_count > 0) {
        tail = least(tail, vehicle->underside[0].x);
        nose = greatest(nose, vehicle->underside[vehicle->underside_count - 1].x);
    }
    const q16 line = trundle_turning_line(vehicle);
    trial->arm = greatest(nose - line, line - tail);

    /* Two wheels that stray opposite ways turn what joins them by 2 e / span. */
    const int32_t pitch_q8 = ratio_q8(Q16_INT(2), base);
    const int32_t roll_q8 = ratio_q8(Q16_INT(2), track);
    const q16 mass = (q16)magnitude(vehicle->centre_of_mass.y) + vehicle->radius;
    trial->gains_q8[LIMIT_TIPPING] = ratio_q8(2 * mass, base) + ratio_q8(2 * mass, track);
    trial->gains_q8[LIMIT_TILT] = pitch_q8 + roll_q8;
    trial->gains_q8[LIMIT_TWIST] = 2 * roll_q8;
    trial->gains_q8[LIMIT_ROCKER] = pitch_q8;
    trial->gains_q8[LIMIT_BOGIE] =
        pitch_q8 + (bogie_span > 0 ? ratio_q8(Q16_INT(2), bogie_span) : 0);
    trial->leverage_q8 = ONE(8) + ratio_q8(2 * greatest(nose - front, back - tail), base) +
                         ratio_q8(greatest(vehicle->width - track, 0), track);
}

/* Held under 2^13 m. */
static q16 times_q8(q16 length, int32_t gain_q8) {
    const int64_t product = trundle_product(length, gain_q8) >> 8;
    return product < ONE(29) ? (q16)product : ONE(29);
}

/* ---- One move ---- */

/* Paces the next move so that what it may use up is about two thirds of what there is to spare. */
static void pace(struct surface_trip *trip, int32_t spare, int32_t used) {
    if (spare / 4 < used) {
        trip->growth_q8 = clamp(trundle_muldiv(spare, 2 * ONE(8) / 3, greatest(used, 1)), ONE(7),
                                trip->growth_q8);
    }
}

/* e for one wheel. */
NEVER_INLINE static q16 stray_of(struct arc_trial *trial, uint32_t index) {
    struct surface_trip *trip = &trial->trip;
    const struct wheel_rule *rule = rule_of(trip, index);
    const struct track *track = &trip->tracks[index];
    const trundle_wheel3 *wheel = &trip->pose.wheels[index];
    struct survey survey;
    trundle_survey_track(trip, rule, track, wheel, &survey);
    /* A turning tyre's rim also swings over new ground. Q32 turns times 8 are over its radians. */
    const int32_t turned_q30 = 2 * (int32_t)magnitude(trip->turn);
    const q16 swing = trundle_scale_q30(rule->radius + rule->half_width, turned_q30);
    const q16 move = trundle_plan_move(track, wheel) + swing;
    const q16 relief =
        (q16)least((int32_t)(survey.highest / 2 - survey.lowest / 2), PATCH_RELIEF) * 2 + 2;
    if (survey.slope <= Q16_ONE) {
        /* The way bows out from its chord by d t / 8, over a slope of its own. */
        const q16 bow = trundle_scale_q30(move, turned_q30) / 8;
        return least(relief, trundle_mix_q30(move, rescale(survey.spread, 16 + 2, 30), bow,
                                             rescale(survey.slope, 16, 30)));
    }
    const q16 rise =
        rescale((int32_t)magnitude(moved(track->centre.y, wheel->centre.y)), LENGTH_Q, 16);
    const int32_t skids = trip->scene->vehicle.steering == TRUNDLE_STEER_SKID;
    const q16 sweep = swing + (skids ? trundle_scale_q30(trial->arm, turned_q30) : 0);
    const int32_t is_low = relief <= least(rule->max_step, rule->radius) / 2;
    if ((move + rise > rule->radius / 2 && !is_low) ||
        sweep > 2 * rescale(trip->finest, LENGTH_Q, 16)) {
        trundle_doubt(trip, TRUNDLE_OK);
    }
    trip->growth_q8 = ONE(8) + ONE(6);
    if (trip->is_finest) { /* a wheel that drops over an edge does so between the two heights */
        return move;
    }
    return least(relief, (wheel->step | track->step) != 0 ? move + rise : (move + rise) / 2);
}

/* The underside is at the trial. What it covered earlier in the move is within `grown`. */
NEVER_INLINE static void judge_clearance(struct arc_trial *trial, q16 stray) {
    struct surface_trip *trip = &trial->trip;
    const trundle_vehicle *vehicle = &trip->scene->vehicle;
    const trundle_transform3 *body = &trip->pose.body;
    /* How much lower than now the wheels were, square to the body, and how far back. */
    q16 sink = 0;
    q16 lift = 0;
    q16 slid = 0;
    for (uint32_t i = 0; i < trip->pose.wheel_count; i++) {
        const trundle_point3 *from = &trip->tracks[i].centre;
        const trundle_point3 *to = &trip->pose.wheels[i].centre;
        const q16 x = to->x - from->x;
        const q16 y = rescale(moved(from->y, to->y), LENGTH_Q, 16);
        const q16 z = to->z - from->z;
        const q16 up =
            trundle_mix_q30(x, body->up.x, z, body->up.z) + trundle_scale_q30(y, body->up.y);
        const q16 ahead = trundle_mix_q30(x, body->forward.x, z, body->forward.z) +
                          trundle_scale_q30(y, body->forward.y);
        sink = greatest(sink, up);
        lift = greatest(lift, -up);
        slid = greatest(slid, (q16)magnitude(ahead));
    }
    /* An overhang also goes down when the far wheels go up. */
    const q16 drop =
        stray + sink + times_q8(stray + (sink + lift) / 2, trial->leverage_q8 - ONE(8));
    const int32_t turned_q30 = 2 * (int32_t)magnitude(trip->turn);
    const q16 width = vehicle->width != 0 ? vehicle->width : vehicle->track;
    const q16 sway = (stray + sink + lift) / 2;
    const q16 along = least(slid + sway + trundle_scale_q30(width / 2, turned_q30), Q16_INT(16));
    const q16 aside = least(sway + trundle_scale_q30(trial->arm + slid, turned_q30), Q16_INT(8));
    const int32_t reverses = trip->owed < 0;
    const q16 against = trip->is_on_the_spot ? along : least(along - slid, along);
    struct underside grown;
    grown.points = vehicle->underside;
    grown.count = vehicle->underside_count;
    grown.width = width + 2 * aside;
    grown.back = reverses ? against : along;
    grown.ahead = reverses ? along : against;
    trundle_gap3 gap;
    const trundle_status status = trundle_underside_clearance(trip->scene, body, &grown, &gap);
    if (status != TRUNDLE_OK) {
        trundle_doubt(trip, status);
        return;
    }
    const q16 spare = trundle_scale_q30(gap.clearance - trial->margin, body->up.y);
    if (spare < drop) {
        trundle_doubt(trip, TRUNDLE_SCRAPES);
    }
    pace(trip, spare, drop);
}

static void judge_move(struct surface_trip *trip) {
    struct arc_trial *trial = (struct arc_trial *)trip;
    q16 stray = 0;
    for (uint32_t i = 0; i < trip->pose.wheel_count && is_clear_so_far(trip); i++) {
        stray = greatest(stray, stray_of(trial, i));
    }
    if (!is_clear_so_far(trip)) {
        return;
    }
    /* Half as much again covers what is not linear, and 8 LSB the poses' own error. */
    stray += stray / 2 + 8;
    int32_t worst[LIMITS];
    trundle_find_excesses(&trip->scene->vehicle, &trip->pose, trial->next_excesses);
    for (int32_t i = 0; i < LIMITS; i++) {
        const int32_t used = times_q8(stray, trial->gains_q8[i]);
        worst[i] = greatest(trial->excesses[i], trial->next_excesses[i]) + used;
        if (trial->next_excesses[i] > NO_EXCESS) {
            pace(trip, -trial->next_excesses[i], used);
        }
    }
    const trundle_status status = trundle_judge_excesses(NULL, worst);
    if (status != TRUNDLE_OK) {
        trundle_doubt(trip, status);
    } else if (trip->scene->vehicle.underside_count > 0) {
        judge_clearance(trial, stray);
    }
}

static void keep_move(struct surface_trip *trip) {
    struct arc_trial *trial = (struct arc_trial *)trip;
    trundle_copy_words(trial->excesses, trial->next_excesses, sizeof trial->excesses);
}

/* ---- The arc ---- */

NEVER_INLINE static void open_trial(struct arc_trial *trial, const trundle_surface_scene *scene,
                                    const trundle_surface_pose *pose) {
    trundle_headway headway;
    trundle_start_headway(&headway, pose);
    struct surface_trip *trip = &trial->trip;
    trundle_trip_open(trip, scene, pose, &headway);
    trip->judge = judge_move;
    trip->keep = keep_move;
    trip->longest *= 2;
    trip->finest = rescale(scene->vehicle.wheelbase, 16, LENGTH_Q) / FINEST_IN_A_WHEELBASE;
    trip->overreach = 2 * trip->finest;
    trundle_find_excesses(&scene->vehicle, pose, trial->excesses);
    find_levers(trial);
}

trundle_status trundle_surface_try_arc(const trundle_surface_scene *scene,
                                       const trundle_surface_pose *pose, const trundle_arc *arc,
                                       trundle_arc_end *end) {
    trundle_status status = arc == NULL ? TRUNDLE_NULL_ARGUMENT : check_pose_call(scene, pose, end);
    if (status != TRUNDLE_OK) {
        return status;
    }
    if (!trundle_is_transform3(&pose->body)) {
        return TRUNDLE_BAD_POSE;
    }
    if (magnitude(arc->distance) > TRUNDLE_MAX_SURFACE_LENGTH ||
        magnitude(arc->margin) > TRUNDLE_MAX_SURFACE_LENGTH) {
        return TRUNDLE_BAD_DISTANCE;
    }
    struct arc_trial trial;
    struct surface_trip *trip = &trial.trip;
    open_trial(&trial, scene, pose);
    trial.margin = arc->margin;
    status = trundle_trip_steer(trip, 0, arc->steer);
    if (status != TRUNDLE_OK) {
        return status;
    }
    /* With nothing owed, this only turns the wheels. */
    end->reason = trundle_trip_go(trip, 0);
    /* An arc of no length is as safe as its start. */
    const int32_t length = arc->distance == 0 ? 1 : rescale(arc->distance, 16, LENGTH_Q);
    const int32_t way = length < 0 ? -1 : 1;
    trip->owed = length;
    trip->lag = INT32_MAX;
    trip->kink = INT32_MAX; /* a corner that is cut only makes the arc end early */
    if (end->reason == TRUNDLE_OK) {
        end->reason = trundle_trip_go(trip, way);
    }
    end->distance = end->reason == TRUNDLE_OK
                        ? arc->distance
                        : way * rescale((length - trip->owed) * way, LENGTH_Q, 16);
    return TRUNDLE_OK;
}
