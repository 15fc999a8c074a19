/* The result of a check as phrases, for the terminal and the drawing alike. */
#ifndef CLI_CHECK_WORDS_H
#define CLI_CHECK_WORDS_H

#include "cli/check/result.h"

const char *direction_name(enum sweep_direction direction);

/* Where on the vehicle a pose has its least gap: "nose". */
struct phrase part_phrase(const struct check_result *result, const struct sweep_pose *pose);

/* The verdict's reason in a sentence. */
struct phrase reason_phrase(const struct check_result *result);

/* The extra ride height that is needed, and the range that was checked. */
struct phrase lift_phrase(const struct check_result *result);
struct phrase drive_phrase(const struct check_result *result);

#endif
