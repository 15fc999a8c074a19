/* The grounds on which the rovers' poses and tip margins are known. */
#ifndef TESTS_CORE_SURFACE_ROVER_GROUNDS_H
#define TESTS_CORE_SURFACE_ROVER_GROUNDS_H

static inline double bank(double east, double north) {
    return 0 * east + north / 4;
}

static inline double saddle(double east, double north) {
    return (east - 1) * (north - 1);
}

static inline double block(double east, double north) {
    return east >= 1.25 && north >= 1.0625 ? 0.0625 : 0;
}

static inline double step(double east, double north) {
    return 0 * north + (east >= 1.5 ? 0.0625 : 0);
}

#endif
