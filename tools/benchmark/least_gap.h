/* Clearance in double precision, by a method that shares nothing with the core. */
#ifndef BENCHMARK_LEAST_GAP_H
#define BENCHMARK_LEAST_GAP_H

#include "lib/reference/reference.h"

/* Metres. The vehicle's underside must run forward in the world, as it does at modest pitch. */
double least_gap(const struct reference *model, const trundle_vehicle *vehicle,
                 const struct reference_pose *pose);

#endif
