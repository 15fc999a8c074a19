/* What a drawing shows. Ranges and points are in the scene's metres unless they are `shown`: at
 * the file's stations and levels, in the unit of results. */
#ifndef CLI_DRAWING_SUBJECT_H
#define CLI_DRAWING_SUBJECT_H

#include "cli/check/result.h"
#include "lib/draw/plot/plot.h"

struct subject {
    const struct check_result *result;
    const struct job *before; /* the ground that a fix started from, or NULL */
    const char *remark;       /* for the title block, or NULL */
};

/* Shown points. Start from zero. If memory runs out, it stops growing and says so. */
struct polyline {
    struct vector *points;
    size_t count, capacity;
    bool is_short;
};

struct vector shown(const struct subject *subject, struct vector point);
void polyline_add(struct polyline *line, const struct subject *subject, struct vector point);
void polyline_include(const struct polyline *line, struct plot_range *x, struct plot_range *y);

/* Frees it, and fails if it was short. */
bool polyline_finish(struct polyline *line, struct diagnostics *diagnostics);

/* The stations of the long section: a profile, or the part of it or of the waves that was driven.
 */
struct plot_range subject_stations(const struct subject *subject);

/* Whether the tops came under a ceiling. */
bool subject_has_headroom(const struct subject *subject);

/* The pose with the least gap on that side, and whether that is too little. */
const struct sweep_pose *subject_worst(const struct subject *subject, enum sweep_side side);
bool subject_fails(const struct subject *subject, enum sweep_side side);

/* The given title, or else one that names the vehicle and the ground. */
struct phrase subject_title(const struct subject *subject, const char *given);

/* ---- The ground ---- */

/* `job` is the subject's own, or the one before. */
double ground_level(const struct subject *subject, const struct job *job, double x);
void outline_ground(const struct subject *subject, const struct job *job, struct plot_range x,
                    struct polyline *line);

/* NAN where there is none. */
double ceiling_level(const struct subject *subject, double x);
void outline_ceiling(const struct subject *subject, struct plot_range x, struct polyline *line);

#endif
