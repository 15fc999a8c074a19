#include "view/tune.h"

#include <stdlib.h>

/* Below `least` it drops to 0, and from 0 it rises to `least`. */
static q16 times(q16 value, double factor, q16 least) {
    const int64_t product = llround(value * factor);
    if (llabs(product) < least) {
        return factor > 1 ? (value < 0 ? -least : least) : 0;
    }
    return within_span(product);
}

static q16 least_length(const struct viewer *viewer) {
    return viewer->job.scene->vehicle.wheelbase / 100;
}

static void change(struct viewer *viewer, const trundle_ground *ground,
                   const trundle_vehicle *vehicle) {
    trundle_scene *old = viewer->job.scene;
    struct diagnostics diagnostics = {.note_count = 0};
    trundle_scene *changed = scene_create(ground, vehicle, &diagnostics);
    if (changed == NULL) {
        viewer->notice = "that is past the limit";
        return;
    }
    struct drive drive = viewer->drive;
    viewer->job.scene = changed;
    if (!drive_settle(&drive)) {
        viewer->job.scene = old;
        viewer->notice = "the car would leave the range of Q16.16";
        scene_destroy(changed);
        return;
    }
    viewer->drive = drive;
    scrapes_forget(&viewer->scrapes);
    scene_destroy(old);
    viewer_scene_changed(viewer);
}

void tune_radius(struct viewer *viewer, double factor) {
    trundle_vehicle vehicle = viewer->job.scene->vehicle;
    vehicle.radius = times(vehicle.radius, factor, least_length(viewer));
    change(viewer, &viewer->job.scene->ground, &vehicle);
}

/* The belly stretches, and the overhangs stay as they are. */
void tune_wheelbase(struct viewer *viewer, double factor) {
    trundle_vehicle vehicle = viewer->job.scene->vehicle;
    const q16 before = vehicle.wheelbase;
    trundle_point *underside = calloc(vehicle.underside_count + 1, sizeof *underside);
    if (underside == NULL) {
        viewer->notice = "out of memory";
        return;
    }
    vehicle.wheelbase = times(before, factor, 0);
    for (uint32_t i = 0; i < vehicle.underside_count; i++) {
        const trundle_point point = vehicle.underside[i];
        const q16 belly = point.x < 0 ? 0 : point.x > before ? before : point.x;
        underside[i] = (trundle_point){point.x - belly + times(belly, factor, 0), point.y};
    }
    vehicle.underside = vehicle.underside_count > 0 ? underside : NULL;
    change(viewer, &viewer->job.scene->ground, &vehicle);
    free(underside);
}

void tune_waves(struct viewer *viewer, double factor) {
    trundle_ground ground = viewer->job.scene->ground;
    trundle_wave waves[TRUNDLE_MAX_WAVES];
    if (job_has_profile(&viewer->job)) {
        viewer->notice = "a profile has no waves";
        return;
    }
    for (uint32_t i = 0; i < ground.count; i++) {
        waves[i] = ground.waves[i];
        waves[i].amplitude = times(waves[i].amplitude, factor, least_length(viewer) / 4);
    }
    ground.waves = waves;
    change(viewer, &ground, &viewer->job.scene->vehicle);
}
