#include "world.h"

#include <stdlib.h>

double uniform(struct random_world *world, double low, double high) {
    return low + (high - low) * erand48(world->random);
}

static q16 any(struct random_world *world, double low, double high) {
    return fixed(uniform(world, low, high));
}

/* Risers, upright or leaning a little, between ledges and slots from 1 mm to 1 m wide. */
static trundle_point ledge_step(struct random_world *world, size_t index) {
    if (index % 2) {
        double run = pow(10, uniform(world, -3, 0));
        return (trundle_point){fixed(run), fixed(run * uniform(world, -0.2, 0.2))};
    }
    double rise = uniform(world, -0.15, 0.2);
    return (trundle_point){fixed(fabs(rise) * greater(0, uniform(world, -0.1, 0.1))), fixed(rise)};
}

static trundle_point next_step(struct random_world *world, enum world_terrain terrain,
                               size_t index) {
    double run = uniform(world, 0.05, 1.5);
    double slope = uniform(world, -1, 1) * (terrain == CRAGS ? 2 : 0.25);
    if (terrain == LEDGES) {
        return ledge_step(world, index);
    }
    if (terrain == KERBS && uniform(world, 0, 1) < 0.4) {
        return (trundle_point){0, any(world, -0.35, 0.35)};
    }
    if (terrain == SPIKES && index % 3 == 1) {
        return (trundle_point){fixed(0.0005), any(world, 0.01, 0.15)};
    }
    if (terrain == SPIKES && index % 3 == 2) {
        return (trundle_point){fixed(0.0005),
                               world->points[index - 2].y - world->points[index - 1].y};
    }
    run *= terrain == CRAGS ? 0.3 : 1;
    return (trundle_point){fixed(run), fixed(run * slope)};
}

static uint32_t make_underside(struct random_world *world, uint32_t body, double nose) {
    trundle_point *underside = world->undersides[body];
    double tail = -uniform(world, 0, 1.2);
    uint32_t corners = world->seed % 2 ? 2 : WORLD_CORNERS;
    for (uint32_t i = 0; i < corners; i++) {
        double x = tail + (nose - tail) * i / (corners - 1);
        underside[i] = (trundle_point){fixed(x), any(world, 0.1, 0.3)};
    }
    if (corners > 2 && world->seed % 5 == 0) { /* a step in the underside */
        underside[3].x = underside[2].x;
    }
    return corners;
}

static q16 make_radius(struct random_world *world) {
    return uniform(world, 0, 3) < 1 ? 0 : any(world, 0.05, 0.45);
}

static trundle_point make_point(struct random_world *world, double from, double to) {
    q16 x = any(world, from, to);
    return (trundle_point){x, any(world, 0.3, 0.7)};
}

static void make_train(struct random_world *world, struct sweep_train *train) {
    q16 front_radius = make_radius(world);
    train->vehicle.front_radius = front_radius ? front_radius : TRUNDLE_KNIFE_EDGE;
    train->vehicle.hitch = make_point(world, -1.2, 0.5);
    train->trailer_count = world->seed % MAX_BODIES;
    for (uint32_t i = 0; i < train->trailer_count; i++) {
        trundle_trailer *trailer = &train->trailers[i];
        trailer->radius = make_radius(world);
        trailer->coupling = make_point(world, 1, 4);
        trailer->hitch = make_point(world, -1, 0.3);
        trailer->underside = world->undersides[i + 1];
        trailer->underside_count = make_underside(
            world, i + 1, metres_of(trailer->coupling.x) + uniform(world, -0.5, 0.5));
    }
    for (uint32_t i = 0; i <= train->trailer_count; i++) {
        train->heights[i] = uniform(world, 1.5, 2);
    }
}

static void make_ceiling(struct random_world *world) {
    trundle_point start = world->points[WORLD_POINTS / 3];
    for (size_t i = 0; i < WORLD_CEILING_POINTS; i++) {
        start.x += i == 2 ? 0 : any(world, 0.01, 1.5);
        world->ceiling[i] = (trundle_point){start.x, start.y + any(world, 2, 2.6)};
    }
    world->request.ceiling = world->ceiling;
    world->request.ceiling_count = WORLD_CEILING_POINTS;
    world->request.margins[GAP_OVER] = world->seed % 3 ? 0 : 0.1;
}

void world_make(struct random_world *world, enum world_terrain terrain, bool has_train,
                unsigned seed) {
    *world = (struct random_world){
        .seed = seed, .random = {0x330e, (unsigned short)seed, (unsigned short)terrain}};
    for (size_t i = 1; i < WORLD_POINTS; i++) {
        trundle_point step = next_step(world, terrain, i);
        world->points[i] =
            (trundle_point){world->points[i - 1].x + step.x, world->points[i - 1].y + step.y};
    }
    struct sweep_train train = {.vehicle.underside = world->undersides[0]};
    train.vehicle.radius = make_radius(world);
    train.vehicle.wheelbase = any(world, 1.5, 3);
    train.vehicle.underside_count =
        make_underside(world, 0, metres_of(train.vehicle.wheelbase) + uniform(world, 0, 1.2));
    if (has_train) {
        make_train(world, &train);
    }
    trundle_ground ground = {
        .kind = &trundle_profile_kind, .points = world->points, .count = WORLD_POINTS};
    world->request = sweep_whole_drive(&ground, &train);
    world->request.margins[GAP_UNDER] = seed % 7 < 2 ? 0.05 : 0;
    if (has_train) {
        make_ceiling(world);
    }
}

void world_sweep(const struct random_world *world, struct drive drives[SWEEP_DIRECTIONS]) {
    struct diagnostics diagnostics = {0};
    if (!sweep_run(&world->request, drives, &diagnostics)) {
        fail_msg("seed %u: %s", world->seed, diagnostics.error);
    }
}
