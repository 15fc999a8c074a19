/* Triangles from scattered points, with breaklines as edges.
 *
 * Delaunay's triangles come by Lawson's method: put each point into the triangle that holds it, and
 * flip the edges round it until all are Delaunay. Each breakline is then forced in by Sloan's: flip
 * the edges that cross it until none does, and make the new ones Delaunay again.
 * Places are whole LSBs, as the core will have them, so that every test of a side is exact. */
#include "lib/base/array.h"
#include "lib/read/surfaces/readers.h"

#include <stdlib.h>

#define NONE UINT32_MAX

/* m. Levels at one place may differ by the first, as repeated shots do. A crossing within the
 * second of a point is at that point. */
#define LEVEL_SLACK 0.01
#define PLAN_SLACK 0.001

/* Four more points, this many spans away, keep every real one inside. */
#define SURROUND_SPANS 30

enum { MAX_SCATTERED_POINTS = 2000000, MAX_STRIDE = 1 << 20, SURROUND = 4 };

/* Steps of work that a point or a breakline may cost, and that any file may. */
enum { WORK_EACH = 2000, WORK_ANYWAY = 200000000 };

/* One direction of an edge, listed under the node that it leaves. But the surround may be joined to
 * very many, so an edge from there is listed under its other end, as going to `from | INWARD`. */
#define INWARD 0x80000000U

struct half_edge {
    uint32_t to, next;
    uint32_t apex; /* of the triangle on its left */
    bool is_break;
};

struct mesh_node {
    struct vector at; /* LSB, in plan */
    uint32_t point;   /* among the surface's; NONE for the surround */
    uint32_t edges;   /* the first that leaves it */
};

struct pair_list {
    struct point_pair *items;
    size_t count, capacity;
};

struct triangulation {
    struct surface *surface;
    struct mesh_node *nodes;
    struct half_edge *edges;
    size_t node_count, node_capacity, edge_count, edge_capacity;
    struct pair_list pending, crossed, doubtful; /* pairs of nodes */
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

static double angle_at(const struct triangulation *mesh, uint32_t apex, struct point_pair edge) {
    struct vector u = minus(mesh->nodes[edge.from].at, mesh->nodes[apex].at);
    struct vector v = minus(mesh->nodes[edge.to].at, mesh->nodes[apex].at);
    return atan2(fabs(cross(u, v)), dot(u, v));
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

static void push(struct triangulation *mesh, struct pair_list *list, uint32_t from, uint32_t to) {
    mesh->is_full |=
        !ARRAY_PUSH(list->items, list->capacity, list->count, (struct point_pair){from, to});
}

static struct point_pair as_listed(const struct triangulation *mesh, uint32_t from, uint32_t to) {
    bool is_inward = mesh->nodes[from].point == NONE;
    return is_inward ? (struct point_pair){to, from | INWARD} : (struct point_pair){from, to};
}

/* The link that holds an edge's number, or else the NONE at the end of its node's list. */
static uint32_t *find_link(struct triangulation *mesh, uint32_t from, uint32_t to) {
    struct point_pair listed = as_listed(mesh, from, to);
    uint32_t *link = &mesh->nodes[listed.from].edges;
    while (*link != NONE && mesh->edges[*link].to != listed.to) {
        link = &mesh->edges[*link].next;
        mesh->work_left--;
    }
    return link;
}

static struct half_edge edge_of(struct triangulation *mesh, uint32_t from, uint32_t to) {
    uint32_t index = *find_link(mesh, from, to);
    return index == NONE ? (struct half_edge){NONE, NONE, NONE, false} : mesh->edges[index];
}

static void mark_break(struct triangulation *mesh, struct point_pair edge, bool is_break) {
    mesh->edges[*find_link(mesh, edge.from, edge.to)].is_break = is_break;
    mesh->edges[*find_link(mesh, edge.to, edge.from)].is_break = is_break;
}

/* Anticlockwise. It takes the place of any triangle on the same side of one of its edges. */
static void set_triangle(struct triangulation *mesh, uint32_t a, uint32_t b, uint32_t c) {
    const uint32_t corners[] = {a, b, c, a, b};
    mesh->is_full |= !ARRAY_RESERVE(mesh->edges, mesh->edge_capacity, mesh->edge_count + 3);
    for (size_t i = 0; i < 3 && !mesh->is_full; i++) {
        uint32_t *link = find_link(mesh, corners[i], corners[i + 1]);
        if (*link == NONE) {
            *link = (uint32_t)mesh->edge_count++;
            mesh->edges[*link] = (struct half_edge){
                .to = as_listed(mesh, corners[i], corners[i + 1]).to, .next = NONE};
        }
        mesh->edges[*link].apex = corners[i + 2];
    }
}

static void remove_edge(struct triangulation *mesh, struct point_pair edge) {
    uint32_t *link = find_link(mesh, edge.from, edge.to);
    *link = mesh->edges[*link].next;
    link = find_link(mesh, edge.to, edge.from);
    *link = mesh->edges[*link].next;
}

/* The apexes on its left and its right. */
static struct point_pair apexes_of(struct triangulation *mesh, struct point_pair edge) {
    return (struct point_pair){edge_of(mesh, edge.from, edge.to).apex,
                               edge_of(mesh, edge.to, edge.from).apex};
}

/* Joins the apexes in its place, unless the four corners are not convex. */
static bool flip(struct triangulation *mesh, struct point_pair edge, struct point_pair apexes) {
    if (!parts(mesh, apexes, edge.from, edge.to)) {
        return false;
    }
    remove_edge(mesh, edge);
    set_triangle(mesh, apexes.from, edge.from, apexes.to);
    set_triangle(mesh, apexes.to, edge.to, apexes.from);
    return true;
}

static bool can_go_on(const struct triangulation *mesh) {
    return !mesh->is_full && mesh->work_left > 0;
}

/* Lawson's flips: an edge is Delaunay if the angles that face it come to no more than pi. */
static void restore_delaunay(struct triangulation *mesh) {
    while (mesh->doubtful.count > 0 && can_go_on(mesh)) {
        struct point_pair edge = mesh->doubtful.items[--mesh->doubtful.count];
        struct point_pair apexes = apexes_of(mesh, edge);
        if (apexes.from != NONE && apexes.to != NONE &&
            !edge_of(mesh, edge.from, edge.to).is_break &&
            angle_at(mesh, apexes.from, edge) + angle_at(mesh, apexes.to, edge) > M_PI + 1e-9 &&
            flip(mesh, edge, apexes)) {
            push(mesh, &mesh->doubtful, edge.from, apexes.from);
            push(mesh, &mesh->doubtful, edge.from, apexes.to);
            push(mesh, &mesh->doubtful, edge.to, apexes.from);
            push(mesh, &mesh->doubtful, edge.to, apexes.to);
        }
    }
}

/* ---- Points ---- */

/* The ring is anticlockwise, and ends with its first corner again. */
static void join_to_ring(struct triangulation *mesh, uint32_t node, const uint32_t *ring,
                         size_t sides) {
    for (size_t i = 0; i < sides; i++) {
        set_triangle(mesh, ring[i], ring[i + 1], node);
        push(mesh, &mesh->doubtful, ring[i], ring[i + 1]);
    }
}

/* Joins a node on an edge to the edge's apexes. False if rounding has put it beyond them. */
static bool split_edge(struct triangulation *mesh, struct point_pair edge, uint32_t node) {
    struct point_pair apexes = apexes_of(mesh, edge);
    const uint32_t ring[] = {edge.from, apexes.to, edge.to, apexes.from, edge.from};
    for (size_t i = 0; i < 4; i++) {
        if (side_of(mesh, ring[i], ring[i + 1], node) <= 0) {
            return false;
        }
    }
    remove_edge(mesh, edge);
    join_to_ring(mesh, node, ring, 4);
    return true;
}

/* Walks from a node that is in the mesh, always crossing a side that the new one is on or beyond.
 */
static void insert_node(struct triangulation *mesh, uint32_t node, uint32_t start) {
    struct point_pair edge = {start, mesh->edges[mesh->nodes[start].edges].to & ~INWARD};
    if (side_of(mesh, edge.from, edge.to, node) < 0) {
        edge = (struct point_pair){edge.to, edge.from};
    }
    while (can_go_on(mesh)) {
        uint32_t apex = edge_of(mesh, edge.from, edge.to).apex;
        mesh->work_left--;
        if (side_of(mesh, edge.to, apex, node) <= 0) {
            edge.from = apex;
        } else if (side_of(mesh, apex, edge.from, node) <= 0) {
            edge.to = apex;
        } else if (side_of(mesh, edge.from, edge.to, node) == 0) {
            (void)split_edge(mesh, edge, node); /* it is exactly on it */
            return;
        } else {
            join_to_ring(mesh, node, (const uint32_t[]){edge.from, edge.to, apex, edge.from}, 3);
            return;
        }
    }
}

/* ---- Breaklines ---- */

/* Puts the two halves of a breakline, through a node, on the list in its place. */
static bool split_at(struct triangulation *mesh, struct point_pair line, uint32_t node) {
    push(mesh, &mesh->pending, line.from, node);
    push(mesh, &mesh->pending, node, line.to);
    return check_levels(mesh->surface, mesh->surface->points[mesh->nodes[node].point],
                        point_along(mesh, line, mesh->nodes[node].at));
}

/* A new node on an edge, or NONE. */
static uint32_t add_node(struct triangulation *mesh, struct point_pair edge, struct vector at) {
    uint32_t node = (uint32_t)mesh->node_count;
    mesh->is_full |=
        !surface_add_point(mesh->surface, point_along(mesh, edge, at)) ||
        !ARRAY_PUSH(mesh->nodes, mesh->node_capacity, mesh->node_count,
                    (struct mesh_node){at, (uint32_t)mesh->surface->point_count - 1, NONE});
    return !mesh->is_full && split_edge(mesh, edge, node) ? node : NONE;
}

/* Two breaklines that cross both go through a node there. */
static bool join_crossing(struct triangulation *mesh, struct point_pair line,
                          struct point_pair edge) {
    double before = side_of(mesh, line.from, line.to, edge.from);
    double share = before / (before - side_of(mesh, line.from, line.to, edge.to));
    struct vector at = between(mesh->nodes[edge.from].at, mesh->nodes[edge.to].at, share);
    const uint32_t ends[] = {edge.from, edge.to, line.from, line.to};
    uint32_t node = NONE;
    double nearest = PLAN_SLACK * Q16_ONE;
    for (size_t i = 0; i < COUNT_OF(ends); i++) {
        double distance = norm(minus(mesh->nodes[ends[i]].at, at));
        node = distance < nearest ? ends[i] : node;
        nearest = lesser(nearest, distance);
    }
    mark_break(mesh, edge, false);
    node = node == NONE ? add_node(mesh, edge, (struct vector){round(at.x), round(at.y)}) : node;
    if (node == NONE) {
        mesh->work_left = 0;
        return true;
    }
    return split_at(mesh, line, node) && split_at(mesh, edge, node);
}

/* The far side of the triangle in which a line leaves its first node, from right to left. Or else,
 * as both ends, a neighbour that is on the line. */
static struct point_pair first_crossing(struct triangulation *mesh, struct point_pair line) {
    struct point_pair crossing = {NONE, NONE};
    for (uint32_t i = mesh->nodes[line.from].edges; i != NONE; i = mesh->edges[i].next) {
        struct half_edge edge = mesh->edges[i];
        if (edge.to & INWARD) {
            continue;
        }
        bool is_on = is_on_line(mesh, line, edge.to);
        if (is_on && edge.to != line.to) {
            return (struct point_pair){edge.to, edge.to};
        }
        if (is_on || (side_of(mesh, line.from, line.to, edge.to) < 0 &&
                      side_of(mesh, line.from, line.to, edge.apex) > 0)) {
            crossing = (struct point_pair){edge.to, is_on ? edge.to : edge.apex};
        }
    }
    return crossing;
}

static void flip_crossed(struct triangulation *mesh, struct point_pair line) {
    for (size_t i = 0; i < mesh->crossed.count && can_go_on(mesh); i++) {
        struct point_pair edge = mesh->crossed.items[i];
        struct point_pair apexes = apexes_of(mesh, edge);
        edge = flip(mesh, edge, apexes) ? apexes : edge;
        push(mesh, parts(mesh, line, edge.from, edge.to) ? &mesh->crossed : &mesh->doubtful,
             edge.from, edge.to);
        mesh->work_left -= 20;
    }
    if (can_go_on(mesh)) {
        mark_break(mesh, line, true);
        restore_delaunay(mesh);
    }
}

static bool force_edge(struct triangulation *mesh, struct point_pair line) {
    struct point_pair edge = first_crossing(mesh, line);
    mesh->crossed.count = 0;
    mesh->work_left -= 20;
    while (edge.from != edge.to && can_go_on(mesh)) {
        struct half_edge back = edge_of(mesh, edge.to, edge.from);
        if (back.is_break) {
            return join_crossing(mesh, line, edge);
        }
        push(mesh, &mesh->crossed, edge.from, edge.to);
        bool is_end = back.apex == NONE || is_on_line(mesh, line, back.apex);
        double side = is_end ? 0 : side_of(mesh, line.from, line.to, back.apex);
        edge =
            (struct point_pair){side <= 0 ? back.apex : edge.from, side >= 0 ? back.apex : edge.to};
    }
    mesh->work_left = edge.to == NONE ? 0 : mesh->work_left;
    if (edge.to != line.to && can_go_on(mesh)) {
        return split_at(mesh, line, edge.to);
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
        push(mesh, &mesh->pending, node_of_point[line->from], node_of_point[line->to]);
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
    const struct vector ways[SURROUND] = {{1, 0}, {0, 1}, {-1, 0}, {0, -1}};
    for (size_t i = 0; i < SURROUND; i++) {
        mesh->nodes[mesh->node_count++] =
            (struct mesh_node){plus(first, scaled(ways[i], round(reach))), NONE, NONE};
    }
    join_to_ring(mesh, 0, (const uint32_t[]){count, count + 1, count + 2, count + 3, count},
                 SURROUND);
    for (uint32_t stride = MAX_STRIDE; stride > 0; stride /= 2) {
        for (uint32_t i = stride; i < count && can_go_on(mesh); i += 2 * stride) {
            insert_node(mesh, i, i - stride);
            restore_delaunay(mesh);
        }
    }
    return mesh->work_left > 0 ||
           read_fail(mesh->surface, "too many of its points lie along one line; thin them out, or "
                                    "for ground along a line, use {profile}");
}

static bool keep_triangles(const struct triangulation *mesh) {
    const struct mesh_node *nodes = mesh->nodes;
    bool kept = true;
    for (uint32_t from = 0; from < mesh->node_count; from++) {
        for (uint32_t i = nodes[from].edges; kept && i != NONE; i = mesh->edges[i].next) {
            struct half_edge edge = mesh->edges[i];
            uint32_t a = nodes[from].point;
            uint32_t b = nodes[edge.to & ~INWARD].point;
            uint32_t c = nodes[edge.apex].point;
            kept = !(a < b && a < c && b != NONE && c != NONE) ||
                   surface_add_triangle(mesh->surface, (trundle_triangle){{a, b, c}});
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
                                 .node_capacity = room,
                                 .work_left = WORK_ANYWAY + WORK_EACH * (int64_t)room};
    uint32_t *node_of_point = calloc(room, sizeof *node_of_point);
    bool made = ((mesh.nodes && node_of_point) || diag_no_memory(surface->diagnostics)) &&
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
    free(mesh.doubtful.items);
    return made;
}
