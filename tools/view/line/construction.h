/* The geometry behind a pose, and the bisection that finds its front wheel. */
#ifndef VIEW_LINE_CONSTRUCTION_H
#define VIEW_LINE_CONSTRUCTION_H

#include "view/line/drive.h"
#include "view/pen.h"

struct bisection_step {
    uint32_t wanted, count; /* rounds */
    trundle_round round;    /* the one wanted, or the last */
};

/* Runs the core's bisection for the car where it stands. */
struct bisection_step bisection_at(const struct line_drive *drive, uint32_t wanted);

/* Round 0 shows the finished pose.  */
void construction_draw(const struct line_drive *drive, uint32_t round, struct pen *pen);

#endif
