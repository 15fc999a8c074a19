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
#include "drive.h"
#include "train.h"

/* What a step needs to know of a trailer. */
struct dragged {
    int64_t rolled[2]; /* Q22 m */
    trundle_point3 centres[2];
    q16 hitch_x, hitch_z;
    int32_t length;   /* D, in Q21 */
    uint32_t heading; /* Q32 turns */
};

struct towing {
    struct trip trip; /* first, so that a pointer to it points to the whole */
    const trundle_surface_train *train;
    uint32_t car_heading; /* Q32 turns, when the trailers last moved */
    struct dragged trailers[TRUNDLE_MAX_TRAILERS];
};

/* From one coordinate to another, in Q21, which has room for 2 D + ahead. */
static int32_t apart(q16 from, q16 to) {
    const q16 most = 2 * TRUNDLE_MAX_SURFACE_LENGTH;
    return rescale(clamp(wrapping_sub(to, from), -most, most), 16, 21);
}

static void note_length(struct dragged *trailer, const trundle_point3 *axle) {
    struct direction along;
    trundle_direction_of(trailer->heading, &along);
    trailer->length = trundle_dot_q30(apart(axle->x, trailer->hitch_x), along.cosine,
                                      apart(axle->z, trailer->hitch_z), -along.sine);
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

static uint32_t angle_between(uint32_t a, uint32_t b) {
    return magnitude((int32_t)(a - b));
}

/* The chassis holds the body ahead. */
NEVER_INLINE static trundle_status find_hitch(const struct chassis *chassis,
                                              const trundle_surface_train *train, uint32_t index,
                                              trundle_point3 *hitch) {
    trundle_transform3 ahead;
    trundle_chassis_body(
        chassis, index == 0 ? train->scene->vehicle.radius : train->trailers[index - 1].radius,
        &ahead);
    return trundle_find_hitch(train, index, &ahead, hitch);
}

/* Takes in the trailer that the chassis holds. */
NEVER_INLINE static void note_move(struct dragged *trailer, const struct chassis *chassis,
                                   int32_t turn, int32_t has_rolled) {
    for (int32_t side = LEFT; side <= RIGHT; side++) {
        int32_t arc = trundle_roll_wheel(chassis, side, turn, &trailer->centres[side]);
        trailer->rolled[side] += has_rolled ? arc : 0;
    }
    trundle_transform3 body;
    trundle_chassis_body(chassis, 0, &body);
    note_length(trailer, &body.axle);
}

static trundle_status drag(struct towing *towing, uint32_t index, int32_t has_rolled) {
    struct dragged *trailer = &towing->trailers[index];
    trundle_point3 hitch;
    trundle_status status = find_hitch(&towing->trip.chassis, towing->train, index, &hitch);
    if (status != TRUNDLE_OK) {
        return status;
    }
    int32_t turn = has_rolled ? turn_behind(trailer, &hitch) : 0;
    trailer->heading += (uint32_t)turn;
    trailer->hitch_x = hitch.x;
    trailer->hitch_z = hitch.z;
    status = trundle_stand_trailer(&towing->trip.chassis, towing->train, index, &hitch,
                                   trundle_radians_of((int32_t)trailer->heading));
    if (status == TRUNDLE_OK) {
        note_move(trailer, &towing->trip.chassis, turn, has_rolled);
    }
    return status;
}

static trundle_status follow(struct trip *trip, int32_t has_rolled) {
    struct towing *towing = (struct towing *)trip;
    uint32_t ahead_before = towing->car_heading;
    uint32_t ahead = trip->plan.heading;
    towing->car_heading = ahead;
    for (uint32_t i = 0; i < towing->train->count; i++) {
        uint32_t before = towing->trailers[i].heading;
        trundle_status status = drag(towing, i, has_rolled);
        if (status != TRUNDLE_OK) {
            return status;
        }
        uint32_t fold = angle_between(towing->trailers[i].heading, ahead);
        if (fold > QUARTER_TURN && fold > angle_between(before, ahead_before)) {
            return TRUNDLE_JACKKNIFE;
        }
        ahead_before = before;
        ahead = towing->trailers[i].heading;
    }
    return TRUNDLE_OK;
}

NEVER_INLINE static void open_towing(struct towing *towing, const trundle_surface_train *train,
                                     const trundle_surface_train_drive *drive) {
    trundle_trip_open(&towing->trip, train->scene, &drive->car);
    towing->trip.follow = follow;
    towing->train = train;
    towing->car_heading = drive->car.plan.heading;
    for (uint32_t i = 0; i < train->count; i++) {
        const trundle_surface_trailer_pose *pose = &drive->trailers[i];
        struct dragged *trailer = &towing->trailers[i];
        for (int32_t side = LEFT; side <= RIGHT; side++) {
            trailer->rolled[side] = drive->rolled[i][side];
            copy_point(&trailer->centres[side], &pose->wheels[side].centre);
        }
        trailer->hitch_x = pose->hitch.x;
        trailer->hitch_z = pose->hitch.z;
        trailer->heading = drive->headings[i];
        note_length(trailer, &pose->body.axle);
        towing->trip.shortest = least(towing->trip.shortest, train->trailers[i].coupling.x);
    }
}

/* The bodies share one chassis, so each is stood again to be written. The same heights give the
 * same poses, so that cannot fail. */
NEVER_INLINE static void close_towing(struct towing *towing, q16 distance,
                                      trundle_surface_train_drive *drive) {
    struct trip *trip = &towing->trip;
    const trundle_surface_train *train = towing->train;
    const uint32_t moved_count = trip->has_stood ? train->count : 0;
    if (moved_count > 0) {
        (void)trundle_stand_car(&trip->chassis, train->scene, &trip->placement);
    }
    trundle_trip_close(trip, distance, &drive->car);
    const trundle_transform3 *ahead = &drive->car.pose.body;
    for (uint32_t i = 0; i < moved_count; i++) {
        const struct dragged *trailer = &towing->trailers[i];
        (void)trundle_hang_trailer(&trip->chassis, train, i, ahead,
                                   trundle_radians_of((int32_t)trailer->heading),
                                   &drive->trailers[i]);
        ahead = &drive->trailers[i].body;
        drive->headings[i] = trailer->heading;
        for (int32_t side = LEFT; side <= RIGHT; side++) {
            drive->rolled[i][side] = trailer->rolled[side];
            drive->spins[i][side] = trundle_spin_of(trailer->rolled[side], ahead->radius);
        }
    }
}

trundle_status trundle_surface_train_step(const trundle_surface_train *train,
                                          trundle_surface_train_drive *drive, q16 distance,
                                          q16 steer) {
    trundle_status status = check_train_call(train, drive, drive);
    if (status != TRUNDLE_OK) {
        return status;
    }
    struct towing towing;
    open_towing(&towing, train, drive);
    status = trundle_trip_go(&towing.trip, distance, steer);
    if (status == TRUNDLE_OK) {
        close_towing(&towing, distance, drive);
    }
    return status;
}

/* Whether the whole train can stand, found without room for all its poses. */
NEVER_INLINE static trundle_status try_train(const trundle_surface_train *train,
                                             const trundle_placement *placement,
                                             const q16 *headings) {
    if (magnitude(placement->steer) > TRUNDLE_MAX_STEER) {
        return TRUNDLE_BAD_STEER;
    }
    struct chassis chassis;
    trundle_status status = trundle_stand_car(&chassis, train->scene, placement);
    for (uint32_t i = 0; i < train->count && status == TRUNDLE_OK; i++) {
        trundle_point3 hitch;
        status = find_hitch(&chassis, train, i, &hitch);
        if (status == TRUNDLE_OK) {
            status = trundle_stand_trailer(&chassis, train, i, &hitch,
                                           headings != NULL ? headings[i] : placement->heading);
        }
    }
    return status;
}

trundle_status trundle_surface_train_start(const trundle_surface_train *train,
                                           const trundle_placement *placement, const q16 *headings,
                                           trundle_surface_train_drive *drive) {
    trundle_status status = check_train_call(train, placement, drive);
    if (status == TRUNDLE_OK) {
        status = try_train(train, placement, headings);
    }
    if (status != TRUNDLE_OK) {
        return status;
    }
    (void)trundle_surface_drive_start(train->scene, placement, &drive->car);
    (void)trundle_surface_tow(train, &drive->car.pose, headings, drive->trailers);
    trundle_copy(&drive->trailers[train->count], NULL,
                 (size_t)(TRUNDLE_MAX_TRAILERS - train->count) * sizeof drive->trailers[0]);
    trundle_copy(drive->spins, NULL, sizeof drive->spins);
    trundle_copy(drive->rolled, NULL, sizeof drive->rolled);
    for (uint32_t i = 0; i < TRUNDLE_MAX_TRAILERS; i++) {
        drive->headings[i] = trundle_phase_of(drive->trailers[i].heading);
    }
    return TRUNDLE_OK;
}
