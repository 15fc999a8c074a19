/* Triangles from scattered points, with breaklines as edges.
 *
 * Delaunay's triangles come by Lawson's method: put each point into the triangle that holds it, and
 * flip the edges round it until all are Delaunay. Each breakline is then forced in by Sloan's: flip
 * the edges that cross it until none does, and make the new ones Delaunay again.
 * Places are whole LSBs, as the core will have them, so that every test of a side is exact. */
#include "lib/base/array.h"
#include "lib/read/surfaces/readers.h"

#include <glib.h>
#include <stdlib.h>

#define NONE UINT32_MAX

/* m. Levels at one place may differ by the first, as repeated shots do. A crossing within the
 * second of a point is at that point. */
#define LEVEL_SLACK 0.01
#define PLAN_SLACK 0.001

/* A triangle whose sides are this many spans away keeps every real point inside. */
#define SURROUND_SPANS 30

enum { MAX_SCATTERED_POINTS = 2000000, MAX_STRIDE = 1 << 20, SURROUND = 3 };

/* Steps of work that a point may cost, and that any file may. */
enum { WORK_EACH = 500, WORK_ANYWAY = 100000000 };

/* One side of a triangle. Those of triangle t are 3t, 3t + 1 and 3t + 2, anticlockwise. */
struct half_edge {
    uint32_t from;
    uint32_t twin; /* the same edge the other way, or NONE outside the surround */
    bool is_break;
};

struct mesh_node {
    struct vector at; /* LSB, in plan */
    uint32_t point;   /* among the surface's; NONE for the surround */
    uint32_t edge;    /* one that leaves it */
};

struct pair_list {
    struct point_pair *items;
    size_t count, capacity;
};

struct triangulation {
    struct surface *surface;
    struct mesh_node *nodes;
    struct half_edge *edges;
    uint32_t *doubtful; /* edges that may not be Delaunay */
    size_t node_count, node_capacity, edge_count, edge_capacity, doubtful_count, doubtful_capacity;
    struct pair_list pending,
        crossed; /* breaklines, and the edges that cross one, by their nodes */
    int64_t work_left;
    bool is_full; /* memory has run out */
};

/* ---- Geometry ---- */

/* Positive if c is left of the line from a to b. Kahan's determinant has the right sign. */
static double side_of(const struct triangulation *mesh, uint32_t a, uint32_t b, uint32_t c) {
    struct vector u = minus(mesh->nodes[b].at, mesh->nodes[a].at);
    struct vector v = minus(mesh->nodes[c].at, mesh->nodes[a].at);
    double product = u.y * v.x;
    return fma(u.x, v.y, -product) + fma(-u.y, v.x, product);
}

static bool parts(const struct triangulation *mesh, struct point_pair line, uint32_t p,
                  uint32_t q) {
    return side_of(mesh, line.from, line.to, p) * side_of(mesh, line.from, line.to, q) < 0;
}

/* Past its start and up to its end, to within the rounding of a crossing. */
static bool is_on_line(const struct triangulation *mesh, struct point_pair line, uint32_t node) {
    struct vector way = minus(mesh->nodes[line.to].at, mesh->nodes[line.from].at);
    double along = dot(minus(mesh->nodes[node].at, mesh->nodes[line.from].at), way);
    return node == line.to || (along > 0 && along < dot(way, way) &&
                               fabs(side_of(mesh, line.from, line.to, node)) <= 2 * norm(way));
}

/* The cosine and the sine of the angle that faces an edge, both times the same length. */
static struct vector angle_at(const struct triangulation *mesh, uint32_t apex,
                              struct point_pair edge) {
    struct vector u = minus(mesh->nodes[edge.from].at, mesh->nodes[apex].at);
    struct vector v = minus(mesh->nodes[edge.to].at, mesh->nodes[apex].at);
    return (struct vector){dot(u, v), fabs(cross(u, v))};
}

/* The own point of a line that is nearest to a place. */
static struct vector3 point_along(const struct triangulation *mesh, struct point_pair line,
                                  struct vector at) {
    const struct mesh_node *from = &mesh->nodes[line.from];
    const struct mesh_node *to = &mesh->nodes[line.to];
    struct vector way = minus(to->at, from->at);
    return between3(mesh->surface->points[from->point], mesh->surface->points[to->point],
                    dot(minus(at, from->at), way) / dot(way, way));
}

static bool check_levels(const struct surface *surface, struct vector3 one, struct vector3 other) {
    double unit = unit_in_metres(surface->units[0]);
    return fabs(one.z - other.z) <= LEVEL_SLACK ||
           read_fail(surface,
                     "it has two levels, %.0f mm apart, at east %.12g, north %.12g; mend that, or "
                     "for an upright face set its top back by 1 mm",
                     fabs(one.z - other.z) * 1000, one.x / unit, one.y / unit);
}

/* ---- Edges ---- */

static bool can_go_on(struct triangulation *mesh) {
    return !mesh->is_full && --mesh->work_left > 0;
}

static void push(struct triangulation *mesh, struct pair_list *list, struct point_pair pair) {
    mesh->is_full |= !ARRAY_PUSH(list->items, list->capacity, list->count, pair);
}

static uint32_t after(uint32_t edge) {
    return edge % 3 == 2 ? edge - 2 : edge + 1;
}

static uint32_t before(uint32_t edge) {
    return edge % 3 == 0 ? edge + 2 : edge - 1;
}

static struct point_pair ends_of(const struct triangulation *mesh, uint32_t edge) {
    return (struct point_pair){mesh->edges[edge].from, mesh->edges[after(edge)].from};
}

/* The apexes on its left and its right. */
static struct point_pair apexes_of(const struct triangulation *mesh, uint32_t edge) {
    return (struct point_pair){mesh->edges[before(edge)].from,
                               mesh->edges[before(mesh->edges[edge].twin)].from};
}

/* Positive if the node is on the side of the edge's own triangle. */
static double side_of_edge(const struct triangulation *mesh, uint32_t edge, uint32_t node) {
    return side_of(mesh, mesh->edges[edge].from, mesh->edges[after(edge)].from, node);
}

/* Either way round. It is sought round an end that is not of the surround. */
static uint32_t edge_between(struct triangulation *mesh, struct point_pair ends) {
    const bool is_turned = mesh->nodes[ends.from].point == NONE;
    uint32_t edge = mesh->nodes[is_turned ? ends.to : ends.from].edge;
    while (ends_of(mesh, edge).to != (is_turned ? ends.from : ends.to) && can_go_on(mesh)) {
        edge = mesh->edges[before(edge)].twin;
    }
    return edge;
}

static void mark_break(struct triangulation *mesh, uint32_t edge, bool is_break) {
    mesh->edges[edge].is_break = mesh->edges[mesh->edges[edge].twin].is_break = is_break;
}

/* Stores a side, and tells its twin and its node where it now is. */
static void put(struct triangulation *mesh, uint32_t edge, struct half_edge side) {
    mesh->edges[edge] = side;
    mesh->nodes[side.from].edge = edge;
    if (side.twin != NONE) {
        mesh->edges[side.twin].twin = edge;
    }
}

/* The same for a side whose triangle has changed, which puts it in doubt. */
static void put_in_doubt(struct triangulation *mesh, uint32_t edge, struct half_edge side) {
    put(mesh, edge, side);
    mesh->is_full |=
        !ARRAY_PUSH(mesh->doubtful, mesh->doubtful_capacity, mesh->doubtful_count, edge);
}

/* Joins an edge's apexes in its place. Returns the new edge. */
static uint32_t flip(struct triangulation *mesh, uint32_t edge) {
    const uint32_t twin = mesh->edges[edge].twin;
    const struct half_edge left = mesh->edges[before(edge)];
    const struct half_edge right = mesh->edges[before(twin)];
    put_in_doubt(mesh, edge, right);
    put_in_doubt(mesh, twin, left);
    put_in_doubt(mesh, after(edge), mesh->edges[after(edge)]);
    put_in_doubt(mesh, after(twin), mesh->edges[after(twin)]);
    put(mesh, before(edge), (struct half_edge){left.from, before(twin), false});
    put(mesh, before(twin), (struct half_edge){right.from, before(edge), false});
    return before(edge);
}

/* Lawson's flips: an edge is Delaunay if the angles that face it come to no more than pi. */
static void restore_delaunay(struct triangulation *mesh) {
    while (mesh->doubtful_count > 0 && can_go_on(mesh)) {
        const uint32_t edge = mesh->doubtful[--mesh->doubtful_count];
        if (mesh->edges[edge].twin == NONE || mesh->edges[edge].is_break) {
            continue;
        }
        const struct point_pair ends = ends_of(mesh, edge);
        const struct point_pair apexes = apexes_of(mesh, edge);
        struct vector sum =
            turned(angle_at(mesh, apexes.from, ends), angle_at(mesh, apexes.to, ends));
        if (sum.y < -1e-9 * fabs(sum.x) && parts(mesh, apexes, ends.from, ends.to)) {
            flip(mesh, edge);
        }
    }
}

/* ---- Points ---- */

/* Joins a node to the corners of an edge's triangle; and if it `is_on` the edge, to the far apex.
 */
static void join_node(struct triangulation *mesh, uint32_t node, uint32_t edge, bool is_on) {
    const uint32_t first = (uint32_t)mesh->edge_count;
    if (!ARRAY_RESERVE(mesh->edges, mesh->edge_capacity, mesh->edge_count + 6)) {
        mesh->is_full = true;
        return;
    }
    mesh->edge_count += 6;
    const uint32_t bases[] = {edge, first, first + 3};
    const struct half_edge sides[] = {mesh->edges[edge], mesh->edges[after(edge)],
                                      mesh->edges[before(edge)]};
    for (size_t i = 0; i < 3; i++) {
        const size_t next = (i + 1) % 3;
        put_in_doubt(mesh, bases[i], sides[i]);
        put(mesh, after(bases[i]),
            (struct half_edge){sides[next].from, before(bases[next]), false});
        put(mesh, before(bases[next]), (struct half_edge){node, after(bases[i]), false});
    }
    if (is_on) {
        flip(mesh, edge);
    }
}

/* Walks from a node that is in the mesh, crossing any side that the new one is beyond. */
static void insert_node(struct triangulation *mesh, uint32_t node, uint32_t start) {
    uint32_t edge = mesh->nodes[start].edge;
    uint32_t touched = NONE;
    for (int passed = 0; passed < 3; passed++, edge = after(edge)) {
        const double side = side_of_edge(mesh, edge, node);
        if (!can_go_on(mesh)) {
            return;
        }
        touched = side == 0 ? edge : touched;
        if (side < 0) {
            edge = mesh->edges[edge].twin;
            touched = NONE;
            passed = 0;
        }
    }
    join_node(mesh, node, touched == NONE ? edge : touched, touched != NONE);
    restore_delaunay(mesh);
}

/* ---- Breaklines ---- */

/* Puts the two halves of a breakline, through a node, on the list in its place. */
static bool split_at(struct triangulation *mesh, struct point_pair line, uint32_t node) {
    push(mesh, &mesh->pending, (struct point_pair){line.from, node});
    push(mesh, &mesh->pending, (struct point_pair){node, line.to});
    return check_levels(mesh->surface, mesh->surface->points[mesh->nodes[node].point],
                        point_along(mesh, line, mesh->nodes[node].at));
}

/* A new node on an edge; or NONE, if rounding has put it beyond the edge's two triangles. */
static uint32_t add_node(struct triangulation *mesh, uint32_t edge, struct vector at) {
    const uint32_t node = (uint32_t)mesh->node_count;
    const uint32_t twin = mesh->edges[edge].twin;
    const uint32_t ring[] = {after(edge), before(edge), after(twin), before(twin)};
    mesh->is_full |=
        !surface_add_point(mesh->surface, point_along(mesh, ends_of(mesh, edge), at)) ||
        !ARRAY_PUSH(mesh->nodes, mesh->node_capacity, mesh->node_count,
                    (struct mesh_node){at, (uint32_t)mesh->surface->point_count - 1, NONE});
    for (size_t i = 0; i < COUNT_OF(ring); i++) {
        if (mesh->is_full || side_of_edge(mesh, ring[i], node) <= 0) {
            return NONE;
        }
    }
    join_node(mesh, node, edge, true);
    return node;
}

/* Two breaklines that cross both go through a node there. */
static bool join_crossing(struct triangulation *mesh, struct point_pair line, uint32_t crossing) {
    const struct point_pair edge = ends_of(mesh, crossing);
    double side = side_of(mesh, line.from, line.to, edge.from);
    double share = side / (side - side_of(mesh, line.from, line.to, edge.to));
    struct vector at = between(mesh->nodes[edge.from].at, mesh->nodes[edge.to].at, share);
    const uint32_t ends[] = {edge.from, edge.to, line.from, line.to};
    uint32_t node = NONE;
    double nearest = PLAN_SLACK * Q16_ONE;
    for (size_t i = 0; i < COUNT_OF(ends); i++) {
        double distance = norm(minus(mesh->nodes[ends[i]].at, at));
        node = distance < nearest ? ends[i] : node;
        nearest = lesser(nearest, distance);
    }
    mark_break(mesh, crossing, false);
    node =
        node == NONE ? add_node(mesh, crossing, (struct vector){round(at.x), round(at.y)}) : node;
    if (node == NONE) {
        mesh->work_left = 0;
        return true;
    }
    return split_at(mesh, line, node) && split_at(mesh, edge, node);
}

/* The far side of the triangle in which a line leaves its first node, from right to left. If a
 * neighbour is on the line, it is `*met` instead. */
static uint32_t first_crossing(struct triangulation *mesh, struct point_pair line, uint32_t *met) {
    uint32_t crossing = NONE;
    uint32_t edge = mesh->nodes[line.from].edge;
    do {
        const struct point_pair far = ends_of(mesh, after(edge));
        if (is_on_line(mesh, line, far.from) && (*met == NONE || *met == line.to)) {
            *met = far.from;
        } else if (side_of(mesh, line.from, line.to, far.from) < 0 &&
                   side_of(mesh, line.from, line.to, far.to) > 0) {
            crossing = after(edge);
        }
        edge = mesh->edges[before(edge)].twin;
    } while (edge != mesh->nodes[line.from].edge && can_go_on(mesh));
    return crossing;
}

/* An edge whose four corners are not convex waits for its next turn. */
static void flip_crossed(struct triangulation *mesh, struct point_pair line) {
    for (size_t i = 0; i < mesh->crossed.count && can_go_on(mesh); i++) {
        struct point_pair ends = mesh->crossed.items[i];
        uint32_t edge = edge_between(mesh, ends);
        if (can_go_on(mesh) && parts(mesh, apexes_of(mesh, edge), ends.from, ends.to)) {
            edge = flip(mesh, edge);
            ends = ends_of(mesh, edge);
            put_in_doubt(mesh, edge, mesh->edges[edge]);
        }
        if (parts(mesh, line, ends.from, ends.to)) {
            push(mesh, &mesh->crossed, ends);
        }
    }
    mark_break(mesh, edge_between(mesh, line), true);
    restore_delaunay(mesh);
}

static bool force_edge(struct triangulation *mesh, struct point_pair line) {
    uint32_t met = NONE;
    uint32_t crossing = first_crossing(mesh, line, &met);
    mesh->crossed.count = 0;
    while (met == NONE) {
        if (crossing == NONE || mesh->edges[crossing].twin == NONE || !can_go_on(mesh)) {
            mesh->work_left = 0;
            return true;
        }
        if (mesh->edges[crossing].is_break) {
            return join_crossing(mesh, line, crossing);
        }
        push(mesh, &mesh->crossed, ends_of(mesh, crossing));
        const uint32_t back = mesh->edges[crossing].twin;
        const uint32_t apex = apexes_of(mesh, crossing).to;
        met = is_on_line(mesh, line, apex) ? apex : NONE;
        crossing = side_of(mesh, line.from, line.to, apex) < 0 ? before(back) : after(back);
    }
    if (met != line.to) {
        return split_at(mesh, line, met);
    }
    flip_crossed(mesh, line);
    return true;
}

/* ---- The whole ---- */

/* Morton's order, in which neighbours are near: the axis with the highest differing bit decides. */
static int compare_places(const void *one, const void *other) {
    const struct mesh_node *a = one;
    const struct mesh_node *b = other;
    uint32_t in_x = (uint32_t)(a->at.x + 0x1p31) ^ (uint32_t)(b->at.x + 0x1p31);
    uint32_t in_y = (uint32_t)(a->at.y + 0x1p31) ^ (uint32_t)(b->at.y + 0x1p31);
    double order = in_x < in_y && in_x < (in_x ^ in_y) ? a->at.y - b->at.y : a->at.x - b->at.x;
    return order != 0 ? (order > 0) - (order < 0) : (a->point > b->point) - (a->point < b->point);
}

/* One node for each place, at the highest of its levels, and the breaklines between those nodes. */
static bool make_nodes(struct triangulation *mesh, uint32_t *node_of_point) {
    struct surface *surface = mesh->surface;
    for (uint32_t i = 0; i < surface->point_count; i++) {
        struct vector own = {surface->points[i].x, surface->points[i].y};
        struct vector at = scaled(frame_to_plan(&surface->frame, own), Q16_ONE);
        if (!(greater(fabs(at.x), fabs(at.y)) <= (SURFACE_MAX_SPAN / 2.0 + 1000) * Q16_ONE)) {
            return read_fail(surface, "it spans over %d m; has it a stray point?",
                             SURFACE_MAX_SPAN);
        }
        mesh->nodes[i] = (struct mesh_node){{round(at.x), round(at.y)}, i, NONE};
    }
    qsort(mesh->nodes, surface->point_count, sizeof *mesh->nodes, compare_places);
    for (size_t i = 0; i < surface->point_count; i++) {
        struct mesh_node node = mesh->nodes[i];
        if (i == 0 || norm(minus(node.at, mesh->nodes[mesh->node_count - 1].at)) > 0) {
            mesh->nodes[mesh->node_count++] = node;
        }
        struct vector3 *kept = &surface->points[mesh->nodes[mesh->node_count - 1].point];
        if (!check_levels(surface, *kept, surface->points[node.point])) {
            return false;
        }
        kept->z = greater(kept->z, surface->points[node.point].z);
        node_of_point[node.point] = (uint32_t)mesh->node_count - 1;
    }
    for (size_t i = 0; i < surface->break_count; i++) {
        const struct point_pair *line = &surface->breaks[i];
        push(mesh, &mesh->pending,
             (struct point_pair){node_of_point[line->from], node_of_point[line->to]});
    }
    return true;
}

/* Points go in from coarse to fine, which keeps both the walks and the runs of flips short. */
static bool make_delaunay(struct triangulation *mesh) {
    const uint32_t count = (uint32_t)mesh->node_count;
    struct vector first = mesh->nodes[0].at;
    double reach = 1;
    for (size_t i = 0; i < count; i++) {
        reach = greater(reach, SURROUND_SPANS * norm(minus(mesh->nodes[i].at, first)));
    }
    const struct vector ways[SURROUND] = {{0, 2}, {-2, -1}, {2, -1}};
    for (uint32_t i = 0; i < SURROUND; i++) {
        mesh->nodes[mesh->node_count++] =
            (struct mesh_node){plus(first, scaled(ways[i], round(reach))), NONE, i};
        mesh->edges[mesh->edge_count++] = (struct half_edge){count + i, NONE, false};
    }
    join_node(mesh, 0, 0, false);
    for (uint32_t stride = MAX_STRIDE; stride > 0; stride /= 2) {
        for (uint32_t i = stride; i < count && can_go_on(mesh); i += 2 * stride) {
            insert_node(mesh, i, i - stride);
        }
    }
    return mesh->work_left > 0 ||
           read_fail(mesh->surface, "too many of its points lie along one line; thin them out, or "
                                    "for ground along a line, use {profile}");
}

/* Each comes with its first node, so that neighbours stay near one another in memory. */
static bool keep_triangles(const struct triangulation *mesh) {
    const struct mesh_node *nodes = mesh->nodes;
    bool kept = true;
    for (uint32_t node = 0; node < mesh->node_count; node++) {
        for (uint32_t edge = nodes[node].edge; kept && nodes[node].point != NONE;) {
            const struct point_pair far = ends_of(mesh, after(edge));
            const trundle_triangle face = {
                {nodes[node].point, nodes[far.from].point, nodes[far.to].point}};
            kept = node > MIN(far.from, far.to) || MAX(face.corners[1], face.corners[2]) == NONE ||
                   surface_add_triangle(mesh->surface, face);
            edge = mesh->edges[before(edge)].twin;
            if (edge == nodes[node].edge) {
                break;
            }
        }
    }
    return kept && (mesh->surface->triangle_count > 0 ||
                    read_fail(mesh->surface, "its points lie along one line; for ground along a "
                                             "line, use {profile}"));
}

bool surface_triangulate(struct surface *surface) {
    size_t room = surface->point_count + SURROUND;
    if (surface->point_count > MAX_SCATTERED_POINTS) {
        return read_fail(surface, "its points are scattered, and the limit for those is %d",
                         MAX_SCATTERED_POINTS);
    }
    struct triangulation mesh = {.surface = surface,
                                 .nodes = calloc(room, sizeof *mesh.nodes),
                                 .edges = calloc(6 * room, sizeof *mesh.edges),
                                 .node_capacity = room,
                                 .edge_capacity = 6 * room,
                                 .work_left = WORK_ANYWAY + WORK_EACH * (int64_t)room};
    uint32_t *node_of_point = calloc(room, sizeof *node_of_point);
    bool made =
        ((mesh.nodes && mesh.edges && node_of_point) || diag_no_memory(surface->diagnostics)) &&
        make_nodes(&mesh, node_of_point) && make_delaunay(&mesh);
    while (made && mesh.pending.count > 0 && can_go_on(&mesh)) {
        struct point_pair line = mesh.pending.items[--mesh.pending.count];
        made = line.from == line.to || force_edge(&mesh, line);
    }
    made = made && (!mesh.is_full || diag_no_memory(surface->diagnostics)) &&
           (mesh.work_left > 0 ||
            read_fail(surface, "its breaklines run over one another, or cross too many points")) &&
           keep_triangles(&mesh);
    free(node_of_point);
    free(mesh.nodes);
    free(mesh.edges);
    free(mesh.pending.items);
    free(mesh.crossed.items);
    free(mesh.doubtful);
    return made;
}
