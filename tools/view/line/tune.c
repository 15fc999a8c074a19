#include "view/line/tune.h"

#include <stdlib.h>
#include <sys/param.h>

/* Below `least` it drops to 0, and from 0 it rises to `least`. */
static q16 times(q16 value, double factor, q16 least) {
    const int64_t product = llround(value * factor);
    if (llabs(product) < least) {
        return factor > 1 ? (value < 0 ? -least : least) : 0;
    }
    return within_span(product);
}

static q16 least_length(const struct line_world *line) {
    return line->job.scene->vehicle.wheelbase / 100;
}

void tune_radius(struct line_world *line, q16 radius) {
    trundle_vehicle vehicle = line->job.scene->vehicle;
    if (vehicle.front_radius > 0 && vehicle.radius > 0) {
        radius = MAX(radius, least_length(line)); /* or the proportion would be lost */
        vehicle.front_radius = times(vehicle.front_radius, (double)radius / vehicle.radius, 0);
    }
    vehicle.radius = radius;
    (void)line_change_scene(line, &line->job.scene->ground, &vehicle);
}

static trundle_point stretched(trundle_point point, q16 before, q16 after) {
    const q16 belly = MIN(MAX(point.x, 0), before);
    return (trundle_point){point.x - belly + times(belly, (double)after / before, 0), point.y};
}

void tune_wheelbase(struct line_world *line, q16 wheelbase) {
    trundle_vehicle vehicle = line->job.scene->vehicle;
    trundle_point *underside = calloc(vehicle.underside_count + 1, sizeof *underside);
    if (underside == NULL) {
        viewer_say(line->base.viewer, "out of memory");
        return;
    }
    for (uint32_t i = 0; i < vehicle.underside_count; i++) {
        underside[i] = stretched(vehicle.underside[i], vehicle.wheelbase, wheelbase);
    }
    vehicle.underside = vehicle.underside_count > 0 ? underside : NULL;
    vehicle.hitch = stretched(vehicle.hitch, vehicle.wheelbase, wheelbase);
    vehicle.wheelbase = wheelbase;
    (void)line_change_scene(line, &line->job.scene->ground, &vehicle);
    free(underside);
}

void tune_radius_by(struct line_world *line, double factor) {
    const q16 radius = line->job.scene->vehicle.radius;
    if (radius == 0 && factor < 1) {
        viewer_say(line->base.viewer, "the wheels are knife edges already");
    } else {
        tune_radius(line, times(radius, factor, least_length(line)));
    }
}

void tune_wheelbase_by(struct line_world *line, double factor) {
    tune_wheelbase(line, times(line->job.scene->vehicle.wheelbase, factor, 0));
}

void tune_waves_by(struct line_world *line, double factor) {
    trundle_ground ground = line->job.scene->ground;
    trundle_wave waves[TRUNDLE_MAX_WAVES];
    bool changed = false;
    for (uint32_t i = 0; ground.waves != NULL && i < ground.count; i++) {
        waves[i] = ground.waves[i];
        waves[i].amplitude = times(waves[i].amplitude, factor, least_length(line) / 4);
        changed |= waves[i].amplitude != ground.waves[i].amplitude;
    }
    if (!changed) {
        viewer_say(line->base.viewer, "this ground has no waves");
        return;
    }
    ground.waves = waves;
    (void)line_change_scene(line, &ground, &line->job.scene->vehicle);
}
