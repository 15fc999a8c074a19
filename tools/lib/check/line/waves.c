#include "lib/check/line/sweep.h"

double waves_height(const trundle_ground *ground, double x) {
    double height = 0;
    for (uint32_t i = 0; i < ground->count; i++) {
        const trundle_wave *wave = &ground->waves[i];
        height += metres_of(wave->amplitude) *
                  sin(metres_of(wave->wavenumber) * x + metres_of(wave->phase));
    }
    return height;
}

double waves_amplitude(const trundle_ground *ground) {
    double sum = 0;
    for (uint32_t i = 0; i < ground->count; i++) {
        sum += fabs(metres_of(ground->waves[i].amplitude));
    }
    return sum;
}

double waves_longest_wavelength(const trundle_ground *ground) {
    double longest = 0;
    for (uint32_t i = 0; i < ground->count; i++) {
        if (ground->waves[i].amplitude != 0 && ground->waves[i].wavenumber != 0) {
            longest = greater(longest, 2 * M_PI / fabs(metres_of(ground->waves[i].wavenumber)));
        }
    }
    return longest > 0 ? longest : 2 * M_PI;
}

/* A chord c strays by c^2 k / 8 at most, where the curvature k is at most the sum of A K^2. The
 * first term keeps c to a metre. */
double waves_chord(const trundle_ground *ground, double sagitta) {
    double curvature = 8 * sagitta;
    for (uint32_t i = 0; i < ground->count; i++) {
        double wavenumber = metres_of(ground->waves[i].wavenumber);
        curvature += fabs(metres_of(ground->waves[i].amplitude)) * wavenumber * wavenumber;
    }
    return ceil(Q16_ONE * sqrt(8 * sagitta / curvature)) / Q16_ONE;
}
