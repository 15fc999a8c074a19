/* The suspensions that a vehicle must name. Each only arranges hinges and wheels. */
#include "linkage.h"

/* The wheels that a hinge carries are at least this far apart. */
#define LEAST_SPAN TRUNDLE_MIN_WHEELBASE

static int32_t is_between(q16 value, q16 one, q16 other) {
    return value > least(one, other) && value < greatest(one, other);
}

static int32_t is_unset(const trundle_point *point) {
    return point->x == 0 && point->y == 0;
}

/* ---- A tandem ---- */

COMPACT static trundle_status build_tandem(struct builder *builder) {
    const trundle_vehicle *vehicle = builder->vehicle;
    const trundle_linkage *linkage = builder->linkage;
    if (vehicle->tandem < LEAST_SPAN || vehicle->tandem / 2 >= vehicle->wheelbase ||
        !is_unset(&vehicle->pivot) || !is_unset(&vehicle->bogie) || vehicle->middle_axle != 0 ||
        vehicle->middle_track != 0) {
        return TRUNDLE_BAD_SUSPENSION;
    }
    /* The forward pair follows the wheels of the axles. */
    const int32_t middle = linkage->is_towed ? 2 : TRUNDLE_MIDDLE_LEFT;
    const q16 behind = vehicle->tandem / 2;
    for (int32_t side = LEFT; side <= RIGHT; side++) {
        const int32_t bogie = trundle_add_hinge(builder, BODY_HINGE, first_bogie(linkage) + side,
                                                NOSE_UP, 0, vehicle->radius);
        trundle_add_wheel(builder, side, bogie, -behind, vehicle->radius, vehicle->track);
        trundle_add_wheel(builder, middle + side, bogie, vehicle->tandem - behind, vehicle->radius,
                          vehicle->track);
    }
    return TRUNDLE_OK;
}

const trundle_suspension trundle_tandem = {
    .build = build_tandem, .mirror = trundle_chassis_mirror, .place_on_six = trundle_place_on_six};

/* ---- Rockers ---- */

static trundle_status check_rockers(const struct builder *builder) {
    const trundle_vehicle *vehicle = builder->vehicle;
    if (builder->linkage->is_towed || vehicle->tandem != 0 || vehicle->pivot.y < 0 ||
        vehicle->bogie.y < 0 || !is_between(vehicle->pivot.x, 0, vehicle->wheelbase)) {
        return TRUNDLE_BAD_SUSPENSION;
    }
    /* However its arms turn, every wheel must stay within the reach of the arithmetic. */
    const q16 room = (TRUNDLE_MAX_SURFACE_LENGTH - vehicle->wheelbase) / 2;
    return greatest(vehicle->pivot.y, vehicle->bogie.y) <= room ? TRUNDLE_OK
                                                                : TRUNDLE_TOO_BIG_FOR_SURFACE;
}

/* The differential: both have one angle, and turn opposite ways. */
static int32_t add_rocker(struct builder *builder, int32_t side) {
    const trundle_point *pivot = &builder->vehicle->pivot;
    return trundle_add_hinge(builder, BODY_HINGE, TWIST_OR_ROCKER,
                             side == LEFT ? NOSE_UP : NOSE_DOWN, pivot->x, pivot->y);
}

static void add_corners(struct builder *builder, int32_t side, int32_t rear, int32_t front) {
    const trundle_vehicle *vehicle = builder->vehicle;
    trundle_add_wheel(builder, TRUNDLE_REAR_LEFT + side, rear, 0, vehicle->radius, vehicle->track);
    trundle_add_wheel(builder, TRUNDLE_FRONT_LEFT + side, front, vehicle->wheelbase,
                      trundle_front_radius(vehicle), vehicle->track);
}

COMPACT static trundle_status build_rocker(struct builder *builder) {
    const trundle_vehicle *vehicle = builder->vehicle;
    if (!is_unset(&vehicle->bogie) || vehicle->middle_axle != 0 || vehicle->middle_track != 0) {
        return TRUNDLE_BAD_SUSPENSION;
    }
    const trundle_status status = check_rockers(builder);
    for (int32_t side = LEFT; side <= RIGHT && status == TRUNDLE_OK; side++) {
        const int32_t rocker = add_rocker(builder, side);
        add_corners(builder, side, rocker, rocker);
    }
    return status;
}

const trundle_suspension trundle_rocker = {
    .build = build_rocker, .mirror = trundle_chassis_mirror, .has_rockers = 1};

COMPACT static trundle_status build_rocker_bogie(struct builder *builder) {
    const trundle_vehicle *vehicle = builder->vehicle;
    const trundle_point *pivot = &vehicle->bogie;
    const q16 middle = vehicle->middle_axle;
    const q16 middle_track = vehicle->middle_track != 0 ? vehicle->middle_track : vehicle->track;
    const int32_t is_in_front = pivot->x > middle;
    const q16 on_bogie = is_in_front ? vehicle->wheelbase : 0;
    if (middle < LEAST_SPAN || middle > vehicle->wheelbase - LEAST_SPAN ||
        !is_between(pivot->x, middle, on_bogie) ||
        !is_between(vehicle->pivot.x, pivot->x, vehicle->wheelbase - on_bogie) ||
        middle_track < TRUNDLE_MIN_SURFACE_TRACK) {
        return TRUNDLE_BAD_SUSPENSION;
    }
    if (vehicle->tyre_width > middle_track) {
        return TRUNDLE_BAD_TYRE;
    }
    const trundle_status status = check_rockers(builder);
    for (int32_t side = LEFT; side <= RIGHT && status == TRUNDLE_OK; side++) {
        const int32_t rocker = add_rocker(builder, side);
        const int32_t bogie = trundle_add_hinge(
            builder, rocker, first_bogie(builder->linkage) + side, NOSE_UP, pivot->x, pivot->y);
        add_corners(builder, side, is_in_front ? rocker : bogie, is_in_front ? bogie : rocker);
        trundle_add_wheel(builder, TRUNDLE_MIDDLE_LEFT + side, bogie, middle, vehicle->radius,
                          middle_track);
    }
    return status;
}

const trundle_suspension trundle_rocker_bogie = {.build = build_rocker_bogie,
                                                 .mirror = trundle_chassis_mirror,
                                                 .place_on_six = trundle_place_on_six,
                                                 .has_rockers = 1};
