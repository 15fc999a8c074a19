/* The README's example: it prints the x of the front axle. */
#include "mcu/board.h"

#include <trundle/trundle.h>

int main(void) {
    static const trundle_wave wave = {.amplitude = Q16_RATIO(1, 2), .wavenumber = Q16_ONE};
    static const trundle_ground ground = {.kind = &trundle_waves_kind, .waves = &wave, .count = 1};
    static const trundle_vehicle car = {.radius = Q16_RATIO(1, 2), .wheelbase = Q16_INT(2)};
    trundle_scene scene;
    trundle_pose pose;
    if (trundle_prepare(&scene, &ground, &car, NULL, 0) != TRUNDLE_OK ||
        trundle_place(&scene, Q16_ONE, &pose) != TRUNDLE_OK) {
        return 1;
    }
    char text[Q16_TEXT_SIZE];
    q16_print(pose.front.centre.x, text);
    board_write(text);
    board_write("\n");
    return 0;
}
