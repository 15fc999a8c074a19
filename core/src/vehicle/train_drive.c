/* Driving a train: each part of a step moves the car, and then tows the trailers. */
#include "drive.h"

COMPACT trundle_status trundle_train_start(const trundle_train *train, q16 x,
                                           trundle_train_drive *drive) {
    RETURN_IF_FAILED(check_train(train, drive));
    trundle_copy(drive, NULL, sizeof *drive);
    RETURN_IF_FAILED(trundle_drive_start(train->scene, x, &drive->car));
    return trundle_tow(train, &drive->car.pose, drive->trailers);
}

COMPACT static trundle_status take_part(const trundle_train *train, trundle_train_drive *drive,
                                        q16 part) {
    const trundle_drive *before = &drive->before;
    trundle_point centres[TRUNDLE_MAX_TRAILERS];
    const uint32_t count = train->count;
    trundle_copy(&drive->before, &drive->car, sizeof *before);
    for (uint32_t i = 0; i < count; i++) {
        centres[i].x = drive->trailers[i].wheel.centre.x;
        centres[i].y = drive->trailers[i].wheel.centre.y;
    }
    RETURN_IF_FAILED(trundle_take_part(train->scene, &drive->car, part));
    const trundle_status status = trundle_tow(train, &drive->car.pose, drive->trailers);
    if (status != TRUNDLE_OK) {
        trundle_copy(&drive->car, before, sizeof *before);
        trundle_tow(train, &drive->car.pose, drive->trailers);
        return status;
    }
    const uint32_t laps = (uint32_t)drive->car.laps - (uint32_t)before->laps;
    for (uint32_t i = 0; i < count && drive->car.distance != before->distance; i++) {
        const trundle_path *path = &train->paths[i];
        centres[i].x = wrapping_sub(centres[i].x, (q16)(laps * (uint32_t)path->ground.period));
        trundle_turn_wheel(&drive->wheels[i], path->radius, &centres[i],
                           &drive->trailers[i].wheel.centre, part);
    }
    return TRUNDLE_OK;
}

HOT trundle_status trundle_train_step(const trundle_train *train, trundle_train_drive *drive,
                                      q16 distance) {
    RETURN_IF_FAILED(check_train(train, drive));
    do {
        const q16 part = trundle_next_part(train->scene, distance);
        RETURN_IF_FAILED(take_part(train, drive, part));
        distance -= part;
    } while (distance != 0);
    return TRUNDLE_OK;
}
