/* Runs the searches over every leg, with a thread for each direction. */
#include "lib/base/parallel.h"
#include "lib/check/line/leg.h"

#include <stdatomic.h>
#include <stdlib.h>

/* m */
#define SPAN 32767.0
#define LONGEST_WAVE_DRIVE 60000.0
#define PROMISED_TOLERANCE 1e-4

/* ---- Requests ---- */

void sweep_cover(struct sweep_request *request, double from, double to) {
    double reach = ceil(10 * train_reach(&request->train, 0)) / 10;
    request->from = greater(from - reach, -SPAN);
    request->to = lesser(to + reach, SPAN);
}

void sweep_cover_waves(struct sweep_request *request, double length) {
    length = lesser(length, LONGEST_WAVE_DRIVE);
    request->from = length > LONGEST_WAVE_DRIVE / 2 ? -length / 2 : 0;
    request->to = request->from + length;
}

struct sweep_request sweep_whole_drive(const trundle_ground *ground,
                                       const struct sweep_train *train) {
    struct sweep_request request = {
        .ground = *ground, .train = *train, .drives = {true, true}, .max_step = NAN};
    if (ground->kind == &trundle_profile_kind) {
        sweep_cover(&request, metres_of(ground->points[0].x),
                    metres_of(ground->points[ground->count - 1].x));
    } else if (ground->kind == &trundle_waves_kind) {
        sweep_cover_waves(&request, waves_longest_wavelength(ground));
    }
    return request;
}

double sweep_wave_length_for(const struct sweep_request *request, double points) {
    return lesser(points * waves_chord(&request->ground, chord_sagitta(&request->train)),
                  LONGEST_WAVE_DRIVE);
}

double sweep_least_step(const struct sweep_request *request) {
    double least = INFINITY;
    for (uint32_t i = 0; i <= request->train.trailer_count; i++) {
        struct sweep_body body = sweep_body(&request->train, i);
        least = lesser(least, lesser(step_limit(request, &body, body.axle_radius),
                                     step_limit(request, &body, body.wheel.y)));
    }
    return least;
}

static bool has_underside(const struct sweep_train *train) {
    for (uint32_t i = 0; i <= train->trailer_count; i++) {
        if (sweep_body(train, i).underside_count > 0) {
            return true;
        }
    }
    return false;
}

static bool check_request(const struct sweep_request *request, struct diagnostics *diagnostics) {
    const trundle_ground_kind *kind = request->ground.kind;
    if (kind != &trundle_profile_kind && kind != &trundle_waves_kind) {
        return diag_fail(diagnostics, "the ground must be waves or a profile");
    }
    if (!has_underside(&request->train)) {
        return diag_fail(diagnostics, "the vehicle has no underside to check: give {clearance}, or "
                                      "a {vehicle} that has one, such as b85");
    }
    if (!(request->from <= request->to) ||
        !(request->drives[SWEEP_FORWARD] || request->drives[SWEEP_BACKWARD])) {
        return diag_fail(diagnostics, "the drive is empty");
    }
    return (request->from >= metres_of(Q16_MIN) && request->to <= metres_of(Q16_MAX)) ||
           diag_fail(diagnostics, "%s", trundle_status_text(TRUNDLE_OUT_OF_SPAN));
}

/* ---- One direction ---- */

struct drive_task {
    const struct sweep_request *request;
    enum sweep_direction direction;
    struct sweep_drive *drive;
    bool lift_only;
    struct gap_search under, over;
    struct wall_search walls;
    double lift;
    struct diagnostics diagnostics;
    atomic_bool *has_failed; /* in either direction */
};

static void start_task(struct drive_task *task, const struct sweep_request *request,
                       enum sweep_direction direction, struct sweep_drive *drive) {
    *task = (struct drive_task){
        .request = request, .direction = direction, .drive = drive, .walls.drive = drive};
    task->under = task->over = (struct gap_search){.give_up_below = -INFINITY,
                                                   .diagnostics = &task->diagnostics,
                                                   .stranding = &drive->stranding};
    task->under.wanted = request->margin;
    task->under.gaps = &drive->under;
    task->under.steepest = &drive->steepest;
    task->over.side = GAP_OVER;
    task->over.wanted = request->headroom;
    task->over.gaps = &drive->over;
    search_start(&task->under);
    search_start(&task->over);
}

static bool find_gaps_and_walls(struct drive_task *task, const struct sweep_leg *leg) {
    return search_leg(&task->under, leg) &&
           (!task->request->ceiling || search_leg(&task->over, leg)) &&
           (walls_of_leg(&task->walls, leg) || diag_no_memory(&task->diagnostics));
}

static bool find_lift(struct drive_task *task, const struct sweep_leg *leg) {
    if (!task->request->wants_lift) {
        return true;
    }
    if (task->drive->stranding.cause != STOPPED_BY_NOTHING) {
        task->lift = INFINITY;
    }
    return (task->lift == 0 && task->drive->under.stretch_count == 0) ||
           lift_over_leg(leg, &task->lift, &task->diagnostics);
}

static void run_task(void *tasks, size_t index, size_t worker) {
    struct drive_task *task = (struct drive_task *)tasks + index;
    struct sweep_leg leg;
    leg_start(&leg, task->request, task->direction);
    while (!*task->has_failed && leg_advance(&leg)) {
        double share = (leg.from - leg.drive_from) / greater(leg.drive_to - leg.drive_from, 1e-9);
        if (!(worker > 0 || diag_progress(&task->diagnostics, share)) ||
            !leg_load(&leg, &task->diagnostics) ||
            !(task->lift_only || find_gaps_and_walls(task, &leg)) || !find_lift(task, &leg)) {
            *task->has_failed = true;
        }
    }
    leg_free(&leg);
}

/* ---- Both directions ---- */

static bool run_tasks(struct drive_task *tasks, size_t count, struct diagnostics *diagnostics) {
    atomic_bool has_failed = false;
    for (size_t i = 0; i < count; i++) {
        tasks[i].has_failed = &has_failed;
        tasks[i].diagnostics.progress = diagnostics->progress;
        tasks[i].diagnostics.user = diagnostics->user;
    }
    parallel_for(count, run_task, tasks);
    for (size_t i = 0; i < count; i++) {
        if (tasks[i].diagnostics.error[0]) {
            return diag_fail(diagnostics, "%s", tasks[i].diagnostics.error);
        }
    }
    return true;
}

/* One lift for all of the drive. Beside a wall, raising it for one place may spoil another. */
static bool agree_lift(struct drive_task *tasks, size_t count, struct sweep_result *result,
                       struct diagnostics *diagnostics) {
    double pitch = result->drives[result->steepest_direction].steepest.pitch;
    bool unsure = tasks[0].request->train.trailer_count > 0 || /* whose pitch is not known */
                  lift_can_harm(tasks[0].walls.steepest_slope, pitch);
    for (;;) {
        double lift = greater(tasks[0].lift, tasks[count - 1].lift);
        bool settled = lift == result->lift || lift == INFINITY || !unsure;
        result->lift = lift;
        if (settled) {
            return true;
        }
        for (size_t i = 0; i < count; i++) {
            tasks[i].lift = lift;
            tasks[i].lift_only = true;
        }
        if (!run_tasks(tasks, count, diagnostics)) {
            return false;
        }
    }
}

static enum verdict verdict_of(const struct sweep_drive *drive) {
    if (drive->wall_count > 0 || drive->stranding.cause != STOPPED_BY_NOTHING) {
        return VERDICT_BLOCKED;
    }
    if (drive->over.stretch_count > 0) {
        return VERDICT_STRIKES;
    }
    return drive->under.stretch_count > 0 ? VERDICT_SCRAPES : VERDICT_CLEAR;
}

/* Forward wins a tie. */
static void sum_up(const struct sweep_request *request, struct sweep_result *result) {
    struct sweep_drive *forward = &result->drives[SWEEP_FORWARD];
    struct sweep_drive *backward = &result->drives[SWEEP_BACKWARD];
    forward->verdict = verdict_of(forward);
    backward->verdict = verdict_of(backward);
    result->worst_direction = result->steepest_direction =
        request->drives[SWEEP_FORWARD] ? SWEEP_FORWARD : SWEEP_BACKWARD;
    if (request->drives[SWEEP_BACKWARD] &&
        is_smaller_gap(backward->under.worst.clearance, forward->under.worst.clearance)) {
        result->worst_direction = SWEEP_BACKWARD;
    }
    if (fabs(backward->steepest.pitch) > fabs(forward->steepest.pitch) + 1e-5) {
        result->steepest_direction = SWEEP_BACKWARD;
    }
}

static bool run_rigid(const struct sweep_request *request, struct sweep_result *result,
                      struct diagnostics *diagnostics) {
    struct drive_task tasks[SWEEP_DIRECTIONS];
    size_t count = 0;
    for (enum sweep_direction direction = 0; direction < SWEEP_DIRECTIONS; direction++) {
        if (request->drives[direction]) {
            start_task(&tasks[count++], request, direction, &result->drives[direction]);
        }
    }
    bool ran = run_tasks(tasks, count, diagnostics);
    sum_up(request, result);
    double tolerance = GAP_TOLERANCE + chord_error(request);
    if (tolerance > PROMISED_TOLERANCE) {
        diag_warn(diagnostics, "the overhangs are so long that gaps are only sure to %.1f mm",
                  ceil(tolerance * 1e4) / 10);
    }
    return ran && agree_lift(tasks, count, result, diagnostics);
}

bool sweep_run(const struct sweep_request *request, struct sweep_result *result,
               struct diagnostics *diagnostics) {
    *result = (struct sweep_result){0};
    bool ran = check_request(request, diagnostics) &&
               (train_has_linkage(&request->train) ? sideways_run : run_rigid)(request, result,
                                                                               diagnostics);
    if (ran) {
        sum_up(request, result);
    } else {
        sweep_free(result);
    }
    return ran;
}

void sweep_free(struct sweep_result *result) {
    for (size_t i = 0; i < SWEEP_DIRECTIONS; i++) {
        free(result->drives[i].under.stretches);
        free(result->drives[i].over.stretches);
        free(result->drives[i].walls);
    }
    *result = (struct sweep_result){0};
}

/* ---- Less than the whole result ---- */

static bool least_gap_of_whole(struct sweep_request request, struct sweep_pose *worst,
                               struct diagnostics *diagnostics) {
    struct sweep_result result;
    request.max_step = INFINITY;
    request.ceiling = NULL;
    request.wants_lift = false;
    bool ran = sweep_run(&request, &result, diagnostics);
    *worst = result.drives[result.worst_direction].under.worst;
    sweep_free(&result);
    return ran;
}

bool sweep_least_gap(const struct sweep_request *request, double give_up_below,
                     struct sweep_pose *worst, struct diagnostics *diagnostics) {
    if (train_has_linkage(&request->train)) {
        return least_gap_of_whole(*request, worst, diagnostics);
    }
    struct sweep_gaps gaps;
    struct sweep_stranding stranding = {0};
    struct gap_search search = {.wanted = -INFINITY,
                                .give_up_below = give_up_below,
                                .diagnostics = diagnostics,
                                .gaps = &gaps,
                                .stranding = &stranding};
    search_start(&search);
    bool ran = check_request(request, diagnostics);
    for (enum sweep_direction direction = 0; ran && direction < SWEEP_DIRECTIONS; direction++) {
        struct sweep_leg leg;
        leg_start(&leg, request, direction);
        while (ran && request->drives[direction] && stranding.cause == STOPPED_BY_NOTHING &&
               !search_has_given_up(&search) && leg_advance(&leg)) {
            ran = leg_load(&leg, diagnostics) && search_leg(&search, &leg);
        }
        leg_free(&leg);
    }
    stranding.pose.clearance = -INFINITY;
    *worst = stranding.cause != STOPPED_BY_NOTHING ? stranding.pose : gaps.worst;
    return ran;
}

bool sweep_trace(const struct sweep_request *request, enum gap_side side,
                 enum sweep_direction direction, struct sweep_pose *poses, size_t count,
                 struct diagnostics *diagnostics) {
    bool traced =
        check_request(request, diagnostics) &&
        (side == GAP_UNDER || request->ceiling || diag_fail(diagnostics, "there is no ceiling"));
    if (traced && train_has_linkage(&request->train)) {
        return sideways_trace(request, side, direction, poses, count, diagnostics);
    }
    struct sweep_leg leg;
    leg_start(&leg, request, direction);
    for (size_t i = 0; traced && i < count; i++) {
        double share = (double)i / (double)(count - 1);
        double x = lesser(leg.drive_from + share * (leg.drive_to - leg.drive_from), leg.drive_to);
        if (!leg.started || x > leg.to) {
            while (leg_advance(&leg) && x > leg.to) {
            }
            traced = leg_load(&leg, diagnostics);
        }
        if (traced) {
            struct gap_sample sample = {.side = side};
            stance_at_x(&leg, x, &sample.stance);
            gap_measure(&leg, &sample);
            poses[direction == SWEEP_FORWARD ? i : count - 1 - i] = gap_pose(&leg, &sample);
        }
    }
    leg_free(&leg);
    return traced;
}

struct vector sweep_body_to_world(const struct sweep_train *train, const struct sweep_pose *pose,
                                  uint32_t body, struct vector on_body) {
    struct vector axle = body == 0 ? pose->rear : pose->trailers[body - 1].centre;
    double pitch = body == 0 ? pose->pitch : pose->trailers[body - 1].pitch;
    on_body.y -= sweep_body(train, body).axle_radius;
    struct vector offset = turned(on_body, (struct vector){cos(pitch), sin(pitch)});
    offset.x = pose->direction == SWEEP_FORWARD ? offset.x : -offset.x;
    return plus(axle, offset);
}
