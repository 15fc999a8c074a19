/* Runs the searches over every leg, with a thread for each direction. */
#include "lib/base/array.h"
#include "lib/sweep/lift.h"

#include "lib/sweep/survey.h"
#include "lib/sweep/walls.h"
#include <stdlib.h>
#include <string.h>

#include <pthread.h>

/* m */
#define SPAN 32767.0
#define LONGEST_WAVE_DRIVE 60000.0

/* The work in one direction. */
struct task {
    const struct sweep_request *request;
    enum sweep_direction direction;
    bool lift_only;
    bool shows_progress;
    struct survey survey;
    struct walls walls;
    double lift;
    const char *problem;
};

static double longest_wavelength(const trundle_ground *ground) {
    double longest = 0;
    for (uint32_t i = 0; i < ground->count; i++) {
        if (ground->waves[i].amplitude != 0 && ground->waves[i].wavenumber != 0) {
            longest = greater(longest, 2 * M_PI / fabs(metres_of(ground->waves[i].wavenumber)));
        }
    }
    return longest > 0 ? longest : 2 * M_PI;
}

double sweep_ride_height(const trundle_vehicle *vehicle) {
    double least = INFINITY;
    for (uint32_t i = 0; i < vehicle->underside_count; i++) {
        least = lesser(least, metres_of(vehicle->underside[i].y));
    }
    return least;
}

static double usual_max_step(const trundle_vehicle *vehicle) {
    return vehicle->radius > 0 ? metres_of(vehicle->radius)
                               : greater(sweep_ride_height(vehicle), 0);
}

struct sweep_request sweep_whole_drive(const trundle_scene *scene) {
    const trundle_ground *ground = &scene->ground;
    struct sweep_request request = {.scene = scene,
                                    .train = {scene->vehicle},
                                    .drives = {true, true},
                                    .max_step = usual_max_step(&scene->vehicle)};
    if (ground->kind == &trundle_profile_kind) {
        double reach = ceil(10 * vehicle_reach(&scene->vehicle, 0)) / 10;
        request.from = greater(metres_of(ground->points[0].x) - reach, -SPAN);
        request.to = lesser(metres_of(ground->points[ground->count - 1].x) + reach, SPAN);
    } else if (ground->kind == &trundle_waves_kind) {
        double length = longest_wavelength(ground);
        request.from =
            length > LONGEST_WAVE_DRIVE / 2 ? -lesser(length / 2, LONGEST_WAVE_DRIVE / 2) : 0;
        request.to = request.from + lesser(length, LONGEST_WAVE_DRIVE);
    }
    return request;
}

static const char *check_request(const struct sweep_request *request) {
    const trundle_ground_kind *kind = request->scene->ground.kind;
    if (kind != &trundle_profile_kind && kind != &trundle_waves_kind) {
        return "the ground must be waves or a profile";
    }
    if (request->scene->vehicle.underside_count == 0) {
        return trundle_status_text(TRUNDLE_NO_UNDERSIDE);
    }
    if (!(request->from <= request->to) ||
        !(request->drives[SWEEP_FORWARD] || request->drives[SWEEP_BACKWARD])) {
        return "the drive is empty";
    }
    bool fits = request->from >= metres_of(Q16_MIN) && request->to <= metres_of(Q16_MAX);
    return fits ? NULL : trundle_status_text(TRUNDLE_OUT_OF_SPAN);
}

static const char *search_leg(struct task *task, struct leg *leg) {
    const char *problem = leg_load(leg);
    if (problem) {
        return problem;
    }
    if (!task->lift_only && !(survey_leg(&task->survey, leg) && walls_of_leg(&task->walls, leg))) {
        return "out of memory";
    }
    if (task->request->wants_lift &&
        (task->lift > 0 || task->survey.drive->under.stretch_count > 0)) {
        task->lift = lift_over_leg(leg, task->lift);
    }
    return NULL;
}

static void *run_task(void *argument) {
    struct task *task = argument;
    struct leg leg = leg_start(task->request, task->direction);
    while (!task->problem && leg_advance(&leg)) {
        task->problem = search_leg(task, &leg);
        if (task->shows_progress && task->request->on_progress && leg.to < leg.drive_to) {
            task->request->on_progress((leg.to - leg.drive_from) / (leg.drive_to - leg.drive_from));
        }
    }
    leg_free(&leg);
    return NULL;
}

static const char *run_tasks(struct task *tasks, size_t count) {
    pthread_t thread;
    bool threaded = count > 1 && pthread_create(&thread, NULL, run_task, &tasks[1]) == 0;
    for (size_t i = 0; i < (threaded ? 1 : count); i++) {
        run_task(&tasks[i]);
    }
    if (threaded) {
        pthread_join(thread, NULL);
    }
    return tasks[0].problem ? tasks[0].problem : tasks[count - 1].problem;
}

/* One lift for all of the drive. Beside a wall, raising it for one place may spoil another. */
static const char *agree_lift(struct task *tasks, size_t count, struct sweep_result *result) {
    double pitch = result->drives[result->steepest_direction].steepest.pitch;
    bool unsure = lift_can_harm(tasks[0].walls.steepest_slope, pitch);
    for (;;) {
        double lift = greater(tasks[0].lift, tasks[count - 1].lift);
        bool settled = lift == result->lift || lift == INFINITY || !unsure;
        result->lift = lift;
        if (settled) {
            return NULL;
        }
        for (size_t i = 0; i < count; i++) {
            tasks[i].lift = lift;
            tasks[i].lift_only = true;
        }
        const char *problem = run_tasks(tasks, count);
        if (problem) {
            return problem;
        }
    }
}

/* Forward wins a tie. */
static void sum_up(struct sweep_result *result, enum sweep_direction direction) {
    struct sweep_drive *drive = &result->drives[direction];
    drive->verdict = drive->under.stretch_count > 0 ? VERDICT_SCRAPES : VERDICT_CLEAR;
    drive->verdict = drive->wall_count > 0 ? VERDICT_BLOCKED : drive->verdict;
    result->verdict = drive->verdict > result->verdict ? drive->verdict : result->verdict;
    const struct sweep_pose *worst = &result->drives[result->worst_direction].under.worst;
    if (round(drive->under.worst.clearance * Q16_ONE) < round(worst->clearance * Q16_ONE)) {
        result->worst_direction = direction;
    }
    const struct sweep_pose *steepest = &result->drives[result->steepest_direction].steepest;
    if (fabs(drive->steepest.pitch) > fabs(steepest->pitch) + 1e-5) {
        result->steepest_direction = direction;
    }
}

const char *sweep_run(const struct sweep_request *request, struct sweep_result *result) {
    *result = (struct sweep_result){0};
    const char *problem = check_request(request);
    if (problem) {
        return problem;
    }
    struct task tasks[SWEEP_DIRECTIONS] = {0};
    size_t count = 0;
    for (enum sweep_direction direction = 0; direction < SWEEP_DIRECTIONS; direction++) {
        if (request->drives[direction]) {
            struct sweep_drive *drive = &result->drives[direction];
            tasks[count] = (struct task){.request = request,
                                         .direction = direction,
                                         .shows_progress = count == 0,
                                         .survey = survey_start(drive),
                                         .walls = {.drive = drive}};
            count++;
        }
    }
    problem = run_tasks(tasks, count);
    result->worst_direction = result->steepest_direction = tasks[0].direction;
    for (size_t i = 0; i < count; i++) {
        sum_up(result, tasks[i].direction);
    }
    problem = problem ? problem : agree_lift(tasks, count, result);
    if (problem) {
        sweep_free(result);
    }
    return problem;
}

void sweep_free(struct sweep_result *result) {
    for (size_t i = 0; i < SWEEP_DIRECTIONS; i++) {
        free(result->drives[i].under.stretches);
        free(result->drives[i].walls);
    }
    *result = (struct sweep_result){0};
}

const char *sweep_trace(const struct sweep_request *request, enum sweep_direction direction,
                        struct sweep_pose *poses, size_t count) {
    const char *problem = check_request(request);
    struct leg leg = leg_start(request, direction);
    for (size_t i = 0; !problem && i < count; i++) {
        double share = (double)i / (double)(count - 1);
        double x = lesser(leg.drive_from + share * (leg.drive_to - leg.drive_from), leg.drive_to);
        if (!leg.started || x > leg.to) {
            while (leg_advance(&leg) && x > leg.to) {
            }
            problem = leg_load(&leg);
        }
        if (!problem) {
            struct sample sample = body_sample(&leg, stance_at_x(&leg, x), 0);
            poses[direction == SWEEP_FORWARD ? i : count - 1 - i] = body_pose(&leg, &sample);
        }
    }
    leg_free(&leg);
    return problem;
}

struct vector sweep_body_to_world(const trundle_vehicle *vehicle, const struct sweep_pose *pose,
                                  struct vector on_body) {
    on_body.y -= metres_of(vehicle->radius);
    struct vector offset = turned(on_body, (struct vector){cos(pose->pitch), sin(pose->pitch)});
    offset.x = pose->direction == SWEEP_FORWARD ? offset.x : -offset.x;
    return plus(pose->rear, offset);
}

const char *sweep_part_name(const struct sweep_train *train, const struct sweep_pose *pose) {
    double x = round(pose->on_body.x * Q16_ONE);
    if (x < 0) {
        return "tail";
    }
    return x > train->vehicle.wheelbase ? "nose" : "belly";
}
