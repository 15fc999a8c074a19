/* A body's suspension as a set of levers.
 *
 * Two supports set its pitch: axles, bogies' pivots, or a trailer's coupling. It rolls with both of
 * them, each in its share. A bogie divides its part between its two wheels. */
#include "lib/check/surface/search.h"

/* Of something that carries `weight` of one side of a support. Its roll is for a track of 1. */
static struct lever_shares shares_of(const struct build *build, bool is_front, double weight) {
    double pitch = (is_front ? weight : -weight) / 2 / (build->front - build->rear);
    return (struct lever_shares){-pitch * (is_front ? build->rear : build->front), pitch,
                                 weight * (is_front ? build->roll_share : 1 - build->roll_share)};
}

/* `weight` is a middle wheel's, on its bogie, or 0 if there is none. */
static void weigh_wheels(struct build *build, double weight, double middle_track) {
    const size_t count = build->body.wheel_count;
    const bool is_ahead = build->front < build->body.length; /* the bogie */
    const double track = build->body.track + shares_of(build, is_ahead, weight).roll *
                                                 (middle_track - build->body.track);
    for (size_t wheel = 0; wheel < count; wheel++) {
        bool is_middle = weight > 0 && wheel >= count - 2;
        bool is_front = is_middle ? is_ahead : wheel >= TRUNDLE_FRONT_LEFT;
        double of_others = is_front == is_ahead ? 1 - weight : 1;
        build->shares[wheel] = shares_of(build, is_front, is_middle ? weight : of_others);
        build->shares[wheel].roll /= wheel % 2 ? track : -track;
    }
}

static void add_rockers(struct build *build, const trundle_vehicle *vehicle) {
    const double length = build->body.length;
    const double middle = metres_of(vehicle->middle_axle);
    const double middle_track =
        metres_of(vehicle->middle_track ? vehicle->middle_track : vehicle->track);
    double weight = 0;
    build->spine.y = 0;
    build->hinges = middle != 0 ? 2 : 1;
    build->pivot_height = fabs(metres_of(vehicle->pivot.y) - build->radii[0]);
    if (middle != 0) {
        const struct vector bogie = vector_of(vehicle->bogie);
        const double other = bogie.x > middle ? length : 0; /* of the bogie's wheels */
        *(bogie.x > middle ? &build->front : &build->rear) = bogie.x;
        weight = (other - bogie.x) / (other - middle);
        build->lever = lesser(build->front - build->rear, fabs(other - middle));
        build->track = lesser(build->track, middle_track);
        build->pivot_height = greater(build->pivot_height, fabs(bogie.y - build->radii[0]));
    }
    build->roll_share = (metres_of(vehicle->pivot.x) - build->rear) / (build->front - build->rear);
    weigh_wheels(build, weight, middle_track);
}

struct build build_of(const struct passage *passage, size_t body) {
    const trundle_vehicle *vehicle = &passage->train->scene->vehicle;
    const trundle_trailer *trailer = body > 0 ? &passage->train->trailers[body - 1] : NULL;
    struct build build = {.body = passage_body(passage, body)};
    for (size_t wheel = 0; wheel < build.body.wheel_count; wheel++) {
        build.radii[wheel] = passage_wheel_radius(passage, body, wheel);
    }
    const struct vector hitch = vector_of(trailer ? trailer->hitch : vehicle->hitch);
    const double tandem = metres_of(trailer ? trailer->tandem : vehicle->tandem);
    const double front_y =
        trailer ? metres_of(trailer->coupling.y) : build.radii[TRUNDLE_FRONT_LEFT];
    build.front = build.body.length;
    build.lever = tandem > 0 ? lesser(build.front, tandem) : build.front;
    build.track = build.body.track;
    build.spine = (struct vector){build.front, front_y - build.radii[0]};
    build.hitch = (struct vector3){hitch.x, hitch.y, 0};
    build.mass_height = trailer ? 0 : metres_of(vehicle->centre_of_mass.y);
    if (!trailer && vehicle->suspension && tandem == 0) {
        add_rockers(&build, vehicle);
    } else {
        build.hinges = tandem > 0;
        build.roll_share = trailer ? 0 : 0.5;
        weigh_wheels(&build, tandem > 0 ? 0.5 : 0, build.track);
    }
    build.shares[build.body.wheel_count] = shares_of(&build, true, trailer ? 2 : 0);
    return build;
}
