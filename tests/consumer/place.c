/* The program that every way of embedding builds. It is C99 and C++ at once, and calls no libc. */
#include <trundle/trundle.h>

/* A 3-4-5 ramp: the centres are 5/4 of a radius above it, and 4/5 of a wheelbase apart in x. */
static const trundle_point ramp[] = {{Q16_INT(-8), Q16_INT(-6)}, {Q16_INT(8), Q16_INT(6)}};
static trundle_piece pieces[TRUNDLE_PIECES_FOR(2)];
static trundle_ground ground;
static trundle_vehicle vehicle;
static trundle_scene scene;

static int is_near(trundle_point point, q16 x, q16 y) {
    return point.x >= x - 1 && point.x <= x + 1 && point.y >= y - 1 && point.y <= y + 1;
}

int main(void) {
    trundle_pose pose;
    ground.kind = &trundle_profile_kind;
    ground.points = ramp;
    ground.count = 2;
    vehicle.radius = Q16_RATIO(1, 2);
    vehicle.wheelbase = Q16_RATIO(5, 2);
    vehicle.track = Q16_ONE;

    if (trundle_version() != TRUNDLE_VERSION) {
        return 1;
    }
    if (trundle_prepare(&scene, &ground, &vehicle, pieces, TRUNDLE_PIECES_FOR(2)) != TRUNDLE_OK ||
        trundle_place(&scene, 0, &pose) != TRUNDLE_OK) {
        return 2;
    }
    if (!is_near(pose.rear.centre, 0, Q16_RATIO(5, 8)) ||
        !is_near(pose.front.centre, Q16_INT(2), Q16_RATIO(17, 8))) {
        return 3;
    }
    return 0;
}
