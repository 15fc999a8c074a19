/* What the searches on waves share. */
#ifndef TRUNDLE_REFERENCE_WAVES_H
#define TRUNDLE_REFERENCE_WAVES_H

#include "model.h"

struct waves_sample {
    double height, slope, bend, twist; /* f, f', f'' and f''' */
};

struct waves_sample waves_sample(const struct reference *model, double x);

/* The most that the ground can stray, up or down, from a chord this wide. */
double waves_bulge(const struct reference *model, double width);

/* The greatest f'' can be over a stretch this wide, given the sample at its middle. */
double waves_most_bend(const struct reference *model, struct waves_sample middle, double width);

struct reference_wheel waves_rest(const struct reference *model, double x);
struct reference_wheel waves_ahead(const struct reference *model,
                                   const struct reference_wheel *start, struct vector from,
                                   double reach);

bool waves_prepare_milestones(struct reference *model);
double waves_rolled(struct reference *model, const struct reference_wheel *wheel);
struct reference_wheel waves_roll(struct reference *model, double distance);

#endif
