#include "patch.h"

#include "../fixed/divide.h"
#include "heights.h"

/* ---- The unit ----
 *
 * With spacing = mu 2^(cell_bits - 22) m and mu in (1, 2], a unit is mu 2^-22 m. to_metres is mu in
 * Q29, and to_units is 1 / mu in Q30. Each is right to 2^-29. */

static int32_t is_map(const trundle_height_map *map) {
    const trundle_q32 span = (trundle_q32)Q16_MAX * Q16_ONE;
    return map->columns >= 2 && map->columns <= TRUNDLE_MAX_MAP_SIDE && map->rows >= 2 &&
           map->rows <= TRUNDLE_MAX_MAP_SIDE &&
           trundle_product((int32_t)map->columns, (int32_t)map->rows) <= TRUNDLE_MAX_MAP_NODES &&
           map->spacing >= TRUNDLE_MIN_MAP_SPACING && map->spacing <= TRUNDLE_MAX_MAP_SPACING &&
           map->x >= -span && map->x <= span && map->z >= -span && map->z <= span;
}

COMPACT trundle_status trundle_map_check(const trundle_height_map *map) {
    return is_map(map) ? trundle_check_heights(&map->heights) : TRUNDLE_BAD_HEIGHTS;
}

COMPACT void trundle_grid_prepare(trundle_grid *grid, const trundle_height_map *map) {
    /* mu in Q29 is the spacing in Q32, times 2^(19 - cell_bits). Rounding up keeps it above 1. */
    int64_t mu = map->spacing * 256;
    for (grid->cell_bits = 11; mu > ONE(30); grid->cell_bits++) {
        mu = (mu + 1) >> 1;
    }
    grid->to_metres = (int32_t)mu;
    grid->to_units = (int32_t)trundle_scaled_quotient(ONE(29), (uint32_t)mu, 30);
}

/* ---- Nodes ---- */

/* The index modulo the count, by the core's division, which spares a small chip its compiler's. */
NEVER_INLINE static uint32_t wrapped(int32_t index, uint32_t count) {
    const uint32_t size = (uint32_t)(index >= 0 ? index : -1 - index);
    const uint32_t rest =
        size < count ? size : size - count * trundle_scaled_quotient(size, count, 0);
    return index >= 0 ? rest : count - 1 - rest;
}

NEVER_INLINE HOT q16 trundle_narrow_value(const trundle_height_map *map, uint32_t index) {
    const trundle_heights *heights = &map->heights;
    const int32_t is_u8 = heights->form == TRUNDLE_HEIGHTS_U8;
    const uint32_t value = is_u8 ? ((const uint8_t *)heights->values)[index]
                                 : ((const uint16_t *)heights->values)[index];
    if (map->has_holes && value == (is_u8 ? UINT8_MAX : UINT16_MAX)) {
        return TRUNDLE_NO_HEIGHT;
    }
    return height_of_count(heights, value);
}

NEVER_INLINE HOT q16 trundle_map_node(const trundle_height_map *map, int32_t column, int32_t row) {
    uint32_t across = (uint32_t)column;
    uint32_t down = (uint32_t)row;
    if (across >= map->columns || down >= map->rows) {
        if (!map->repeats) {
            return TRUNDLE_NO_HEIGHT;
        }
        across = wrapped(column, map->columns);
        down = wrapped(row, map->rows);
    }
    const uint32_t index = down * map->columns + across;
    return map->heights.form == TRUNDLE_HEIGHTS_Q16 ? ((const q16 *)map->heights.values)[index]
                                                    : trundle_narrow_value(map, index);
}

HOT int32_t trundle_patch_run(const struct patch *patch, int32_t column, int32_t row,
                              uint32_t *index) {
    uint32_t across = (uint32_t)(patch->column + column);
    uint32_t down = (uint32_t)(patch->row + row);
    const int32_t is_beyond = across >= patch->columns || down >= patch->rows;
    if (is_beyond) {
        across = wrapped((int32_t)across, patch->columns);
        down = wrapped((int32_t)down, patch->rows);
    }
    *index = down * patch->columns + across;
    return is_beyond && !patch->map->repeats ? 0 : (int32_t)(patch->columns - across);
}

/* For a map of 8 or 16 bits. */
COMPACT static void widen_values(const trundle_height_map *map, uint32_t index, q16 *copy,
                                 const q16 *end) {
    const trundle_heights heights = {map->heights.values, map->heights.form, map->heights.offset,
                                     map->heights.scale};
    const int32_t is_u8 = heights.form == TRUNDLE_HEIGHTS_U8;
    const uint32_t hole = !map->has_holes ? UINT32_MAX : is_u8 ? UINT8_MAX : UINT16_MAX;
    do {
        const uint32_t value = is_u8 ? ((const uint8_t *)heights.values)[index]
                                     : ((const uint16_t *)heights.values)[index];
        *copy = value == hole ? TRUNDLE_NO_HEIGHT : height_of_count(&heights, value);
        index++;
    } while (++copy != end);
}

HOT void trundle_patch_block(const struct patch *patch, int32_t column, int32_t row,
                             struct block *block) {
    const int32_t columns = block->columns;
    const int32_t is_inside =
        patch_holds(patch, column, row, column + columns - 1, row + block->rows - 1);
    if (is_inside && patch->plain != NULL) {
        block->nodes = &patch->plain[index_of_node(patch, column, row)];
        block->stride = (int32_t)patch->columns;
        return;
    }
    while (block->rows * columns > 2 * BLOCK_COLUMNS) {
        block->rows--;
    }
    block->nodes = block->copies;
    block->stride = columns;
    q16 *copy = block->copies;
    for (int32_t south = row; south < row + block->rows; south++, copy += columns) {
        if (is_inside) {
            widen_values(patch->map, index_of_node(patch, column, south), copy, copy + columns);
            continue;
        }
        for (int32_t i = 0; i < columns; i++) {
            copy[i] = trundle_map_node(patch->map, patch->column + column + i, patch->row + south);
        }
    }
}

NEVER_INLINE int32_t trundle_patch_node(struct patch *patch, int32_t column, int32_t row) {
    const uint32_t across = (uint32_t)(patch->column + column);
    const uint32_t down = (uint32_t)(patch->row + row);
    q16 height = across < patch->columns && down < patch->rows
                     ? height_in_array(patch, down * patch->columns + across)
                     : trundle_map_node(patch->map, (int32_t)across, (int32_t)down);
    q16 above = wrapping_sub(height, patch->datum);
    if (is_within_relief(above)) {
        return rescale(above, 16, HEIGHT_Q);
    }
    if (height != TRUNDLE_NO_HEIGHT) {
        patch->lack = TRUNDLE_STEEP;
    }
    return TRUNDLE_NO_HEIGHT;
}

/* ---- The anchor ---- */

/* Splits a Q32 distance from the map's first node into whole cells and units. */
HOT static int32_t split(const struct patch *patch, trundle_q32 distance, int32_t *units) {
    const trundle_q32 spacing = patch->map->spacing;
    /* Metres in Q14, times 1 / mu in Q30, over 2^32, count 2^(cell_bits - 10) to a cell. That is
     * right to a cell, and the remainder puts it right. */
    int32_t cells = mul_high((int32_t)(distance >> 18), patch->to_units) >> (patch->cell_bits - 10);
    /* The spacing's half metres are taken apart, which spares a small chip a 64-bit multiply. */
    const int32_t half_metres = cells * (int32_t)(spacing >> 31);
    trundle_q32 rest = distance - half_metres * ((trundle_q32)1 << 31) -
                       trundle_product(cells, (int32_t)(spacing & INT32_MAX));
    if (rest < 0) {
        rest += spacing;
        cells--;
    } else if (rest >= spacing) {
        rest -= spacing;
        cells++;
    }
    TRUNDLE_ASSERT(rest >= 0 && rest < spacing);
    *units = units_of_height(patch, (int32_t)(rest >> (32 - HEIGHT_Q)));
    return cells;
}

HOT trundle_status trundle_patch_open(struct patch *patch, const trundle_height_map *map,
                                      const trundle_grid *grid, q16 x, q16 z) {
    if (magnitude(x) > TRUNDLE_SURFACE_SPAN || magnitude(z) > TRUNDLE_SURFACE_SPAN) {
        return TRUNDLE_OUT_OF_SPAN;
    }
    patch->map = map;
    patch->mesh = NULL;
    patch->plain = map->heights.form == TRUNDLE_HEIGHTS_Q16 ? map->heights.values : NULL;
    patch->columns = map->columns;
    patch->rows = map->rows;
    patch->cell_bits = grid->cell_bits;
    patch->to_units = grid->to_units;
    patch->to_metres = grid->to_metres;
    patch->lack = TRUNDLE_OFF_SURFACE;
    patch->world_x = x;
    patch->world_z = z;
    int32_t column = split(patch, (trundle_q32)x * Q16_ONE - map->x, &patch->x);
    int32_t row = split(patch, (trundle_q32)z * Q16_ONE - map->z, &patch->z);
    if (map->repeats) { /* which spares most nodes a division */
        column = (int32_t)wrapped(column, map->columns);
        row = (int32_t)wrapped(row, map->rows);
    }
    patch->column = column;
    patch->row = row;
    patch->origin_index = (uint32_t)row * map->columns + (uint32_t)column;
    for (int32_t corner = 0; corner < 4; corner++) {
        patch->datum = trundle_map_node(map, column + corner % 2, row + corner / 2);
        if (patch->datum != TRUNDLE_NO_HEIGHT) {
            return magnitude(patch->datum) > TRUNDLE_SURFACE_SPAN ? TRUNDLE_OUT_OF_SPAN
                                                                  : TRUNDLE_OK;
        }
    }
    return TRUNDLE_OFF_SURFACE;
}

/* ---- Triangles ---- */

ALWAYS_INLINE int32_t read_facet(struct patch *patch, int32_t x, int32_t z, struct facet *facet) {
    const int32_t cell = cell_size(patch);
    const int32_t is_south_east = (x & (cell - 1)) + (z & (cell - 1)) > cell;
    const int32_t column = (x >> patch->cell_bits) + is_south_east;
    const int32_t row = (z >> patch->cell_bits) + is_south_east;
    const int32_t side = is_south_east ? -1 : 1;
    const int32_t corner = trundle_patch_node(patch, column, row);
    const int32_t beside_x = trundle_patch_node(patch, column + side, row);
    const int32_t beside_z = trundle_patch_node(patch, column, row + side);
    if (corner == TRUNDLE_NO_HEIGHT || beside_x == TRUNDLE_NO_HEIGHT ||
        beside_z == TRUNDLE_NO_HEIGHT) {
        return 0;
    }
    facet->x = column * cell;
    facet->z = row * cell;
    facet->height = corner;
    facet->side = side;
    facet->rise_x = (beside_x - corner) * side;
    facet->rise_z = (beside_z - corner) * side;
    return 1;
}

/* Failing the point itself, steps round each of the six triangles that can meet at a node there. */
int32_t trundle_patch_facet(struct patch *patch, int32_t x, int32_t z, struct facet *facet) {
    static const int8_t steps[][2] = {{1, 1}, {1, -2}, {-1, -1}, {-2, 1}, {-1, 2}, {1, 1}};
    for (size_t i = 0; !read_facet(patch, x, z, facet); i++) {
        if (i == sizeof steps / sizeof steps[0]) {
            return 0;
        }
        x += steps[i][0] * (PATCH_SLACK / 2);
        z += steps[i][1] * (PATCH_SLACK / 2);
    }
    return 1;
}
