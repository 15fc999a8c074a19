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
    const struct body_extent *size = &line->viewer->model.extent;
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
    struct viewer *viewer = line->viewer;
    const trundle_scene *scene = line->job.scene;
    viewer_set_model(viewer, line->job.rig, &scene->vehicle);
    line_plan_road(line);
    if (rig_has_underside(line->job.rig)) {
        scrapes_search(&line->scrapes, line->train, line->drive.pose.rear.centre.x,
                       viewer->model.extent.size);
    }
    const bool loaded = ghost_load(&line->ghost, scene);
    line->shows_ghost &= loaded && ghost_suits(&scene->vehicle) && !line->drive.has_linkage;
    line->shows_construction &= !line->drive.has_linkage;
    viewer->round = line->shows_construction ? viewer->round : 0;
    return loaded;
}

bool line_take_job(struct line_world *line, struct job job, const trundle_ground *ground,
                   const trundle_vehicle *vehicle, bool restart, struct diagnostics *diagnostics) {
    job.scene = scene_create(ground, vehicle, diagnostics);
    trundle_train *train = job.scene != NULL ? train_create(job.scene, job.rig, diagnostics) : NULL;
    struct line_drive drive = line->drive;
    drive.job = &job;
    drive.start = line->viewer->settings->start;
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

/* It says why if it cannot. */
static bool show_job(struct line_world *line, struct job job, const trundle_ground *ground,
                     const trundle_vehicle *vehicle, bool restart) {
    struct diagnostics diagnostics = {0};
    if (!line_take_job(line, job, ground, vehicle, restart, &diagnostics)) {
        line->viewer->notice = phrase("%s", diagnostics.error);
        return false;
    }
    (void)line_scene_changed(line);
    return true;
}

bool line_change_scene(struct line_world *line, const trundle_ground *ground,
                       const trundle_vehicle *vehicle) {
    return show_job(line, line->job, ground, vehicle, false);
}

/* The name after or before this one. The list's NULL counts as one more, and as any not in it. */
static const char *next_name(const struct catalogue *catalogue, const char *name, int32_t way) {
    int32_t count = 0;
    while (catalogue->entries[count].name != NULL) {
        count++;
    }
    const struct builtin *now = name != NULL ? builtin_named(catalogue, name) : NULL;
    const int32_t index = now != NULL ? (int32_t)(now - catalogue->entries) : count;
    return catalogue->entries[(index + way + count + 1) % (count + 1)].name;
}

static void forget_edits(struct line_world *line) {
    edit_forget(&line->edits);
    line->viewer->round = 0;
    line->viewer->camera.pan = glms_vec3_zero();
}

void examples_step_ground(struct viewer *viewer, int32_t way) {
    struct line_world *line = viewer->line;
    const struct request request = {.profile =
                                        next_name(&builtin_grounds, line->job.request.profile, way),
                                    .solver = line->job.request.solver,
                                    .output_unit = line->given.request.output_unit};
    struct diagnostics diagnostics = {0};
    struct job example;
    if (!job_load(&example, &request, &diagnostics)) {
        line->viewer->notice = phrase("%s", diagnostics.error);
        return;
    }
    struct job job = example;
    job.rig = line->job.rig;
    if (!show_job(line, job, &example.scene->ground, &line->job.scene->vehicle, true)) {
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
    return show_job(line, job, &job.scene->ground, &vehicle, false);
}

void examples_step_vehicle(struct viewer *viewer, int32_t way) {
    struct line_world *line = viewer->line;
    const float size = viewer->model.bodies[0].extent.size;
    struct diagnostics diagnostics = {0};
    do {
        line->vehicle_name = next_name(&builtin_vehicles, line->vehicle_name, way);
    } while (line->vehicle_name == NULL);
    struct rig *rig = malloc(sizeof *rig);
    const struct rig_request request = {.name = line->vehicle_name};
    if (rig == NULL || !rig_load(rig, &request, &diagnostics)) {
        viewer->notice = phrase("%s", rig == NULL ? "out of memory" : diagnostics.error);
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
    if (show_job(line, line->given, &scene->ground, &scene->vehicle, true)) {
        forget_edits(line);
        line->vehicle_name = line->given.request.vehicle.name;
    }
}
