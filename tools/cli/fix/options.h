/* The command line of `trundle fix`. */
#ifndef CLI_FIX_OPTIONS_H
#define CLI_FIX_OPTIONS_H

#include "cli/fix/fleet.h"
#include "lib/sheet/sheet.h"

enum { FIX_MAX_HOLDS = 64 };
enum { FIX_TEXT, FIX_JSON };
enum { TRANSITION_CURVE, TRANSITION_STRAIGHT };

struct given_hold {
    struct given_length from, to; /* either may be open */
};

/* Start from zero. */
struct fix_command_line {
    struct request request;
    struct fleet_names vehicles;
    char vehicle_text[4096]; /* what the names point into */
    size_t vehicle_text_size;
    struct given_hold holds[FIX_MAX_HOLDS];
    size_t hold_count;
    const char *out;
    int transition, format;
};

bool fix_parse(struct fix_command_line *line, int argc, char **argv);

/* Whether the new profile goes to standard output, so that the report cannot. */
bool fix_prints_profile(const struct fix_command_line *line);

#endif
