/* The least vertical gap between the ground and one panel of an underside.
 *
 * A panel is a leg of the outline, swept across the width. Both it and the ground are piecewise
 * linear, so the gap is least at a corner of the panel, over a corner of a triangle, or where a
 * side of the panel crosses an edge of a triangle in plan.
 *
 * Points here have x and z in the patch's units, and y as one of its heights, in Q22 metres. Each
 * candidate is right to 1 LSB. */
#ifndef TRUNDLE_SURFACE_PANEL_H
#define TRUNDLE_SURFACE_PANEL_H

#include "../ground/triangle.h"

/* Q22 m. A place must be this much lower than the least so far, so that rounding does not move the
 * spot from a corner to somewhere along a level side. */
#define CLEARLY 16

#define GRADIENT_Q 26

enum { LENGTHWISE, CROSSWISE };

/* In plan, a panel is where two strips cross. Each measures how far a point is along one side:
 * (x, z) . normal runs from 0 at the panel's corner to `width` at the end of that side. */
struct panel_strip {
    int32_t normal_x, normal_z; /* Q30, square to the other side, and from 1/2 to 3/2 long */
    int32_t width;
};

struct underside_panel {
    struct xyz corner; /* at the back, on the left */
    struct xyz sides[2];
    struct xyz low, high; /* its box */
    /* 1 if its slope is under about 8. Only then does the rest mean anything. */
    int32_t is_gentle;
    struct panel_strip strips[2];
    int32_t gradient_x, gradient_z; /* Q26: of its plane, in heights for each unit */
};

struct panel_search {
    struct patch patch;
    struct underside_panel panel;
    int32_t is_off;  /* 1 once ground has been found missing under the body */
    int32_t gap;     /* the least so far */
    struct xyz spot; /* of the underside, where that is */
};

/* An outline, swept across a width. It may be grown by any shift along the body, from `back` metres
 * backward to `ahead` metres forward, which are at most 16. */
struct underside {
    const trundle_point *points;
    uint32_t count;
    q16 width, back, ahead;
};

/* The least gap under all its panels. */
trundle_status trundle_underside_clearance(const trundle_surface_scene *scene,
                                           const trundle_transform3 *body,
                                           const struct underside *underside, trundle_gap3 *gap);

/* Works out the rest of a panel from its corner and sides. */
void trundle_panel_prepare(struct underside_panel *panel);

/* How much a gentle panel's plane rises over a way in plan. */
int64_t trundle_panel_rise(const struct underside_panel *panel, int32_t x, int32_t z);

/* ---- For any panel and any edge, even upright ones ---- */

/* Returns 0 unless the panel is over (x, z), and otherwise gives its height there. */
int32_t trundle_panel_over(const struct underside_panel *panel, int32_t x, int32_t z, int32_t *y);

struct crossing {
    struct xyz on_panel;
    int32_t ground; /* the edge's height there */
};

/* Where an edge crosses the panel's sides in plan. Returns how many times, from 0 to 2. */
int32_t trundle_panel_cross(const struct underside_panel *panel, const struct xyz *from,
                            const struct xyz *to, struct crossing crossings[2]);

/* Tries a point of the underside. */
void trundle_try_point(struct panel_search *search, int32_t x, int32_t y, int32_t z);

/* Tries the point of the panel that is so far along each side, in Q30. */
void trundle_try_share(struct panel_search *search, int32_t along_q30, int32_t across_q30);

/* Tries a corner of a triangle, and where an edge from it crosses the panel's sides. */
void trundle_try_vertex(struct panel_search *search, const struct xyz *vertex);
void trundle_try_edge(struct panel_search *search, const struct xyz *from, const struct xyz *to);

/* ---- All but the panel's own corners, on each kind of ground ---- */

void trundle_try_nodes(struct panel_search *search);
void trundle_try_triangles(struct panel_search *search);

#endif
