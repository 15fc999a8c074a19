/* A height map's own queries, which need no vehicle. */
#include "patch.h"

COMPACT trundle_status trundle_height_map_node(const trundle_height_map *map, int32_t column,
                                               int32_t row, q16 *height) {
    if (map == NULL || height == NULL) {
        return TRUNDLE_NULL_ARGUMENT;
    }
    trundle_status status = trundle_map_check(map);
    if (status != TRUNDLE_OK) {
        return status;
    }
    q16 found = trundle_map_node(map, column, row);
    if (found == TRUNDLE_NO_HEIGHT) {
        return TRUNDLE_OFF_SURFACE;
    }
    *height = found;
    return TRUNDLE_OK;
}

trundle_status trundle_height_map_at(const trundle_height_map *map, q16 x, q16 z, q16 *height) {
    if (map == NULL || height == NULL) {
        return TRUNDLE_NULL_ARGUMENT;
    }
    trundle_status status = trundle_map_check(map);
    if (status != TRUNDLE_OK) {
        return status;
    }
    trundle_grid grid;
    struct patch patch;
    struct facet facet;
    trundle_grid_prepare(&grid, map);
    status = trundle_patch_open(&patch, map, &grid, x, z);
    if (status != TRUNDLE_OK) {
        return status;
    }
    if (!trundle_patch_facet(&patch, patch.x, patch.z, &facet)) {
        return patch.lack;
    }
    int32_t above = facet_height(&patch, &facet, patch.x, patch.z);
    *height = patch.datum + round_to(above, HEIGHT_Q, 16);
    return TRUNDLE_OK;
}
