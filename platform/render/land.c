#include "render/private.h"

/* Where the verge starts, as a share of the way to where it ends; and how far it lies over the
 * meadow, so that no crack shows. */
#define VERGE_FROM 0.6F
#define OVERLAP 0.995F

/* With no alpha, the shader paints road and grass. */
static const struct rgba painted = {0, 0, 0, 0};
static const struct rgba concrete = {205, 200, 190, 255};
static const struct rgba asphalt = {70, 72, 78, 255};
static const struct rgba topsoil = {214, 178, 132, 255};
static const struct rgba pale_soil = {226, 210, 184, 255};
static const struct rgba subsoil = {164, 126, 92, 255};

static vec3s at_depth(vec2s point, float z) {
    return xyz(point.x, point.y, z);
}

static vec2s normal_of(vec2s a, vec2s b) {
    return glms_vec2_normalize(xy(a.y - b.y, b.x - a.x));
}

/* The normal at one end of a segment, shared with the next segment unless they meet at a corner. */
static vec3s shading_normal(const struct outline *line, uint32_t segment, uint32_t end) {
    const vec2s *points = line->points;
    const uint32_t at = segment + end;
    vec2s normal = normal_of(points[segment], points[segment + 1]);
    if (at > 0 && at + 1 < line->count) {
        const vec2s other = normal_of(points[at - 1 + end], points[at + end]);
        const float longest =
            fmaxf(points[at].x - points[at - 1].x, points[at + 1].x - points[at].x);
        const bool short_pair = longest < points[line->count - 1].x / 24;
        if (line->smooth || (short_pair && glms_vec2_dot(normal, other) > 0.94F)) {
            /* The shorter segment is the nearer to the truth there. */
            const float own = points[segment + 1].x - points[segment].x;
            const float both = points[at + 1].x - points[at - 1].x;
            normal = glms_vec2_lerp(normal, other, both > 0 ? own / both : 0);
        }
    } else if (line->smooth) {
        normal = xy(at == 0 ? -line->lead_in : -line->lead_out, 1);
    }
    /* A real road's slopes are too slight to show in the light, so slight ones are steepened. */
    normal = glms_vec2_normalize(normal);
    normal.x *= line->smooth ? 1 : 1 + 3 / (1 + 25 * fabsf(normal.x));
    return at_depth(glms_vec2_normalize(normal), 0);
}

/* The surface from a to b, out to z on each side. */
static void add_strip(struct mesh *shape, vec2s a, vec2s b, float z) {
    mesh_quad(shape, at_depth(a, z), at_depth(b, z), at_depth(a, -z), at_depth(b, -z));
}

/* The ground along one segment. Each row of the grid has both its ends, from right to left. */
static struct vertex *add_surface(struct mesh *shape, const struct outline *line, uint32_t segment,
                                  const vec3s *grid, uint32_t rows) {
    const bool is_wall = normal_of(line->points[segment], line->points[segment + 1]).y < 0.35F;
    const vec3s normals[] = {shading_normal(line, segment, 0), shading_normal(line, segment, 1)};
    shape->colour = is_wall && !line->smooth ? concrete : painted;
    struct vertex *added = mesh_grid(shape, grid, rows, 2);
    for (uint32_t i = 0; added != NULL && i < 2 * rows; i++) {
        added[i].normal = normals[i % 2];
    }
    return added;
}

/* That of a smooth line at x, as its triangles are shaded. */
static vec3s normal_at(const struct outline *line, float x) {
    uint32_t i = 0;
    while (i + 2 < line->count && line->points[i + 1].x < x) {
        i++;
    }
    return glms_vec3_lerp(shading_normal(line, i, 0), shading_normal(line, i, 1),
                          glm_percent(line->points[i].x, line->points[i + 1].x, x));
}

/* Long, thin triangles are slow in software, since each pixel along their edges is shaded several
 * times. So only the road has every point, and its verges slope to a meadow that has fewer. */
static void add_road(struct mesh *shape, const struct outline *line, const struct outline *meadow,
                     const float *meadow_heights, float verge) {
    const float edge = VERGE_FROM * verge;
    for (uint32_t i = 0; i + 1 < line->count; i++) {
        const vec2s a = line->points[i];
        const vec2s b = line->points[i + 1];
        const vec2s c = xy(a.x, meadow_heights[i]);
        const vec2s d = xy(b.x, meadow_heights[i + 1]);
        const vec3s grid[] = {at_depth(c, verge),  at_depth(d, verge), at_depth(a, edge),
                              at_depth(b, edge),   at_depth(a, -edge), at_depth(b, -edge),
                              at_depth(c, -verge), at_depth(d, -verge)};
        struct vertex *added = add_surface(shape, line, i, grid, COUNT(grid) / 2);
        if (added != NULL && line->smooth) { /* or a seam would show in the light */
            added[0].normal = added[6].normal = normal_at(meadow, a.x);
            added[1].normal = added[7].normal = normal_at(meadow, b.x);
        }
    }
}

/* Between two values of z, the greater first. */
static void add_meadow(struct mesh *shape, const struct outline *line, float right, float left) {
    for (uint32_t i = 0; i + 1 < line->count; i++) {
        const vec2s a = line->points[i];
        const vec2s b = line->points[i + 1];
        const vec3s grid[] = {at_depth(a, right), at_depth(b, right), at_depth(a, left),
                              at_depth(b, left)};
        add_surface(shape, line, i, grid, 2);
    }
}

/* The cut lies behind the vehicle, so that whatever sinks into the ground still shows. */
static vec3s on_cut(vec2s point, float down, const struct land_style *style, float layer) {
    return xyz(point.x, point.y - down, -style->plan.half_width * (1 - layer / 50));
}

/* A band just inside the surface, which joins the one before it. */
static void add_crust(struct mesh *shape, vec2s a, vec2s b, const struct land_style *style,
                      float layer) {
    const float thickness =
        fminf(to_metres(style->length), 2 * to_metres(style->unit)) * layer / 110;
    const vec2s in = glms_vec2_scale(normal_of(a, b), -thickness);
    mesh_quad(shape, on_cut(glms_vec2_add(a, in), 0, style, layer),
              on_cut(glms_vec2_add(b, in), 0, style, layer), on_cut(a, 0, style, layer),
              on_cut(b, 0, style, layer));
}

static void add_cut(struct mesh *shape, vec2s a, vec2s b, const struct land_style *style) {
    const float depths[] = {64 * to_metres(style->length + style->unit),
                            0.3F * to_metres(style->unit), 0};
    vec3s points[2 * COUNT(depths)];
    for (uint32_t i = 0; i < COUNT(points); i++) {
        points[i] = on_cut(i % 2 == 0 ? a : b, depths[i / 2], style, 0);
    }
    shape->colour = style->pale ? pale_soil : subsoil;
    struct vertex *added = mesh_grid(shape, points, COUNT(depths), 2);
    if (added != NULL && !style->pale) {
        added[4].colour = added[5].colour = topsoil;
    }
    shape->colour = asphalt;
    add_crust(shape, a, b, style, 1);
}

static void add_mark(struct mesh *shape, vec2s a, vec2s b, const struct land_style *style,
                     uint32_t paint) {
    const float layer = (float)(ROAD_PAINTS - paint) / (float)ROAD_PAINTS;
    shape->colour = style->plan.paints[paint].colour;
    if (style->cut) {
        add_crust(shape, a, b, style, 1.5F + layer);
    } else {
        const vec2s lift = glms_vec2_scale(normal_of(a, b), layer * to_metres(style->unit) / 1500);
        add_strip(shape, glms_vec2_add(a, lift), glms_vec2_add(b, lift),
                  0.84F * style->plan.half_width);
    }
}

/* The first mark that ends at or after x. */
static uint32_t first_mark(const struct road_paint *paint, int64_t x) {
    uint32_t low = 0;
    for (uint32_t span = paint->count; span > 0; span /= 2) {
        if (paint->marks[low + span / 2].to < x) {
            low += span / 2 + 1;
            span--;
        }
    }
    return low;
}

/* Paints the parts of a segment that lie within marks. */
static void add_marks(struct mesh *shape, const struct outline *line, uint32_t segment,
                      const struct land_style *style, uint32_t index) {
    const struct road_paint *paint = &style->plan.paints[index];
    const vec2s a = line->points[segment];
    const vec2s b = line->points[segment + 1];
    for (uint32_t i = first_mark(paint, line->x + to_lsb(a.x)); i < paint->count; i++) {
        const float from = fmaxf(to_metres(paint->marks[i].from - line->x), a.x);
        const float to = fminf(to_metres(paint->marks[i].to - line->x), b.x);
        if (from > to) {
            return;
        }
        if (a.x == b.x) {
            add_mark(shape, a, b, style, index);
        } else if (from < to) {
            add_mark(shape, glms_vec2_lerp(a, b, (from - a.x) / (b.x - a.x)),
                     glms_vec2_lerp(a, b, (to - a.x) / (b.x - a.x)), style, index);
        }
    }
}

float land_within_tile(const struct land_style *style, int64_t lsb) {
    const int64_t tile = MEADOW_LENGTH * style->unit;
    return to_metres((lsb % tile + tile) % tile);
}

uint32_t land_build(struct mesh *shape, const struct outline *line, const struct land_style *style,
                    bool distant) {
    const float unit = to_metres(style->unit);
    const float verge = 2 * style->plan.half_width;
    const float tolerance = unit / (distant ? 30.0F : 100.0F) * (style->plain ? 2.0F : 1.0F);
    struct outline meadow;
    float heights[OUTLINE_POINTS];
    mesh_clear(shape);
    if (style->cut) {
        for (uint32_t i = 0; i + 1 < line->count; i++) {
            add_cut(shape, line->points[i], line->points[i + 1], style);
        }
    } else {
        outline_thin(line, tolerance, &meadow, heights);
        add_road(shape, line, &meadow, heights, verge);
        add_meadow(shape, &meadow, unit * (float)MEADOW_WIDTH / 2, OVERLAP * verge);
        add_meadow(shape, &meadow, -OVERLAP * verge, -unit * (float)MEADOW_WIDTH / 2);
    }
    for (uint32_t i = 0; i + 1 < line->count; i++) {
        for (uint32_t paint = 0; paint < ROAD_PAINTS; paint++) {
            add_marks(shape, line, i, style, paint);
        }
    }
    const uint32_t before_trees = shape->index_count;
    if (style->trees) {
        trees_add(shape, style->cut ? line : &meadow, style, distant);
    }
    return before_trees;
}
