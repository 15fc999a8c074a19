/* What the parts of a drawing share. Ranges and points are local metres, unless they are `shown`:
 * in the file's coordinates, and the unit of results. Marks go in the latest panel. */
#ifndef SHEET_EASEL_H
#define SHEET_EASEL_H

#include "lib/draw/plot/plot.h"
#include "lib/sheet/sheet.h"

struct easel {
    const struct subject *subject;
    struct plot_figure *figure;
    struct diagnostics *diagnostics;
};

/* Shown points. Start from zero. If memory runs out, it stops growing and says so. */
struct polyline {
    struct vector *points;
    size_t count, capacity;
    bool is_short;
};

/* What differs between the drawings of a line and of a surface. */
struct sheet_kind {
    const char *scale_name, *station_name, *remark;
    /* The least N for which 1:N fits a box so wide. */
    double (*least_ratio)(const struct subject *subject, double width);
    /* A ratio of 0 is chosen there, and one at which it does not fit is refused. */
    bool (*draw_site)(const struct easel *easel, struct plot_box box, struct vector *ratio);
    bool (*draw_worst_poses)(const struct easel *easel, struct plot_box box);
    /* The gap against the station, both in metres. */
    bool (*trace_gaps)(const struct easel *easel, enum gap_side side, const struct drive *drive,
                       struct polyline *gaps);
    bool (*draw_full_size)(const struct subject *subject, const struct drawing_settings *settings,
                           FILE *out, struct diagnostics *diagnostics);
};

/* ---- Marks: marks.c ---- */

void polyline_push(struct polyline *line, struct vector point);
void polyline_include(const struct polyline *line, struct plot_range *x, struct plot_range *y);

/* Frees it, and fails if it was short. */
bool polyline_finish(struct polyline *line, struct diagnostics *diagnostics);

/* Whether the gaps on that side are worth a picture. */
bool report_shows(const struct report *report, enum gap_side side);

struct plot_axis station_axis(const struct easel *easel, const char *name, struct plot_range x);
struct plot_axis level_axis(const struct easel *easel, struct plot_range y);

struct plot_style direction_style(enum sweep_direction direction);

void mark_line(const struct easel *easel, const struct polyline *line, struct plot_style style);
void mark_ground(const struct easel *easel, const struct polyline *line, const char *label);
void mark_ceiling(const struct easel *easel, const struct polyline *line, const char *label);

/* A red or green dot, with words. */
void mark_worst(const struct easel *easel, enum gap_side side, struct vector at,
                struct phrase words);

/* "1:100", or "1:100 along, 1:20 up". */
struct phrase scale_phrase(struct vector ratio);

/* The least round N that is no less. In feet, a round number of them goes to the inch. */
double round_ratio(const struct easel *easel, double ratio);

/* The chart of the least gap on one side, along the drive. */
bool draw_gaps(const struct easel *easel, const struct sheet_kind *kind, enum gap_side side,
               struct plot_box box);

/* ---- Words at the head and the foot: captions.c. `box` is all that is printed on. ---- */

enum { MAX_NOTES = DIAGNOSTICS_MAX_NOTES + MAX_BODIES + REPORT_MAX_INPUTS + 12 };

struct sheet_note {
    const char *heading;
    char *text;
    bool is_warning;
};

struct captions {
    struct phrase title;
    struct sheet_note notes[MAX_NOTES];
    size_t note_count;
};

/* Free them either way. `title` may be NULL. */
bool captions_make(struct captions *captions, const struct subject *subject, const char *title,
                   const char *remark, struct diagnostics *diagnostics);
void captions_free(struct captions *captions);

/* The title, the verdict and the main figures. Returns their height. */
double draw_heading(const struct easel *easel, const struct captions *captions,
                    struct plot_box box);

double title_block_height(const struct easel *easel, const struct captions *captions,
                          struct plot_box box);
void draw_title_block(const struct easel *easel, const struct captions *captions,
                      struct plot_box box, const char *scale_name, const char *scale);

/* ---- The lines of a long section, for paper and CAD alike: lines.c ---- */

extern const struct sheet_kind sheet_along_a_line;

struct vector shown(const struct subject *subject, struct vector point);
void polyline_add(struct polyline *line, const struct subject *subject, struct vector point);

/* From shown stations back to the scene's. */
struct plot_range scene_stations(const struct easel *easel, struct plot_range x);

/* The stations of the long section: a profile, or the part of it or of the waves that was driven.
 */
struct plot_range subject_stations(const struct subject *subject);

/* The pose with the least gap on that side. */
const struct sweep_pose *subject_worst(const struct subject *subject, enum sweep_side side);

/* `job` is the subject's own, or the one before. */
double ground_level(const struct subject *subject, const struct job *job, double x);
void outline_ground(const struct subject *subject, const struct job *job, struct plot_range x,
                    struct polyline *line);

void outline_ceiling(const struct subject *subject, struct plot_range x, struct polyline *line);

bool trace_line_gaps(const struct easel *easel, enum gap_side side, const struct drive *drive,
                     struct polyline *gaps);

struct envelope {
    struct polyline line;     /* the lowest that undersides come, or the highest that tops do */
    struct polyline breached; /* the ground or ceiling that is too near it, in broken pieces */
};

struct section_lines {
    struct plot_range stations; /* the scene's */
    struct plot_range x, y;     /* shown: what holds all the lines */
    struct polyline ground, before, ceiling;
    struct envelope under, over;
};

/* Finish them either way. */
bool section_find(const struct subject *subject, struct plot_range stations,
                  struct section_lines *lines, struct diagnostics *diagnostics);
bool section_finish(struct section_lines *lines, struct diagnostics *diagnostics);

/* Where one of the file's labels is, in the scene's metres. */
struct vector label_point(const struct subject *subject, const struct profile_label *label);

/* Those of the ground as given, since a fix may have put their stations within curves. */
const struct profile_label *subject_labels(const struct subject *subject, size_t *count);

/* ---- The rig from the side: side_view.c ---- */

struct drawn_wheel {
    struct vector centre;
    double radius;          /* 0 for a knife edge */
    struct vector wedge[4]; /* which is drawn as this closed shape, standing on its point */
};

struct drawn_body {
    struct polyline outline; /* closed; the underside's corners come first */
    size_t underside_count;
    struct polyline drawbar; /* from the hitch that holds it to the body; empty for the vehicle */
    struct drawn_wheel wheels[3];
    size_t wheel_count;
};

struct drawn_train {
    struct drawn_body bodies[SWEEP_MAX_BODIES];
    size_t count;
};

/* Above its underside a body is a sketch; but under a ceiling it is the box that was checked. */
struct drawn_train outline_train(const struct subject *subject, const struct sweep_pose *pose);

/* Frees it, and fails if memory ran out. */
bool train_finish(struct drawn_train *train, struct diagnostics *diagnostics);

/* The rig where each of its gaps is least, at true scale. */
bool draw_side_views(const struct easel *easel, struct plot_box box);

/* ---- The band under the long section: band.c; and the same as a DXF: cad.c ---- */

double band_height(const struct easel *easel);

/* Under the latest panel's frame, with the rows' names from `left`. */
bool draw_band(const struct easel *easel, struct plot_range stations, struct plot_box frame,
               double left);

/* Moves rising places across the figure apart, until they are `spacing` from each other and inside
 * the frame. Each crowd stays centred on where it was. */
void spread(double *places, size_t count, double spacing, struct plot_box frame);

bool draw_cad(const struct subject *subject, const struct drawing_settings *settings, FILE *out,
              struct diagnostics *diagnostics);

/* ---- On a surface: swept.c, plan.c, cuts.c and features.c ---- */

extern const struct sheet_kind sheet_on_a_surface;

struct passage passage_of(const struct report *report, const struct drive *drive);

/* Places on the course to draw, for free(): evenly spread as far as the vehicle came, with each
 * change of gear and the worst of each stretch among them. NULL if memory runs out. */
double *choose_moments(const struct drive *drive, size_t *count, struct diagnostics *diagnostics);

bool trace_surface_gaps(const struct easel *easel, enum gap_side side, const struct drive *drive,
                        struct polyline *gaps);

/* m: as a gap, it marks where a body's outline passed, but no underside that matters. */
#define MERELY_SWEPT 1e6F

/* The ground about a course as a picture's pixels. Rows run from north to south. */
struct swept_area {
    size_t columns, rows;
    struct vector north_west; /* the corner of the first pixel, in local east and north */
    double pixel;             /* m */
    float *ground;            /* local heights; NaN where there is none */
    float *gaps;              /* the least that passed over each; INFINITY where nothing did */
};

/* Fills the arrays of an area whose place and size are set. Free them either way. */
bool swept_area_fill(struct swept_area *area, const struct report *report,
                     const struct passage_pose *poses, size_t count);

/* The drive that a plan shows, and the side of its worst pose. */
const struct drive *plan_drive(const struct report *report);
enum gap_side plan_side(const struct report *report);

/* The worst pose, cut along the body and across it through its least gap. */
bool draw_cuts(const struct easel *easel, struct plot_box box);

bool draw_features(const struct subject *subject, const struct drawing_settings *settings,
                   FILE *out, struct diagnostics *diagnostics);

#endif
