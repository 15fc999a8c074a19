/* A panel over a height map: a scan of the nodes.
 *
 * With the panel's plane extended, the gap is linear on each triangle, so it is at least that at
 * one of the triangle's nodes. Only a node that is *high*, which means that its gap is under the
 * least so far, can lead to a lesser one. The rows of nodes near the panel are scanned for those,
 * against a ceiling that rises by a constant step. A high node under the panel is the new least.
 * From one outside it, each edge is followed to where it goes under the panel.
 *
 * A panel that is too steep to extend has a level ceiling, and takes the exact tests of panel.c. */
#include "panel.h"

#include "../fixed/divide.h"
#include "../ground/heights.h"

/* Q22 m. Sums of a few heights that are under this cannot overflow. */
#define TAME (64 * ONE(HEIGHT_Q))

/* Columns plus rows. */
#define FEW_NODES 10
#define MANY_NODES 40

/* The six edges from a node, in opposite pairs. */
static const struct {
    int8_t column, row;
} neighbours[6] = {{1, 0}, {-1, 0}, {0, 1}, {0, -1}, {1, -1}, {-1, 1}};

/* The greatest value, as the map stores them, that is not high: base + (level >> bits), where the
 * level counts from the scan's north-west node. */
struct ceiling {
    int32_t base, level, per_column, per_row;
    uint32_t bits;
};

/* The columns that one of the panel's strips comes near, in Q11, and how they move each row. */
#define COLUMN_Q 11
struct column_span {
    int32_t west, east, per_row;
};

struct node_scan {
    struct panel_search *search;
    struct ceiling ceiling;
    int32_t west, north, columns, rows; /* the nodes of every cell that meets the panel's box */
    const void *values;
    /* Where that node is among them, and the step from row to row. That is 0 if the scan goes
     * beyond the array, or if the values cannot be tested as they are. */
    uint32_t index, stride;
    struct value_scale scale;
    int32_t is_extended; /* 0 if the ceiling is level */
    int32_t plane;       /* its height at the north-west node */
    /* Along the first edge of each pair, the change of the plane and of each strip's measure. */
    int32_t rises[3], changes[2][3];
};

/* ---- A high node ---- */

/* For a node that is missing, or whose heights are not tame. */
COMPACT static void try_exactly(struct panel_search *search, int32_t column, int32_t row) {
    struct patch *patch = &search->patch;
    const int32_t cell = cell_size(patch);
    struct xyz node;
    set_xyz(&node, column * cell, trundle_patch_node(patch, column, row), row * cell);
    const int32_t is_missing = node.y == TRUNDLE_NO_HEIGHT;
    if (is_missing) {
        search->is_off |= trundle_panel_over(&search->panel, node.x, node.z, &node.y);
    } else {
        trundle_try_vertex(search, &node);
    }
    /* An edge of a hole stops short of its neighbour, so that a body may be flush with the hole. */
    const int32_t length = is_missing ? cell - 2 * PATCH_SLACK : cell;
    for (int32_t i = 0; i < 6; i++) {
        struct xyz end;
        set_xyz(&end, node.x + neighbours[i].column * length, node.y,
                node.z + neighbours[i].row * length);
        if (is_missing) {
            struct crossing unused[2];
            search->is_off |= trundle_panel_cross(&search->panel, &node, &end, unused) > 0;
            continue;
        }
        end.y = trundle_patch_node(patch, column + neighbours[i].column, row + neighbours[i].row);
        if (end.y != TRUNDLE_NO_HEIGHT) {
            trundle_try_edge(search, &node, &end);
        }
    }
}

struct high_node {
    int32_t column, row, height, gap;
    int32_t measures[2]; /* across each strip */
};

/* How far a measure is outside a strip. It is negative within it. */
ALWAYS_INLINE int32_t outside(int32_t measure, const struct panel_strip *strip) {
    return greatest(-measure, measure - strip->width);
}

/* Takes the point where an edge goes under the panel, if it does and the gap is less there. */
COMPACT static void try_entry(const struct node_scan *scan, const struct high_node *node,
                              int32_t edge, int32_t ground_rise, int32_t growth) {
    struct panel_search *search = scan->search;
    const struct panel_strip *strips = search->panel.strips;
    int32_t changes[2];
    int32_t share_q30 = 0;
    for (int32_t i = LENGTHWISE; i <= CROSSWISE; i++) {
        changes[i] = edge % 2 == 0 ? scan->changes[i][edge / 2] : -scan->changes[i][edge / 2];
        const int32_t to_go = outside(node->measures[i], &strips[i]);
        const int32_t inwards = node->measures[i] < 0 ? changes[i] : -changes[i];
        if (to_go > 0) {
            if (inwards < to_go) {
                return;
            }
            share_q30 =
                greatest(share_q30,
                         (int32_t)trundle_scaled_quotient((uint32_t)to_go, (uint32_t)inwards, 30));
        }
    }
    for (int32_t i = LENGTHWISE; i <= CROSSWISE; i++) { /* it may pass by a corner */
        const int32_t measure = node->measures[i] + trundle_scale_q30(changes[i], share_q30);
        if (outside(measure, &strips[i]) > PATCH_SLACK) {
            return;
        }
    }
    const int32_t gap = node->gap + trundle_scale_q30(growth, share_q30);
    if (gap < search->gap - CLEARLY) {
        const int32_t cell = cell_size(&search->patch);
        const int32_t part = share_q30 >> (30 - search->patch.cell_bits);
        search->gap = gap;
        set_xyz(&search->spot, node->column * cell + neighbours[edge].column * part,
                node->height + trundle_scale_q30(ground_rise, share_q30) + gap,
                node->row * cell + neighbours[edge].row * part);
    }
}

/* Along an edge on which the gap grows, it is least where the edge goes under the panel, which is
 * at least to_go / inwards of the way. One on which it shrinks is left to its other end. Those two
 * lengths are under 3 cells. */
NEVER_INLINE HOT static void follow_edge(const struct node_scan *scan, const struct high_node *node,
                                         int32_t edge, int32_t to_go, int32_t inwards) {
    struct panel_search *search = scan->search;
    const int32_t height = trundle_patch_node(
        &search->patch, node->column + neighbours[edge].column, node->row + neighbours[edge].row);
    if (magnitude(height) >= TAME) {
        try_exactly(search, node->column, node->row);
        return;
    }
    const int32_t rise = scan->rises[edge >> 1];
    const int32_t growth = (edge & 1 ? -rise : rise) - (height - node->height);
    const int32_t to_q11 = search->patch.cell_bits - 11;
    if (growth >= -CLEARLY / 2 && mul_short(growth, to_go >> to_q11) <=
                                      mul_short(search->gap - node->gap, (inwards >> to_q11) + 1)) {
        try_entry(scan, node, edge, height - node->height, growth);
    }
}

NEVER_INLINE HOT static void try_node(const struct node_scan *scan, int32_t column, int32_t row) {
    struct panel_search *search = scan->search;
    const struct underside_panel *panel = &search->panel;
    if (!scan->is_extended) {
        try_exactly(search, column, row);
        return;
    }
    struct high_node node;
    node.column = column;
    node.row = row;
    const int32_t x = column * cell_size(&search->patch) - panel->corner.x;
    const int32_t z = row * cell_size(&search->patch) - panel->corner.z;
    const struct panel_strip *strips = panel->strips;
    node.measures[0] = trundle_mix_q30(x, strips[0].normal_x, z, strips[0].normal_z);
    node.measures[1] = trundle_mix_q30(x, strips[1].normal_x, z, strips[1].normal_z);
    const int32_t further =
        outside(node.measures[1], &strips[1]) > outside(node.measures[0], &strips[0]);
    const int32_t to_go = outside(node.measures[further], &strips[further]);
    const int32_t *changes = scan->changes[further];
    if (to_go > (int32_t)magnitude(changes[0]) && to_go > (int32_t)magnitude(changes[1]) &&
        to_go > (int32_t)magnitude(changes[2])) {
        return;
    }
    node.height = trundle_patch_node(&search->patch, column, row);
    if (magnitude(node.height) >= TAME) {
        try_exactly(search, column, row);
        return;
    }
    const int32_t y = panel->corner.y + (int32_t)trundle_panel_rise(panel, x, z);
    node.gap = y - node.height;
    if (node.gap >= search->gap - CLEARLY) {
        return;
    }
    if (to_go <= 0) {
        search->gap = node.gap;
        set_xyz(&search->spot, panel->corner.x + x, y, panel->corner.z + z);
        return;
    }
    for (int32_t pair = 0; pair < 3; pair++) { /* of which one edge leads inwards */
        const int32_t inwards = (int32_t)magnitude(changes[pair]);
        if (inwards >= to_go) {
            follow_edge(scan, &node, 2 * pair + ((changes[pair] ^ node.measures[further]) >= 0),
                        to_go, inwards);
        }
    }
}

/* ---- The ceiling ---- */

/* It is set afresh each time that the gap shrinks. */
NEVER_INLINE HOT static void set_ceiling(struct node_scan *scan) {
    const struct value_scale *scale = &scan->scale;
    const int32_t height = scan->plane - scan->search->gap + CLEARLY + scale->rounding;
    const int32_t value = trundle_scale_q30(height, scale->factor_q30);
    scan->ceiling.base = wrapping_add(scale->datum, value >> scale->bits);
    scan->ceiling.level = (value & (ONE(scale->bits) - 1)) << (scan->ceiling.bits - scale->bits);
}

/* A gradient times 2^bits, rounded down so that no high node is missed. It must fit. */
static int32_t rise_over(int32_t gradient_q26, int32_t bits) {
    TRUNDLE_ASSERT(bits <= GRADIENT_Q ||
                   magnitude(gradient_q26) < ONE(30 + GRADIENT_Q - bits) + 4U);
    return bits > GRADIENT_Q ? gradient_q26 * ONE(bits - GRADIENT_Q)
                             : gradient_q26 >> (GRADIENT_Q - bits);
}

ALWAYS_INLINE void set_changes(int32_t changes[3], int32_t per_column, int32_t per_row) {
    changes[0] = per_column;
    changes[1] = per_row;
    changes[2] = per_column - per_row;
}

HOT static void plan_ceiling(struct node_scan *scan) {
    const struct underside_panel *panel = &scan->search->panel;
    const int32_t cell_bits = scan->search->patch.cell_bits;
    const int32_t breadth = (scan->columns - 1) << cell_bits;
    const int32_t depth = (scan->rows - 1) << cell_bits;
    /* Q26 times Q22, over 2^32: the most that the plane rises within the scan. */
    const q16 relief = mul_high((int32_t)magnitude(panel->gradient_x), breadth) +
                       mul_high((int32_t)magnitude(panel->gradient_z), depth) + 2;
    scan->is_extended = panel->is_gentle && (breadth | depth) < 2 * TAME &&
                        relief < rescale(TAME, HEIGHT_Q, 16) && magnitude(panel->corner.y) < TAME;
    struct ceiling *ceiling = &scan->ceiling;
    ceiling->bits = scan->scale.bits;
    if (scan->is_extended) {
        scan->plane = panel->corner.y + (int32_t)trundle_panel_rise(
                                            panel, scan->west * ONE(cell_bits) - panel->corner.x,
                                            scan->north * ONE(cell_bits) - panel->corner.z);
        set_changes(scan->rises, rise_over(panel->gradient_x, cell_bits),
                    rise_over(panel->gradient_z, cell_bits));
        for (int32_t i = LENGTHWISE; i <= CROSSWISE; i++) {
            set_changes(scan->changes[i], panel->strips[i].normal_x >> (30 - cell_bits),
                        panel->strips[i].normal_z >> (30 - cell_bits));
        }
        /* Up to six more bits keep the steps' rounding from adding up. */
        const int32_t finer = least((int32_t)count_leading_zeros((uint32_t)relief) - 9, 6);
        const int32_t factor_q30 = scan->scale.factor_q30;
        ceiling->bits += (uint32_t)finer;
        ceiling->per_column =
            rise_over(trundle_scale_q30(panel->gradient_x, factor_q30), cell_bits + finer);
        ceiling->per_row =
            rise_over(trundle_scale_q30(panel->gradient_z, factor_q30), cell_bits + finer);
    } else {
        scan->plane = panel->low.y;
        ceiling->per_column = 0;
        ceiling->per_row = 0;
    }
    set_ceiling(scan);
}

/* ---- The scan ---- */

/* The depth of a missing Q16.16 height below any ceiling is out of range, even when it wraps. */
ALWAYS_INLINE int32_t is_under(const struct ceiling *ceiling, int32_t level, int32_t value) {
    const int32_t depth = wrapping_sub(wrapping_add(level >> ceiling->bits, ceiling->base), value);
    return (uint32_t)depth / PATCH_RELIEF == 0;
}

/* How many of a run of one or more values are left from the first that is high or missing. Each
 * form has its own loop, since this is where the time goes. */
typedef int32_t run_scanner(const struct node_scan *scan, int32_t level, uint32_t index,
                            int32_t count);

NEVER_INLINE static int32_t scan_q16(const struct node_scan *scan, int32_t level, uint32_t index,
                                     int32_t count) {
    const q16 *value = (const q16 *)scan->values + index;
    const q16 *const end = value + count;
    const int32_t step = scan->ceiling.per_column;
    while (is_under(&scan->ceiling, level, *value) && ++value != end) {
        level += step;
    }
    return (int32_t)(end - value);
}

COMPACT static int32_t scan_u8(const struct node_scan *scan, int32_t level, uint32_t index,
                               int32_t count) {
    const uint8_t *value = (const uint8_t *)scan->values + index;
    const int32_t step = scan->ceiling.per_column;
    while (*value - scan->ceiling.base <= level >> scan->ceiling.bits &&
           *value++ != scan->scale.hole && --count != 0) {
        level += step;
    }
    return count;
}

NEVER_INLINE static int32_t scan_u16(const struct node_scan *scan, int32_t level, uint32_t index,
                                     int32_t count) {
    const uint16_t *value = (const uint16_t *)scan->values + index;
    const uint16_t *const end = value + count;
    const int32_t step = scan->ceiling.per_column;
    while ((int32_t)*value - scan->ceiling.base <= level >> scan->ceiling.bits &&
           (int32_t)*value != scan->scale.hole && ++value != end) {
        level += step;
    }
    return (int32_t)(end - value);
}

/* Columns and rows count from the scan's north-west node. */
ALWAYS_INLINE void scan_row(struct node_scan *scan, run_scanner *scanner, int32_t row,
                            int32_t column, int32_t end) {
    const struct ceiling *ceiling = &scan->ceiling;
    while (column < end) {
        uint32_t index = scan->index + (uint32_t)row * scan->stride + (uint32_t)column;
        int32_t count = end - column;
        if (scan->stride == 0) {
            uint32_t found;
            count = least(count, trundle_patch_run(&scan->search->patch, scan->west + column,
                                                   scan->north + row, &found));
            count = scan->scale.factor_q30 == 0 ? 0 : count;
            index = found;
        }
        if (count > 0) {
            const int32_t level =
                ceiling->level + row * ceiling->per_row + column * ceiling->per_column;
            const int32_t left = scanner(scan, level, index, count);
            column += count - left;
            if (left == 0) {
                continue;
            }
        }
        const int32_t gap = scan->search->gap;
        try_node(scan, scan->west + column++, scan->north + row);
        if (scan->search->is_off) {
            scan->rows = 0;
            return;
        }
        if (scan->search->gap != gap) {
            set_ceiling(scan);
        }
    }
}

/* For the strip that runs along one side. The box is as good if the strip is nearly along the rows,
 * or the box is small. */
HOT static void find_span(const struct node_scan *scan, int32_t side, struct column_span *span) {
    const struct underside_panel *panel = &scan->search->panel;
    const struct xyz *along = &panel->sides[side];
    const struct xyz *other = &panel->sides[!side];
    if (magnitude(along->x) / 16 >= magnitude(along->z) ||
        scan->columns + scan->rows <= FEW_NODES) {
        span->west = 0;
        span->east = rescale(scan->columns, 0, COLUMN_Q);
        span->per_row = 0;
        return;
    }
    const uint32_t slant =
        trundle_scaled_quotient(magnitude(along->x), magnitude(along->z), COLUMN_Q);
    span->per_row = with_sign(slant, along->x ^ along->z);
    const int32_t to_q11 = scan->search->patch.cell_bits - COLUMN_Q;
    const int32_t x = (panel->corner.x >> to_q11) - rescale(scan->west, 0, COLUMN_Q);
    const int32_t z = (panel->corner.z >> to_q11) - rescale(scan->north, 0, COLUMN_Q);
    const int32_t first = x - mul_short(rescale(z, COLUMN_Q, 16), span->per_row);
    const int32_t apart =
        (other->x >> to_q11) - mul_short(rescale(other->z >> to_q11, COLUMN_Q, 16), span->per_row);
    /* A node's cells reach a row each way, and the slant's rounding adds up over the rows. */
    const int32_t margin = (int32_t)slant + 2 * scan->rows + 64;
    span->west = first + least(apart, 0) - margin;
    span->east = first + greatest(apart, 0) + margin + 2 * ONE(COLUMN_Q);
}

HOT void trundle_try_nodes(struct panel_search *search) {
    const struct underside_panel *panel = &search->panel;
    const int32_t cell_bits = search->patch.cell_bits;
    struct node_scan scan;
    scan.search = search;
    scan.west = panel->low.x >> cell_bits;
    scan.north = panel->low.z >> cell_bits;
    scan.columns = (panel->high.x >> cell_bits) + 2 - scan.west;
    scan.rows = (panel->high.z >> cell_bits) + 2 - scan.north;
    /* A few points of a large panel bring the ceiling near, so that few nodes are high. */
    for (int32_t i = 0; i < 3 && scan.columns + scan.rows > MANY_NODES; i++) {
        trundle_try_share(search, ONE(29), i * ONE(29));
    }
    const struct patch *patch = &search->patch;
    const trundle_heights *heights = &patch->map->heights;
    trundle_value_scale(heights, patch->map->has_holes, patch->datum, &scan.scale);
    scan.values = heights->values;
    scan.index = index_of_node(patch, scan.west, scan.north);
    const int32_t is_plain = scan.scale.factor_q30 != 0 &&
                             patch_holds(patch, scan.west, scan.north, scan.west + scan.columns - 1,
                                         scan.north + scan.rows - 1);
    scan.stride = is_plain ? patch->columns : 0;
    plan_ceiling(&scan);
    run_scanner *scanner = heights->form == TRUNDLE_HEIGHTS_Q16  ? scan_q16
                           : heights->form == TRUNDLE_HEIGHTS_U8 ? scan_u8
                                                                 : scan_u16;
    struct column_span a;
    struct column_span b;
    find_span(&scan, LENGTHWISE, &a);
    find_span(&scan, CROSSWISE, &b);
    for (int32_t row = 0; row < scan.rows; row++) {
        const int32_t west = greatest(a.west + row * a.per_row, b.west + row * b.per_row);
        const int32_t east = least(a.east + row * a.per_row, b.east + row * b.per_row);
        scan_row(&scan, scanner, row, greatest(west >> COLUMN_Q, 0),
                 least(east >> COLUMN_Q, scan.columns));
    }
}
