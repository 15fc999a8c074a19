/* Moving a vehicle over a surface: what a drive's step, a turn on the spot and an arc share.
 *
 * A trip is made of moves. For each, the vehicle is stood at a trial pose, which is judged against
 * the last one that was kept. Where the two leave doubt about what lies between them, the move is
 * halved and tried again. A trip works on its own copy of a drive, so one that fails changes
 * nothing. */
#ifndef TRUNDLE_SURFACE_TRIP_H
#define TRUNDLE_SURFACE_TRIP_H

#include "../../include/trundle/car.h"
#include "../../include/trundle/surface_train.h"
#include "scene.h"
#include "step.h"

/* Lengths along the way are Q22 metres, as heights are. */
#define LENGTH_Q HEIGHT_Q

/* What one pair of wheels may climb. */
struct wheel_rule {
    q16 radius, half_width;
    q16 max_step; /* or TRUNDLE_NO_LIMIT */
    q16 reach;    /* in a move no longer than this, it cannot pass over a step that is too high */
};

/* A wheel at the last pose that was kept. */
struct track {
    trundle_point3 centre;
    q16 step;
    q16 foot;       /* the centre's y; while the step is too high, the lowest that it has been */
    int32_t rolled; /* in this trip */
};

struct surface_trip {
    const trundle_surface_scene *scene;
    const trundle_surface_pose *start;
    /* For each trial that is clear so far, and for each that is kept. `keep` may be NULL. */
    void (*judge)(struct surface_trip *trip);
    void (*keep)(struct surface_trip *trip);

    /* The way. A length s of it turns the heading by s sine / lever. */
    int32_t sine_q30, lever_q24;
    int32_t is_on_the_spot;
    int32_t longest, finest; /* move */
    int32_t lag;             /* how far from its end the trip may stop, either way */
    int32_t kink;      /* how far a move may rise or fall from what the last led it to expect */
    int32_t overreach; /* how much further than its end it aims */

    /* The last pose that was kept. These four are as in a drive: */
    trundle_plan plan;
    int32_t owed, run, rise;
    q16 height;                 /* of the middle of the turning line */
    struct wheel_rule rules[2]; /* for the rest of the wheels, and for the front ones */
    struct track tracks[TRUNDLE_MAX_WHEELS];
    int32_t has_moved;
    q16 tiles_x, tiles_z; /* how far the start was moved, by whole tiles */

    /* The trial */
    trundle_placement placement;
    trundle_surface_pose pose;
    int32_t turn;          /* Q32 turns, since the last that was kept */
    int32_t growth_q8;     /* how much longer the next may be: from 1/2 to 2 */
    int32_t is_finest;     /* 1 if the move cannot be halved */
    int32_t is_in_doubt;   /* 1 if a shorter move might end otherwise */
    trundle_status status; /* what stops the vehicle; if it is in doubt, what may */
};

/* Starts from a pose, with no more to judge than the vehicle's own limits. */
void trundle_trip_open(struct surface_trip *trip, const trundle_surface_scene *scene,
                       const trundle_surface_pose *start, const trundle_headway *headway);

/* Sets the way, for a signed distance at a steer. */
trundle_status trundle_trip_steer(struct surface_trip *trip, q16 distance, q16 steer);

/* Sets the way, for a turn on the spot. */
trundle_status trundle_trip_spin(struct surface_trip *trip, q16 angle);

/* Goes that way, whose sign this is, until what is owed is paid or something stops it. */
trundle_status trundle_trip_go(struct surface_trip *trip, int32_t way);

/* Asks for a shorter move. If there is none, the status stands, and TRUNDLE_OK lets it pass. */
void trundle_doubt(struct surface_trip *trip, trundle_status status);

/* Stops the trip, unless the move is in doubt already. */
void trundle_stop(struct surface_trip *trip, trundle_status status);

/* The judge of a plain drive, which holds the trial to the vehicle's limits. */
void trundle_judge_limits(struct surface_trip *trip);

ALWAYS_INLINE int32_t is_clear_so_far(const struct surface_trip *trip) {
    return trip->status == TRUNDLE_OK && (!trip->is_in_doubt || trip->is_finest);
}

ALWAYS_INLINE const struct wheel_rule *rule_of(const struct surface_trip *trip, uint32_t wheel) {
    return &trip->rules[wheel == TRUNDLE_FRONT_LEFT || wheel == TRUNDLE_FRONT_RIGHT];
}

/* ---- Drives: drive.c ---- */

/* Q30: the least share of a move that is in plan. */
#define LEAST_RUN ONE(30 - 10)

/* The start of a drive from a pose. */
void trundle_start_headway(trundle_headway *headway, const trundle_surface_pose *pose);
void trundle_start_drive(trundle_surface_drive *drive, const trundle_surface_pose *pose);

/* trundle_surface_drive_step, for a trip that has been opened from the drive. */
trundle_status trundle_trip_step(struct surface_trip *trip, q16 distance, q16 steer,
                                 trundle_surface_drive *drive);

ALWAYS_INLINE trundle_status check_pose_call(const trundle_surface_scene *scene,
                                             const trundle_surface_pose *pose, const void *result) {
    const trundle_status status = check_surface_call(scene, pose, result);
    return status == TRUNDLE_OK && pose->wheel_count != 4 && pose->wheel_count != TRUNDLE_MAX_WHEELS
               ? TRUNDLE_BAD_POSE
               : status;
}

/* ---- One wheel: track.c ---- */

/* Fills in the limit and the reach, given the rest. `max_step` is as a vehicle has it. */
void trundle_set_rule(struct wheel_rule *rule, const trundle_surface_scene *scene, q16 max_step,
                      const trundle_point *underside, uint32_t count);

void trundle_track_open(struct track *track, const struct surface_trip *trip,
                        const trundle_wheel3 *wheel, q16 foot);

/* How far a wheel has moved in plan, or up to an eighth more. */
q16 trundle_plan_move(const struct track *track, const trundle_wheel3 *wheel);

/* The ground that a wheel has passed over on its way to the trial. */
void trundle_survey_track(const struct surface_trip *trip, const struct wheel_rule *rule,
                          const struct track *track, const trundle_wheel3 *wheel,
                          struct survey *survey);

/* Holds a wheel's move to the rule for steps. */
void trundle_judge_wheel(struct surface_trip *trip, const struct wheel_rule *rule,
                         const struct track *track, const trundle_wheel3 *wheel);

/* Moves a track on to a wheel, which turned by some Q32 turns and slid so far sideways. */
void trundle_track_keep(struct track *track, const struct wheel_rule *rule,
                        const trundle_wheel3 *wheel, int32_t turn, int32_t slide);

/* Q16 rad, for Q22 m. */
int64_t trundle_spin_of(int64_t rolled, q16 radius);

/* t^2 / 24 of a length, for t in Q32 turns: by how much an arc is longer than its chord. */
int32_t trundle_arc_excess(int32_t length, int32_t turn);

/* From one coordinate to another. */
ALWAYS_INLINE int32_t moved(q16 from, q16 to) {
    const q16 most = 2 * TRUNDLE_MAX_SURFACE_LENGTH; /* in a move, though it fell off a cliff */
    return rescale(clamp(wrapping_sub(to, from), -most, most), 16, LENGTH_Q);
}

/* ---- A body's limits: limits.c ---- */

enum { LIMIT_TIPPING, LIMIT_TILT, LIMIT_TWIST, LIMIT_ROCKER, LIMIT_BOGIE, LIMITS };

/* Below any excess, with room to add to it. */
#define NO_EXCESS (-ONE(30))

/* How far past each limit a pose is, or NO_EXCESS for one that is not named. They are Q16 radians,
 * except that tipping is how far outside the wheels' hull the centre of mass is, in Q16 metres. */
void trundle_find_excesses(const trundle_vehicle *vehicle, const trundle_surface_pose *pose,
                           int32_t excesses[LIMITS]);
void trundle_find_trailer_excesses(const trundle_trailer *trailer,
                                   const trundle_surface_trailer_pose *pose,
                                   int32_t excesses[LIMITS]);

/* The status of the first limit that a body is past. Unless `before` is NULL, one that it was past
 * already counts only if it has gone further, so that it can drive out. */
trundle_status trundle_judge_excesses(const int32_t *before, const int32_t after[LIMITS]);

#endif
