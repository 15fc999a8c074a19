/* Reads the trials that run.c wrote, checks every result, and prints a line for each trial:
 *
 *     NAME MEAN_COST WORST_COST ERROR_LSB DRIFT_MM DEPTH_MM RAM_BYTES SYMBOL...
 *
 * Each finding is the worst, or nan if the task has none. With --scenes, it lists the names that a
 * trial may have. */
#include "verify/benchmark/trial.h"
#include "verify/reference/reference.h"

#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* ---- The right answers, from libm and the reference ---- */

static const struct bench_scene *scene;
static struct reference *model;
static struct reference_trailer trailer;
static bool is_drive;
static enum routine_id routine;
static struct operand_pair pairs[OPERAND_PAIRS];

static double value_of(const struct trial_result *result, uint32_t index) {
    return ldexp((double)result->values[index], -32);
}

static double error_of(const struct trial_result *result, uint32_t index, double right) {
    return fabs(value_of(result, index) - right) / REFERENCE_LSB;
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
    const double a = metres_of(pairs[call].a);
    const double b = metres_of(pairs[call].b);
    const double quotient = fmax(metres_of(Q16_MIN), fmin(a / b, metres_of(Q16_MAX)));
    /* In the order of enum routine_id. The last two go through text and back. */
    const double answers[ROUTINE_COUNT] = {
        a + b, a - b, a * b, quotient, sqrt(a), hypot(a, b), sin(a), cos(a), atan2(a, b), a, a};
    return error_of(result, 0, answers[routine]);
}

static double pose_error(uint32_t call, const struct trial_result *result) {
    const struct reference_pose pose = pose_at(call);
    const struct judge_claim claim = {.placed = true,
                                      .rear = {value_of(result, 0), value_of(result, 1)},
                                      .front = {value_of(result, 2), value_of(result, 3)}};
    return judge(model, &pose, &claim).error;
}

static struct reference_pose moving_pose(uint32_t call) {
    return reference_place(model, REFERENCE_BY_CENTRE, metres_of(scene_moving_x(scene, call)));
}

static double spin_of(const struct reference_wheel *wheel) {
    return reference_distance(model, wheel) / reference_input_of(model)->radius;
}

static double spin_error(uint32_t call, const struct trial_result *result) {
    const struct reference_pose pose = moving_pose(call);
    return error_of(result, 0, spin_of(&pose.rear));
}

static double clearance_error(uint32_t call, const struct trial_result *result) {
    const struct reference_pose pose = pose_at(call);
    return error_of(result, 0, clearance_at(&pose));
}

/* A drive is judged where it says that it has got to. How far that should be is its drift. */
static struct reference_pose pose_of_frame(uint32_t call, const struct trial_result *result) {
    return is_drive ? reference_place(model, REFERENCE_BY_CENTRE, value_of(result, FRAME_REAR_X))
                    : moving_pose(call);
}

/* Of all but the spins. */
static double frame_error(uint32_t call, const struct trial_result *result) {
    const struct reference_pose pose = pose_of_frame(call, result);
    const struct vector spine = minus(pose.front.centre, pose.rear.centre);
    const double right[] = {
        [FRAME_REAR_X] = pose.rear.centre.x,     [FRAME_REAR_Y] = pose.rear.centre.y,
        [FRAME_FRONT_X] = pose.front.centre.x,   [FRAME_FRONT_Y] = pose.front.centre.y,
        [FRAME_PITCH] = atan2(spine.y, spine.x), [FRAME_CLEARANCE] = clearance_at(&pose)};
    double worst = 0;
    for (uint32_t i = 0; i < sizeof right / sizeof right[0]; i++) {
        worst = fmax(worst, error_of(result, i, right[i]));
    }
    return worst;
}

static double frame_drift(uint32_t call, const struct trial_result *result) {
    const struct reference_pose pose = pose_of_frame(call, result);
    return reference_input_of(model)->radius *
           fmax(fabs(value_of(result, FRAME_REAR_SPIN) - spin_of(&pose.rear)),
                fabs(value_of(result, FRAME_FRONT_SPIN) - spin_of(&pose.front)));
}

static double heights_error(uint32_t call, const struct trial_result *result) {
    double worst = 0;
    for (uint32_t i = 0; i < result->count; i++) {
        double x = metres_of(scene->positions[call] + (q16)i * SCREEN_CHECKED_EVERY * SCREEN_STEP);
        worst = fmax(worst, error_of(result, i, reference_ground_at(model, x).height));
    }
    return worst;
}

static double trailer_error(uint32_t call, const struct trial_result *result) {
    const struct reference_pose pose = pose_at(call);
    struct reference_body body = reference_car_body(model, &pose);
    if (!reference_tow(&trailer, reference_to_world(&body, vector_of(scene->vehicle.hitch)),
                       &body)) {
        return NAN;
    }
    return fmax(error_of(result, 0, body.axle.x), error_of(result, 1, body.axle.y));
}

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

/* ---- On a terrain ---- */

/* x, y and z of each corner wheel's centre. With a clearance, the placement and that follow. */
enum {
    STANCE_VALUES = 12,
    AT_X = STANCE_VALUES,
    AT_Z,
    AT_HEADING,
    AT_STEER,
    GAP,
    UNDERSIDE_VALUES
};

static const struct bench_terrain *terrain;

static bool terrain_open(const char *name) {
    terrain = terrain_build(name);
    return terrain != NULL;
}

static struct stance_problem problem_at(uint32_t call, const struct trial_result *result) {
    trundle_placement at = terrain->placements[call];
    if (result->count == UNDERSIDE_VALUES) {
        const int64_t *given = result->values;
        at = (trundle_placement){(q16)(given[AT_X] / Q16_ONE), (q16)(given[AT_Z] / Q16_ONE),
                                 (q16)(given[AT_HEADING] / Q16_ONE),
                                 (q16)(given[AT_STEER] / Q16_ONE)};
    }
    return stance_of_vehicle((struct exact_surface){&terrain->map, terrain->mesh},
                             &terrain->vehicle, (struct vector){metres_of(at.x), -metres_of(at.z)},
                             metres_of(at.heading), metres_of(at.steer));
}

static struct stance_claim claim_of(const struct trial_result *result) {
    struct stance_claim claim = stance_claim_of(TRUNDLE_OK, NULL, 0);
    for (size_t i = 0; i < STANCE_VALUES / 3; i++) {
        const int64_t *xyz = &result->values[3 * i];
        claim.centres[i] =
            scaled3((struct vector3){(double)xyz[0], -(double)xyz[2], (double)xyz[1]}, 0x1p-32);
    }
    claim.status =
        terrain->vehicle.middle_axle == 0 ? TRUNDLE_OK : TRUNDLE_STEEP; /* not all given */
    return claim;
}

/* At a face there may be several poses, and this is the one nearest to the result. */
static struct stance_truth truth_at(uint32_t call, const struct trial_result *result) {
    const struct stance_problem problem = problem_at(call, result);
    const struct stance_claim claim = claim_of(result);
    return stance_truth_of(&problem, &claim);
}

static double stance_error(uint32_t call, const struct trial_result *result) {
    const struct stance_truth truth = truth_at(call, result);
    double worst = 0;
    for (uint32_t i = 0; i < STANCE_VALUES / 3; i++) {
        const struct vector3 centre = truth.stance.wheels[i].centre;
        worst = fmax(worst, error_of(result, 3 * i, centre.x));
        worst = fmax(worst, error_of(result, 3 * i + 1, centre.z));
        worst = fmax(worst, error_of(result, 3 * i + 2, -centre.y));
    }
    return truth.found || truth.slope > MODERATE_SLOPE ? worst : NAN;
}

static double stance_depth(uint32_t call, const struct trial_result *result) {
    const struct stance_problem problem = problem_at(call, result);
    const struct stance_claim claim = claim_of(result);
    struct exact_stance stance = truth_at(call, result).stance;
    if (claim.status == TRUNDLE_OK) {
        stance_nearest(&problem, claim.centres, &stance);
    }
    double deepest = 0;
    for (size_t i = 0; i < STANCE_VALUES / 3; i++) {
        stance.wheels[i].centre = claim.centres[i];
        deepest = fmax(deepest, -triangles_tyre_gap(problem.ground, &stance.wheels[i]));
    }
    return deepest;
}

static double underside_error(uint32_t call, const struct trial_result *result) {
    return error_of(result, GAP, truth_at(call, result).clearance);
}

/* The deepest scrape in a drive of short steps to the arc's end, which nothing may stop. */
static double arc_error(uint32_t call, const struct trial_result *result) {
    const q16 step = Q16_RATIO(1, 500);
    trundle_surface_scene site;
    trundle_surface_drive drive;
    trundle_gap3 gap = {0};
    bool goes =
        terrain_prepare(terrain, &site) == TRUNDLE_OK &&
        trundle_surface_drive_start(&site, &terrain->placements[call], &drive) == TRUNDLE_OK;
    double deepest = 0;
    while (goes && drive.distance + step <= result->values[0] / Q16_ONE) {
        goes = trundle_surface_drive_step(&site, &drive, step, terrain_arc(call).steer) ==
                   TRUNDLE_OK &&
               trundle_surface_clearance(&site, &drive.pose, &gap) == TRUNDLE_OK;
        deepest = fmax(deepest, -gap.clearance);
    }
    return goes ? deepest : NAN;
}

/* ---- The tasks ---- */

typedef double call_measure(uint32_t call, const struct trial_result *result);

static const struct trial_task {
    const char *name;
    bool (*open)(const char *name);
    uint32_t calls, values;
    call_measure *error; /* LSB from the right result; for a pose, its worst centre coordinate */
    call_measure
        *drift; /* optional: m that a wheel's spin is from what it has rolled, at its rim */
    call_measure *depth; /* optional: m that the deepest wheel is in a surface */
} tasks[] = {
    {"routine", open_routine, OPERAND_PAIRS, 1, .error = routine_error},
    {"pose", open_scene, SCENE_POSITIONS, 8, .error = pose_error},
    {"frame", open_scene, SCENE_POSITIONS, FRAME_VALUES, .error = frame_error,
     .drift = frame_drift},
    {"drive", open_scene, SCENE_POSITIONS, FRAME_VALUES, .error = frame_error,
     .drift = frame_drift},
    {"heights", open_scene, SCREEN_CALLS, SCREEN_CHECKED, .error = heights_error},
    {"trailer", open_scene, SCENE_POSITIONS, 2, .error = trailer_error},
    {"spin", open_scene, SCENE_POSITIONS, 1, .error = spin_error},
    {"clearance", open_scene, SCENE_POSITIONS, 1, .error = clearance_error},
    {"stance", terrain_open, TERRAIN_PLACEMENTS, STANCE_VALUES, .error = stance_error,
     .depth = stance_depth},
    {"underside", terrain_open, TERRAIN_PLACEMENTS, UNDERSIDE_VALUES, .error = underside_error},
    {"arc", terrain_open, TERRAIN_ARCS, 1, .error = arc_error}};

/* NULL if there is no such task, or no such scene or routine for it. */
static const struct trial_task *open_task(const char *name, const char *scene_or_routine) {
    is_drive = strcmp(name, "drive") == 0;
    for (size_t i = 0; i < sizeof tasks / sizeof tasks[0]; i++) {
        if (strcmp(tasks[i].name, name) == 0 && tasks[i].open(scene_or_routine)) {
            return &tasks[i];
        }
    }
    return NULL;
}

/* ---- Reading trials ---- */

static char line[512];

static _Noreturn void refuse(const char *cause, const char *detail) {
    fprintf(stderr, "bench-judge: %s: %s\n", cause, detail);
    exit(1);
}

static void read_line(void) {
    if (fgets(line, sizeof line, stdin) == NULL) {
        refuse("the program stopped early, after", line);
    }
    line[strcspn(line, "\n")] = '\0';
}

/* Returns the cost. */
static uint64_t parse_call(struct trial_result *result) {
    char *rest = line;
    uint64_t cost = strtoull(rest, &rest, 16);
    while (*rest == ' ' && result->count < RESULT_MAX_VALUES) {
        result->values[result->count++] = (int64_t)strtoull(rest + 1, &rest, 16);
    }
    return cost;
}

/* From the heading in `line` to the line after the trial's last call. */
static void judge_trial(void) {
    char heading[sizeof line];
    char *rest = memcpy(heading, line, sizeof line);
    const char *keyword = strsep(&rest, " ");
    const char *name = strsep(&rest, " ");
    const char *task_name = strsep(&rest, " ");
    const struct trial_task *task = rest ? open_task(task_name, name) : NULL;
    if (task == NULL || strcmp(keyword, "trial") != 0) {
        refuse("not a trial", line);
    }
    uint64_t ram_bytes = strtoull(rest, &rest, 16);

    uint32_t calls = 0;
    uint64_t total_cost = 0;
    uint64_t worst_cost = 0;
    double worst = NAN;
    double drift = NAN;
    double depth = NAN;
    for (read_line(); line[0] == ' '; read_line(), calls++) {
        struct trial_result result = {0};
        uint64_t cost = parse_call(&result);
        bool has_shape = calls < task->calls && result.count == task->values;
        double error = has_shape ? task->error(calls, &result) : NAN;
        if (isnan(error)) {
            refuse("a call failed", name);
        }
        total_cost += cost;
        worst_cost = cost > worst_cost ? cost : worst_cost;
        worst = fmax(worst, error);
        drift = task->drift ? fmax(drift, task->drift(calls, &result)) : NAN;
        depth = task->depth ? fmax(depth, task->depth(calls, &result)) : NAN;
    }
    if (calls == 0) {
        refuse("no call was made", name);
    }
    printf("%s %.1f %" PRIu64 " %.2f %.3f %.3f %" PRIu64 "%s\n", name, (double)total_cost / calls,
           worst_cost, worst, 1000 * drift, 1000 * depth, ram_bytes, rest);
}

static void list(const char *(*name_of)(uint32_t index)) {
    for (uint32_t i = 0; name_of(i) != NULL; i++) {
        puts(name_of(i));
    }
}

int main(int argc, char **argv) {
    if (argc > 1 && strcmp(argv[1], "--scenes") == 0) {
        list(scene_name);
        list(terrain_name);
        list(routine_name);
        return 0;
    }
    read_line();
    while (strcmp(line, "end") != 0) {
        judge_trial();
    }
    return 0;
}
