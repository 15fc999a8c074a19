/* The core's methods. */
#include "verify/benchmark/trial.h"

/* ---- A pose, by either solver ---- */

static void open_fast(void) {
    if (!(described->traits & BY_CENTRE)) {
        trial.method.symbols = "trundle_place_at_contact";
        trial.method.along = trundle_place_at_contact;
    }
}

static trundle_status at_centre(const trundle_scene *scene, q16 x, trundle_pose *pose) {
    return trundle_bisect(scene, x, NULL, pose);
}

static trundle_status at_contact(const trundle_scene *scene, q16 x, trundle_pose *pose) {
    return trundle_bisect_at_contact(scene, x, NULL, pose);
}

static void open_bisect(void) {
    if (!(described->traits & BY_CENTRE)) {
        trial.method.symbols = "trundle_bisect_at_contact";
        trial.method.along = at_contact;
    }
}

static void load_pose(void) {
    trundle_place(&line_scene, trial.x, &trial.pose);
}

/* ---- A moving car's frame: its pose, both wheels' spin, its pitch and its clearance ---- */

static trundle_odometer rear_odometer, front_odometer;
static trundle_pose placed;

static struct frame_extras {
    trundle_q48 rear_spin, front_spin;
    q16 pitch;
    trundle_gap gap;
} extras;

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

static void start_frame(void) {
    rear_odometer = front_odometer = (trundle_odometer){0};
    frame(&line_scene, trial.x, NULL);
}

static void store_frame(void) {
    store_pose(&placed);
    store_fixed(extras.pitch);
    store_fixed(extras.gap.clearance);
    store_fixed(extras.rear_spin);
    store_fixed(extras.front_spin);
}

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

static void start_drive(void) {
    trundle_drive_start(&line_scene, trial.x, &drive);
    rear_start = spin_so_far(&drive.pose.rear);
    front_start = spin_so_far(&drive.pose.front);
}

static void store_drive(void) {
    placed = drive.pose;
    extras.rear_spin = rear_start + drive.rear.spin;
    extras.front_spin = front_start + drive.front.spin;
    store_frame();
}

/* ---- The ground's height at every column of a screen, in one call ---- */

static q16 heights[SCREEN_COLUMNS];

static trundle_status sample(const trundle_scene *scene, q16 x, trundle_pose *unused) {
    (void)unused;
    return trundle_ground_heights(scene, x, SCREEN_STEP, SCREEN_COLUMNS, heights);
}

static void store_heights(void) {
    for (uint32_t i = 0; i < SCREEN_CHECKED; i++) {
        store_fixed(heights[i * SCREEN_CHECKED_EVERY]);
    }
}

/* ---- The pose of a car and one trailer, from a cold call ---- */

static trundle_train train;
static trundle_trailer_pose towed;

static trundle_status tow(const trundle_scene *scene, q16 x, trundle_pose *pose) {
    trundle_status status = trundle_place(scene, x, pose);
    return status == TRUNDLE_OK ? trundle_tow(&train, pose, &towed) : status;
}

static void open_trailer(void) {
    static NOT_ZEROED trundle_piece pieces[TRUNDLE_PIECES_FOR(SCENE_MAX_GAME_POINTS)];
    trundle_train_prepare(&train, &line_scene, &described->trailer, 1, pieces,
                          sizeof pieces / sizeof *pieces);
}

static void store_trailer(void) {
    store_fixed(towed.wheel.centre.x);
    store_fixed(towed.wheel.centre.y);
}

/* ---- The rear wheel's spin from its pose, with an odometer that follows a moving car ---- */

static trundle_q48 spin;

static trundle_status find_spin(const trundle_scene *scene, q16 x, trundle_pose *pose) {
    (void)x;
    trundle_q48 distance = 0;
    trundle_status status = trundle_distance(scene, &rear_odometer, &pose->rear, &distance);
    return status == TRUNDLE_OK ? trundle_spin(scene, distance, &spin) : status;
}

static void store_spin(void) {
    store_fixed(spin);
}

/* ---- The least gap under a placed car ---- */

static trundle_gap gap;

static trundle_status find_gap(const trundle_scene *scene, q16 x, trundle_pose *pose) {
    (void)x;
    return trundle_clearance(scene, pose, &gap);
}

static void store_gap(void) {
    store_fixed(gap.clearance);
}

/* ---- The work done once for a scene. A pose then shows that it was done right ---- */

static const trundle_scene *prepared;

static trundle_status prepare(const trundle_scene *scene, q16 x, trundle_pose *pose) {
    (void)x, (void)pose;
    prepared = scene;
    return trial_prepare();
}

static void store_prepared(void) {
    if (trundle_place(prepared, trial.x, &trial.pose) == TRUNDLE_OK) {
        store_pose(&trial.pose);
    }
}

/* ---- On a terrain: the least gap under a placed car ---- */

static trundle_gap3 gap3;

static trundle_status find_gap3(const trundle_surface_scene *scene, const trundle_placement *at,
                                trundle_surface_pose *pose) {
    (void)at;
    return trundle_surface_clearance(scene, pose, &gap3);
}

static void load_gap3(void) {
    gap3.clearance = Q16_MAX;
}

static void store_underside(const trundle_surface_pose *pose) {
    store_stance(pose);
    store_fixed(pose->placement.x);
    store_fixed(pose->placement.z);
    store_fixed(pose->placement.heading);
    store_fixed(pose->placement.steer);
    store_fixed(gap3.clearance);
}

static void store_gap3(void) {
    store_underside(trial.stance);
}

/* ---- A frame there: the second step of a drive, and the clearance ---- */

static trundle_surface_drive roaming;

static trundle_status roam(const trundle_surface_scene *scene, const trundle_placement *at,
                           trundle_surface_pose *pose) {
    (void)at, (void)pose;
    const trundle_status status =
        trundle_surface_drive_step(scene, &roaming, SCENE_STEP, TERRAIN_STEER);
    return status == TRUNDLE_OK ? trundle_surface_clearance(scene, &roaming.pose, &gap3) : status;
}

static void load_roaming(void) {
    trundle_surface_drive_start(&trial.site, &trial.stance->placement, &roaming);
    trundle_surface_drive_step(&trial.site, &roaming, SCENE_STEP, TERRAIN_STEER);
}

static void store_roaming(void) {
    store_underside(&roaming.pose);
}

/* ---- An arc of 1 m, for the rovers ---- */

static trundle_arc arc;
static trundle_arc_end end;

static trundle_status try_arc(const trundle_surface_scene *scene, const trundle_placement *at,
                              trundle_surface_pose *pose) {
    (void)at;
    return trundle_surface_try_arc(scene, pose, &arc, &end);
}

static void load_arc(void) {
    arc = terrain_arc(trial.call);
}

static void store_arc(void) {
    store_fixed(end.distance);
}

/* ---- Text ---- */

static q16 parse(q16 unused) {
    (void)unused;
    q16 value = 0;
    q16_parse(trial_text, &value);
    return value;
}

static q16 print(q16 value) {
    return (q16)q16_print(value, trial_text);
}

const struct method methods[] = {
    {"fast", "pose", "trundle_place", .along = trundle_place, .open = open_fast},
    {"bisect", "pose", "trundle_bisect", .along = at_centre, .open = open_bisect},
    {"frame", "frame",
     "trundle_place trundle_distance trundle_spin trundle_pitch trundle_clearance", FOR_GAMES,
     .along = frame, .start = start_frame, .store = store_frame},
    {"drive", "drive", "trundle_drive_start trundle_drive_step trundle_pitch trundle_clearance",
     FOR_GAMES, .along = step, .start = start_drive, .store = store_drive},
    {"heights", "heights", "trundle_ground_heights", FOR_GAMES, .most_calls = SCREEN_CALLS,
     .along = sample, .store = store_heights},
    {"trailer", "trailer", "trundle_train_prepare trundle_place trundle_tow", FOR_GAMES,
     .along = tow, .open = open_trailer, .store = store_trailer},
    {"spin", "spin", "trundle_distance trundle_spin", FOR_GAMES, .along = find_spin,
     .start = start_frame, .load = load_pose, .store = store_spin},
    {"clearance", "clearance", "trundle_clearance", BY_CENTRE, .along = find_gap, .load = load_pose,
     .store = store_gap},
    {"prepare", "pose", "", BY_CENTRE, .most_calls = 1, .along = prepare, .store = store_prepared},

    {"fast", "stance", "trundle_surface_place", .over = trundle_surface_place},
    {"clearance", "underside", "trundle_surface_place trundle_surface_clearance", .over = find_gap3,
     .load = load_gap3, .store = store_gap3},
    {"frame", "underside",
     "trundle_surface_drive_start trundle_surface_drive_step trundle_surface_clearance", FOR_GAMES,
     .more_ram = sizeof roaming, .over = roam, .load = load_roaming, .store = store_roaming},
    {"arc", "arc", "trundle_surface_place trundle_surface_try_arc", HAS_ROVER,
     .most_calls = TERRAIN_ARCS, .over = try_arc, .load = load_arc, .store = store_arc},

    {"q16", BINARY("add", q16_add)},
    {"q16", BINARY("sub", q16_sub)},
    {"q16", BINARY("mul", q16_mul)},
    {"q16", BINARY("div", q16_div)},
    {"q16", UNARY("sqrt", q16_sqrt)},
    {"q16", BINARY("hypot", q16_hypot)},
    {"q16", UNARY("sin", q16_sin)},
    {"q16", UNARY("cos", q16_cos)},
    {"q16", BINARY("atan2", q16_atan2)},
    {"q16", "routine", "q16_parse", .only = "parse", .unary = parse, .load = load_text},
    {"q16", "routine", "q16_print", .only = "print", .unary = print, .store = store_text},
    {0}};
