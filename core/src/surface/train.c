/* Trailers on a surface. Each is a chassis with one axle, whose origin is held at a hitch. */
#include "train.h"

#include "../vehicle/ranges.h"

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
        const trundle_trailer *trailer = &trailers[i];
        trundle_vehicle as_vehicle;
        status = trundle_check_trailer(trailer, &as_vehicle);
        if (status == TRUNDLE_OK) {
            status = trundle_fit_vehicle(scene, &as_vehicle, trailer->coupling.y - trailer->radius,
                                         &train->spines[i]);
        }
        if (status != TRUNDLE_OK) {
            return status;
        }
        trundle_copy(&train->trailers[i], trailer, sizeof *trailer);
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

NEVER_INLINE trundle_status trundle_stand_trailer(struct chassis *chassis,
                                                  const trundle_surface_train *train,
                                                  uint32_t index, const trundle_point3 *hitch,
                                                  q16 heading) {
    const trundle_trailer *trailer = &train->trailers[index];
    const trundle_spine *spine = &train->spines[index];
    trundle_status status =
        trundle_chassis_open(chassis, train->scene, spine, hitch->x, hitch->z, heading);
    if (status != TRUNDLE_OK) {
        return status;
    }
    const q16 datum = chassis->patch.datum;
    if (hitch->y >= datum + PATCH_RELIEF / 2 || hitch->y <= datum - PATCH_RELIEF / 2) {
        return TRUNDLE_OUT_OF_REACH;
    }
    chassis->height = units_of(&chassis->patch, hitch->y - datum);
    trundle_chassis_add_axle(chassis, -spine->length, trailer->track, trailer->radius);
    return trundle_chassis_settle(chassis);
}

NEVER_INLINE trundle_status trundle_hang_trailer(struct chassis *chassis,
                                                 const trundle_surface_train *train, uint32_t index,
                                                 const trundle_transform3 *ahead, q16 heading,
                                                 trundle_surface_trailer_pose *pose) {
    trundle_point3 hitch;
    trundle_status status = trundle_find_hitch(train, index, ahead, &hitch);
    if (status == TRUNDLE_OK) {
        status = trundle_stand_trailer(chassis, train, index, &hitch, heading);
    }
    if (status != TRUNDLE_OK) {
        return status;
    }
    copy_point(&pose->hitch, &hitch);
    trundle_chassis_wheel(chassis, LEFT, &pose->wheels[LEFT]);
    trundle_chassis_wheel(chassis, RIGHT, &pose->wheels[RIGHT]);
    trundle_chassis_body(chassis, train->trailers[index].radius, &pose->body);
    pose->wheel_count = 2;
    pose->bogies[LEFT] = 0;
    pose->bogies[RIGHT] = 0;
    pose->heading = heading;
    pose->pitch = trundle_radians_of(chassis->pitch - chassis->spine->level_pitch);
    pose->roll = trundle_radians_of(roll_of_body(chassis));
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
    struct chassis chassis;
    trundle_surface_trailer_pose found[TRUNDLE_MAX_TRAILERS];
    for (uint32_t i = 0; i < train->count && status == TRUNDLE_OK; i++) {
        status = trundle_hang_trailer(&chassis, train, i, i == 0 ? &car->body : &found[i - 1].body,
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
