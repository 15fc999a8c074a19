/* Road vehicles: hulls lofted over the underside, a cabin, and trim. */
#include "view/model/bodies.h"

#include <stdlib.h>

enum { END_STATIONS = 3, ARCH_STATIONS = 8, UNDERSIDE_STATIONS = 48 };
enum { MAX_STATIONS = 128 };

/* The points of half a cross-section, from the keel round to the middle of the top. */
enum { KEEL, BILGE, WELL, SILL, DOOR, SHOULDER, CROWN = SHOULDER + 3, SECTION_POINTS };

static const struct rgba glass_top = {70, 130, 170, 200};

struct car_hull {
    float from, to, top;
    float rounding; /* how far its corners are cut back */
};

struct hull_stations {
    float x[MAX_STATIONS];
    uint32_t count;
};

static void add_station(struct hull_stations *list, const struct car_hull *part, float x) {
    if (x > part->from && x < part->to && list->count < MAX_STATIONS - 4) {
        list->x[list->count++] = x;
    }
}

static int compare_floats(const void *a, const void *b) {
    return (*(const float *)a > *(const float *)b) - (*(const float *)a < *(const float *)b);
}

/* Close together wherever the outline bends. Each end comes twice: once to close it. */
static struct hull_stations choose_stations(const struct body_shape *form,
                                            const struct car_hull *part, bool plain) {
    struct hull_stations list = {{part->from, part->from, part->to, part->to}, 4};
    const float hair = form->module / 1000;
    const int32_t arch_stations = plain ? ARCH_STATIONS / 2 : ARCH_STATIONS;
    add_station(&list, part, (part->from + part->to) / 2);
    for (uint32_t i = 1; i <= END_STATIONS; i++) {
        const float in = part->rounding * (1 - cosf(GLM_PI_2f * (float)i / (float)END_STATIONS));
        add_station(&list, part, part->from + in);
        add_station(&list, part, part->to - in);
    }
    for (int32_t i = -1; i <= arch_stations + 1; i++) {
        const float angle = GLM_PIf * glm_clamp_zo((float)i / (float)arch_stations);
        const float beyond = i < 0 || i > arch_stations ? hair : -hair;
        for (const struct axle_shape *axle = form->axles; axle < form->axles + form->axle_count;
             axle++) {
            add_station(&list, part, axle->x + (axle->arch + beyond) * cosf(angle));
        }
    }
    const uint32_t count = form->underside_count;
    for (uint32_t i = 0; i < count; i += 1 + count / (UNDERSIDE_STATIONS / 2)) {
        add_station(&list, part, to_metres(form->underside[i].x) - hair);
        add_station(&list, part, to_metres(form->underside[i].x) + hair);
    }
    qsort(list.x, list.count, sizeof list.x[0], compare_floats);
    return list;
}

static float arch_height(const struct body_shape *form, float x) {
    float height = -INFINITY;
    for (const struct axle_shape *axle = form->axles; axle < form->axles + form->axle_count;
         axle++) {
        const float squared = glm_pow2(axle->arch) - glm_pow2(x - axle->x);
        height = squared > 0 ? fmaxf(height, axle->height + sqrtf(squared)) : height;
    }
    return height;
}

static void cross_section(const struct body_shape *form, const struct car_hull *part, float x,
                          vec3s points[SECTION_POINTS]) {
    const float m = form->module;
    const float corner = 1 - glm_clamp_zo(fminf(x - part->from, part->to - x) / part->rounding);
    const float cut = part->rounding * (1 - sqrtf(1 - corner * corner));
    const float side = form->extent.half_width - 0.55F * cut;
    const float inner = glm_clamp(form->track / 2 - 0.6F * form->axles[0].tyre, 0.02F * m, side);
    const float keel = shape_underside(form, x);
    const float sill = fmaxf(keel + 0.004F * m, arch_height(form, x));
    const float door = fmaxf(keel + 0.035F * m, sill);
    const float round = fminf(0.055F * m, 0.6F * part->rounding);
    const float shoulder = fmaxf(part->top - round - 0.25F * cut, door + 0.002F * m);
    points[KEEL] = xyz(x, keel, 0);
    points[BILGE] = xyz(x, keel, inner);
    points[WELL] = xyz(x, sill, inner);
    points[SILL] = xyz(x, sill, side);
    points[DOOR] = xyz(x, door, side);
    for (uint32_t i = 0; i < CROWN - SHOULDER; i++) {
        const float angle = 1.4F * (float)i / (CROWN - SHOULDER - 1);
        points[SHOULDER + i] =
            xyz(x, shoulder + round * sinf(angle), side - round * (1 - cosf(angle)));
    }
    points[CROWN] = xyz(x, shoulder + 1.15F * round, 0);
}

static void add_hull(struct mesh *shape, const struct body_shape *form, struct car_hull part) {
    const struct hull_stations list = choose_stations(form, &part, shape->plain);
    vec3s rows[SECTION_POINTS * MAX_STATIONS];
    for (uint32_t i = 0; i < list.count; i++) {
        vec3s section[SECTION_POINTS];
        cross_section(form, &part, list.x[i], section);
        for (uint32_t row = 0; row < SECTION_POINTS; row++) {
            section[row].z *= i == 0 || i + 1 == list.count ? 0.0F : 1.0F;
            rows[row * list.count + i] = section[row];
        }
    }
    shape->colour = chassis;
    mesh_grid(shape, rows, SILL - KEEL + 1, list.count);
    shape->colour = trim;
    mesh_grid(shape, &rows[SILL * list.count], 2, list.count);
    shape->colour = paint;
    mesh_grid(shape, &rows[DOOR * list.count], CROWN - DOOR + 1, list.count);
}

static void add_mudguard(struct mesh *shape, const struct body_shape *form,
                         const struct axle_shape *axle) {
    const mat4s placement = shape->placement;
    const float x = axle->x;
    const float side = form->extent.half_width;
    const float width = fminf(0.03F * form->module, 0.22F * axle->arch);
    const float in = 0.97F * axle->arch;
    const vec2s section[] = {
        xy(in + 1.2F * width, side - 2 * width), xy(in + width, side + 0.7F * width),
        xy(in + 0.6F * width, side + width), xy(in, side + width), xy(in, side - 2 * width)};
    /* Each end stops at the sill. */
    const float ahead = (shape_underside(form, x + in + width) - axle->height) / in;
    const float behind = (shape_underside(form, x - in - width) - axle->height) / in;
    shape->placement = glms_translate(placement, xyz(x, axle->height, 0));
    shape->colour = trim;
    mesh_arc(shape, section, COUNT(section), asinf(glm_clamp(ahead, -0.25F, 0.9F)),
             GLM_PIf - asinf(glm_clamp(behind, -0.25F, 0.9F)), 12);
    shape->placement = placement;
}

/* What comes in pairs: drawn for the right side, and mirrored by the caller. */
static void add_side(struct mesh *shape, const struct body_shape *form,
                     const struct car_hull *hulls, uint32_t count, vec2s cabin) {
    const float m = form->module;
    const struct body_extent *size = &form->extent;
    for (uint32_t i = 0; i < count; i++) {
        add_hull(shape, form, hulls[i]);
    }
    for (uint32_t i = 0; i < form->axle_count; i++) {
        if (hulls[0].from < form->axles[i].x) {
            add_mudguard(shape, form, &form->axles[i]);
        }
    }
    const float lamp_z = size->half_width - 0.105F * m;
    add_headlamp(shape, xyz(size->nose - 0.008F * m, form->belt - 0.105F * m, lamp_z), 0.038F * m);
    add_block(shape, tail_lamp, xyz(hulls[0].from + 0.012F * m, hulls[0].top - 0.11F * m, lamp_z),
              xyz(0.024F * m, 0.034F * m, 0.036F * m));
    add_block(shape, trim, xyz(cabin.y - 0.11F * m, form->belt + 0.03F * m, size->half_width),
              xyz(0.012F * m, 0.02F * m, 0.036F * m));
    add_block(shape, chrome,
              xyz(glm_lerp(cabin.x, cabin.y, 0.53F), form->belt - 0.075F * m, size->half_width),
              xyz(0.03F * m, 0.007F * m, 0.009F * m));
}

/* Bumpers, plates and grille. They stay above the underside, and all but inside its ends. */
static void add_ends(struct mesh *shape, const struct body_shape *form) {
    const float m = form->module;
    const struct body_extent *size = &form->extent;
    const float ends[] = {size->tail + 0.025F * m, size->nose - 0.025F * m};
    for (uint32_t i = 0; i < COUNT(ends); i++) {
        const float keel = fmaxf(shape_underside(form, ends[i] - 0.025F * m),
                                 shape_underside(form, ends[i] + 0.025F * m));
        add_block(shape, chrome, xyz(ends[i], keel + 0.04F * m, 0),
                  xyz(0.04F * m, 0.026F * m, size->half_width - 0.03F * m));
        shape->colour = cream;
        mesh_box(shape, xyz(ends[i], keel + (i == 0 ? 0.105F : 0.04F) * m, 0),
                 xyz((i == 0 ? 0.03F : 0.045F) * m, 0.02F * m, 0.07F * m), 0);
    }
    for (int32_t bar = -1; bar <= 1; bar++) {
        shape->colour = trim;
        mesh_box(shape, xyz(size->nose, form->belt - (0.11F + 0.026F * (float)bar) * m, 0),
                 xyz(0.008F * m, 0.009F * m, fmaxf(size->half_width - 0.17F * m, 0.01F * m)), 0);
    }
}

/* Glass all round, from cabin.x to cabin.y, with pillars over it and a roof on top. */
static void add_cabin(struct mesh *shape, const struct body_shape *form, vec2s cabin) {
    const float m = form->module;
    const float low = form->belt - 0.02F * m;
    const float high = form->extent.height - 0.02F * m;
    const float rake = (form->style == STYLE_CAR ? 0.62F : 0.2F) * (high - low);
    const vec3s base = xyz((cabin.x + cabin.y) / 2, low, 0);
    const vec2s base_size = xy((cabin.y - cabin.x) / 2, form->extent.half_width - 0.028F * m);
    const vec3s top = xyz(base.x - 0.25F * rake, high, 0);
    const vec2s top_size = xy(base_size.x - 0.75F * rake, base_size.y - 0.035F * m);
    vec3s rings[2 * RING_POINTS];
    mesh_ring(rings, base, base_size, 0.04F * m);
    mesh_ring(rings + RING_POINTS, top, top_size, 0.035F * m);
    for (uint32_t corner = 0; corner < 4; corner++) {
        const vec3s *below = &rings[corner * CORNER_POINTS];
        const vec3s *above = below + RING_POINTS;
        shape->colour = paint;
        mesh_grid(shape, (vec3s[]){below[0], below[1], below[2], above[0], above[1], above[2]}, 2,
                  CORNER_POINTS);
        /* The long sides have a pillar half way. */
        const float splits[] = {0, corner % 2 == 1 ? 0.47F : 1, 0.53F, 1};
        for (uint32_t i = 0; i < 3 && splits[i] < 1; i++) {
            shape->colour = i == 1 ? trim : glass;
            struct vertex *pane = mesh_quad(shape, glms_vec3_lerp(below[2], below[3], splits[i]),
                                            glms_vec3_lerp(below[2], below[3], splits[i + 1]),
                                            glms_vec3_lerp(above[2], above[3], splits[i]),
                                            glms_vec3_lerp(above[2], above[3], splits[i + 1]));
            if (pane != NULL && i != 1) {
                pane[2].colour = pane[3].colour = glass_top;
            }
        }
    }
    shape->colour = cream;
    mesh_box(shape, top, xyz(top_size.x + 0.012F * m, 0.022F * m, top_size.y + 0.01F * m), m);
}

/* The hulls run from tail to nose. */
static void add_coachwork(struct mesh *shape, const struct body_shape *form,
                          const struct car_hull *hulls, uint32_t count, vec2s cabin) {
    add_cabin(shape, form, cabin);
    add_ends(shape, form);
    for (int32_t side = -1; side <= 1; side += 2) {
        shape->placement = mesh_side((float)side);
        add_side(shape, form, hulls, count, cabin);
    }
}

void add_car(struct mesh *shape, const struct body_shape *form) {
    const float tail = form->extent.tail;
    const float nose = form->extent.nose;
    add_coachwork(shape, form, &(struct car_hull){tail, nose, form->belt, 0.11F * form->module}, 1,
                  xy(glm_lerp(tail, nose, 0.07F), glm_lerp(tail, nose, 0.71F)));
}

void add_bus(struct mesh *shape, const struct body_shape *form) {
    const float m = form->module;
    const float tail = form->extent.tail;
    const float nose = form->extent.nose;
    add_coachwork(shape, form, &(struct car_hull){tail, nose, form->belt, 0.06F * m}, 1,
                  xy(tail + 0.02F * m, nose - 0.02F * m));
}

static struct car_hull cab_of(const struct body_shape *form) {
    return (struct car_hull){form->wheelbase - form->axles[1].arch - 0.3F * form->module,
                             form->extent.nose, form->belt, 0.08F * form->module};
}

static vec2s cabin_on(const struct car_hull *cab, float m) {
    return xy(cab->from + 0.03F * m, cab->to - 0.05F * m);
}

void add_lorry(struct mesh *shape, const struct body_shape *form) {
    const float m = form->module;
    const struct axle_shape *rear = &form->axles[0];
    const struct car_hull cab = cab_of(form);
    const float bogie = rear_arches(form) + 0.1F * m;
    const float deck = shape_underside(form, form->wheelbase / 2) + 0.09F * m;
    const struct car_hull hulls[] = {
        {form->extent.tail, bogie, rear->height + rear->arch + 0.07F * m, 0.05F * m},
        {bogie - 0.05F * m, cab.from + 0.05F * m, deck, 0.02F * m},
        cab};
    add_crates(shape, form, xy(hulls[1].from, deck), hulls[1].to);
    add_coachwork(shape, form, hulls, COUNT(hulls), cabin_on(&cab, m));
}

/* Behind the cab there is only a bare frame, for a trailer to lie over. */
void add_tractor_unit(struct mesh *shape, const struct body_shape *form) {
    const float m = form->module;
    const struct axle_shape *rear = &form->axles[0];
    const struct car_hull cab = cab_of(form);
    add_slab(shape, form, trim,
             (struct slab){form->extent.tail, cab.from + 0.05F * m,
                           fmaxf(form->track / 2 - 0.65F * rear->tyre, 0.08F * m),
                           1.7F * rear->height, 0.05F * m});
    add_wings(shape, form, trim);
    add_coachwork(shape, form, &cab, 1, cabin_on(&cab, m));
}
