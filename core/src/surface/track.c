/* One wheel's way from pose to pose: what it rolls, and whether it meets a step that is too high.
 *
 * A wheel's step is greatest as it first touches a face, which is between two poses. The top of
 * the face stays where it is, so that step is about the later pose's plus the wheel's rise. */
#include "trip.h"

#include "../fixed/angle.h"
#include "../fixed/divide.h"
#include "vector.h"

/* m. A rise or an excess of no more than this may be rounding. */
#define ROUNDING 6

/* ---- The rule ---- */

HOT void trundle_set_rule(struct wheel_rule *rule, const trundle_surface_scene *scene, q16 max_step,
                          const trundle_point *underside, uint32_t count) {
    if (max_step == 0 && rule->radius > 0) {
        max_step = rule->radius;
    } else if (max_step == 0) {
        max_step = TRUNDLE_NO_LIMIT;
        for (uint32_t i = 0; i < count; i++) {
            max_step = clamp(underside[i].y, 0, max_step);
        }
    }
    rule->max_step = max_step;
    /* A wheel is on its way up a step of height h for sqrt(R^2 - (R - h)^2). Nothing on a height
     * map is narrower than a cell. */
    const q16 climb = max_step >= rule->radius
                          ? rule->radius
                          : trundle_other_leg(rule->radius, rule->radius - max_step);
    rule->reach = greatest(climb, (q16)(scene->map.spacing >> 17));
}

/* ---- Steps ---- */

NEVER_INLINE q16 trundle_plan_move(const struct track *track, const trundle_wheel3 *wheel) {
    const int32_t x = (int32_t)magnitude(wheel->centre.x - track->centre.x);
    const int32_t z = (int32_t)magnitude(wheel->centre.z - track->centre.z);
    return greatest(x, z) + least(x, z) / 2;
}

/* How far a tyre reaches from its centre along one axis of the plan, given its axle's parts along
 * that one and along the other two, which a turn may have changed. */
static q16 extent(const struct wheel_rule *rule, int32_t along_q30, uint32_t across_q30,
                  uint32_t turned_q30) {
    const int32_t turned = (int32_t)(turned_q30 < ONE(30) ? turned_q30 : ONE(30));
    const int32_t across = (int32_t)(across_q30 < ONE(30) ? across_q30 : ONE(30));
    return trundle_mix_q30(rule->radius, across + least(turned, ONE(30) - across), rule->half_width,
                           (int32_t)magnitude(along_q30)) +
           trundle_scale_q30(rule->half_width, turned);
}

HOT void trundle_survey_track(const struct surface_trip *trip, const struct wheel_rule *rule,
                              const struct track *track, const trundle_wheel3 *wheel,
                              struct survey *survey) {
    const trundle_point3 *from = &track->centre;
    const trundle_point3 *to = &wheel->centre;
    const trundle_direction *axis = &wheel->axis;
    const uint32_t turned_q30 = 2 * magnitude(trip->turn); /* Q32 turns times 8, for 2 pi */
    const uint32_t lean_q30 = magnitude(axis->y);
    /* The way bows out from the chord by an eighth of its length times its turn. */
    const q16 bow = mul_high(trundle_plan_move(track, wheel), (int32_t)magnitude(trip->turn)) + 8;
    const q16 x = bow + extent(rule, axis->x, magnitude(axis->z) + lean_q30, turned_q30);
    const q16 z = bow + extent(rule, axis->z, magnitude(axis->x) + lean_q30, turned_q30);
    trundle_box box;
    box.west = least(from->x, to->x) - x;
    box.north = least(from->z, to->z) - z;
    box.east = greatest(from->x, to->x) + x;
    box.south = greatest(from->z, to->z) + z;
    trundle_survey(trip->scene, to, &box, survey);
}

/* Whether the wheel may have passed a face that neither pose touches. */
NEVER_INLINE static int32_t may_have_passed_a_face(const struct surface_trip *trip,
                                                   const struct wheel_rule *rule,
                                                   const struct track *track,
                                                   const trundle_wheel3 *wheel) {
    struct survey survey;
    trundle_survey_track(trip, rule, track, wheel, &survey);
    return survey.slope > Q16_ONE &&
           (int64_t)survey.highest - survey.lowest > (int64_t)rule->max_step / 2;
}

HOT void trundle_judge_wheel(struct surface_trip *trip, const struct wheel_rule *rule,
                             const struct track *track, const trundle_wheel3 *wheel) {
    if (rule->max_step == TRUNDLE_NO_LIMIT) {
        return;
    }
    const q16 limit = least(rule->max_step, 2 * PATCH_RELIEF) + ROUNDING;
    const q16 move = trundle_plan_move(track, wheel);
    const q16 rise = rescale(moved(track->foot, wheel->centre.y), LENGTH_Q, 16);
    const q16 climb = wheel->step + rise;
    const int32_t is_short = move <= rule->reach;
    if (rise > ROUNDING) {
        if (wheel->step > limit && is_short) {
            trundle_stop(trip, TRUNDLE_STEP_TOO_HIGH);
        } else if (climb > limit && (wheel->step > 0 || rise > move)) {
            trundle_doubt(trip, TRUNDLE_STEP_TOO_HIGH);
        } else if (track->step > limit) { /* it may have climbed, or left the face */
            trundle_doubt(trip, TRUNDLE_OK);
        }
    }
    /* On its way to a new face, it may first have gone down. */
    if (wheel->step > 0 && wheel->step <= limit && climb > track->step + ROUNDING &&
        climb + move / 2 > limit) {
        trundle_doubt(trip, TRUNDLE_OK);
    }
    /* A knife edge that stays on a face need not feel its way along it. */
    const int32_t stays =
        wheel->step > 0 && track->step > 0 && rule->reach == 0 && move > 4 * ROUNDING;
    if (!is_short && !stays && is_clear_so_far(trip) &&
        may_have_passed_a_face(trip, rule, track, wheel)) {
        /* A wall of triangles may be thinner than any move. */
        const int32_t is_through =
            trip->is_finest && trip->scene->mesh != NULL && rise >= -ROUNDING &&
            trundle_rise_between(trip->scene, &track->centre, &wheel->centre) + rule->radius >
                limit;
        trundle_doubt(trip, is_through ? TRUNDLE_STEP_TOO_HIGH : TRUNDLE_OK);
    }
}

/* ---- Rolling ---- */

void trundle_track_open(struct track *track, const struct surface_trip *trip,
                        const trundle_wheel3 *wheel, q16 foot) {
    track->centre.x = wheel->centre.x + trip->tiles_x;
    track->centre.y = wheel->centre.y;
    track->centre.z = wheel->centre.z + trip->tiles_z;
    track->step = wheel->step;
    track->foot = foot;
    track->rolled = 0;
}

int32_t trundle_arc_excess(int32_t length, int32_t turn) {
    const int32_t factor_q14 = 26951;                                         /* (2 pi)^2 / 24 */
    const int32_t turn_q17 = clamp(rescale(turn, 32, 17), -ONE(15), ONE(15)); /* a quarter turn */
    const int32_t share_q32 = mul_short(turn_q17 * turn_q17, factor_q14);     /* Q34 by Q14 */
    return mul_high(length, share_q32);
}

HOT void trundle_track_keep(struct track *track, const struct wheel_rule *rule,
                            const trundle_wheel3 *wheel, int32_t turn, int32_t slide) {
    const int32_t x = moved(track->centre.x, wheel->centre.x);
    const int32_t y = moved(track->centre.y, wheel->centre.y);
    const int32_t z = moved(track->centre.z, wheel->centre.z);
    int64_t square = trundle_product(x, x) + trundle_product(y, y) + trundle_product(z, z);
    if (slide != 0) {
        square -= trundle_product(slide, slide);
    }
    const int32_t chord = trundle_root(square);
    const int32_t arc = chord + trundle_arc_excess(chord, turn);
    const int32_t is_backward =
        mul_short(x, rescale(wheel->axis.z, 30, 14)) < mul_short(z, rescale(wheel->axis.x, 30, 14));
    track->rolled = wrapping_add(track->rolled, is_backward ? -arc : arc);
    track->foot = wheel->step - ROUNDING > rule->max_step ? least(track->foot, wheel->centre.y)
                                                          : wheel->centre.y;
    track->step = wheel->step;
    copy_point(&track->centre, &wheel->centre);
}

HOT int64_t trundle_spin_of(int64_t rolled, q16 radius) {
    if (radius == 0) {
        return 0;
    }
    uint64_t size = rolled < 0 ? 0U - (uint64_t)rolled : (uint64_t)rolled;
    uint64_t size_q32 = size << (32 - LENGTH_Q);
    int64_t spin = (int64_t)trundle_divide_wide(size_q32 + (uint32_t)radius / 2, (uint32_t)radius);
    return rolled < 0 ? -spin : spin;
}
