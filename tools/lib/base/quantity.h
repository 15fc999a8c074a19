/* Lengths, stations and angles as people type them. Each parser takes a whole string. */
#ifndef BASE_QUANTITY_H
#define BASE_QUANTITY_H

#include "lib/base/decimal.h"

struct given_length {
    bool given;
    struct decimal metres;
    bool awaits_unit; /* a station such as 1+10 counts the profile's unit: see station_in */
};

struct given_angle {
    bool given;
    double radians;
};

/* 2.5 (in metres), 120mm, 36 ft, 512.30', 8'-11", 9 ft 2 in or 5 1/2". */
bool length_parse(const char *text, struct decimal *metres);
#define LENGTH_FORMS "a length such as 0.3 or 300mm (in " UNIT_NAMES ")"

/* A length, or 1+10 or 1+250 with or without a unit. */
bool station_parse(const char *text, struct given_length *station);
#define STATION_FORMS "a station such as 12.5, 40ft or 1+10 (in " UNIT_NAMES ")"

/* The station on a profile whose own stations count `unit`s. Other lengths come back unchanged. */
struct given_length station_in(struct given_length station, const struct unit *unit);

/* 1.5, 1/3, pi, -pi/2 or 2*pi/3. */
bool number_parse(const char *text, struct decimal *value);

/* Such a number of radians, or of degrees if it ends in deg. A bare one beyond 2 pi is refused. */
bool angle_parse(const char *text, double *radians);
#define ANGLE_FORMS "an angle in radians, up to 2 pi, or in degrees if it ends in deg, as in 30deg"

#endif
