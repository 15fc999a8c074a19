/* A wheel's step: how far it has still to climb, where it touches a face. */
#ifndef TRUNDLE_SURFACE_STEP_H
#define TRUNDLE_SURFACE_STEP_H

#include "../ground/triangle.h"

/* Metres from a tyre's lowest point up to the top of the face that it touches, or 0 if the contact
 * is on no face, nor on the top edge of one. The arguments count the patch's units, with heights
 * above its datum. The contact need only be right to 2 LSB. */
q16 trundle_step_at(struct patch *patch, const struct xyz *contact, int32_t lowest, int32_t radius);

#endif
