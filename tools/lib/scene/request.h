/* The ground, vehicle and position options that all programs share, as the user gave them. */
#ifndef SCENE_REQUEST_H
#define SCENE_REQUEST_H

#include "lib/options/options.h"

enum { BY_CENTRE, BY_CONTACT, BY_DISTANCE };
enum { SOLVER_FAST, SOLVER_BISECT };
enum { MARK_AUTO, MARK_POINT, MARK_COMMA };

struct wave_request {
    struct decimal amplitude, wavenumber, phase;
};

/* What a profile cannot always say for itself. Zero leaves each to the file. */
struct profile_format {
    const char *columns;
    const struct unit *units[2]; /* station, elevation */
    int decimal_mark;
    uint32_t first_row, last_row;
    bool skip_missing;
};

/* Start from zero. */
struct request {
    struct wave_request waves[TRUNDLE_MAX_WAVES];
    uint32_t wave_count;
    const char *profile;
    struct profile_format format;

    const char *vehicle;
    struct given_length radius, wheelbase, track, clearance, front_overhang, rear_overhang;

    struct given_length at, from, to, step;
    int by, solver;
    const struct unit *output_unit;

    /* Not options: a program may set these before job_load. */
    bool keep_unrounded_points;
    uint32_t default_count; /* with no --step, take at least this many positions; 0 for 0.1 m */
};

/* Parses the shared options into `request`, and the command's own into their targets. */
bool request_parse(struct request *request, const struct command *command, int argc, char **argv);

#endif
