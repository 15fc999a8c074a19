#include "view/looks.h"

/* A file that names no kind is a car or a box, so those two go by their proportions. */
static struct body_looks looks_of(const struct vehicle *body) {
    static const enum body_style styles[] = {
        [BODY_CAR] = STYLE_UNSAID,         [BODY_SPORTS] = STYLE_CAR,
        [BODY_ROVER] = STYLE_ROVER,        [BODY_TRACTOR] = STYLE_FARM_TRACTOR,
        [BODY_TRUCK] = STYLE_TRACTOR_UNIT, [BODY_BUS] = STYLE_BUS,
        [BODY_BOX] = STYLE_UNSAID,         [BODY_BOAT] = STYLE_BOAT_TRAILER,
        [BODY_CARAVAN] = STYLE_CARAVAN,    [BODY_FLATBED] = STYLE_LOW_LOADER};
    const struct given_length *height = &body->sizes.height;
    return (struct body_looks){styles[body->body],
                               height->given ? (float)decimal_to_double(height->metres) : 0};
}

struct model model_of_rig(const struct rig *rig, const trundle_vehicle *vehicle) {
    trundle_trailer trailers[TRUNDLE_MAX_TRAILERS];
    struct body_looks looks[MOST_BODIES] = {looks_of(&rig->vehicle)};
    for (uint32_t i = 0; i < rig->trailer_count; i++) {
        trailers[i] = trailer_rounded(&rig->trailers[i]);
        looks[1 + i] = looks_of(&rig->trailers[i]);
    }
    return model_of(vehicle, trailers, rig->trailer_count, looks);
}

bool rig_has_underside(const struct rig *rig) {
    bool has = rig->vehicle.underside_count > 0;
    for (uint32_t i = 0; i < rig->trailer_count; i++) {
        has |= rig->trailers[i].underside_count > 0;
    }
    return has;
}
