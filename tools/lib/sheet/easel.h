/* What the parts of a drawing share. Ranges and points are local metres, which an axis reads in the
 * file's coordinates and the unit of results. Marks go in the latest panel. */
#ifndef SHEET_EASEL_H
#define SHEET_EASEL_H

#include "lib/draw/plot/plot.h"
#include "lib/sheet/sheet.h"

/* A line of the title block. */
struct sheet_note {
    const char *heading, *text;
    bool is_warning;
};

/* A drawing in the making. */
struct easel {
    const struct report *report;
    const struct job *job;    /* the report's */
    const struct job *before; /* the subject's */
    const struct drawing_settings *settings;
    const struct sheet_kind *kind;
    struct phrase title;
    struct {
        struct sheet_note *items;
        size_t count, capacity;
    } notes;
    struct plot_figure *figure; /* on paper */
    GPtrArray *blocks;          /* all that was allocated, which is freed at the end */
    struct diagnostics *diagnostics;
    bool has_failed; /* and the diagnostics say why. The rest is drawn, but not kept */
};

/* What differs between the drawings of a line and of a surface. */
struct sheet_kind {
    const char *scale_name, *station_name, *remark;
    /* The least N for which 1:N fits a frame so wide. */
    double (*least_ratio)(struct easel *easel, double width);
    /* A ratio of 0 is chosen there, and one at which it does not fit is refused. */
    bool (*draw_site)(struct easel *easel, struct plot_box box, struct vector *ratio);
    void (*draw_worst_poses)(struct easel *easel, struct plot_box box);
    /* The gap against the station, both in metres. */
    struct polyline (*trace_gaps)(struct easel *easel, enum gap_side side,
                                  const struct drive *drive);
    void (*draw_full_size)(struct easel *easel, FILE *out);
};

/* ---- Marks: marks.c ---- */

/* Each hands memory over, to last as long as the easel. */
void *easel_keep(struct easel *easel, void *block);
struct polyline easel_keep_line(struct easel *easel, struct polyline line);

void polyline_include(const struct polyline *line, struct plot_range *x, struct plot_range *y);

/* Whether the gaps on that side are worth a picture. */
bool report_shows(const struct report *report, enum gap_side side);

/* For lengths that count from `origin`. */
struct plot_axis length_axis(const struct easel *easel, const char *name, struct plot_range range,
                             int64_t origin);
struct plot_axis station_axis(const struct easel *easel, const char *name, struct plot_range x);
struct plot_axis level_axis(const struct easel *easel, struct plot_range y);

struct plot_style direction_style(enum sweep_direction direction);

void mark_line(struct easel *easel, struct polyline line, struct plot_style style);
void mark_dot(struct easel *easel, struct vector at, uint32_t colour, double width,
              const char *label);
void mark_ground(struct easel *easel, struct polyline line, const char *label);
void mark_ceiling(struct easel *easel, struct polyline line, const char *label);

/* A red or green dot, with words. */
void mark_worst(struct easel *easel, enum gap_side side, struct vector at, struct phrase words);

/* "1:100", or "1:100 along, 1:20 up". */
struct phrase scale_phrase(struct vector ratio);

/* The least round N that is no less. In feet, a round number of them goes to the inch. */
double round_ratio(struct easel *easel, double ratio);

/* The chart of the least gap on one side, along the drive. */
void draw_gaps(struct easel *easel, enum gap_side side, struct plot_box box);

/* ---- Words at the head and the foot: captions.c. `box` is all that is printed on. ---- */

/* Gives the easel its title and its notes. */
void choose_captions(struct easel *easel, const char *remark);

/* The title, the verdict and the main figures. Returns their height. */
double draw_heading(struct easel *easel, struct plot_box box);

double title_block_height(struct easel *easel, struct plot_box box);
void draw_title_block(struct easel *easel, struct plot_box box, const char *scale);

/* ---- The lines of a long section, for paper and CAD alike: lines.c. ---- */

extern const struct sheet_kind sheet_along_a_line;

/* A profile, or the part of it or of the waves that was driven. */
struct plot_range section_stations(struct easel *easel);

#define HAIR (1.0 / Q16_ONE) /* m: enough to tell one side of a wall from the other */

/* Of the ground that was checked, or of that before a fix. At a wall, the level is its top's. */
enum ground_age { GROUND_NOW, GROUND_BEFORE };
double ground_level(const struct easel *easel, enum ground_age age, double x);
struct polyline outline_ground(struct easel *easel, enum ground_age age, struct plot_range x);
struct polyline outline_ceiling(struct easel *easel, struct plot_range x);

struct polyline trace_line_gaps(struct easel *easel, enum gap_side side, const struct drive *drive);

struct envelope {
    struct polyline line;     /* the lowest that undersides come, or the highest that tops do */
    struct polyline breached; /* the ground or ceiling that is too near it, in broken pieces */
};

struct section_lines {
    struct plot_range x, y; /* what holds all the lines */
    struct polyline ground, before, ceiling;
    struct envelope under, over;
};

struct section_lines section_find(struct easel *easel);

/* Where one of the file's labels is. */
struct vector label_point(struct easel *easel, const struct profile_label *label);

/* The ground as given, since a fix may have put the stations of its labels within curves. */
static inline const struct profile *labelled_profile(const struct easel *easel) {
    return easel->before ? &easel->before->profile : &easel->job->profile;
}

/* ---- The rig from the side: side_view.c ---- */

/* A wheel is its centre and a radius. A knife edge is a closed wedge that stands on its point. A
 * drawbar runs from under the body ahead, through the hitch, to the trailer. */
struct rig_shape {
    enum { SHAPE_BODY, SHAPE_DRAWBAR, SHAPE_WHEEL, SHAPE_KNIFE_EDGE, SHAPE_UNDERSIDE } kind;
    struct polyline line;
    double radius;
};

/* From back to front. */
struct rig_shapes {
    struct rig_shape items[6 * MAX_BODIES];
    size_t count;
};

/* Where the gap on a side is least. Above its underside a body is a sketch; but under a ceiling it
 * is the box that was checked. */
struct rig_shapes outline_rig(struct easel *easel, enum gap_side side);

/* The rig where each of its gaps is least, at true scale. */
void draw_side_views(struct easel *easel, struct plot_box box);

/* ---- The band under the long section: band.c; and the same as a DXF: cad.c ---- */

double band_height(struct easel *easel);

/* Under the latest panel's frame, with the rows' names from `left`. */
bool draw_band(struct easel *easel, struct plot_range stations, struct plot_box frame, double left);

/* Moves rising places across the figure apart, until they are `spacing` from each other and inside
 * the frame. Each crowd stays centred on where it was. */
void spread(double *places, size_t count, double spacing, struct plot_box frame);

void draw_cad(struct easel *easel, FILE *out);

/* ---- On a surface: swept.c, plan.c, cuts.c and features.c ---- */

extern const struct sheet_kind sheet_on_a_surface;

/* The drive that a plan shows, and the moment of its worst pose. */
const struct drive *plan_drive(const struct report *report);
const struct finding *plan_worst(const struct report *report);

struct passage passage_of(const struct report *report, const struct drive *drive);

/* Poses to draw, in the order of driving: evenly spread as far as the vehicle came, with each
 * change of gear and the worst of each stretch among them. */
struct passage_pose *choose_poses(struct easel *easel, const struct drive *drive, size_t *count);

struct polyline trace_surface_gaps(struct easel *easel, enum gap_side side,
                                   const struct drive *drive);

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

static inline struct vector pixel_middle(const struct swept_area *area, size_t column, size_t row) {
    struct vector offset = {(double)column + 0.5, -((double)row + 0.5)};
    return plus(area->north_west, scaled(offset, area->pixel));
}

/* Fills the arrays of an area whose place and size are set. */
void swept_area_fill(struct easel *easel, struct swept_area *area, const struct passage_pose *poses,
                     size_t count);

/* The worst pose, cut along the body and across it through its least gap. */
void draw_cuts(struct easel *easel, struct plot_box box);

void draw_features(struct easel *easel, FILE *out);

#endif
