/* Where on a surface a rig can stand: in one pose, at every heading over a point, and over the
 * whole of a surface. Points and angles are as in passage.h. */
#ifndef MAP_MAP_H
#define MAP_MAP_H

#include "lib/check/surface/passage.h"
#include "lib/map/legend.h"
#include "lib/site/job.h"

/* ---- One pose: footing.c ---- */

/* From the mildest. */
enum fault_kind {
    FAULT_NONE,
    FAULT_TOO_NEAR,   /* the gap on a side is under its margin */
    FAULT_PAST_LIMIT, /* of an angle */
    FAULT_NO_POSE,
    FAULT_OFF_SURFACE
};

struct pose_fault {
    enum fault_kind kind;
    size_t body;
    enum passage_side side;
    enum passage_angle angle;
    double value, limit;
};

struct rig_footing {
    struct passage_pose pose;
    struct pose_fault fault;             /* the worst */
    double spare_gaps[PASSAGE_SIDES];    /* beyond the margins, if there is a pose */
    double spare_angles[PASSAGE_ANGLES]; /* the least that any body has left before its limit */
    double spare_angle;                  /* the least of them */
};

/* Holds a pose to the margins and the limits of angles. False if it has a fault. */
bool footing_try(const struct passage_request *check, const struct course_pose *plan,
                 struct rig_footing *footing);

/* NaN if there is no ground. */
double height_under(const trundle_surface_scene *scene, struct vector point);

/* Whether the vehicle's wheels are over ground of such different heights that it cannot keep to its
 * limit of tilt. That spares the search for a pose, which is slow at a cliff. */
bool footing_straddles_cliff(const struct passage_request *check, const struct course_pose *plan);

/* ---- Every heading over a point: rating.c ---- */

/* A point that passes at every heading fails at none by more than these. */
#define MAP_LENGTH_TOLERANCE 0.005
#define MAP_ANGLE_TOLERANCE (0.5 * M_PI / 180)

enum { MAP_FIRST_HEADINGS = 16, MAP_MAX_HEADINGS = 3600 };

enum map_value {
    MAP_WORST, /* the least clearance over the headings that were tried, in metres */
    MAP_BEST,  /* the greatest */
    MAP_SHARE  /* the share of them that pass */
};

struct map_rule {
    struct passage_request check; /* with no course, walls or ceiling */
    enum map_value value;
    /* Exactly so many, evenly from the first. With 0, the worst is under the margin, and the share
     * under 1, if any heading at all fails. */
    uint32_t headings;
    double first_heading;
};

/* Points to rate, row by row. Neighbours that come together are quicker. */
struct map_band {
    const struct vector *points;
    size_t rows, columns;
    double share_from, share_to; /* of all the work, for the progress */
};

/* With the middle of the wheelbase over each point, the wheels straight and trailers in line, on
 * every core. A value is NaN if its point is, or if a pose there is off the surface. It depends on
 * its point alone. */
bool map_rate(const struct map_rule *rule, const struct map_band *band, float *values,
              struct diagnostics *diagnostics);

/* ---- Every node of a job's surface: mapping.c ---- */

/* It borrows the job, and has nothing to free. */
struct mapping {
    const struct job *job;
    struct grid grid;
    uint32_t band_rows;
    struct map_rule rule;
    uint64_t rated_count, pass_count; /* of the nodes so far */
};

bool mapping_open(struct mapping *mapping, const struct job *job, struct diagnostics *diagnostics);

/* Rates `band_rows` rows, or as many as are left. */
bool mapping_rate_band(struct mapping *mapping, uint32_t first_row, float *values,
                       struct diagnostics *diagnostics);

/* Turns metres into the unit of results. */
void mapping_show(const struct mapping *mapping, float *values, size_t count);

/* Adds notes of how many nodes pass, and of the limits that nobody gave. */
void mapping_summarise(const struct mapping *mapping, struct diagnostics *diagnostics);

/* ---- As a PNG, with hill shading, a legend and a scale: picture.c ---- */

/* Where there are more nodes than pixels, a square block of them shows its least value. */
struct map_picture {
    const struct mapping *mapping;
    uint32_t block; /* nodes along its side */
    uint32_t columns, rows;
    float *values;
};

/* Borrows the mapping. Free the picture either way. */
bool map_picture_start(struct map_picture *picture, const struct mapping *mapping,
                       struct diagnostics *diagnostics);
void map_picture_free(struct map_picture *picture);

void map_picture_add_row(struct map_picture *picture, uint32_t row, const float *values);

/* `name` is that of the stream, for messages. */
bool map_picture_write(const struct map_picture *picture, FILE *out, const char *name,
                       struct diagnostics *diagnostics);

#endif
