/* The core along a line. */
#include "verify/benchmark/methods/method.h"

static const struct bench_scene *described;

/* ---- A pose ---- */

static scene_call *open_fast(const struct bench_scene *scene, struct trial *opened) {
    opened->symbols[0] = scene->by_contact ? "trundle_place_at_contact" : "trundle_place";
    return scene->by_contact ? trundle_place_at_contact : trundle_place;
}

const struct scene_method fast_method = {.open = open_fast};

/* ---- The same by bisection ---- */

static trundle_status at_centre(const trundle_scene *scene, q16 x, trundle_pose *pose) {
    return trundle_bisect(scene, x, NULL, pose);
}

static trundle_status at_contact(const trundle_scene *scene, q16 x, trundle_pose *pose) {
    return trundle_bisect_at_contact(scene, x, NULL, pose);
}

static scene_call *open_bisect(const struct bench_scene *scene, struct trial *opened) {
    opened->symbols[0] = scene->by_contact ? "trundle_bisect_at_contact" : "trundle_bisect";
    return scene->by_contact ? at_contact : at_centre;
}

const struct scene_method bisect_method = {.open = open_bisect};

/* ---- A moving car's frame: its pose, both wheels' spin, its pitch and its clearance ---- */

static trundle_odometer rear_odometer, front_odometer;
static trundle_pose placed;

static struct frame_extras {
    trundle_q48 rear_spin, front_spin;
    q16 pitch;
    trundle_gap gap;
} extras;

static void result_add_frame(struct trial_result *result, const trundle_pose *pose) {
    const int64_t values[FRAME_VALUES] = {
        pose->rear.centre.x, pose->rear.centre.y,  pose->front.centre.x, pose->front.centre.y,
        extras.pitch,        extras.gap.clearance, extras.rear_spin,     extras.front_spin};
    for (int i = 0; i < FRAME_VALUES; i++) {
        result_add(result, values[i]);
    }
}

static trundle_status frame(const trundle_scene *scene, q16 x, trundle_pose *unused) {
    (void)unused;
    trundle_q48 rear;
    trundle_q48 front;
    trundle_status status = trundle_place(scene, x, &placed);
    if (status == TRUNDLE_OK) {
        status = trundle_distance(scene, &rear_odometer, &placed.rear, &rear);
    }
    if (status == TRUNDLE_OK) {
        status = trundle_distance(scene, &front_odometer, &placed.front, &front);
    }
    if (status == TRUNDLE_OK) {
        status = trundle_spin(scene, rear, &extras.rear_spin);
    }
    if (status == TRUNDLE_OK) {
        status = trundle_spin(scene, front, &extras.front_spin);
    }
    if (status == TRUNDLE_OK) {
        extras.pitch = trundle_pitch(&placed);
        status = trundle_clearance(scene, &placed, &extras.gap);
    }
    return status;
}

static scene_call *open_frame(const struct bench_scene *scene, struct trial *opened) {
    opened->task = "frame";
    opened->symbols[0] =
        "trundle_place trundle_distance trundle_spin trundle_pitch trundle_clearance";
    return scene->is_for_games ? frame : NULL;
}

static trundle_status start_frame(const trundle_scene *scene, q16 x, trundle_pose *pose) {
    rear_odometer = front_odometer = (trundle_odometer){0};
    return frame(scene, x, pose);
}

static void store_frame(struct trial_result *result) {
    result_add_frame(result, &placed);
}

const struct scene_method frame_method = {
    .open = open_frame, .start = start_frame, .store = store_frame};

/* ---- The same results, from a step along the ground ---- */

static trundle_drive drive;
static trundle_q48 rear_start, front_start;

static trundle_status step(const trundle_scene *scene, q16 x, trundle_pose *unused) {
    (void)x, (void)unused;
    trundle_status status = trundle_drive_step(scene, &drive, SCENE_STEP);
    if (status != TRUNDLE_OK) {
        return status;
    }
    extras.pitch = trundle_pitch(&drive.pose);
    return trundle_clearance(scene, &drive.pose, &extras.gap);
}

static scene_call *open_drive(const struct bench_scene *scene, struct trial *opened) {
    opened->task = "drive";
    opened->symbols[0] = "trundle_drive_start trundle_drive_step trundle_pitch trundle_clearance";
    return scene->is_for_games ? step : NULL;
}

static trundle_status start_drive(const trundle_scene *scene, q16 x, trundle_pose *unused) {
    (void)unused;
    trundle_status status = trundle_drive_start(scene, x, &drive);
    rear_start = spin_so_far(scene, &drive.pose.rear);
    front_start = spin_so_far(scene, &drive.pose.front);
    return status;
}

static void store_drive(struct trial_result *result) {
    extras.rear_spin = rear_start + drive.rear.spin;
    extras.front_spin = front_start + drive.front.spin;
    result_add_frame(result, &drive.pose);
}

const struct scene_method drive_method = {
    .open = open_drive, .start = start_drive, .store = store_drive};

/* ---- The ground's height at every column of a screen, in one call ---- */

static q16 heights[SCREEN_COLUMNS];

static trundle_status sample(const trundle_scene *scene, q16 x, trundle_pose *unused) {
    (void)unused;
    return trundle_ground_heights(scene, x, SCREEN_STEP, SCREEN_COLUMNS, heights);
}

static scene_call *open_heights(const struct bench_scene *scene, struct trial *opened) {
    opened->task = "heights";
    opened->symbols[0] = "trundle_ground_heights";
    opened->calls = SCREEN_CALLS < opened->calls ? SCREEN_CALLS : opened->calls;
    return scene->is_for_games ? sample : NULL;
}

static void store_heights(struct trial_result *result) {
    for (uint32_t i = 0; i < SCREEN_CHECKED; i++) {
        result_add(result, heights[i * SCREEN_CHECKED_EVERY]);
    }
}

const struct scene_method heights_method = {.open = open_heights, .store = store_heights};

/* ---- The pose of a car and one trailer, from a cold call ---- */

static __attribute__((section(".noinit")))
trundle_piece pieces[TRUNDLE_PIECES_FOR(SCENE_MAX_GAME_POINTS)];
static trundle_train train;
static trundle_trailer_pose towed;

static trundle_status place(const trundle_scene *scene, q16 x, trundle_pose *pose) {
    trundle_status status = trundle_place(scene, x, pose);
    return status == TRUNDLE_OK ? trundle_tow(&train, pose, &towed) : status;
}

static scene_call *open_trailer(const struct bench_scene *scene, struct trial *opened) {
    described = scene;
    train.scene = NULL;
    opened->task = "trailer";
    opened->symbols[0] = "trundle_train_prepare trundle_place trundle_tow";
    return scene->is_for_games ? place : NULL;
}

static trundle_status load_trailer(const trundle_scene *scene, q16 x, trundle_pose *pose) {
    (void)x, (void)pose;
    return train.scene != NULL ? TRUNDLE_OK
                               : trundle_train_prepare(&train, scene, &described->trailer, 1,
                                                       pieces, sizeof pieces / sizeof *pieces);
}

static void store_trailer(struct trial_result *result) {
    result_add(result, towed.wheel.centre.x);
    result_add(result, towed.wheel.centre.y);
}

const struct scene_method trailer_method = {
    .open = open_trailer, .load = load_trailer, .store = store_trailer};

/* ---- The rear wheel's spin from its pose, with an odometer that follows a moving car ---- */

static trundle_odometer odometer;
static trundle_q48 spin;

static trundle_status find_spin(const trundle_scene *scene, q16 x, trundle_pose *pose) {
    (void)x;
    trundle_q48 distance = 0;
    trundle_status status = trundle_distance(scene, &odometer, &pose->rear, &distance);
    return status == TRUNDLE_OK ? trundle_spin(scene, distance, &spin) : status;
}

static scene_call *open_spin(const struct bench_scene *scene, struct trial *opened) {
    opened->task = "spin";
    opened->symbols[0] = "trundle_distance trundle_spin";
    return scene->is_for_games ? find_spin : NULL;
}

static trundle_status start_spin(const trundle_scene *scene, q16 x, trundle_pose *pose) {
    odometer = (trundle_odometer){0};
    trundle_status status = trundle_place(scene, x, pose);
    return status == TRUNDLE_OK ? find_spin(scene, x, pose) : status;
}

static void store_spin(struct trial_result *result) {
    result_add(result, spin);
}

const struct scene_method spin_method = {
    .open = open_spin, .start = start_spin, .load = trundle_place, .store = store_spin};

/* ---- The least gap under a placed car ---- */

static trundle_gap gap;

static trundle_status find_gap(const trundle_scene *scene, q16 x, trundle_pose *pose) {
    (void)x;
    return trundle_clearance(scene, pose, &gap);
}

static scene_call *open_clearance(const struct bench_scene *scene, struct trial *opened) {
    opened->task = "clearance";
    opened->symbols[0] = "trundle_clearance";
    return scene->by_contact ? NULL : find_gap;
}

static void store_clearance(struct trial_result *result) {
    result_add(result, gap.clearance);
}

const struct scene_method clearance_method = {
    .open = open_clearance, .load = trundle_place, .store = store_clearance};

/* ---- The work done once for a scene. A pose then shows that it was done right ---- */

static const trundle_scene *prepared;

static trundle_status prepare(const trundle_scene *scene, q16 x, trundle_pose *pose) {
    (void)x, (void)pose;
    prepared = scene;
    return scene_trial_prepare();
}

static scene_call *open_prepare(const struct bench_scene *scene, struct trial *opened) {
    described = scene;
    opened->calls = 1;
    return scene->by_contact ? NULL : prepare;
}

static void store_prepare(struct trial_result *result) {
    trundle_pose pose;
    if (trundle_place(prepared, described->positions[0], &pose) == TRUNDLE_OK) {
        result_add_pose(result, &pose);
    }
}

const struct scene_method prepare_method = {.open = open_prepare, .store = store_prepare};
