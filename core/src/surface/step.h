/* Faces, which are ground steeper than 45 degrees: a wheel's step at one, and whether one is near.
 */
#ifndef TRUNDLE_SURFACE_STEP_H
#define TRUNDLE_SURFACE_STEP_H

#include "../ground/triangle.h"

/* Metres from a tyre's lowest point up to the top of the face that it touches, or 0 if the contact
 * is on no face, nor on the top edge of one. Lengths count the patch's units, with heights above
 * its datum. The contact need only be right to 2 LSB. */
q16 trundle_step_at(struct patch *patch, const struct xyz *contact, int32_t lowest, int32_t radius);

/* Whether a triangle is steeper than 45 degrees by more than the rounding of its corners can
 * explain. Gives its downward normal, to some scale, whose x and z point up the slope. */
int32_t trundle_is_steep(const struct xyz corners[3], struct xyz *normal);

/* Bounds on the triangles that meet a box. Where ground is missing, they may be as wide as can be.
 */
struct survey {
    q16 slope;           /* over 1, it says only that there may be a face */
    q16 spread;          /* with no face, the most that two gradients differ */
    q16 lowest, highest; /* m */
};

/* `within` is any point of the box. */
void trundle_survey(const trundle_surface_scene *scene, const trundle_point3 *within,
                    const trundle_box *box, struct survey *survey);

/* On a mesh, how far the ground between two points rises above the second, which may be negative.
 * It is 0 if either is flush with higher ground. They are under 128 m apart. */
q16 trundle_rise_between(const trundle_surface_scene *scene, const trundle_point3 *from,
                         const trundle_point3 *to);

#endif
