/* What the parts of `trundle check` share: its findings, and the words for them. */
#ifndef CLI_CHECK_H
#define CLI_CHECK_H

#include "lib/plot/plot.h"
#include "lib/scene/job.h"
#include "lib/sweep/sweep.h"

struct findings {
    const struct job *job;
    struct sweep_request request;
    struct sweep_result result;
};

void check_print_text(const struct findings *findings);
void check_print_json(const struct findings *findings);
bool check_draw(const struct findings *findings, enum plot_format format, FILE *out);

static inline const struct sweep_pose *worst_pose(const struct findings *findings) {
    return &findings->result.drives[findings->result.worst_direction].worst;
}

static inline const struct sweep_pose *steepest_pose(const struct findings *findings) {
    return &findings->result.drives[findings->result.steepest_direction].steepest;
}

static inline const char *part_name(const struct findings *findings,
                                    const struct sweep_pose *pose) {
    return sweep_part_name(&findings->job->scene->vehicle, pose);
}

/* ---- Words, for the terminal and the drawing alike. Returned by value, to be used in place. ----
 */

struct phrase {
    char text[200];
};

struct phrase phrase(const char *format, ...) PRINTF_LIKE(1);

const char *verdict_name(enum sweep_verdict verdict);
const char *direction_name(enum sweep_direction direction);

/* Gaps are in millimetres unless --output-units says otherwise. */
const struct unit *gap_unit(const struct job *job);
double gap_shown(const struct job *job, double metres);

/* With their units: gaps to about 0.1 mm, and stations and other lengths to about 1 mm. */
struct phrase gap_phrase(const struct job *job, double metres);
struct phrase length_phrase(const struct job *job, double metres);
struct phrase station_phrase(const struct job *job, double x);

/* The verdict's reason in a sentence. */
struct phrase reason_phrase(const struct findings *findings);
struct phrase pitch_phrase(const struct sweep_pose *pose);
struct phrase lift_phrase(const struct findings *findings);
struct phrase drive_phrase(const struct findings *findings);

#endif
