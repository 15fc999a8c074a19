#include "view/line/examples.h"

#include "lib/read/builtin.h"

#include <stdlib.h>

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
    free(line->edited);
    line->edited = NULL;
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
