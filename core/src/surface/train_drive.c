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
#include "chassis.h"
#include "drive.h"
#include "train.h"

struct towing {
    struct tail follower; /* first, so that a pointer to it points to the whole */
    const trundle_surface_train *train;
    trundle_surface_train_drive *drive;
    uint32_t car_heading; /* Q32 turns, when the trailers last moved */
};

/* From one coordinate to another, in Q21, which has room for 2 D + ahead. */
static int32_t apart(q16 from, q16 to) {
    const q16 most = 2 * TRUNDLE_MAX_SURFACE_LENGTH;
    return rescale(clamp(wrapping_sub(to, from), -most, most), 16, 21);
}

/* t, in Q32 turns. */
static int32_t turn_behind(const trundle_surface_trailer_pose *pose, uint32_t heading,
                           const trundle_point3 *hitch) {
    struct direction along;
    trundle_direction_of(heading, &along);
    int32_t x = apart(pose->hitch.x, hitch->x);
    int32_t z = apart(pose->hitch.z, hitch->z);
    int32_t ahead = trundle_dot_q30(x, along.cosine, z, -along.sine);
    int32_t aside = -trundle_dot_q30(x, along.sine, z, along.cosine);
    int32_t length = trundle_dot_q30(apart(pose->body.axle.x, pose->hitch.x), along.cosine,
                                     apart(pose->body.axle.z, pose->hitch.z), -along.sine);
    int32_t half = trundle_turns_of(trundle_angle_of(2 * length + ahead, aside));
    return wrapping_add(half, half);
}

static uint32_t angle_between(uint32_t a, uint32_t b) {
    return magnitude((int32_t)(a - b));
}

static trundle_status drag(struct towing *towing, uint32_t index, int32_t has_rolled) {
    trundle_surface_train_drive *drive = towing->drive;
    trundle_surface_trailer_pose *pose = &drive->trailers[index];
    trundle_point3 hitch;
    trundle_status status =
        trundle_find_hitch(towing->train, index, &drive->car.pose, drive->trailers, &hitch);
    if (status != TRUNDLE_OK) {
        return status;
    }
    int32_t turn = has_rolled ? turn_behind(pose, drive->headings[index], &hitch) : 0;
    drive->headings[index] += (uint32_t)turn;

    trundle_point3 before[2];
    copy_point(&before[LEFT], &pose->wheels[LEFT].centre);
    copy_point(&before[RIGHT], &pose->wheels[RIGHT].centre);
    status = trundle_hang_trailer(towing->train, index, &hitch,
                                  trundle_radians_of((int32_t)drive->headings[index]), pose);
    for (int32_t side = LEFT; side <= RIGHT && has_rolled && status == TRUNDLE_OK; side++) {
        drive->spins[index][side] =
            trundle_roll_wheel(&pose->wheels[side], &before[side], pose->body.radius, turn,
                               &drive->rolled[index][side]);
    }
    return status;
}

static trundle_status follow(struct tail *follower, int32_t has_rolled) {
    struct towing *towing = (struct towing *)follower;
    const trundle_surface_train_drive *drive = towing->drive;
    uint32_t ahead_before = towing->car_heading;
    uint32_t ahead = drive->car.plan.heading;
    towing->car_heading = ahead;
    for (uint32_t i = 0; i < towing->train->count; i++) {
        uint32_t before = drive->headings[i];
        trundle_status status = drag(towing, i, has_rolled);
        if (status != TRUNDLE_OK) {
            return status;
        }
        uint32_t fold = angle_between(drive->headings[i], ahead);
        if (fold > QUARTER_TURN && fold > angle_between(before, ahead_before)) {
            return TRUNDLE_JACKKNIFE;
        }
        ahead_before = before;
        ahead = drive->headings[i];
    }
    return TRUNDLE_OK;
}

trundle_status trundle_surface_train_start(const trundle_surface_train *train,
                                           const trundle_placement *placement, const q16 *headings,
                                           trundle_surface_train_drive *drive) {
    trundle_status status = check_train_call(train, placement, drive);
    if (status != TRUNDLE_OK) {
        return status;
    }
    trundle_surface_train_drive started;
    trundle_copy(&started, NULL, sizeof started);
    status = trundle_surface_drive_start(train->scene, placement, &started.car);
    if (status == TRUNDLE_OK) {
        status = trundle_hang_trailers(train, &started.car.pose, headings, started.trailers);
    }
    if (status == TRUNDLE_OK) {
        for (uint32_t i = 0; i < train->count; i++) {
            started.headings[i] = trundle_phase_of(started.trailers[i].heading);
        }
        trundle_copy(drive, &started, sizeof started);
    }
    return status;
}

trundle_status trundle_surface_train_step(const trundle_surface_train *train,
                                          trundle_surface_train_drive *drive, q16 distance,
                                          q16 steer) {
    trundle_status status = check_train_call(train, drive, drive);
    if (status != TRUNDLE_OK) {
        return status;
    }
    trundle_surface_train_drive moved;
    trundle_copy(&moved, drive, sizeof moved);
    struct towing towing;
    towing.follower.follow = follow;
    towing.follower.shortest = train->scene->vehicle.wheelbase;
    for (uint32_t i = 0; i < train->count; i++) {
        towing.follower.shortest = least(towing.follower.shortest, train->trailers[i].coupling.x);
    }
    towing.train = train;
    towing.drive = &moved;
    towing.car_heading = moved.car.plan.heading;
    status = trundle_drive_along(train->scene, &moved.car, distance, steer, &towing.follower);
    if (status == TRUNDLE_OK) {
        trundle_copy(drive, &moved, sizeof moved);
    }
    return status;
}
