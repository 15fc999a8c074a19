/* Ground given by the caller's own function. */
#ifndef TRUNDLE_GROUND_FUNCTION_H
#define TRUNDLE_GROUND_FUNCTION_H

#include "ground.h"

trundle_status trundle_function_prepare(trundle_prepared_ground *ground);
void trundle_function_sample(const trundle_prepared_ground *ground, q16 origin, local x,
                             struct ground_sample *sample);

#endif
