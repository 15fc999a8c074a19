/* Dragging trailers over a surface.
 *
 * In plan, a trailer of length D does not slip sideways if its axle moves along the heading that it
 * has half way. When its hitch moves by `ahead` and `aside`, along and to the left of the heading
 * that it had before, that makes it turn by t, where
 *
 *     tan(t / 2) = aside / (2 D + ahead)
 *
 * This is exact on a steady circle, and undoes itself in reverse. */
#include "../fixed/angle.h"
#include "train.h"
#include "trip.h"

#define MOVES_IN_A_TRAILER 8
#define MOST_MOVES_IN_A_WHEELBASE 128

/* A trailer at the last pose that was kept, and its turn from there to the trial. */
struct dragged {
    struct wheel_rule rule;
    struct track tracks[TRUNDLE_MAX_TRAILER_WHEELS];
    q16 hitch_x, hitch_z;
    int32_t length;   /* D, in Q21 */
    uint32_t heading; /* Q32 turns */
    int32_t turn;
};

struct towing {
    struct surface_trip trip; /* first, so that a pointer to it points to the whole */
    const trundle_surface_train *train;
    const trundle_surface_trailer_pose *starts;
    struct dragged trailers[TRUNDLE_MAX_TRAILERS];
    trundle_surface_trailer_pose trials[TRUNDLE_MAX_TRAILERS];
};

/* From one coordinate to another, in Q21, which has room for 2 D + ahead. */
static int32_t apart(q16 from, q16 to) {
    return rescale(moved(from, to), LENGTH_Q, 21);
}

static void note_hitch(struct dragged *trailer, const trundle_surface_trailer_pose *pose) {
    struct direction along;
    trundle_direction_of(trailer->heading, &along);
    trailer->hitch_x = pose->hitch.x;
    trailer->hitch_z = pose->hitch.z;
    trailer->length = trundle_dot_q30(apart(pose->body.axle.x, pose->hitch.x), along.cosine,
                                      apart(pose->body.axle.z, pose->hitch.z), -along.sine);
}

/* t, in Q32 turns. */
NEVER_INLINE static int32_t turn_behind(const struct dragged *trailer,
                                        const trundle_point3 *hitch) {
    struct direction along;
    trundle_direction_of(trailer->heading, &along);
    int32_t x = apart(trailer->hitch_x, hitch->x);
    int32_t z = apart(trailer->hitch_z, hitch->z);
    int32_t ahead = trundle_dot_q30(x, along.cosine, z, -along.sine);
    int32_t aside = -trundle_dot_q30(x, along.sine, z, along.cosine);
    int32_t half = trundle_turns_of(trundle_angle_of(2 * trailer->length + ahead, aside));
    return wrapping_add(half, half);
}

/* ---- A move ---- */

static trundle_status drag(struct towing *towing, uint32_t index) {
    struct dragged *trailer = &towing->trailers[index];
    const trundle_transform3 *ahead =
        index == 0 ? &towing->trip.pose.body : &towing->trials[index - 1].body;
    trundle_point3 hitch;
    const trundle_status status = trundle_find_hitch(towing->train, index, ahead, &hitch);
    if (status != TRUNDLE_OK) {
        return status;
    }
    trailer->turn = turn_behind(trailer, &hitch);
    const uint32_t heading = trailer->heading + (uint32_t)trailer->turn;
    return trundle_hang_trailer(towing->train, index, ahead, trundle_radians_of((int32_t)heading),
                                &towing->trials[index]);
}

NEVER_INLINE static void judge_trailer(struct towing *towing, uint32_t index) {
    struct surface_trip *trip = &towing->trip;
    const struct dragged *trailer = &towing->trailers[index];
    const trundle_surface_trailer_pose *pose = &towing->trials[index];
    for (uint32_t i = 0; i < pose->wheel_count; i++) {
        trundle_judge_wheel(trip, &trailer->rule, &trailer->tracks[i], &pose->wheels[i]);
    }
    int32_t before[LIMITS];
    int32_t after[LIMITS];
    trundle_find_trailer_excesses(&towing->train->trailers[index], &towing->starts[index], before);
    trundle_find_trailer_excesses(&towing->train->trailers[index], pose, after);
    trundle_stop(trip, trundle_judge_excesses(before, after));

    const uint32_t ahead = index == 0 ? trip->plan.heading : trailer[-1].heading;
    const int32_t ahead_turn = index == 0 ? trip->turn : trailer[-1].turn;
    const int32_t fold_before = (int32_t)(trailer->heading - ahead);
    const uint32_t fold =
        magnitude(wrapping_add(fold_before, wrapping_sub(trailer->turn, ahead_turn)));
    if (fold > QUARTER_TURN && fold > magnitude(fold_before)) {
        trundle_stop(trip, TRUNDLE_JACKKNIFE);
    }
}

static void judge_train(struct surface_trip *trip) {
    struct towing *towing = (struct towing *)trip;
    trundle_judge_limits(trip);
    for (uint32_t i = 0; i < towing->train->count && is_clear_so_far(trip); i++) {
        const trundle_status status = drag(towing, i);
        if (status == TRUNDLE_OK) {
            judge_trailer(towing, i);
        } else { /* a wall may stand before the place where there is no pose */
            (status == TRUNDLE_OFF_SURFACE ? trundle_stop : trundle_doubt)(trip, status);
        }
    }
}

static void keep_train(struct surface_trip *trip) {
    struct towing *towing = (struct towing *)trip;
    for (uint32_t index = 0; index < towing->train->count; index++) {
        struct dragged *trailer = &towing->trailers[index];
        const trundle_surface_trailer_pose *pose = &towing->trials[index];
        for (uint32_t i = 0; i < pose->wheel_count; i++) {
            trundle_track_keep(&trailer->tracks[i], &trailer->rule, &pose->wheels[i], trailer->turn,
                               0);
        }
        trailer->heading += (uint32_t)trailer->turn;
        note_hitch(trailer, pose);
    }
}

/* ---- A step ---- */

NEVER_INLINE static void open_towing(struct towing *towing, const trundle_surface_train *train,
                                     const trundle_surface_train_drive *drive) {
    struct surface_trip *trip = &towing->trip;
    trundle_trip_open(trip, train->scene, &drive->car.pose, &drive->car.headway);
    trip->judge = judge_train;
    trip->keep = keep_train;
    towing->train = train;
    towing->starts = drive->trailers;
    const int32_t shortest =
        rescale(train->scene->vehicle.wheelbase, 16, LENGTH_Q) / MOST_MOVES_IN_A_WHEELBASE;
    for (uint32_t index = 0; index < train->count; index++) {
        const trundle_trailer *given = &train->trailers[index];
        const trundle_surface_trailer_pose *pose = &drive->trailers[index];
        struct dragged *trailer = &towing->trailers[index];
        trailer->rule.radius = given->radius;
        trailer->rule.half_width = given->tyre_width / 2;
        trundle_set_rule(&trailer->rule, train->scene, given->max_step, given->underside,
                         given->underside_count);
        for (uint32_t i = 0; i < pose->wheel_count; i++) {
            trundle_track_open(&trailer->tracks[i], trip, &pose->wheels[i], drive->feet[index][i]);
        }
        trailer->heading = drive->headings[index];
        note_hitch(trailer, pose);
        trailer->hitch_x += trip->tiles_x;
        trailer->hitch_z += trip->tiles_z;
        trip->longest = clamp(rescale(given->coupling.x, 16, LENGTH_Q) / MOVES_IN_A_TRAILER,
                              shortest, trip->longest);
    }
}

NEVER_INLINE static void close_towing(const struct towing *towing,
                                      trundle_surface_train_drive *drive) {
    for (uint32_t index = 0; index < towing->train->count; index++) {
        const struct dragged *trailer = &towing->trailers[index];
        const trundle_surface_trailer_pose *pose = &towing->trials[index];
        trundle_copy_words(&drive->trailers[index], pose, sizeof *pose);
        drive->headings[index] = trailer->heading;
        for (uint32_t i = 0; i < pose->wheel_count; i++) {
            drive->feet[index][i] = trailer->tracks[i].foot;
            drive->rolled[index][i] += trailer->tracks[i].rolled;
            drive->spins[index][i] = trundle_spin_of(drive->rolled[index][i], pose->body.radius);
        }
    }
}

trundle_status trundle_surface_train_step(const trundle_surface_train *train,
                                          trundle_surface_train_drive *drive, q16 distance,
                                          q16 steer) {
    trundle_status status = check_train_call(train, drive, drive);
    if (status == TRUNDLE_OK) {
        status = check_pose_call(train->scene, &drive->car.pose, drive);
    }
    if (status != TRUNDLE_OK) {
        return status;
    }
    struct towing towing;
    open_towing(&towing, train, drive);
    status = trundle_trip_step(&towing.trip, distance, steer, &drive->car);
    if (status == TRUNDLE_OK && towing.trip.has_moved) {
        close_towing(&towing, drive);
    }
    return status;
}

trundle_status trundle_surface_train_start(const trundle_surface_train *train,
                                           const trundle_placement *placement, const q16 *headings,
                                           trundle_surface_train_drive *drive) {
    trundle_surface_pose car;
    trundle_status status = check_train_call(train, placement, drive);
    if (status == TRUNDLE_OK) {
        status = trundle_surface_place(train->scene, placement, &car);
    }
    if (status == TRUNDLE_OK) {
        status = trundle_surface_tow(train, &car, headings, drive->trailers);
    }
    if (status != TRUNDLE_OK) {
        return status;
    }
    trundle_start_drive(&drive->car, &car);
    trundle_copy(&drive->trailers[train->count], NULL,
                 (size_t)(TRUNDLE_MAX_TRAILERS - train->count) * sizeof drive->trailers[0]);
    trundle_copy(drive->spins, NULL, sizeof drive->spins);
    trundle_copy(drive->rolled, NULL, sizeof drive->rolled);
    for (uint32_t index = 0; index < TRUNDLE_MAX_TRAILERS; index++) {
        const trundle_surface_trailer_pose *pose = &drive->trailers[index];
        drive->headings[index] = trundle_phase_of(pose->heading);
        for (uint32_t i = 0; i < TRUNDLE_MAX_TRAILER_WHEELS; i++) {
            drive->feet[index][i] = i < pose->wheel_count ? pose->wheels[i].centre.y : 0;
        }
    }
    return TRUNDLE_OK;
}
