#include "benchmark/exact.h"

#include "benchmark/frame.h"
#include "benchmark/operands.h"
#include "benchmark/scenes.h"
#include "benchmark/surface/exact.h"
#include "benchmark/surface/terrain.h"
#include "lib/reference/judge.h"
#include "lib/reference/train.h"

#include <math.h>
#include <string.h>

static const struct bench_scene *scene;
static struct reference *model;
static struct reference_trailer trailer;
static enum routine_id routine;
static struct operand_pair pairs[OPERAND_PAIRS];

static double routine_answer(double a, double b) {
    switch (routine) {
    case ROUTINE_ADD:
        return a + b;
    case ROUTINE_SUB:
        return a - b;
    case ROUTINE_MUL:
        return a * b;
    case ROUTINE_DIV:
        return fmax(-32768, fmin(a / b, (double)Q16_MAX / Q16_ONE));
    case ROUTINE_SQRT:
        return sqrt(a);
    case ROUTINE_HYPOT:
        return hypot(a, b);
    case ROUTINE_SIN:
        return sin(a);
    case ROUTINE_COS:
        return cos(a);
    case ROUTINE_ATAN2:
        return atan2(a, b);
    default:
        return a; /* through text and back */
    }
}

static double value_of(const struct trial_result *result, uint32_t index) {
    return ldexp((double)result->values[index], -32);
}

static double error_of(const struct trial_result *result, double right) {
    return fabs(value_of(result, 0) - right) / REFERENCE_LSB;
}

static struct reference_pose pose_at(uint32_t call) {
    return reference_place(model, scene->by_contact ? REFERENCE_BY_CONTACT : REFERENCE_BY_CENTRE,
                           scene->positions[call] * REFERENCE_LSB);
}

static double clearance_at(const struct reference_pose *pose) {
    const struct reference_body body = reference_car_body(model, pose);
    return reference_clearance(model, &body, scene->vehicle.underside,
                               scene->vehicle.underside_count);
}

static double routine_error(uint32_t call, const struct trial_result *result) {
    return error_of(result,
                    routine_answer(pairs[call].a * REFERENCE_LSB, pairs[call].b * REFERENCE_LSB));
}

static double pose_error(uint32_t call, const struct trial_result *result) {
    const struct reference_pose pose = pose_at(call);
    const struct judge_claim claim = {.placed = true,
                                      .rear = {value_of(result, 0), value_of(result, 1)},
                                      .front = {value_of(result, 2), value_of(result, 3)}};
    return judge(model, &pose, &claim).error;
}

static double spin_error(uint32_t call, const struct trial_result *result) {
    const struct reference_pose pose = pose_at(call);
    return error_of(result,
                    reference_distance(model, &pose.rear) / reference_input_of(model)->radius);
}

static double clearance_error(uint32_t call, const struct trial_result *result) {
    const struct reference_pose pose = pose_at(call);
    return error_of(result, clearance_at(&pose));
}

static double error_of_frame(const struct trial_result *result, struct reference_pose pose) {
    const double radius = reference_input_of(model)->radius;
    const double right[FRAME_VALUES] = {
        [FRAME_REAR_X] = pose.rear.centre.x,
        [FRAME_REAR_Y] = pose.rear.centre.y,
        [FRAME_FRONT_X] = pose.front.centre.x,
        [FRAME_FRONT_Y] = pose.front.centre.y,
        [FRAME_REAR_SPIN] = reference_distance(model, &pose.rear) / radius,
        [FRAME_FRONT_SPIN] = reference_distance(model, &pose.front) / radius,
        [FRAME_PITCH] = atan2(pose.front.centre.y - pose.rear.centre.y,
                              pose.front.centre.x - pose.rear.centre.x),
        [FRAME_CLEARANCE] = clearance_at(&pose)};
    double worst = 0;
    for (uint32_t i = 0; i < FRAME_VALUES; i++) {
        worst = fmax(worst, fabs(value_of(result, i) - right[i]));
    }
    return worst / REFERENCE_LSB;
}

static double frame_error(uint32_t call, const struct trial_result *result) {
    return error_of_frame(result, reference_place(model, REFERENCE_BY_CENTRE,
                                                  metres_of(scene_moving_x(scene, call))));
}

/* Against the true distance, so the drift of all the steps so far is in it. */
static double drive_error(uint32_t call, const struct trial_result *result) {
    const struct reference_wheel start = reference_rest(model, metres_of(scene->start));
    double distance = reference_distance(model, &start) + (call + 1) * metres_of(SCENE_STEP);
    return error_of_frame(result, reference_place(model, REFERENCE_BY_DISTANCE, distance));
}

static double heights_error(uint32_t call, const struct trial_result *result) {
    double worst = 0;
    for (uint32_t i = 0; i < result->count; i++) {
        double x = metres_of(scene->positions[call] + (q16)i * SCREEN_CHECKED_EVERY * SCREEN_STEP);
        worst = fmax(worst, fabs(value_of(result, i) - reference_ground_at(model, x).height));
    }
    return worst / REFERENCE_LSB;
}

static double trailer_error(uint32_t call, const struct trial_result *result) {
    const struct reference_pose pose = pose_at(call);
    struct reference_body body = reference_car_body(model, &pose);
    if (!reference_tow(&trailer, reference_to_world(&body, vector_of(scene->vehicle.hitch)),
                       &body)) {
        return NAN;
    }
    return fmax(fabs(value_of(result, 0) - body.axle.x), fabs(value_of(result, 1) - body.axle.y)) /
           REFERENCE_LSB;
}

static const struct trial_task {
    const char *name;
    uint32_t calls, values;
    double (*error)(uint32_t call, const struct trial_result *result);
} tasks[] = {{"routine", OPERAND_PAIRS, 1, routine_error},
             {"pose", SCENE_POSITIONS, 8, pose_error},
             {"frame", SCENE_POSITIONS, FRAME_VALUES, frame_error},
             {"drive", SCENE_POSITIONS, FRAME_VALUES, drive_error},
             {"heights", SCREEN_CALLS, SCREEN_CHECKED, heights_error},
             {"trailer", SCENE_POSITIONS, 2, trailer_error},
             {"spin", SCENE_POSITIONS, 1, spin_error},
             {"clearance", SCENE_POSITIONS, 1, clearance_error},
             {"stance", TERRAIN_PLACEMENTS, STANCE_VALUES, stance_error},
             {"underside", TERRAIN_PLACEMENTS, 1, underside_error}};

static const struct trial_task *current;

static bool open_scene(const char *name) {
    scene = scene_build(name);
    if (scene == NULL) {
        return false;
    }
    reference_trailer_close(&trailer);
    reference_destroy(model);
    model = reference_of_scene(&(trundle_scene){.ground = scene->plain, .vehicle = scene->vehicle});
    return model != NULL && reference_trailer_open(&trailer, model, &scene->trailer);
}

static bool open_routine(const char *name) {
    routine = routine_named(name);
    operands_fill(routine, pairs);
    return routine != ROUTINE_COUNT;
}

bool exact_open(const char *name, const char *task) {
    for (current = tasks; current < tasks + sizeof tasks / sizeof tasks[0]; current++) {
        if (strcmp(current->name, task) == 0) {
            if (current->error == stance_error || current->error == underside_error) {
                return terrain_open(name);
            }
            return current->error == routine_error ? open_routine(name) : open_scene(name);
        }
    }
    return false;
}

double exact_error(uint32_t call, const struct trial_result *result) {
    return call < current->calls && result->count == current->values ? current->error(call, result)
                                                                     : NAN;
}
