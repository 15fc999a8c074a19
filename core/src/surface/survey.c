/* Bounds on the ground in a box, for what may lie between two poses. */
#include "step.h"

#include "../fixed/divide.h"
#include "../fixed/root.h"

/* Steeper ground than this is only said to be at least this steep. */
#define STEEPEST Q16_INT(2)

struct surveyor {
    struct triangle_query query;
    int32_t lowest, highest; /* Q22 m */
    q16 slope;
};

static void survey_triangle(struct triangle_query *query, const struct triangle *triangle) {
    struct surveyor *surveyor = (struct surveyor *)query;
    for (int32_t i = 0; i < 3; i++) {
        surveyor->lowest = least(surveyor->lowest, triangle->corners[i].y);
        surveyor->highest = greatest(surveyor->highest, triangle->corners[i].y);
    }
    struct xyz normal;
    const int32_t is_steep = trundle_is_steep(triangle->corners, &normal);
    const int32_t rise = trundle_hypotenuse(normal.x, normal.z);
    if (is_steep || rise > 0) {
        const q16 slope = rise >= -normal.y ? Q16_ONE : trundle_muldiv(rise, Q16_ONE, -normal.y);
        surveyor->slope = greatest(surveyor->slope, is_steep ? STEEPEST : slope);
    }
}

/* The square of a rise over one cell, in Q24 for a slope of 1 on cells of 2^cell_bits heights. */
ALWAYS_INLINE uint32_t square_of_rise(int32_t from, int32_t to, int32_t cell_bits) {
    const uint32_t rise = magnitude(to - from);
    const uint32_t rise_q12 =
        rise >> cell_bits >= 4 ? 4 * ONE(12) : (rise >> (cell_bits - 11)) * 2 + 2;
    return rise_q12 * rise_q12;
}

/* Each cell's two triangles have a side of it for each of their slopes. Returns 0 at a hole. */
HOT static int32_t survey_cells(struct patch *patch, struct surveyor *surveyor) {
    const struct triangle_query *box = &surveyor->query;
    const int32_t bits = patch->cell_bits;
    const int32_t west = box->west >> bits;
    uint32_t steepest_q24 = 0;
    for (int32_t row = box->north >> bits; row <= box->south >> bits; row++) {
        int32_t north_west = 0;
        int32_t south_west = 0;
        uint32_t west_side = 0;
        for (int32_t column = west; column <= (box->east >> bits) + 1; column++) {
            const int32_t north = trundle_patch_node(patch, column, row);
            const int32_t south = trundle_patch_node(patch, column, row + 1);
            if (north == TRUNDLE_NO_HEIGHT || south == TRUNDLE_NO_HEIGHT) {
                return 0;
            }
            surveyor->lowest = least(surveyor->lowest, least(north, south));
            surveyor->highest = greatest(surveyor->highest, greatest(north, south));
            const uint32_t east_side = square_of_rise(north, south, bits);
            if (column > west) {
                const uint32_t first = west_side + square_of_rise(north_west, north, bits);
                const uint32_t second = east_side + square_of_rise(south_west, south, bits);
                steepest_q24 = first > steepest_q24 ? first : steepest_q24;
                steepest_q24 = second > steepest_q24 ? second : steepest_q24;
            }
            north_west = north;
            south_west = south;
            west_side = east_side;
        }
    }
    surveyor->slope =
        least(units_of_height(patch, trundle_root((int64_t)steepest_q24 << 8)), STEEPEST);
    return 1;
}

HOT void trundle_survey(const trundle_surface_scene *scene, const trundle_point3 *within,
                        const trundle_box *box, struct survey *survey) {
    survey->slope = STEEPEST;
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
    surveyor.lowest = INT32_MAX;
    surveyor.highest = INT32_MIN;
    surveyor.slope = 0;
    const int32_t is_whole = patch.mesh != NULL ? trundle_patch_triangles(&patch, &surveyor.query)
                                                : survey_cells(&patch, &surveyor);
    if (is_whole || (patch.mesh != NULL && surveyor.lowest <= surveyor.highest)) {
        /* At an open edge, one sheet may lie over another, which is as good as a face. */
        survey->slope = is_whole ? surveyor.slope : STEEPEST;
        survey->lowest = patch.datum + rescale(surveyor.lowest, HEIGHT_Q, 16);
        survey->highest = patch.datum + rescale(surveyor.highest, HEIGHT_Q, 16) + 1;
    }
}
