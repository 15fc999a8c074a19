/* A vehicle or a trailer as its file gives it. */
#ifndef READ_VEHICLE_H
#define READ_VEHICLE_H

#include "lib/base/quantity.h"
#include "lib/read/source.h"

enum { VEHICLE_MAX_POINTS = 1000 };

/* What a viewer should draw. Those from BODY_BOX on are trailers. */
enum body_kind {
    BODY_CAR,
    BODY_SPORTS,
    BODY_ROVER,
    BODY_TRACTOR, /* a farm's */
    BODY_TRUCK,   /* a cab and a fifth wheel */
    BODY_BUS,
    BODY_BOX,
    BODY_BOAT,
    BODY_CARAVAN,
    BODY_FLATBED
};
#define BODY_NAMES "car sports rover tractor truck bus box boat caravan flatbed"

struct given_point {
    bool given;
    struct decimal x, y; /* m */
};

struct given_choice {
    bool given;
    int32_t index; /* in its list of names */
};

enum { SUSPENSION_BEAM, SUSPENSION_ROCKER, SUSPENSION_ROCKER_BOGIE };
#define SUSPENSION_NAMES "beam rocker rocker-bogie"
#define STEERING_NAMES "front corners skid" /* TRUNDLE_STEER_FRONT and so on */

/* The figures that a file or a setting may give, unrounded. A limit of `none` is an angle of
 * INFINITY, or a step that rounds to TRUNDLE_NO_LIMIT. */
struct vehicle_sizes {
    struct given_length radius, front_radius, wheelbase, track, width, height, tyre_width;
    struct given_length rear_section, front_section; /* the widths that tyre sizes imply */
    struct given_length clearance, front_overhang, rear_overhang;
    struct given_angle approach_angle, departure_angle;
    struct given_point hitch, coupling, centre_of_mass;

    struct given_choice suspension, steering;
    struct given_point pivot, bogie;
    struct given_length tandem, middle_axle, middle_track;

    struct given_length max_step, turning_radius;
    struct given_angle max_steer, max_tilt, max_twist, max_rocker, max_bogie;
};

/* A trailer has a coupling. The underside is an outline, or made from `clearance`, or absent. */
struct vehicle {
    char name[128];
    char caveat[200];   /* to stand beside a verdict; may be empty */
    char towed_by[200]; /* the vehicle that a trailer brings along if none is named */
    enum body_kind body;
    struct vehicle_sizes sizes;
    trundle_point underside[VEHICLE_MAX_POINTS];
    uint32_t underside_count;
};

bool vehicle_read(struct source *source, struct vehicle *vehicle, struct diagnostics *diagnostics);

/* Sets the size that a key such as "front-radius" or "tyre" names, from its text. A message starts
 * with `where` and `line`. */
bool vehicle_sizes_set(struct vehicle_sizes *sizes, const char *key, const char *text,
                       const char *where, size_t line, struct diagnostics *diagnostics);

/* The same for the name, the body or the caveat. A text of NULL changes nothing. */
bool vehicle_words_set(struct vehicle *vehicle, const char *key, const char *text,
                       struct diagnostics *diagnostics);

/* Replaces each size that `with` gives, and forgets those that it makes pointless. */
void vehicle_sizes_override(struct vehicle_sizes *sizes, const struct vehicle_sizes *with);

#endif
