/* Changes to the vehicle and the waves while the car drives. Each multiplies by a factor, and
 * leaves everything as it was if the core refuses. */
#ifndef VIEW_TUNE_H
#define VIEW_TUNE_H

#include "view/viewer.h"

void tune_radius(struct viewer *viewer, double factor);
void tune_wheelbase(struct viewer *viewer, double factor);
void tune_waves(struct viewer *viewer, double factor);

#endif
