/* The textbook method's car in single precision, with its rear centre at the same x as ours. */
#ifndef VIEW_LINE_GHOST_H
#define VIEW_LINE_GHOST_H

#include "options/shared.h"
#include "verify/textbook/textbook.h"
#include "view/pen.h"

/* Start from zero. */
struct ghost {
    struct textbook_float_scene scene;
    struct float_vector *points;
    trundle_pose pose; /* its centres, rounded for drawing */
    double apart;      /* m, for the wheel that is further from ours */
    double most;       /* m: the greatest that it has been in this scene */
    bool front_is_further;
};

/* The textbook method knows only one radius. */
static inline bool ghost_suits(const trundle_vehicle *vehicle) {
    return trundle_front_radius(vehicle) == vehicle->radius;
}

/* Call again when the scene changes. */
bool ghost_load(struct ghost *ghost, const trundle_scene *scene);
void ghost_free(struct ghost *ghost);

void ghost_follow(struct ghost *ghost, const trundle_pose *ours);

/* Its wheels' outlines, and the distance. */
void ghost_annotate(const struct ghost *ghost, struct pen *pen);

#endif
