/* A small rover finds its way east past boulders, on a height map of 4 cm cells.
 *
 * Each time round, it tries a fan of 15 arcs, picks the best and drives a little way along it. */
#include "mcu/board.h"

#include <trundle/trundle.h>

#define MM(length) Q16_RATIO(length, 1000)

enum { COLUMNS = 112, ROWS = 64, ARCS = 15, MOST_PLANS = 20 };

#define LOOK_AHEAD MM(1000)
#define STRIDE MM(250)
#define GOAL MM(2900)

static uint8_t heights[ROWS][COLUMNS]; /* mm; a real rover fills them from its depth camera */

static const trundle_height_map map = {
    .heights = {.values = heights, .form = TRUNDLE_HEIGHTS_U8, .scale = TRUNDLE_Q32_RATIO(1, 1000)},
    .columns = COLUMNS,
    .rows = ROWS,
    .spacing = TRUNDLE_Q32_RATIO(4, 100)};

static const trundle_point belly[] = {{MM(-50), MM(100)}, {MM(350), MM(100)}};

static const trundle_vehicle rover = {.radius = MM(63),
                                      .wheelbase = MM(300),
                                      .track = MM(350),
                                      .underside = belly,
                                      .underside_count = 2,
                                      .suspension = &trundle_rocker,
                                      .pivot = {MM(150), MM(150)},
                                      .steering = TRUNDLE_STEER_SKID,
                                      .centre_of_mass = {MM(150), MM(160)},
                                      .max_step = MM(50),
                                      .max_tilt = MM(450),
                                      .max_rocker = MM(240)};

static void add_boulder(int32_t column, int32_t row, int32_t cells, int32_t height) {
    for (int32_t south = -cells; south <= cells; south++) {
        for (int32_t east = -cells; east <= cells; east++) {
            const int32_t rise = height - height * (east * east + south * south) / (cells * cells);
            heights[row + south][column + east] = (uint8_t)(rise > 0 ? rise : 0);
        }
    }
}

static void write_number(const char *before, q16 value) {
    char text[Q16_TEXT_SIZE];
    q16_print(value, text);
    board_write(before);
    board_write(text);
}

/* The arc that is safe furthest, less a toll for ending up off an easterly heading. Its distance
 * is 0 if none is safe for a stride and as much again. */
static trundle_arc best_arc(const trundle_surface_scene *scene, const trundle_surface_pose *pose) {
    trundle_arc best = {0, 0, 0};
    q16 best_score = Q16_MIN;
    for (int32_t i = 0; i < ARCS; i++) {
        const trundle_arc arc = {LOOK_AHEAD, (i - ARCS / 2) * MM(40), MM(20)};
        trundle_arc_end end;
        if (trundle_surface_try_arc(scene, pose, &arc, &end) != TRUNDLE_OK ||
            end.distance < 2 * STRIDE) {
            continue;
        }
        const q16 heading = pose->placement.heading + 3 * arc.steer; /* about, after 0.45 m */
        const q16 score = end.distance - (heading < 0 ? -heading : heading) / 4;
        if (score > best_score) {
            best_score = score;
            best.distance = end.distance;
            best.steer = arc.steer;
        }
    }
    return best;
}

int main(void) {
    add_boulder(42, 31, 4, 200);
    add_boulder(70, 50, 5, 180);
    add_boulder(55, 16, 6, 30); /* low enough to drive over */

    static const trundle_placement start = {.x = MM(300), .z = MM(1280)};
    static trundle_surface_scene scene;
    static trundle_surface_drive drive;
    trundle_status status = trundle_surface_prepare(&scene, &map, &rover);
    if (status == TRUNDLE_OK) {
        status = trundle_surface_drive_start(&scene, &start, &drive);
    }
    board_write("x,z,heading,steer,safe\n");
    for (int32_t plan = 0; plan < MOST_PLANS && status == TRUNDLE_OK; plan++) {
        const trundle_placement *at = &drive.pose.placement;
        if (at->x >= GOAL) {
            return 0;
        }
        const trundle_arc arc = best_arc(&scene, &drive.pose);
        write_number("", at->x);
        write_number(",", at->z);
        write_number(",", at->heading);
        write_number(",", arc.steer);
        write_number(",", arc.distance);
        board_write("\n");
        status = arc.distance > 0 ? trundle_surface_drive_step(&scene, &drive, STRIDE, arc.steer)
                                  : trundle_surface_drive_turn(&scene, &drive, Q16_PI / 6);
    }
    board_write(status == TRUNDLE_OK ? "no way through" : trundle_status_text(status));
    board_write("\n");
    return 1;
}
