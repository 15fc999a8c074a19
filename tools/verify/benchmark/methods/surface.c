/* The core on a terrain. */
#include "verify/benchmark/methods/method.h"

#include <string.h>

static void name_task(const struct bench_terrain *terrain, const char *task, const char *symbols,
                      struct trial *opened) {
    opened->task = task;
    opened->ram_bytes = sizeof(trundle_surface_scene);
    opened->symbols[0] = terrain->symbols;
    opened->symbols[1] = symbols;
}

/* ---- A pose ---- */

static surface_call *open_fast_surface(const struct bench_terrain *terrain, struct trial *opened) {
    name_task(terrain, "stance", "trundle_surface_place", opened);
    return trundle_surface_place;
}

static void store_fast_surface(const trundle_surface_pose *pose, struct trial_result *result) {
    for (int i = 0; i < 4; i++) {
        result_add(result, pose->wheels[i].centre.x);
        result_add(result, pose->wheels[i].centre.y);
        result_add(result, pose->wheels[i].centre.z);
    }
}

const struct surface_method fast_surface_method = {.open = open_fast_surface,
                                                   .store = store_fast_surface};

/* ---- The least gap under a car that has been placed ---- */

static trundle_gap3 gap;

static trundle_status find_gap(const trundle_surface_scene *scene,
                               const trundle_placement *placement, trundle_surface_pose *pose) {
    (void)placement;
    return trundle_surface_clearance(scene, pose, &gap);
}

static surface_call *open_clearance_surface(const struct bench_terrain *terrain,
                                            struct trial *opened) {
    name_task(terrain, "underside", "trundle_surface_place trundle_surface_clearance", opened);
    return find_gap;
}

static void load_clearance_surface(const trundle_surface_scene *scene, uint32_t call,
                                   const trundle_surface_pose *pose) {
    (void)scene, (void)call, (void)pose;
    gap.clearance = Q16_MAX;
}

static void store_clearance_surface(const trundle_surface_pose *pose, struct trial_result *result) {
    store_fast_surface(pose, result);
    result_add(result, pose->placement.x);
    result_add(result, pose->placement.z);
    result_add(result, pose->placement.heading);
    result_add(result, pose->placement.steer);
    result_add(result, gap.clearance);
}

const struct surface_method clearance_surface_method = {.open = open_clearance_surface,
                                                        .load = load_clearance_surface,
                                                        .store = store_clearance_surface};

/* ---- A frame: the second step of a drive, and the clearance ---- */

static trundle_surface_drive drive;

static trundle_status run_frame(const trundle_surface_scene *scene,
                                const trundle_placement *placement, trundle_surface_pose *pose) {
    (void)placement, (void)pose;
    const trundle_status status =
        trundle_surface_drive_step(scene, &drive, SCENE_STEP, TERRAIN_STEER);
    return status == TRUNDLE_OK ? trundle_surface_clearance(scene, &drive.pose, &gap) : status;
}

static surface_call *open_frame_surface(const struct bench_terrain *terrain, struct trial *opened) {
    name_task(terrain, "underside",
              "trundle_surface_drive_start trundle_surface_drive_step trundle_surface_clearance",
              opened);
    opened->ram_bytes += sizeof drive;
    return strcmp(terrain->name, "cliffs") != 0 ? run_frame : NULL; /* which stop most drives */
}

static void load_frame_surface(const trundle_surface_scene *scene, uint32_t call,
                               const trundle_surface_pose *pose) {
    (void)call;
    trundle_surface_drive_start(scene, &pose->placement, &drive);
    trundle_surface_drive_step(scene, &drive, SCENE_STEP, TERRAIN_STEER);
}

static void store_frame_surface(const trundle_surface_pose *pose, struct trial_result *result) {
    (void)pose;
    store_clearance_surface(&drive.pose, result);
}

const struct surface_method frame_surface_method = {
    .open = open_frame_surface, .load = load_frame_surface, .store = store_frame_surface};

/* ---- An arc of 1 m, for the rovers ---- */

static trundle_arc arc;
static trundle_arc_end end;

static trundle_status try_arc(const trundle_surface_scene *scene,
                              const trundle_placement *placement, trundle_surface_pose *pose) {
    (void)placement;
    return trundle_surface_try_arc(scene, pose, &arc, &end);
}

static surface_call *open_arc_surface(const struct bench_terrain *terrain, struct trial *opened) {
    name_task(terrain, "arc", "trundle_surface_place trundle_surface_try_arc", opened);
    opened->calls = TERRAIN_ARCS;
    return terrain->vehicle.wheelbase < Q16_ONE ? try_arc : NULL;
}

static void load_arc_surface(const trundle_surface_scene *scene, uint32_t call,
                             const trundle_surface_pose *pose) {
    (void)scene, (void)pose;
    arc = terrain_arc(call);
}

static void store_arc_surface(const trundle_surface_pose *pose, struct trial_result *result) {
    (void)pose;
    result_add(result, end.distance);
}

const struct surface_method arc_surface_method = {
    .open = open_arc_surface, .load = load_arc_surface, .store = store_arc_surface};
