#include "cli/check/result.h"

/* The rear centre's x at a position that the user gave. */
static bool locate(const struct job *job, struct decimal position, double *x) {
    trundle_q48 local = job_local_position(job, position);
    trundle_pose pose;
    trundle_status status = job_place(job, NULL, local, NULL, &pose);
    if (status != TRUNDLE_OK) {
        return job_refuse_position(job, local, status);
    }
    *x = metres_of(pose.rear.centre.x);
    return true;
}

static bool choose_ends(const struct job *job, struct sweep_request *drive) {
    const struct request *request = &job->request;
    struct given_length from = request->at.given ? request->at : request->from;
    struct given_length to = request->at.given ? request->at : request->to;
    double length = drive->to - drive->from;
    if ((from.given && !locate(job, from.metres, &drive->from)) ||
        (to.given && !locate(job, to.metres, &drive->to))) {
        return false;
    }
    /* Waves go on, so one end alone has a wavelength beside it. */
    if (!job_has_profile(job) && !to.given) {
        drive->to = drive->from + length;
    } else if (!job_has_profile(job) && !from.given) {
        drive->from = drive->to - length;
    }
    return true;
}

bool check_run(const struct job *job, const struct check_settings *settings,
               struct check_result *result) {
    struct sweep_train train = {.vehicle = job->scene->vehicle};
    *result = (struct check_result){
        .job = job,
        .units = report_units(job->request.output_unit, job->origin_x, job->origin_y),
        .request = sweep_whole_drive(&job->scene->ground, &train)};
    struct sweep_request *drive = &result->request;
    drive->drives[SWEEP_FORWARD] = !settings->skips[SWEEP_FORWARD];
    drive->drives[SWEEP_BACKWARD] = !settings->skips[SWEEP_BACKWARD];
    drive->margin = metres_of(decimal_to_q16(settings->margin.metres));
    if (settings->max_step.given) {
        drive->max_step = metres_of(decimal_to_q16(settings->max_step.metres));
    }
    drive->wants_lift = true;
    drive->on_progress = settings->on_progress;
    if (!choose_ends(job, drive)) {
        return false;
    }
    struct diagnostics diagnostics = {0};
    bool ran = sweep_run(drive, &result->sweep, &diagnostics);
    result->verdict = result->sweep.verdict;
    return print_diagnostics(&diagnostics, ran);
}

void check_free(struct check_result *result) {
    sweep_free(&result->sweep);
}
