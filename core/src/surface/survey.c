/* Bounds on the ground in a box, for what may lie between two poses. */
#include "step.h"

#include "../fixed/divide.h"
#include "../fixed/root.h"
#include "panel.h"

/* Steeper ground than this is only said to be at least this steep. */
#define STEEPEST Q16_INT(2)

struct value_range {
    int32_t least, most;
};

struct surveyor {
    struct triangle_query query;
    struct value_range heights; /* Q22 m */
    struct value_range x, z;    /* of the gradients */
    q16 slope;
};

ALWAYS_INLINE void include(struct value_range *range, int32_t value) {
    if (value < range->least) {
        range->least = value;
    }
    if (value > range->most) {
        range->most = value;
    }
}

static void empty(struct value_range *range) {
    range->least = INT32_MAX;
    range->most = -INT32_MAX;
}

/* Gradients are in Q16. */
static void survey_triangle(struct triangle_query *query, const struct triangle *triangle) {
    struct surveyor *surveyor = (struct surveyor *)query;
    for (int32_t i = 0; i < 3; i++) {
        include(&surveyor->heights, triangle->corners[i].y);
    }
    struct xyz normal;
    if (trundle_is_steep(triangle->corners, &normal)) {
        surveyor->slope = STEEPEST;
    } else if (normal.y != 0) {
        const q16 x = clamp(trundle_muldiv(normal.x, Q16_ONE, -normal.y), -Q16_ONE, Q16_ONE);
        const q16 z = clamp(trundle_muldiv(normal.z, Q16_ONE, -normal.y), -Q16_ONE, Q16_ONE);
        include(&surveyor->x, x);
        include(&surveyor->z, z);
        surveyor->slope =
            clamp(trundle_hypotenuse(x, z), surveyor->slope, greatest(surveyor->slope, Q16_ONE));
    }
}

/* A rise over one cell, in Q11 for a gradient of one height for each unit, rounded down. */
ALWAYS_INLINE int32_t gradient_q11(int32_t from, int32_t to, int32_t cell_bits) {
    return clamp((to - from) >> (cell_bits - 11), -4 * ONE(11), 4 * ONE(11));
}

/* Turns the length of such a gradient into a slope, with room for its rounding. */
static q16 slope_of(const struct patch *patch, int32_t square_q22) {
    return units_of_height(patch,
                           trundle_root((int64_t)square_q22 << (32 - 22)) + 2 * ONE(16 - 11));
}

/* Each side of a cell gives one gradient of a triangle. Returns 0 at a hole. */
HOT static int32_t survey_cells(struct patch *patch, struct surveyor *surveyor) {
    const struct triangle_query *box = &surveyor->query;
    const int32_t bits = patch->cell_bits;
    const int32_t west = box->west >> bits;
    int32_t steepest_q22 = 0;
    for (int32_t row = box->north >> bits; row <= box->south >> bits; row++) {
        int32_t north_west = 0;
        int32_t south_west = 0;
        int32_t left = 0;
        for (int32_t column = west; column <= (box->east >> bits) + 1; column++) {
            const int32_t north = trundle_patch_node(patch, column, row);
            const int32_t south = trundle_patch_node(patch, column, row + 1);
            if (north == TRUNDLE_NO_HEIGHT || south == TRUNDLE_NO_HEIGHT) {
                return 0;
            }
            const int32_t right = gradient_q11(north, south, bits);
            include(&surveyor->heights, north);
            include(&surveyor->heights, south);
            include(&surveyor->z, right);
            if (column > west) {
                const int32_t top = gradient_q11(north_west, north, bits);
                const int32_t bottom = gradient_q11(south_west, south, bits);
                include(&surveyor->x, top);
                include(&surveyor->x, bottom);
                steepest_q22 = greatest(steepest_q22, greatest(left * left + top * top,
                                                               right * right + bottom * bottom));
            }
            north_west = north;
            south_west = south;
            left = right;
        }
    }
    surveyor->slope = slope_of(patch, steepest_q22);
    return 1;
}

/* The diagonal of the gradients' range. */
static q16 spread_of(const struct patch *patch, const struct surveyor *surveyor) {
    if (surveyor->x.least > surveyor->x.most) {
        return 0;
    }
    const int32_t x = surveyor->x.most - surveyor->x.least;
    const int32_t z = surveyor->z.most - surveyor->z.least;
    return patch->mesh != NULL ? trundle_hypotenuse(x, z) : slope_of(patch, x * x + z * z);
}

HOT void trundle_survey(const trundle_surface_scene *scene, const trundle_point3 *within,
                        const trundle_box *box, struct survey *survey) {
    survey->slope = STEEPEST;
    survey->spread = 2 * STEEPEST;
    survey->lowest = Q16_MIN;
    survey->highest = Q16_MAX;
    struct patch patch;
    const uint32_t size = (uint32_t)(box->east - box->west) | (uint32_t)(box->south - box->north);
    if (size >= Q16_INT(128) || open_patch(&patch, scene, within->x, within->z) != TRUNDLE_OK) {
        return;
    }
    struct surveyor surveyor;
    surveyor.query.west = patch.x + units_of(&patch, box->west - within->x);
    surveyor.query.north = patch.z + units_of(&patch, box->north - within->z);
    surveyor.query.east = patch.x + units_of(&patch, box->east - within->x);
    surveyor.query.south = patch.z + units_of(&patch, box->south - within->z);
    surveyor.query.floor = TRUNDLE_NO_HEIGHT;
    surveyor.query.visit = survey_triangle;
    empty(&surveyor.heights);
    empty(&surveyor.x);
    empty(&surveyor.z);
    surveyor.slope = 0;
    const int32_t is_whole = patch.mesh != NULL ? trundle_patch_triangles(&patch, &surveyor.query)
                                                : survey_cells(&patch, &surveyor);
    if (is_whole || (patch.mesh != NULL && surveyor.heights.least <= surveyor.heights.most)) {
        /* At an open edge, one sheet may lie over another, which is as good as a face. */
        survey->slope = is_whole ? surveyor.slope : STEEPEST;
        survey->spread = spread_of(&patch, &surveyor);
        survey->lowest = patch.datum + rescale(surveyor.heights.least, HEIGHT_Q, 16);
        survey->highest = patch.datum + rescale(surveyor.heights.most, HEIGHT_Q, 16) + 1;
    }
}

/* It is minus the gap under a level panel with no width. That reaches a little past both points, so
 * that a wall which is right at one is between its ends. */
COMPACT q16 trundle_rise_between(const trundle_surface_scene *scene, const trundle_point3 *from,
                                 const trundle_point3 *to) {
    const q16 past_x = clamp(to->x - from->x, -4, 4);
    const q16 past_z = clamp(to->z - from->z, -4, 4);
    const q16 level = greatest(from->y, to->y) + 16;
    struct panel_search search;
    if (open_patch(&search.patch, scene, to->x + past_x, to->z + past_z) != TRUNDLE_OK ||
        search.patch.datum > level ||
        open_patch(&search.patch, scene, from->x - past_x, from->z - past_z) != TRUNDLE_OK ||
        search.patch.datum > level) {
        return 0;
    }
    struct underside_panel *panel = &search.panel;
    set_xyz(&panel->corner, 0, 0, 0);
    set_xyz(&panel->sides[LENGTHWISE], units_of(&search.patch, to->x - from->x + 2 * past_x), 0,
            units_of(&search.patch, to->z - from->z + 2 * past_z));
    set_xyz(&panel->sides[CROSSWISE], 0, 0, 0);
    trundle_panel_prepare(panel);
    search.is_off = 0;
    search.gap = 0;
    scene->mesh_calls->try_panel(&search);
    return search.patch.datum - to->y - round_to(search.gap, HEIGHT_Q, 16);
}
