/* Reads the trials that trial.c wrote, checks every result, and prints a line for each trial:
 *
 *     SCENE MEAN_COST WORST_COST ERROR_LSB DRIFT_MM DEPTH_MM RAM_BYTES SYMBOL...
 *
 * Each finding is the worst, or nan if the task has none. With --scenes, it lists the scenes. */
#include "verify/benchmark/scenes.h"
#include "verify/reference/reference.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* A pose is its centres and then its contacts, and a frame has four values more. A stance is x, y
 * and z of each corner wheel's centre, and with a clearance, the placement and that follow. */
enum { POSE_VALUES = 8, PITCH = POSE_VALUES, CLEARANCE, REAR_SPIN, FRONT_SPIN, FRAME_VALUES };
enum { STANCE_VALUES = 12, AT_X = STANCE_VALUES, AT_Z, HEADING, STEER, GAP, UNDERSIDE_VALUES };

/* Of the scene, along a line. */
static struct reference *model;
static struct reference_trailer trailer;

/* The worst of a trial, in metres: how far a wheel's spin is from what it has rolled, at its rim;
 * and how deep a wheel is in a terrain. */
static double drift, depth;

static double error_of(double value, double right) {
    return fabs(value - right) / REFERENCE_LSB;
}

/* ---- The tasks. Each gives the error of a call's values in LSB, or NaN if they are no answer. */

static double routine_error(uint32_t call, const double *values) {
    const double a = metres_of(described->operands[call][0]);
    const double b = metres_of(described->operands[call][1]);
    const struct {
        const char *name;
        double right;
    } answers[] = {{"add", a + b},        {"sub", a - b},
                   {"mul", a * b},        {"div", fmax(-32768, fmin(a / b, metres_of(Q16_MAX)))},
                   {"sqrt", sqrt(a)},     {"sin", sin(a)},
                   {"cos", cos(a)},       {"hypot", hypot(a, b)},
                   {"atan2", atan2(a, b)}};
    for (size_t i = 0; i < sizeof answers / sizeof *answers; i++) {
        if (strcmp(answers[i].name, described->name) == 0) {
            return error_of(values[0], answers[i].right);
        }
    }
    return error_of(values[0], a); /* through text and back */
}

static struct reference_pose pose_at(uint32_t call) {
    bool by_centre = described->traits & BY_CENTRE;
    return reference_place(model, by_centre ? REFERENCE_BY_CENTRE : REFERENCE_BY_CONTACT,
                           metres_of(described->positions[call]));
}

static struct judge_claim claim_of(const double *values) {
    return (struct judge_claim){true, {values[0], values[1]}, {values[2], values[3]}};
}

static double pose_error(uint32_t call, const double *values) {
    const struct reference_pose pose = pose_at(call);
    const struct judge_claim claim = claim_of(values);
    return judge(model, &pose, &claim).error;
}

static double clearance_at(const struct reference_pose *pose) {
    const struct reference_body body = reference_car_body(model, pose);
    return reference_clearance(model, &body, described->vehicle.underside,
                               described->vehicle.underside_count);
}

static double clearance_error(uint32_t call, const double *values) {
    const struct reference_pose pose = pose_at(call);
    return error_of(values[0], clearance_at(&pose));
}

static double spin_of(struct reference_wheel wheel) {
    return reference_distance(model, &wheel) / metres_of(described->vehicle.radius);
}

static double spin_error(uint32_t call, const double *values) {
    return error_of(values[0], spin_of(reference_rest(model, metres_of(scene_moving_x(call)))));
}

/* Of all but the spins, which give the drift. */
static double frame_error_at(double x, const double *values) {
    const struct reference_pose pose = reference_place(model, REFERENCE_BY_CENTRE, x);
    const struct judge_claim claim = claim_of(values);
    const struct vector spine = minus(pose.front.centre, pose.rear.centre);
    const double slip = fmax(fabs(values[REAR_SPIN] - spin_of(pose.rear)),
                             fabs(values[FRONT_SPIN] - spin_of(pose.front)));
    drift = fmax(drift, slip * metres_of(described->vehicle.radius));
    return fmax(judge_plain_error(&pose, &claim),
                fmax(error_of(values[PITCH], atan2(spine.y, spine.x)),
                     error_of(values[CLEARANCE], clearance_at(&pose))));
}

static double frame_error(uint32_t call, const double *values) {
    return frame_error_at(metres_of(scene_moving_x(call)), values);
}

/* A drive is judged where it says that it has got to. */
static double drive_error(uint32_t call, const double *values) {
    (void)call;
    return frame_error_at(values[0], values);
}

static double heights_error(uint32_t call, const double *values) {
    double worst = 0;
    for (int i = 0; i < SCREEN_CHECKED; i++) {
        double x = metres_of(described->positions[call] + i * SCREEN_CHECKED_EVERY * SCREEN_STEP);
        worst = fmax(worst, error_of(values[i], reference_ground_at(model, x).height));
    }
    return worst;
}

static double trailer_error(uint32_t call, const double *values) {
    const struct reference_pose pose = pose_at(call);
    struct reference_body body = reference_car_body(model, &pose);
    const struct vector hitch = reference_to_world(&body, vector_of(described->vehicle.hitch));
    return reference_tow(&trailer, hitch, &body)
               ? fmax(error_of(values[0], body.axle.x), error_of(values[1], body.axle.y))
               : NAN;
}

static struct stance_problem problem_at(double x, double z, double heading, double steer) {
    return stance_of_vehicle((struct exact_surface){&described->map, described->mesh},
                             &described->vehicle, (struct vector){x, -z}, heading, steer);
}

/* With middle wheels, not all the centres are given, so the truth cannot start from them. */
static struct stance_claim stance_claim_in(const double *values) {
    struct stance_claim claim = {described->vehicle.middle_axle ? TRUNDLE_STEEP : TRUNDLE_OK,
                                 .clearance = NAN};
    for (size_t i = 0; i < STANCE_VALUES / 3; i++) {
        claim.centres[i] = (struct vector3){values[3 * i], -values[3 * i + 2], values[3 * i + 1]};
    }
    return claim;
}

/* At a face there may be several poses, and the truth is the one nearest to the claim. */
static double stance_error(uint32_t call, const double *values) {
    const trundle_placement at = described->placements[call];
    const struct stance_problem problem =
        problem_at(metres_of(at.x), metres_of(at.z), metres_of(at.heading), metres_of(at.steer));
    const struct stance_claim claim = stance_claim_in(values);
    const struct stance_truth truth = stance_truth_of(&problem, &claim);
    struct exact_stance claimed = truth.stance;
    if (claim.status == TRUNDLE_OK) {
        stance_nearest(&problem, claim.centres, &claimed);
    }
    double worst = 0;
    for (size_t i = 0; i < STANCE_VALUES / 3; i++) {
        const struct vector3 miss = minus3(claim.centres[i], truth.stance.wheels[i].centre);
        worst = fmax(worst, fmax(fabs(miss.x), fmax(fabs(miss.y), fabs(miss.z))));
        claimed.wheels[i].centre = claim.centres[i];
        depth = fmax(depth, fmax(0, -triangles_tyre_gap(problem.ground, &claimed.wheels[i])));
    }
    return truth.found || truth.slope > MODERATE_SLOPE ? worst / REFERENCE_LSB : NAN;
}

static double underside_error(uint32_t call, const double *values) {
    const struct stance_problem problem =
        problem_at(values[AT_X], values[AT_Z], values[HEADING], values[STEER]);
    const struct stance_claim claim = stance_claim_in(values);
    (void)call;
    return error_of(values[GAP], stance_truth_of(&problem, &claim).clearance);
}

/* The deepest scrape in a drive of short steps to the arc's end, which nothing may stop. */
static double arc_error(uint32_t call, const double *values) {
    const q16 step = Q16_RATIO(1, 500);
    trundle_surface_scene site;
    trundle_surface_drive drive;
    trundle_gap3 gap = {0};
    bool goes =
        terrain_prepare(&site) == TRUNDLE_OK &&
        trundle_surface_drive_start(&site, &described->placements[call], &drive) == TRUNDLE_OK;
    double deepest = 0;
    while (goes && metres_of(drive.distance + step) <= values[0]) {
        goes = trundle_surface_drive_step(&site, &drive, step, terrain_arc(call).steer) ==
                   TRUNDLE_OK &&
               trundle_surface_clearance(&site, &drive.pose, &gap) == TRUNDLE_OK;
        deepest = fmax(deepest, -gap.clearance);
    }
    return goes ? deepest : NAN;
}

static const struct trial_task {
    const char *name;
    enum scene_kind kind;
    uint32_t values;
    double (*error)(uint32_t call, const double *values);
} tasks[] = {{"routine", SCENE_ROUTINE, 1, routine_error},
             {"pose", SCENE_LINE, POSE_VALUES, pose_error},
             {"frame", SCENE_LINE, FRAME_VALUES, frame_error},
             {"drive", SCENE_LINE, FRAME_VALUES, drive_error},
             {"heights", SCENE_LINE, SCREEN_CHECKED, heights_error},
             {"trailer", SCENE_LINE, 2, trailer_error},
             {"spin", SCENE_LINE, 1, spin_error},
             {"clearance", SCENE_LINE, 1, clearance_error},
             {"stance", SCENE_TERRAIN, STANCE_VALUES, stance_error},
             {"underside", SCENE_TERRAIN, UNDERSIDE_VALUES, underside_error},
             {"arc", SCENE_TERRAIN, 1, arc_error}};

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

static const struct trial_task *open_task(const char *task_name, const char *scene) {
    for (const struct trial_task *task = tasks; task < tasks + sizeof tasks / sizeof *tasks;
         task++) {
        for (uint32_t i = 0; strcmp(task->name, task_name) == 0 && scene_name(task->kind, i); i++) {
            if (strcmp(scene_name(task->kind, i), scene) == 0) {
                scene_build(task->kind, i);
                return task;
            }
        }
    }
    refuse("not a trial", line);
}

static void open_model(void) {
    reference_trailer_close(&trailer);
    reference_destroy(model);
    model = reference_of_scene(
        &(trundle_scene){.ground = described->plain, .vehicle = described->vehicle});
    trailer = reference_trailer_of(&described->trailer);
    if (model == NULL || !reference_trailer_open(&trailer, model)) {
        refuse("out of memory", described->name);
    }
}

/* Of the call in `line`, whose values start at `rest`. */
static double call_error(const struct trial_task *task, uint32_t call, char *rest) {
    double values[UNDERSIDE_VALUES];
    uint32_t count = 0;
    while (*rest == ' ' && count < UNDERSIDE_VALUES) {
        values[count++] = ldexp((double)(int64_t)strtoull(rest + 1, &rest, 16), -32);
    }
    double error =
        call < described->calls && count == task->values ? task->error(call, values) : NAN;
    if (isnan(error)) {
        refuse("a call failed", described->name);
    }
    return error;
}

/* From the heading in `line` to the line after the trial's last call. */
static void judge_trial(void) {
    char scene[32] = "";
    char task_name[32] = "";
    char ram_bytes[17] = "";
    char symbols[sizeof line] = "";
    sscanf(line, "trial %31s %31s %16s %511[^\n]", scene, task_name, ram_bytes, symbols);
    const struct trial_task *task = open_task(task_name, scene);
    if (task->kind == SCENE_LINE) {
        open_model();
    }
    uint32_t calls = 0;
    uint64_t total_cost = 0;
    uint64_t worst_cost = 0;
    double worst = drift = depth = NAN;
    for (read_line(); line[0] == ' '; read_line(), calls++) {
        char *rest = NULL;
        uint64_t cost = strtoull(line, &rest, 16);
        total_cost += cost;
        worst_cost = cost > worst_cost ? cost : worst_cost;
        worst = fmax(worst, call_error(task, calls, rest));
    }
    if (calls == 0) {
        refuse("no call was made", scene);
    }
    printf("%s %.1f %" PRIu64 " %.2f %.3f %.3f %llu %s\n", scene, (double)total_cost / calls,
           worst_cost, worst, 1000 * drift, 1000 * depth, strtoull(ram_bytes, NULL, 16), symbols);
}

int main(int argc, char **argv) {
    if (argc > 1 && strcmp(argv[1], "--scenes") == 0) {
        for (enum scene_kind kind = SCENE_LINE; kind < SCENE_KINDS; kind++) {
            for (uint32_t i = 0; scene_name(kind, i); i++) {
                puts(scene_name(kind, i));
            }
        }
        return 0;
    }
    read_line();
    while (strcmp(line, "end") != 0) {
        judge_trial();
    }
    return 0;
}
