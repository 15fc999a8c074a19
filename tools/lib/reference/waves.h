/* What the searches on waves share. */
#ifndef TRUNDLE_REFERENCE_WAVES_H
#define TRUNDLE_REFERENCE_WAVES_H

#include "model.h"

typedef struct wave_sample {
    double height, slope, bend, twist; /* f, f', f'' and f''' */
} wave_sample;

wave_sample waves_sample(const reference *model, double x);

/* The most that the ground can stray, up or down, from a chord this wide. */
double waves_bulge(const reference *model, double width);

/* The greatest f'' can be over a stretch this wide, given the sample at its middle. */
double waves_most_bend(const reference *model, wave_sample middle, double width);

reference_wheel waves_rest(const reference *model, double x);
reference_wheel waves_ahead(const reference *model, const reference_wheel *rear, double reach);

bool waves_prepare_milestones(reference *model);
double waves_rolled(reference *model, const reference_wheel *wheel);
reference_wheel waves_roll(reference *model, double distance);

#endif
