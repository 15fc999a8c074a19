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

/* The six edges from a node. */
static const struct {
    int8_t column, row;
} neighbours[6] = {{1, 0}, {-1, 0}, {0, 1}, {0, -1}, {1, -1}, {-1, 1}};

/* The greatest value, as the map stores them, that is not high: base + (level >> bits), where the
 * level counts from the scan's north-west node. */
struct ceiling {
    int32_t base, level, per_column, per_row;
    uint32_t bits;
};

struct node_scan {
    struct gap_search *search;
    int32_t west, north, columns, rows; /* the nodes of every cell that meets the panel's box */
    int32_t is_extended;                /* 0 if the ceiling is level */
    int32_t plane;                      /* its height at the north-west node */
    int32_t rise_x, rise_z;             /* the same, for each cell */
    struct value_scale scale;
    struct ceiling ceiling;
};

/* ---- A high node ---- */

/* For a node that is missing, or whose heights are not tame. */
COMPACT static void try_exactly(struct gap_search *search, int32_t column, int32_t row) {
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

/* Where a node is across one of the panel's strips, measured from the nearer side inwards. */
struct approach {
    int32_t outside; /* how far; negative if it is within */
    int32_t per_column, per_row;
};

ALWAYS_INLINE void find_approach(const struct panel_strip *strip, int32_t cell_bits, int32_t x,
                                 int32_t z, struct approach *approach) {
    const int32_t measure = trundle_mix_q30(x, strip->normal_x, z, strip->normal_z);
    approach->outside = -measure;
    approach->per_column = strip->normal_x >> (30 - cell_bits);
    approach->per_row = strip->normal_z >> (30 - cell_bits);
    if (measure > strip->width / 2) {
        approach->outside = measure - strip->width;
        approach->per_column = -approach->per_column;
        approach->per_row = -approach->per_row;
    }
}

struct high_node {
    int32_t column, row, height, gap;
    struct approach approaches[2];
};

ALWAYS_INLINE int32_t inwards(const struct approach *approach, int32_t edge) {
    return neighbours[edge].column * approach->per_column +
           neighbours[edge].row * approach->per_row;
}

/* Along an edge on which the gap grows, it is least where the edge goes under the panel. One on
 * which it shrinks is left to the node at its other end. */
NEVER_INLINE HOT static void follow_edge(const struct node_scan *scan, const struct high_node *node,
                                         int32_t edge) {
    struct gap_search *search = scan->search;
    const int32_t east = neighbours[edge].column;
    const int32_t south = neighbours[edge].row;
    const int32_t height =
        trundle_patch_node(&search->patch, node->column + east, node->row + south);
    if (magnitude(height) >= TAME) {
        try_exactly(search, node->column, node->row);
        return;
    }
    const int32_t growth = east * scan->rise_x + south * scan->rise_z - (height - node->height);
    if (growth < -CLEARLY / 2) {
        return;
    }
    int32_t share_q30 = 0;
    for (int32_t i = LENGTHWISE; i <= CROSSWISE; i++) {
        const struct approach *approach = &node->approaches[i];
        if (approach->outside > 0) {
            const uint32_t run = (uint32_t)inwards(approach, edge);
            share_q30 = greatest(
                share_q30, (int32_t)trundle_scaled_quotient((uint32_t)approach->outside, run, 30));
        }
    }
    const int32_t gap = node->gap + trundle_scale_q30(growth, share_q30);
    if (gap >= search->gap - CLEARLY) {
        return;
    }
    for (int32_t i = LENGTHWISE; i <= CROSSWISE; i++) { /* it may pass by a corner */
        const struct approach *approach = &node->approaches[i];
        const int32_t within =
            trundle_scale_q30(inwards(approach, edge), share_q30) - approach->outside;
        if (within < -PATCH_SLACK || within > search->panel.strips[i].width + PATCH_SLACK) {
            return;
        }
    }
    const int32_t cell = cell_size(&search->patch);
    const int32_t part = share_q30 >> (30 - search->patch.cell_bits);
    search->gap = gap;
    set_xyz(&search->spot, node->column * cell + east * part,
            node->height + trundle_scale_q30(height - node->height, share_q30) + gap,
            node->row * cell + south * part);
}

NEVER_INLINE HOT static void try_node(const struct node_scan *scan, int32_t column, int32_t row) {
    struct gap_search *search = scan->search;
    const struct panel *panel = &search->panel;
    struct high_node node;
    node.column = column;
    node.row = row;
    node.height = trundle_patch_node(&search->patch, column, row);
    if (!scan->is_extended || magnitude(node.height) >= TAME) {
        try_exactly(search, column, row);
        return;
    }
    const int32_t cell_bits = search->patch.cell_bits;
    const int32_t x = column * ONE(cell_bits) - panel->corner.x;
    const int32_t z = row * ONE(cell_bits) - panel->corner.z;
    const int32_t y = panel->corner.y + (int32_t)trundle_panel_rise(panel, x, z);
    node.gap = y - node.height;
    if (node.gap >= search->gap - CLEARLY) {
        return;
    }
    const struct approach *along = &node.approaches[LENGTHWISE];
    const struct approach *across = &node.approaches[CROSSWISE];
    for (int32_t i = LENGTHWISE; i <= CROSSWISE; i++) {
        find_approach(&panel->strips[i], cell_bits, x, z, &node.approaches[i]);
    }
    if (along->outside <= 0 && across->outside <= 0) {
        search->gap = node.gap;
        set_xyz(&search->spot, panel->corner.x + x, y, panel->corner.z + z);
        return;
    }
    /* Of each pair of opposite edges, only one can lead inwards. */
    const struct approach *first = along->outside > across->outside ? along : across;
    const struct approach *second = first == along ? across : along;
    for (int32_t pair = 0; pair < 6; pair += 2) {
        const int32_t change = inwards(first, pair);
        const int32_t edge = pair + (change < 0);
        if ((int32_t)magnitude(change) >= first->outside &&
            (second->outside <= 0 || inwards(second, edge) >= second->outside)) {
            follow_edge(scan, &node, edge);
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

HOT static void plan_ceiling(struct node_scan *scan) {
    const struct panel *panel = &scan->search->panel;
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
        scan->rise_x = rise_over(panel->gradient_x, cell_bits);
        scan->rise_z = rise_over(panel->gradient_z, cell_bits);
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
    return (uint32_t)depth < PATCH_RELIEF;
}

/* How many of a run of one or more values come before the first that is high or missing. Each form
 * has its own loop, since this is where the time goes. */
NEVER_INLINE static int32_t count_low_q16(const struct ceiling *ceiling, int32_t level,
                                          const q16 *values, int32_t count) {
    const q16 *value = values;
    while (is_under(ceiling, level, *value) && ++value != values + count) {
        level += ceiling->per_column;
    }
    return (int32_t)(value - values);
}

NEVER_INLINE static int32_t count_low_u8(const struct node_scan *scan, int32_t level,
                                         const uint8_t *values, int32_t count) {
    const uint8_t *value = values;
    while (is_under(&scan->ceiling, level, *value) && *value != scan->scale.hole &&
           ++value != values + count) {
        level += scan->ceiling.per_column;
    }
    return (int32_t)(value - values);
}

NEVER_INLINE static int32_t count_low_u16(const struct node_scan *scan, int32_t level,
                                          const uint16_t *values, int32_t count) {
    const uint16_t *value = values;
    while (is_under(&scan->ceiling, level, *value) && (int32_t)*value != scan->scale.hole &&
           ++value != values + count) {
        level += scan->ceiling.per_column;
    }
    return (int32_t)(value - values);
}

/* Columns and rows count from the scan's north-west node. */
ALWAYS_INLINE void scan_row(struct node_scan *scan, int32_t row, int32_t column, int32_t end) {
    struct gap_search *search = scan->search;
    const struct ceiling *ceiling = &scan->ceiling;
    while (column < end) {
        uint32_t index;
        const int32_t count =
            least(patch_run(&search->patch, scan->west + column, scan->north + row, &index),
                  end - column);
        if (count > 0 && scan->scale.factor_q30 != 0) {
            const trundle_heights *heights = &search->patch.map->heights;
            const int32_t level =
                ceiling->level + row * ceiling->per_row + column * ceiling->per_column;
            const int32_t low =
                heights->form == TRUNDLE_HEIGHTS_Q16
                    ? count_low_q16(ceiling, level, (const q16 *)heights->values + index, count)
                : heights->form == TRUNDLE_HEIGHTS_U8
                    ? count_low_u8(scan, level, (const uint8_t *)heights->values + index, count)
                    : count_low_u16(scan, level, (const uint16_t *)heights->values + index, count);
            column += low;
            if (low == count) {
                continue;
            }
        }
        const int32_t gap = search->gap;
        try_node(scan, scan->west + column++, scan->north + row);
        if (search->is_off) {
            return;
        }
        if (search->gap != gap) {
            set_ceiling(scan);
        }
    }
}

/* The columns that one of the panel's strips comes near, in Q11, and how they move each row. */
#define COLUMN_Q 11
struct span {
    int32_t west, east, per_row;
};

/* For the strip that runs along one side. One that is nearly along the rows is left to the box. */
HOT static void find_span(const struct node_scan *scan, int32_t side, struct span *span) {
    const struct panel *panel = &scan->search->panel;
    const struct xyz *along = &panel->sides[side];
    const struct xyz *other = &panel->sides[!side];
    if (magnitude(along->x) / 16 >= magnitude(along->z)) {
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

void trundle_try_nodes(struct gap_search *search) {
    const struct panel *panel = &search->panel;
    const int32_t cell_bits = search->patch.cell_bits;
    struct node_scan scan;
    scan.search = search;
    scan.west = panel->low.x >> cell_bits;
    scan.north = panel->low.z >> cell_bits;
    scan.columns = (panel->high.x >> cell_bits) + 2 - scan.west;
    scan.rows = (panel->high.z >> cell_bits) + 2 - scan.north;
    trundle_value_scale(&search->patch.map->heights, search->patch.map->has_holes,
                        search->patch.datum, &scan.scale);
    plan_ceiling(&scan);

    struct span a;
    struct span b;
    find_span(&scan, LENGTHWISE, &a);
    find_span(&scan, CROSSWISE, &b);
    for (int32_t row = 0; row < scan.rows && !search->is_off; row++) {
        const int32_t west = greatest(a.west + row * a.per_row, b.west + row * b.per_row);
        const int32_t east = least(a.east + row * a.per_row, b.east + row * b.per_row);
        scan_row(&scan, row, greatest(west >> COLUMN_Q, 0), least(east >> COLUMN_Q, scan.columns));
    }
}
