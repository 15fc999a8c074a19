/* Holds a drive to its bounds, on the seeded scenes of bounds.c and on strips that loop.
 *
 *     bounds_drive [SCENES [FIRST_SEED]]
 *
 * After each step the rear wheel is found on the exact path, which tells how far it truly went. */
#include "tally.h"
#include "verify/reference/reference.h"

#include <stdlib.h>

#define LSB REFERENCE_LSB
#define MOST_WAITING 0.00025     /* m of steps that a drive may keep for later */
#define SLACK 3.0                /* LSB in a length, for rounding its two ends */
#define DRIFT_A_PART 0.0625      /* LSB, from rounding */
#define NEAR_ENOUGH_TO_ROLL 30.0 /* m from 0, on waves where rolling takes work */

enum { DEFAULT_SCENES = 700, STEPS = 10 };

struct drive_trial {
    struct random_scene made;
    struct tally_case now;
    trundle_scene scene;
    trundle_piece pieces[RANDOM_PIECES];
    struct reference *model;
    double lap; /* m, or 0 */
};

/* Makes the heights repeat four times, and gives the core one lap of them as a loop. */
static trundle_status prepare_loop(struct drive_trial *trial) {
    struct random_scene *made = &trial->made;
    uint32_t count = made->scene.ground.count / 4;
    for (uint32_t i = count; i < made->scene.ground.count; i++) {
        made->points[i].y = made->heights[i % count];
    }
    made->strip.loops = 1;
    trial->lap = metres_of((trundle_q48)count * made->strip.spacing);
    const trundle_ground loop = {
        .kind = &trundle_strip_kind, .strip = &made->strip, .count = count};
    return trundle_prepare(&trial->scene, &loop, &made->scene.vehicle, NULL, 0);
}

static struct judge_claim claim_of(const struct drive_trial *trial, const trundle_drive *drive) {
    struct vector laps = {drive->laps * trial->lap, 0};
    return (struct judge_claim){true, plus(vector_of(drive->pose.rear.centre), laps),
                                plus(vector_of(drive->pose.front.centre), laps)};
}

/* Whether the car is clear of the ends, where the reference's laps give out. */
static bool is_within_laps(const struct drive_trial *trial, double x) {
    const trundle_vehicle *car = &trial->made.scene.vehicle;
    double radii = metres_of(car->radius + trundle_front_radius(car));
    double margin = 2 * radii + 2 * metres_of(car->wheelbase);
    return trial->lap == 0 || (x > margin && x < 3 * trial->lap - margin);
}

/* The exact pose whose rear centre is nearest. On a wall, that is short of the one at its x. */
static struct reference_pose locate(struct reference *model, struct vector centre) {
    struct reference_wheel at_x = reference_rest(model, centre.x);
    double distance = reference_distance(model, &at_x);
    double rise = fabs(centre.y - at_x.centre.y);
    struct reference_pose before = reference_place(model, REFERENCE_BY_DISTANCE, distance - rise);
    struct reference_pose after = reference_place(model, REFERENCE_BY_DISTANCE, distance + rise);
    return norm(minus(before.rear.centre, centre)) < norm(minus(after.rear.centre, centre)) ? before
                                                                                            : after;
}

/* A path no steeper than this is at most sqrt(1 + slope^2) times as long as its chords. */
static double steepest(const struct reference_input *ground) {
    double slope = 0;
    for (size_t i = 0; i < ground->wave_count; i++) {
        slope += fabs(ground->waves[i].amplitude * ground->waves[i].wavenumber);
    }
    for (size_t i = 1; i < ground->point_count; i++) {
        struct vector line = minus(ground->points[i], ground->points[i - 1]);
        slope = fmax(slope, fabs(line.y / line.x));
    }
    return slope;
}

static void check_pose(struct drive_trial *trial, const struct judge_claim *claim,
                       const struct reference_pose *exact) {
    struct judge_finding finding = judge(trial->model, exact, claim);
    tally_hold(&trial->now, "tangency", finding.tangency, JUDGE_MOST_GAP);
    tally_hold(&trial->now, "wheelbase", finding.wheelbase, JUDGE_MOST_WHEELBASE_ERROR);
    tally_hold(&trial->now, "root", finding.other_root, 0);
}

static void check_step(const struct drive_trial *trial, double asked, double rolled) {
    double slope = steepest(reference_input_of(trial->model));
    double gone = copysign(1, asked) * rolled;
    tally_hold(&trial->now, "short", (fabs(asked) - gone) / LSB, SLACK);
    if (isfinite(slope)) {
        tally_hold(&trial->now, "long", (gone - fabs(asked) * hypot(1, slope)) / LSB, SLACK);
    }
}

static void check_counts(const struct drive_trial *trial, const trundle_drive *drive,
                         trundle_q48 asked) {
    tally_hold(&trial->now, "waiting", (double)llabs(drive->distance - asked), MOST_WAITING / LSB);
    double radius = metres_of(trial->made.scene.vehicle.radius);
    double spin = radius > 0 ? (double)drive->distance / radius : 0;
    tally_hold(&trial->now, "spin", fabs((double)drive->rear.spin - spin), 1);
}

static void check_drive(struct drive_trial *trial, q16 x) {
    const trundle_vehicle *car = &trial->made.scene.vehicle;
    trundle_drive drive;
    trundle_status status = trundle_drive_start(&trial->scene, x, &drive);
    trundle_q48 asked = 0;
    trundle_q48 counted = 0;
    double last = 0;
    for (int i = 0; status == TRUNDLE_OK && i < STEPS; i++) {
        struct judge_claim claim = claim_of(trial, &drive);
        if (!is_within_laps(trial, claim.rear.x)) {
            break;
        }
        struct reference_pose exact = locate(trial->model, claim.rear);
        check_pose(trial, &claim, &exact);
        check_counts(trial, &drive, asked);
        if (i > 0) {
            check_step(trial, metres_of(drive.distance - counted), exact.position - last);
        }
        last = exact.position;
        counted = drive.distance;
        double size =
            fmin(metres_of(car->wheelbase), 5) * pow(10, random_between(&trial->made, -2.5, -0.3));
        q16 step = (q16)(fmax(size, 2 * MOST_WAITING) / LSB);
        step = random_between(&trial->made, 0, 1) < 0.6 ? step : -step;
        asked += step;
        status = trundle_drive_step(&trial->scene, &drive, step);
    }
    bool may_hang = car->front_radius != 0 && status == TRUNDLE_OUT_OF_REACH;
    tally_hold(&trial->now, "status", may_hang ? 0 : status, 0);
}

/* On a level loop, every wheel of a train turns by the distance over its radius, lap after lap. */
static void check_laps(struct drive_trial *trial) {
    static const q16 level[4] = {0};
    static const trundle_strip strip = {.heights.values = level, .spacing = Q16_ONE, .loops = 1};
    const trundle_ground loop = {.kind = &trundle_strip_kind, .strip = &strip, .count = 4};
    const trundle_vehicle tractor = {.radius = Q16_ONE,
                                     .front_radius = Q16_ONE / 2,
                                     .wheelbase = Q16_INT(2),
                                     .hitch = {-Q16_ONE, Q16_ONE / 2}};
    const trundle_trailer trailer = {.radius = Q16_ONE / 4, .coupling = {Q16_INT(3), Q16_ONE / 2}};
    const q16 step = (q16)(random_between(&trial->made, -3, 3) / LSB);
    trundle_train train;
    trundle_train_drive drive;
    bool failed = trundle_prepare(&trial->scene, &loop, &tractor, NULL, 0) ||
                  trundle_train_prepare(&train, &trial->scene, &trailer, 1, NULL, 0) ||
                  trundle_train_start(&train, 0, &drive);
    for (int i = 0; !failed && i < STEPS; i++) {
        failed = trundle_train_step(&train, &drive, step);
    }
    tally_hold(&trial->now, "status", failed, 0);
    if (!failed) {
        double gone = (double)drive.car.distance;
        double parts = STEPS * ceil(fabs(metres_of(step)) / 0.25);
        double most = SLACK + parts * DRIFT_A_PART;
        double x = drive.car.pose.rear.centre.x + drive.car.laps * 4.0 / LSB;
        tally_hold(&trial->now, "laps", fabs(x - gone), most);
        tally_hold(&trial->now, "front roll", fabs((double)drive.car.front.spin / 2 - gone), most);
        tally_hold(&trial->now, "trailer roll", fabs((double)drive.wheels[0].spin / 4 - gone),
                   most);
    }
}

/* Ground that is raised or lowered under a drive takes the car with it, in the next step. */
static void check_changed_ground(struct drive_trial *trial) {
    q16 level[2] = {0, 0};
    const trundle_strip strip = {.heights.values = level, .spacing = Q16_ONE, .loops = 1};
    const trundle_ground loop = {.kind = &trundle_strip_kind, .strip = &strip, .count = 2};
    const trundle_vehicle car = {.radius = Q16_ONE / 2, .wheelbase = Q16_INT(2)};
    const q16 step = Q16_ONE / 16;
    trundle_drive drive;
    bool failed = trundle_prepare(&trial->scene, &loop, &car, NULL, 0) ||
                  trundle_drive_start(&trial->scene, 0, &drive);
    level[0] = level[1] = (q16)(random_between(&trial->made, -0.3, 0.3) / LSB);
    failed = failed || trundle_drive_step(&trial->scene, &drive, step);
    tally_hold(&trial->now, "status", failed, 0);
    if (!failed) {
        struct vector wanted = vector_of((trundle_point){step, level[0] + car.radius});
        double miss = norm(minus(vector_of(drive.pose.rear.centre), wanted));
        tally_hold(&trial->now, "changed", miss / LSB, SLACK);
    }
}

static void check_scene(uint32_t seed) {
    static struct drive_trial trial;
    struct random_scene *made = &trial.made;
    random_scene_make(made, (enum random_ground)(seed % RANDOM_GROUND_COUNT), seed);
    if (random_between(made, 0, 1) < 0.3) {
        random_front_wheel(made);
    }
    bool loops = made->ground == RANDOM_STRIP && made->scene.ground.count >= 8 && seed % 2 == 0;
    trial.lap = 0;
    trundle_status status =
        loops ? prepare_loop(&trial) : random_scene_prepare(made, &trial.scene, trial.pieces);
    trial.model = reference_of_scene(&made->scene);

    q16 x = loops ? (q16)(trial.lap / LSB * random_between(made, 0.9, 2.1)) : random_position(made);
    if (!made->scene.ground.points) {
        x = (q16)fmod(x, NEAR_ENOUGH_TO_ROLL / LSB) / (made->ground == RANDOM_WILD_WAVES ? 10 : 1);
    }
    trial.now = (struct tally_case){made, loops ? "loop" : "drive", "centre", x};
    tally_hold(&trial.now, "status", status, 0);
    if (status == TRUNDLE_OK) {
        check_drive(&trial, x);
    }
    if (loops) {
        check_laps(&trial);
        check_changed_ground(&trial);
    }
    reference_destroy(trial.model);
}

int main(int argc, char **argv) {
    return tally_main(argc, argv, DEFAULT_SCENES, check_scene);
}
