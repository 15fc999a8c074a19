/* The result of a check as phrases, for the terminal and the drawing alike. */
#ifndef CLI_CHECK_WORDS_H
#define CLI_CHECK_WORDS_H

#include "cli/check/result.h"

const char *direction_name(enum sweep_direction direction);

/* Where a pose has its least gap: "nose", or in a train "trailer's tail". Over it: "roof". */
struct phrase part_phrase(const struct check_result *result, const struct sweep_pose *pose);
struct phrase roof_phrase(const struct check_result *result, const struct sweep_pose *pose);

/* "a wheel", or in a train "the trailer's wheel". */
struct phrase wheel_phrase(const struct check_result *result, uint32_t body);

/* "a crest of 25.0 % at station 6.000 m; the limit is 12.5 %" */
struct phrase breach_phrase(const struct check_result *result, const struct grade_breach *breach);

/* The verdict's reason in a sentence. */
struct phrase reason_phrase(const struct check_result *result);

/* The extra ride height that is needed, and the range that was checked. */
struct phrase lift_phrase(const struct check_result *result);
struct phrase drive_phrase(const struct check_result *result);

/* How the ceiling was read. */
struct phrase ceiling_phrase(const struct check_result *result);

#endif
