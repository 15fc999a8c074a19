/* Putting another ground or vehicle in place of the one on show. */
#include "lib/read/source.h"
#include "view/line/line.h"

#include <stdlib.h>

static const struct rgba colour_scrape_turned = {255, 150, 200, 255};

static struct line_ground ground_to_draw(const struct job *job) {
    const trundle_ground *ground = &job->scene->ground;
    if (job_has_profile(job)) {
        return (struct line_ground){.points = ground->points, .count = ground->count};
    }
    float curvature = ground->waves != NULL || ground->count == 0 ? 0 : INFINITY;
    for (uint32_t i = 0; ground->waves != NULL && i < ground->count; i++) {
        const float wavenumber = to_metres(ground->waves[i].wavenumber);
        curvature += fabsf(to_metres(ground->waves[i].amplitude)) * wavenumber * wavenumber;
    }
    return (struct line_ground){.scene = job->scene, .curvature = curvature};
}

void line_plan_road(const struct line_world *line) {
    const struct body_extent *size = &line->base.viewer->model.extent;
    const struct scraped_way *ways = line->scrapes.known.ways;
    road_set(
        line->road,
        &(struct road_plan){.ground = ground_to_draw(&line->job),
                            .scale = size->size,
                            .half_width = 2 * size->half_width,
                            .paints = {{ways[0].marks, ways[0].mark_count, colour_scrape},
                                       {ways[1].marks, ways[1].mark_count, colour_scrape_turned}}});
}

bool line_scene_changed(struct line_world *line) {
    struct viewer *viewer = line->base.viewer;
    const trundle_scene *scene = line->job.scene;
    viewer_set_model(viewer, model_of_rig(line->job.rig, &scene->vehicle));
    line_plan_road(line);
    if (rig_has_underside(line->job.rig)) {
        scrapes_search(&line->scrapes, line->train, line->drive.pose.rear.centre.x,
                       viewer->model.extent.size);
    }
    const bool loaded = ghost_load(&line->ghost, scene);
    line->shows_ghost &= loaded && ghost_suits(&scene->vehicle) && !line->drive.has_linkage;
    line->shows_construction &= !line->drive.has_linkage;
    line->round = line->shows_construction ? line->round : 0;
    return loaded;
}

static bool take_job(struct line_world *line, struct job job, const trundle_ground *ground,
                     const trundle_vehicle *vehicle, bool restart,
                     struct diagnostics *diagnostics) {
    job.scene = scene_create(ground, vehicle, diagnostics);
    trundle_train *train = job.scene != NULL ? train_create(job.scene, job.rig, diagnostics) : NULL;
    struct line_drive drive = line->drive;
    drive.job = &job;
    drive.start = line->base.viewer->settings->start;
    drive.start.given &= job.ground_name == line->given.ground_name;
    drive.train = train;
    if (train == NULL ||
        !(restart ? drive_start(&drive, diagnostics) : drive_settle(&drive, diagnostics))) {
        train_destroy(train);
        scene_destroy(job.scene);
        return false;
    }
    scrapes_forget(&line->scrapes);
    train_destroy(line->train);
    scene_destroy(line->job.scene);
    line->job = job;
    line->train = train;
    line->drive = drive;
    line->drive.job = &line->job;
    return true;
}

bool line_take_given(struct line_world *line, struct diagnostics *diagnostics) {
    const trundle_scene *scene = line->given.scene;
    line->vehicle_name = line->given.request.vehicle.name;
    return take_job(line, line->given, &scene->ground, &scene->vehicle, true, diagnostics);
}

bool line_take_job(struct line_world *line, struct job job, const trundle_ground *ground,
                   const trundle_vehicle *vehicle, bool restart) {
    struct diagnostics diagnostics = {0};
    if (!take_job(line, job, ground, vehicle, restart, &diagnostics)) {
        viewer_say(line->base.viewer, "%s", diagnostics.error);
        return false;
    }
    (void)line_scene_changed(line);
    return true;
}

bool line_change_scene(struct line_world *line, const trundle_ground *ground,
                       const trundle_vehicle *vehicle) {
    return line_take_job(line, line->job, ground, vehicle, false);
}

void line_cruise(struct line_world *line, double seconds) {
    double *speed = &line->base.viewer->speed;
    struct line_drive *drive = &line->drive;
    const bool moved = drive_roll(drive, *speed * seconds);
    const q16 x = drive->pose.rear.centre.x;
    if (!moved || (*speed > 0 ? x > drive->ends[1] : x < drive->ends[0])) {
        *speed = -*speed;
    }
}

/* The name after or before this one. The list's NULL counts as one more, and as any not in it. */
static const char *next_name(const struct catalogue *catalogue, const char *name, int32_t step) {
    int32_t count = 0;
    while (catalogue->entries[count].name != NULL) {
        count++;
    }
    const struct builtin *now = name != NULL ? builtin_named(catalogue, name) : NULL;
    const int32_t index = now != NULL ? (int32_t)(now - catalogue->entries) : count;
    return catalogue->entries[(index + step + count + 1) % (count + 1)].name;
}

static void forget_edits(struct line_world *line) {
    edit_forget(&line->edits);
    line->round = 0;
    line->base.viewer->camera.pan = glms_vec3_zero();
}

void examples_step_ground(struct line_world *line, int32_t step) {
    const struct request request = {
        .profile = next_name(&builtin_grounds, line->job.request.profile, step),
        .solver = line->job.request.solver,
        .output_unit = line->given.request.output_unit};
    struct diagnostics diagnostics = {0};
    struct job example;
    if (!job_load(&example, &request, &diagnostics)) {
        viewer_say(line->base.viewer, "%s", diagnostics.error);
        return;
    }
    struct job job = example;
    job.rig = line->job.rig;
    if (!line_take_job(line, job, &example.scene->ground, &line->job.scene->vehicle, true)) {
        job_free(&example);
        return;
    }
    forget_edits(line);
    job_free(&line->example);
    line->example = example;
}

static bool take_rig(struct line_world *line, struct rig *rig) {
    const trundle_vehicle vehicle = vehicle_rounded(&rig->vehicle);
    struct job job = line->job;
    job.rig = rig;
    return line_take_job(line, job, &job.scene->ground, &vehicle, false);
}

void examples_step_vehicle(struct line_world *line, int32_t step) {
    struct viewer *viewer = line->base.viewer;
    const float size = viewer->model.bodies[0].extent.size;
    struct diagnostics diagnostics = {0};
    do {
        line->vehicle_name = next_name(&builtin_vehicles, line->vehicle_name, step);
    } while (line->vehicle_name == NULL);
    struct rig *rig = malloc(sizeof *rig);
    const struct rig_request request = {.name = line->vehicle_name};
    if (rig == NULL || !rig_load(rig, &request, &diagnostics)) {
        viewer_say(viewer, "%s", rig == NULL ? "out of memory" : diagnostics.error);
    } else if (take_rig(line, rig)) {
        free(line->example_rig);
        line->example_rig = rig;
        line->usual_wheelbase = line->job.scene->vehicle.wheelbase;
        viewer->speed *= viewer->model.bodies[0].extent.size / size;
        viewer->camera.pan = glms_vec3_zero();
        return;
    }
    free(rig);
}

void examples_leave(struct line_world *line) {
    const trundle_scene *scene = line->given.scene;
    if (line_take_job(line, line->given, &scene->ground, &scene->vehicle, true)) {
        forget_edits(line);
        line->vehicle_name = line->given.request.vehicle.name;
    }
}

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
