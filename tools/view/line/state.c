#include "view/line/state.h"

#include "render/road.h"
#include "view/looks.h"

#include <stdlib.h>

static const struct rgba colour_scrape_turned = {255, 150, 200, 255};

static struct line_ground ground_to_draw(const struct job *job) {
    const trundle_ground *ground = &job->scene->ground;
    if (job_has_profile(job)) {
        return line_ground_of_points(ground->points, ground->count);
    }
    float curvature = ground->waves != NULL || ground->count == 0 ? 0 : INFINITY;
    for (uint32_t i = 0; ground->waves != NULL && i < ground->count; i++) {
        const float wavenumber = to_metres(ground->waves[i].wavenumber);
        curvature += fabsf(to_metres(ground->waves[i].amplitude)) * wavenumber * wavenumber;
    }
    return line_ground_of_curve(job->scene, ground->function != NULL ? INFINITY : curvature);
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
    line->shows_ghost &= loaded && ghost_suits(&scene->vehicle);
    return loaded;
}

static bool take_job(struct line_world *line, struct job job, const trundle_ground *ground,
                     const trundle_vehicle *vehicle, bool restart,
                     struct diagnostics *diagnostics) {
    job.scene = scene_create(ground, vehicle, diagnostics);
    trundle_train *train = job.scene != NULL ? train_create(job.scene, job.rig, diagnostics) : NULL;
    struct line_drive drive = line->drive;
    drive.job = &job;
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
