/* The faces that block a drive. */
#ifndef TRUNDLE_SWEEP_WALLS_H
#define TRUNDLE_SWEEP_WALLS_H

#include "lib/sweep/motion.h"

struct walls {
    struct sweep_drive *drive;
    size_t room;
    double latest_top;     /* x, since two legs may meet one wall */
    double steepest_slope; /* of all the ground seen, up or down */
};

/* Adds a leg's walls to the drive's. Legs come in order. False if memory is short. */
bool walls_of_leg(struct walls *walls, const struct leg *leg);

#endif
