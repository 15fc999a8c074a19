/* Building a mesh's index. mesh.h has its layout. Until the boxes are written, the room after the
 * entries serves first as a hash table of edges, and then for the triangles' middles. */
#include "mesh.h"

/* ---- Checks ---- */

static int32_t is_in_span(const trundle_point3 *point) {
    return magnitude(point->x) <= TRUNDLE_SURFACE_SPAN &&
           magnitude(point->y) <= TRUNDLE_SURFACE_SPAN &&
           magnitude(point->z) <= TRUNDLE_SURFACE_SPAN;
}

static int32_t are_near(q16 a, q16 b) {
    return (uint32_t)greatest(a, b) - (uint32_t)least(a, b) <= TRUNDLE_MAX_TRIANGLE_SIDE;
}

static int32_t is_triangle(const trundle_mesh *mesh, const trundle_triangle *triangle) {
    for (int32_t i = 0; i < 3; i++) {
        const uint32_t from = triangle->corners[i];
        const uint32_t to = triangle->corners[next_corner(i)];
        if (from >= mesh->point_count || to >= mesh->point_count) {
            return 0;
        }
        const trundle_point3 *a = &mesh->points[from];
        const trundle_point3 *b = &mesh->points[to];
        if (!is_in_span(a) || !are_near(a->x, b->x) || !are_near(a->y, b->y) ||
            !are_near(a->z, b->z)) {
            return 0;
        }
    }
    return 1;
}

/* ---- Open edges ----
 *
 * An edge is closed if another triangle has the same two ends, and lies on its other side in plan.
 * Ends are compared by place, so it does not matter whether triangles share their points. An
 * upright triangle covers nothing, and has no open edge. */

#define NO_EDGE (-1)

/* An edge in plan, which runs so that its triangle is on the positive side. */
struct edge {
    const trundle_point3 *from, *to;
};

/* An edge's name is 8 times its triangle's number, plus twice its first corner, plus 1 if it runs
 * against the order of the corners. */
static void find_edge(const trundle_mesh *mesh, int32_t name, struct edge *edge) {
    const int32_t corner = name >> 1 & 3;
    const trundle_point3 *first = corner_of(mesh, name >> 3, corner);
    const trundle_point3 *second = corner_of(mesh, name >> 3, next_corner(corner));
    edge->from = name & 1 ? second : first;
    edge->to = name & 1 ? first : second;
}

static int32_t open_bit(int32_t name) {
    return ONE(NUMBER_BITS + (name >> 1 & 3));
}

static int32_t is_same_place(const trundle_point3 *a, const trundle_point3 *b) {
    return a->x == b->x && a->y == b->y && a->z == b->z;
}

/* The factor is 2^32 over the golden ratio, which spreads evenly spaced keys evenly. */
static uint32_t stir(uint32_t value) {
    value *= UINT32_C(2654435769);
    return value ^ value >> 15;
}

static uint32_t hash_of(const trundle_point3 *point) {
    return stir(stir(stir((uint32_t)point->x) + (uint32_t)point->z) + (uint32_t)point->y);
}

/* Closes the edge and its twin, or else leaves it open and in the table for a twin to find. */
static void match_edge(const trundle_mesh *mesh, int32_t *entries, int32_t name) {
    int32_t *table = entries + mesh->triangle_count;
    const uint32_t slots = 4 * mesh->triangle_count;
    struct edge edge;
    find_edge(mesh, name, &edge);
    entries[name >> 3] |= open_bit(name);
    uint32_t slot = (hash_of(edge.from) + hash_of(edge.to)) % slots;
    for (; table[slot] != NO_EDGE; slot = slot + 1 == slots ? 0 : slot + 1) {
        struct edge other;
        find_edge(mesh, table[slot], &other);
        if (is_same_place(edge.from, other.to) && is_same_place(edge.to, other.from)) {
            entries[name >> 3] &= ~open_bit(name);
            entries[table[slot] >> 3] &= ~open_bit(table[slot]);
            return;
        }
        if (is_same_place(edge.from, other.from) && is_same_place(edge.to, other.to)) {
            return;
        }
    }
    table[slot] = name;
}

/* Writes the entries, in the order of the triangles. */
static void find_open_edges(const trundle_mesh *mesh, int32_t *entries) {
    const int32_t count = (int32_t)mesh->triangle_count;
    for (int32_t i = 0; i < 5 * count; i++) {
        entries[i] = i < count ? i : NO_EDGE;
    }
    for (int32_t i = 0; i < count; i++) {
        const trundle_point3 *a = corner_of(mesh, i, 0);
        const trundle_point3 *b = corner_of(mesh, i, 1);
        const trundle_point3 *c = corner_of(mesh, i, 2);
        const int64_t area =
            trundle_product(b->x - a->x, c->z - a->z) - trundle_product(b->z - a->z, c->x - a->x);
        for (int32_t corner = 0; corner < 3 && area != 0; corner++) {
            match_edge(mesh, entries, 8 * i + 2 * corner + (area < 0));
        }
    }
}

/* ---- The order ----
 *
 * From the top level down, each block is split across its longer side. While that goes on, each
 * entry has the x and z of its triangle's middle beside it. */

enum { MIDDLE_X, MIDDLE_Z, ENTRY, RECORD_WORDS };

static void swap_records(int32_t *a, int32_t *b) {
    for (int32_t i = 0; i < RECORD_WORDS; i++) {
        const int32_t kept = a[i];
        a[i] = b[i];
        b[i] = kept;
    }
}

/* Arranges the records so that none before `split` has a greater key than any from there on. The
 * keys are from low to high, and each pass halves that range, so no order of input is slow. */
static void split_records(int32_t *first, const int32_t *split, const int32_t *end, int32_t key,
                          int32_t low, int32_t high) {
    while (low < high && first < split && split < end) {
        const int32_t pivot = low + (high - low) / 2;
        int32_t *higher = first;
        for (int32_t *record = first; record < end; record += RECORD_WORDS) {
            if (record[key] <= pivot) {
                swap_records(record, higher);
                higher += RECORD_WORDS;
            }
        }
        if (higher <= split) {
            first = higher;
            low = pivot + 1;
        } else {
            end = higher;
            high = pivot;
        }
    }
}

static void split_block(int32_t *first, const int32_t *split, int32_t *end) {
    int32_t low[2];
    int32_t high[2];
    for (int32_t key = MIDDLE_X; key <= MIDDLE_Z; key++) {
        low[key] = high[key] = first[key];
        for (const int32_t *record = first; record < end; record += RECORD_WORDS) {
            low[key] = least(low[key], record[key]);
            high[key] = greatest(high[key], record[key]);
        }
    }
    const int32_t key = high[MIDDLE_Z] - low[MIDDLE_Z] > high[MIDDLE_X] - low[MIDDLE_X];
    split_records(first, split, end, key, low[key], high[key]);
}

static void order_entries(const trundle_mesh *mesh, int32_t *entries) {
    const int32_t count = (int32_t)mesh->triangle_count;
    int32_t *records = entries + count;
    for (int32_t i = 0; i < count; i++) {
        int32_t *record = &records[RECORD_WORDS * i];
        record[MIDDLE_X] = record[MIDDLE_Z] = 0;
        record[ENTRY] = entries[i];
        for (int32_t corner = 0; corner < 3; corner++) { /* 3/8 of it, so that differences fit */
            record[MIDDLE_X] += corner_of(mesh, i, corner)->x >> 3;
            record[MIDDLE_Z] += corner_of(mesh, i, corner)->z >> 3;
        }
    }
    for (int32_t half = TRUNDLE_MAX_MESH_TRIANGLES / 2; half >= LEAF_SIZE; half /= 2) {
        for (int32_t first = 0; first + half < count; first += 2 * half) {
            split_block(&records[RECORD_WORDS * first], &records[RECORD_WORDS * (first + half)],
                        &records[RECORD_WORDS * least(first + 2 * half, count)]);
        }
    }
    for (int32_t i = 0; i < count; i++) {
        entries[i] = records[RECORD_WORDS * i + ENTRY];
    }
}

/* ---- The boxes ---- */

static void empty_box(q16 *box) {
    box[BOX_WEST] = box[BOX_NORTH] = Q16_MAX;
    box[BOX_EAST] = box[BOX_SOUTH] = Q16_MIN;
}

static void widen_box(q16 *box, q16 x, q16 z) {
    box[BOX_WEST] = least(box[BOX_WEST], x);
    box[BOX_NORTH] = least(box[BOX_NORTH], z);
    box[BOX_EAST] = greatest(box[BOX_EAST], x);
    box[BOX_SOUTH] = greatest(box[BOX_SOUTH], z);
}

/* Each leaf's box widens that of every block that it is in. */
static void write_boxes(const trundle_mesh *mesh, int32_t *index) {
    const uint32_t leaves = count_leaves(mesh);
    for (uint32_t place = place_of_box(mesh, 0, 1); place < length_of_index(mesh);
         place += BOX_WORDS) {
        empty_box(&index[place]);
    }
    for (uint32_t i = 0; i < mesh->triangle_count; i++) {
        for (int32_t corner = 0; corner < 3; corner++) {
            const trundle_point3 *point = corner_of(mesh, index[INDEX_HEADER + i], corner);
            widen_box(&index[place_of_box(mesh, i / LEAF_SIZE, 1)], point->x, point->z);
        }
    }
    for (uint32_t leaf = 0; leaf < leaves; leaf++) {
        const q16 *own = &index[place_of_box(mesh, leaf, 1)];
        for (uint32_t size = 2; size / 2 < leaves; size *= 2) {
            const uint32_t first = leaf & ~(size - 1);
            if (first + size / 2 < leaves) {
                q16 *box = &index[place_of_box(mesh, first, size)];
                widen_box(box, own[BOX_WEST], own[BOX_NORTH]);
                widen_box(box, own[BOX_EAST], own[BOX_SOUTH]);
            }
        }
    }
}

trundle_status trundle_mesh_index(trundle_mesh *mesh, int32_t *room, uint32_t length) {
    if (mesh == NULL || mesh->points == NULL || mesh->triangles == NULL || room == NULL) {
        return TRUNDLE_NULL_ARGUMENT;
    }
    const uint32_t count = mesh->triangle_count;
    if (count == 0 || count > TRUNDLE_MAX_MESH_TRIANGLES ||
        length < TRUNDLE_MESH_INDEX_LENGTH(count)) {
        return TRUNDLE_BAD_MESH;
    }
    for (uint32_t i = 0; i < count; i++) {
        if (!is_triangle(mesh, &mesh->triangles[i])) {
            return TRUNDLE_BAD_MESH;
        }
    }
    find_open_edges(mesh, room + INDEX_HEADER);
    order_entries(mesh, room + INDEX_HEADER);
    write_boxes(mesh, room);
    room[INDEX_VERSION] = TRUNDLE_MESH_INDEX_VERSION;
    room[INDEX_TRIANGLES] = (int32_t)count;
    room[INDEX_POINTS] = (int32_t)mesh->point_count;
    mesh->index = room;
    mesh->index_length = length_of_index(mesh);
    return TRUNDLE_OK;
}
