/* Drives a car over a baked speed hump, and prints its poses as `trundle place` does. */
#include "mcu/board.h"

#include <trundle/trundle.h>

extern const trundle_scene hump;

static void require(trundle_status status) {
    if (status != TRUNDLE_OK) {
        board_write(trundle_status_text(status));
        board_write("\n");
        board_exit(1);
    }
}

static void write_number(const char *before, q16 value) {
    char text[Q16_TEXT_SIZE];
    q16_print(value, text);
    board_write(before);
    board_write(text);
}

static void write_point(const trundle_point *point) {
    write_number(",", point->x);
    write_number(",", point->y);
}

static void write_spin(const trundle_wheel *wheel) {
    trundle_q48 distance;
    trundle_q48 spin;
    require(trundle_distance(&hump, NULL, wheel, &distance));
    require(trundle_spin(&hump, distance, &spin));
    write_number(",", (q16)spin); /* which fits, on so short a drive */
}

static void write_row(q16 x) {
    trundle_pose pose;
    trundle_gap gap;
    require(trundle_place(&hump, x, &pose));
    require(trundle_clearance(&hump, &pose, &gap));

    write_number("", x);
    board_write(pose.rear.on_wall || pose.front.on_wall ? ",wall" : ",ok");
    write_point(&pose.rear.centre);
    write_point(&pose.front.centre);
    write_point(&pose.rear.contact);
    write_point(&pose.front.contact);
    write_number(",", trundle_pitch(&pose));
    write_spin(&pose.rear);
    write_spin(&pose.front);
    write_number(",", gap.clearance);
    board_write("\n");
}

int main(void) {
    board_write("at,status,rear_x,rear_y,front_x,front_y,rear_contact_x,rear_contact_y,"
                "front_contact_x,front_contact_y,pitch,rear_spin,front_spin,clearance\n");
    for (q16 x = Q16_INT(-3); x <= Q16_INT(9); x += Q16_RATIO(1, 16)) {
        write_row(x);
    }
    return 0;
}
