/* A stretch of ground as a line of few enough points to draw. The work is bounded, however many
 * points the ground has there. */
#ifndef RENDER_OUTLINE_H
#define RENDER_OUTLINE_H

#include "render/lens.h"

enum { OUTLINE_COLUMNS = 256, OUTLINE_POINTS = 2 * OUTLINE_COLUMNS + 2 };

struct outline {
    int64_t x, y;                 /* LSB: the stretch's start, and the ground's height there */
    vec2s points[OUTLINE_POINTS]; /* m from there */
    uint32_t count;
    bool smooth;             /* a curve, with no corners of its own */
    float lead_in, lead_out; /* for a curve, its slopes at the ends */
};

/* Any ground along a line. Make one with a function below; it borrows what it is given. */
struct line_ground {
    void (*trace)(struct outline *line, const struct line_ground *ground, int64_t length);
    const trundle_scene *scene;
    float curvature;
    const trundle_point *points;
    uint32_t count;
};

/* The scene's heights, sampled. The greatest |d2y/dx2| may be given as INFINITY. */
struct line_ground line_ground_of_curve(const trundle_scene *scene, float curvature);

/* Straight lines through points in order of x, and level beyond them. */
struct line_ground line_ground_of_points(const trundle_point *points, uint32_t count);

void outline_trace(struct outline *line, const struct line_ground *ground, int64_t from,
                   int64_t length);

/* The height, in the same measure as the points, of an x within the stretch. */
float outline_height(const struct outline *line, float x);

#endif
