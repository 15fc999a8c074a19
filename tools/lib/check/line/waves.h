/* Waves as the sweep sees them: as chords. */
#ifndef TRUNDLE_SWEEP_WAVES_H
#define TRUNDLE_SWEEP_WAVES_H

#include "lib/base/vector.h"

double waves_height(const trundle_ground *ground, double x);

/* The sum of the amplitudes. */
double waves_amplitude(const trundle_ground *ground);

/* 2 pi on level ground. */
double waves_longest_wavelength(const trundle_ground *ground);

/* A whole number of LSBs, in metres, over which a chord strays from the waves by `sagitta`. */
double waves_chord(const trundle_ground *ground, double sagitta);

/* After how many metres waves of these wavenumbers all repeat; INFINITY if not within `limit`. */
double waves_period(const double *wavenumbers, uint32_t count, double limit);

#endif
