/* Trailers on a surface. Each is a chassis with one axle, whose origin is held at a hitch. */
#include "train.h"

#include "../vehicle/ranges.h"
#include "chassis.h"

static trundle_status fit_trailer(const trundle_surface_scene *scene,
                                  const trundle_trailer *trailer, trundle_linkage *linkage) {
    trundle_vehicle as_vehicle;
    trundle_copy(&as_vehicle, NULL, sizeof as_vehicle);
    const trundle_status status = trundle_check_trailer(trailer, &as_vehicle);
    if (status != TRUNDLE_OK) {
        return status;
    }
    as_vehicle.tyre = trailer->tyre;
    as_vehicle.suspension = trailer->suspension;
    as_vehicle.tyre_width = trailer->tyre_width;
    as_vehicle.tandem = trailer->tandem;
    as_vehicle.max_step = trailer->max_step;
    as_vehicle.max_tilt = trailer->max_tilt;
    as_vehicle.max_bogie = trailer->max_bogie;
    return trundle_fit_vehicle(scene, &as_vehicle, &trailer->coupling, linkage);
}

COMPACT trundle_status trundle_surface_train_prepare(trundle_surface_train *train,
                                                     const trundle_surface_scene *scene,
                                                     const trundle_trailer *trailers,
                                                     uint32_t count) {
    if (train == NULL) {
        return TRUNDLE_NULL_ARGUMENT;
    }
    train->scene = NULL;
    train->count = 0;
    trundle_status status = check_surface_call(scene, train, train);
    if (status != TRUNDLE_OK) {
        return status;
    }
    if (count > TRUNDLE_MAX_TRAILERS) {
        return TRUNDLE_BAD_TRAILER_COUNT;
    }
    if (count > 0 && trailers == NULL) {
        return TRUNDLE_NULL_ARGUMENT;
    }
    for (uint32_t i = 0; i < count; i++) {
        status = fit_trailer(scene, &trailers[i], &train->linkages[i]);
        if (status != TRUNDLE_OK) {
            return status;
        }
        trundle_copy(&train->trailers[i], &trailers[i], sizeof trailers[i]);
    }
    train->scene = scene;
    train->count = count;
    return TRUNDLE_OK;
}

trundle_status trundle_find_hitch(const trundle_surface_train *train, uint32_t index,
                                  const trundle_transform3 *ahead, trundle_point3 *hitch) {
    const trundle_point *in_outline =
        index == 0 ? &train->scene->vehicle.hitch : &train->trailers[index - 1].hitch;
    trundle_point3 on_body;
    on_body.x = in_outline->x;
    on_body.y = in_outline->y;
    on_body.z = 0;
    return trundle_transform3_point(ahead, &on_body, hitch);
}

static trundle_status stand_trailer(struct chassis *chassis, const trundle_surface_train *train,
                                    uint32_t index, const trundle_point3 *hitch, q16 heading) {
    const trundle_status status = trundle_chassis_open(
        chassis, train->scene, &train->linkages[index], hitch->x, hitch->z, heading);
    if (status != TRUNDLE_OK) {
        return status;
    }
    const q16 datum = chassis->patch.datum;
    if (hitch->y >= datum + PATCH_RELIEF / 2 || hitch->y <= datum - PATCH_RELIEF / 2) {
        return TRUNDLE_OUT_OF_REACH;
    }
    chassis->unknowns[HEIGHT] = units_of(&chassis->patch, hitch->y - datum);
    return trundle_chassis_settle(chassis);
}

trundle_status trundle_hang_trailer(const trundle_surface_train *train, uint32_t index,
                                    const trundle_transform3 *ahead, q16 heading,
                                    trundle_surface_trailer_pose *pose) {
    struct hinge_frame frames[4];
    struct tyre tyres[4];
    struct chassis chassis;
    chassis.frames = frames;
    chassis.tyres = tyres;
    trundle_point3 hitch;
    trundle_status status = trundle_find_hitch(train, index, ahead, &hitch);
    if (status == TRUNDLE_OK) {
        status = stand_trailer(&chassis, train, index, &hitch, heading);
    }
    if (status != TRUNDLE_OK) {
        return status;
    }
    copy_point(&pose->hitch, &hitch);
    pose->wheel_count = (uint32_t)chassis.linkage->wheel_count;
    for (int32_t i = 0; i < chassis.linkage->wheel_count; i++) {
        trundle_chassis_wheel(&chassis, i, &pose->wheels[i]);
    }
    trundle_chassis_body(&chassis, train->trailers[index].radius, &pose->body);
    trundle_chassis_bogies(&chassis, pose->bogies);
    pose->heading = heading;
    pose->pitch = trundle_radians_of(chassis.unknowns[PITCH]);
    pose->roll = trundle_radians_of(chassis.unknowns[ROLL]);
    return TRUNDLE_OK;
}

trundle_status trundle_surface_tow(const trundle_surface_train *train,
                                   const trundle_surface_pose *car, const q16 *headings,
                                   trundle_surface_trailer_pose *trailers) {
    trundle_status status = check_train_call(train, car, car);
    if (status != TRUNDLE_OK || train->count == 0) {
        return status;
    }
    if (trailers == NULL) {
        return TRUNDLE_NULL_ARGUMENT;
    }
    trundle_surface_trailer_pose found[TRUNDLE_MAX_TRAILERS];
    for (uint32_t i = 0; i < train->count && status == TRUNDLE_OK; i++) {
        status = trundle_hang_trailer(train, i, i == 0 ? &car->body : &found[i - 1].body,
                                      headings != NULL ? headings[i] : car->placement.heading,
                                      &found[i]);
    }
    if (status == TRUNDLE_OK) {
        trundle_copy(trailers, found, (size_t)train->count * sizeof found[0]);
    }
    return status;
}

trundle_status trundle_surface_trailer_clearance(const trundle_surface_train *train, uint32_t index,
                                                 const trundle_surface_trailer_pose *pose,
                                                 trundle_gap3 *gap) {
    trundle_status status = check_train_call(train, pose, gap);
    if (status != TRUNDLE_OK) {
        return status;
    }
    if (index >= train->count) {
        return TRUNDLE_BAD_TRAILER_COUNT;
    }
    const trundle_trailer *trailer = &train->trailers[index];
    return trundle_body_clearance(train->scene, &pose->body, trailer->underside,
                                  trailer->underside_count,
                                  trailer->width != 0 ? trailer->width : trailer->track, gap);
}
