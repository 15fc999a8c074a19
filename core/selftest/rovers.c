/* A rover of each suspension, with wide tyres, driven over a kerb of triangles and into a wall. */
#include "suite.h"

enum { STEPS = 14 };

static const trundle_point belly[] = {{MM(-50), MM(110)}, {MM(600), MM(90)}};

/* Sloping ground, an upright kerb askew, a footway and a wall. Each is a pair of triangles. */
static const trundle_point3 points[] = {
    {MM(-2000), 0, MM(-3000)},     {MM(-2000), MM(90), MM(3000)},  {MM(600), 0, MM(-3000)},
    {MM(1200), MM(90), MM(3000)},  {MM(600), MM(40), MM(-3000)},   {MM(1200), MM(130), MM(3000)},
    {MM(1900), MM(70), MM(-3000)}, {MM(1900), MM(130), MM(3000)},  {MM(1900), MM(300), MM(-3000)},
    {MM(1900), MM(300), MM(3000)}, {MM(5000), MM(300), MM(-3000)}, {MM(5000), MM(300), MM(3000)}};
static const trundle_triangle triangles[] = {{{0, 1, 2}},  {{1, 2, 3}},  {{2, 3, 4}}, {{3, 4, 5}},
                                             {{4, 5, 6}},  {{5, 6, 7}},  {{6, 7, 8}}, {{7, 8, 9}},
                                             {{8, 9, 10}}, {{9, 10, 11}}};

/* One vehicle at a time, since the smallest chips copy every constant into their RAM. */
static void describe(trundle_vehicle *rover, int32_t kind) {
    for (uint32_t i = 0; i < sizeof *rover; i++) {
        ((volatile uint8_t *)rover)[i] = 0;
    }
    rover->radius = MM(75);
    rover->wheelbase = MM(580);
    rover->track = MM(360);
    rover->underside = belly;
    rover->underside_count = COUNT(belly);
    rover->tyre = &trundle_wide_tyre;
    rover->tyre_width = MM(60);
    rover->centre_of_mass.x = MM(280);
    rover->centre_of_mass.y = MM(200);
    rover->max_tilt = MM(600);
    if (kind == 0) {
        rover->suspension = &trundle_tandem;
        rover->tandem = MM(200);
        return;
    }
    rover->suspension = kind == 1 ? &trundle_rocker : &trundle_rocker_bogie;
    rover->steering = kind == 1 ? TRUNDLE_STEER_SKID : TRUNDLE_STEER_CORNERS;
    rover->pivot.x = MM(300);
    rover->pivot.y = MM(260);
    if (kind == 2) {
        rover->bogie.x = MM(410);
        rover->bogie.y = MM(170);
        rover->middle_axle = MM(310);
        rover->middle_track = MM(500);
    }
}

void trundle_selftest_fold_drive(tally *sum, const trundle_surface_scene *scene,
                                 const trundle_surface_drive *drive) {
    const trundle_surface_pose *pose = &drive->pose;
    for (uint32_t i = 0; i < pose->wheel_count; i++) {
        fold_point3(sum, &pose->wheels[i].centre);
        fold_point3(sum, &pose->wheels[i].contact);
        fold(sum, pose->wheels[i].step);
        fold_wide(sum, drive->spins[i]);
    }
    fold_result(sum, pose->pitch);
    fold_result(sum, pose->roll);
    fold_result(sum, pose->twist);
    fold_result(sum, pose->rocker);
    fold_result(sum, pose->bogies[0]);
    fold_result(sum, pose->bogies[1]);

    trundle_gap3 gap;
    if (succeeded(sum, trundle_surface_clearance(scene, pose, &gap))) {
        fold(sum, gap.clearance);
    }
    q16 margin;
    if (succeeded(sum, trundle_surface_tip_margin(scene, pose, &margin))) {
        fold(sum, margin);
    }
}

/* Returns 1 if the rover climbs the kerb, and both its arc and its drive stop at the wall. */
static int32_t drive_to_the_wall(tally *sum, const trundle_surface_scene *scene) {
    static const trundle_placement start = {0, MM(100), MM(150), 0};
    static const trundle_arc arc = {Q16_ONE, MM(-50), MM(5)};
    trundle_surface_drive drive;
    trundle_status status = trundle_surface_drive_start(scene, &start, &drive);
    if (status == TRUNDLE_OK) { /* which a tandem refuses */
        fold_result(sum, trundle_surface_drive_turn(scene, &drive, MM(-200)));
    }
    for (int32_t step = 0; status == TRUNDLE_OK && step < STEPS; step++) {
        trundle_selftest_fold_drive(sum, scene, &drive);
        status = trundle_surface_drive_step(scene, &drive, MM(130), arc.steer);
    }
    trundle_arc_end end;
    if (status != TRUNDLE_STEP_TOO_HIGH ||
        !succeeded(sum, trundle_surface_try_arc(scene, &drive.pose, &arc, &end))) {
        return 0;
    }
    fold(sum, end.distance);
    return drive.distance > Q16_ONE && end.reason != TRUNDLE_OK && end.distance < MM(130);
}

void trundle_selftest_rovers(tally *sum) {
    int32_t room[TRUNDLE_MESH_INDEX_LENGTH(COUNT(triangles))];
    trundle_mesh mesh;
    mesh.points = points;
    mesh.triangles = triangles;
    mesh.point_count = COUNT(points);
    mesh.triangle_count = COUNT(triangles);
    mesh.index = NULL;
    sum->faults += trundle_mesh_index(&mesh, room, COUNT(room)) != TRUNDLE_OK;
    for (int32_t kind = 0; kind < 3; kind++) {
        trundle_vehicle rover;
        trundle_surface_scene scene;
        describe(&rover, kind);
        sum->faults += trundle_surface_prepare_mesh(&scene, &mesh, &rover) != TRUNDLE_OK ||
                       !drive_to_the_wall(sum, &scene);
    }
}
