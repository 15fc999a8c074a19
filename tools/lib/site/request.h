/* The ground, the vehicle and the positions that a user asks for. */
#ifndef SITE_REQUEST_H
#define SITE_REQUEST_H

#include "lib/read/read_options.h"
#include "lib/site/rig.h"

enum { BY_CENTRE, BY_CONTACT, BY_DISTANCE };
enum { SOLVER_FAST, SOLVER_BISECT };
enum { ENDS_LEVEL, ENDS_EXTEND };

struct wave_request {
    struct decimal amplitude, wavenumber, phase;
};

struct surface_request {
    const char *name; /* of a file or a built-in */
    const char *poses;
    struct given_angle heading, steer;
};

/* Start from zero. It borrows its strings. */
struct request {
    /* The ground: one of these. */
    struct wave_request waves[TRUNDLE_MAX_WAVES];
    uint32_t wave_count;
    const char *profile, *formula;
    struct surface_request surface; /* for surface_job_load, not job_load */

    struct read_options format;
    int ends;

    struct rig_request vehicle;

    struct given_length at, from, to, step;
    struct given_length at_north; /* on a surface, where `at` is the east */
    int by, solver;
    const struct unit *output_unit;

    /* Not options: a program may set these before job_load. */
    const struct source *source; /* in memory, to be read in place of the profile's file */
    bool turns_round;            /* the vehicle will face both ways */
    bool follows_feet;           /* with no output_unit, stations in feet give results in feet */
    bool keep_unrounded_points;
    bool limits_repeats;    /* refuse a long run of steps that are finer than an LSB */
    uint32_t default_count; /* with no step, take at least this many positions; 0 for 0.1 m */
};

#endif
