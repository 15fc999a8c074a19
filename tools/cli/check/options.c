#include "cli/check/options.h"

#include "lib/read/design/grade.h"

enum { BOTH_DIRECTIONS = SWEEP_DIRECTIONS };

bool option_direction(const struct option_spec *option, const char *text) {
    int direction = BOTH_DIRECTIONS;
    struct option_spec choice = *option;
    choice.target = &direction;
    bool chosen = option_choice(&choice, text);
    bool *skips = option->target;
    skips[SWEEP_FORWARD] = direction == SWEEP_BACKWARD;
    skips[SWEEP_BACKWARD] = direction == SWEEP_FORWARD;
    return chosen;
}

bool option_allowance(const struct option_spec *option, const char *text) {
    if (!option_length(option, text)) {
        return false;
    }
    double metres = decimal_to_double(((const struct given_length *)option->target)->metres);
    return (metres >= 0 && metres <= 1000) || fail("--%s must be from 0 to 1000 m", option->name);
}

/* A bare number below 1 is rise over run. Any other might be a percentage, degrees or a ratio. */
bool option_grade(const struct option_spec *option, const char *text) {
    struct grade_limit *limit = option->target;
    struct decimal bare;
    limit->given = grade_parse(text, &limit->grade);
    if (!limit->given && number_parse(text, &bare)) {
        limit->grade = decimal_to_double(bare);
        limit->given = limit->grade < 1;
    }
    return (limit->given && limit->grade >= 0) || option_refuse(option, text, GRADE_FORMS);
}
