#include "view/surface/ride.h"

trundle_status ride_step(struct ride *ride, double metres) {
    const double wanted = ride->spare + metres * Q16_ONE;
    const trundle_status status = trundle_surface_train_step(ride->train, &ride->drive, (q16)wanted,
                                                             (q16)lround(ride->steer * Q16_ONE));
    if (status == TRUNDLE_OK) {
        ride->spare = wanted - trunc(wanted);
    }
    return status;
}

void ride_steer(struct ride *ride, double wanted, double most) {
    ride->steer = fmin(fmax(wanted * ride->lock, ride->steer - most * ride->lock),
                       ride->steer + most * ride->lock);
}

trundle_status ride_clearance(const struct ride *ride, trundle_gap3 *gap) {
    trundle_status status =
        trundle_surface_clearance(ride->train->scene, &ride->drive.car.pose, gap);
    for (uint32_t i = 0; i < ride->train->count; i++) {
        trundle_gap3 own;
        const trundle_status found =
            trundle_surface_trailer_clearance(ride->train, i, &ride->drive.trailers[i], &own);
        if (found == TRUNDLE_OK && (status == TRUNDLE_NO_UNDERSIDE ||
                                    (status == TRUNDLE_OK && own.clearance < gap->clearance))) {
            *gap = own;
            status = TRUNDLE_OK;
        } else if (found != TRUNDLE_OK && found != TRUNDLE_NO_UNDERSIDE) {
            return found;
        }
    }
    return status;
}

double ride_wheelbase(const struct ride *ride) {
    return to_metres(ride->train->scene->vehicle.wheelbase);
}

static vec3s unit_vector(trundle_direction direction) {
    return glms_vec3_scale(xyz((float)direction.x, (float)direction.y, (float)direction.z),
                           0x1p-30F);
}

double ride_tilt(const struct ride *ride) {
    return acosf(fminf(unit_vector(ride->drive.car.pose.body.up).y, 1));
}

static struct body_pose body_at(const trundle_transform3 *frame, const trundle_wheel3 *wheels,
                                const int64_t *spins, uint32_t wheel_count) {
    struct body_pose body = {
        .axle = frame->axle, .forward = unit_vector(frame->forward), .up = unit_vector(frame->up)};
    for (uint32_t i = 0; i < wheel_count; i++) {
        body.wheels[i] =
            (struct wheel_pose){wheels[i].centre, unit_vector(wheels[i].axis), spins[i]};
    }
    return body;
}

uint32_t ride_bodies(const struct ride *ride, struct body_pose bodies[MOST_BODIES]) {
    const trundle_surface_train_drive *drive = &ride->drive;
    bodies[0] = body_at(&drive->car.pose.body, drive->car.pose.wheels, drive->car.spins, 4);
    for (uint32_t i = 0; i < ride->train->count; i++) {
        bodies[1 + i] =
            body_at(&drive->trailers[i].body, drive->trailers[i].wheels, drive->spins[i], 2);
    }
    return 1 + ride->train->count;
}

const char *ride_obstacle(trundle_status status) {
    switch (status) {
    case TRUNDLE_OFF_SURFACE:
        return "the surface ends there";
    case TRUNDLE_STEEP:
        return "the ground is too steep there";
    case TRUNDLE_JACKKNIFE:
        return "a trailer has jack-knifed: drive the other way";
    default:
        return trundle_status_text(status);
    }
}
