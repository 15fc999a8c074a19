#include "view/surface/surface.h"

#include "options/message.h"
#include "options/progress.h"

#include <string.h>

static void show_progress(double share) {
    enum { STEPS = 1000 };
    progress_show("checking", (uint32_t)(share * (double)STEPS), STEPS);
}

static bool check_path(struct replay *replay, struct diagnostics *diagnostics) {
    struct route_request request = route_job_request(&replay->path, 0);
    request.on_progress = show_progress;
    replay->checked = true;
    const bool checked = route_job_check(&replay->path, &request, &replay->result, diagnostics);
    progress_end();
    replay->worst = course_at(&replay->path.course, replay->result.worst.progress).distance;
    return checked;
}

bool replay_load(struct replay *replay, struct job *job, const char *name,
                 const struct read_options *options) {
    struct diagnostics diagnostics = {0};
    replay->given = true;
    return print_diagnostics(
        &diagnostics, route_job_load(&replay->path, job, name, options, &diagnostics) &&
                          (!rig_has_underside(job->rig) || check_path(replay, &diagnostics)));
}

void replay_free(struct replay *replay) {
    if (replay->checked) {
        route_result_free(&replay->result);
    }
    if (replay->given) {
        route_job_free(&replay->path);
    }
}

trundle_status replay_place(const struct replay *replay, double progress, struct ride *ride) {
    const struct route *route = &replay->path.route;
    const struct route_pose pose = route_place(route, progress);
    trundle_surface_train_drive *drive = &ride->drive;
    if (pose.status != TRUNDLE_OK) {
        return pose.status;
    }
    drive->car.pose = pose.car;
    memcpy(drive->trailers, pose.trailers, sizeof drive->trailers);
    for (size_t i = 0; i < route_wheel_count(route); i++) {
        const double radius = route_wheel_radius(route, i);
        int64_t *spin = i < 4 ? &drive->car.spins[i] : &drive->spins[(i - 4) / 2][i % 2];
        *spin = radius > 0 ? llround(pose.plan.distance / radius * Q16_ONE) : 0;
    }
    return TRUNDLE_OK;
}
