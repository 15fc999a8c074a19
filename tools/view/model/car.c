/* Road vehicles: hulls lofted over the underside, a cabin, and trim. */
#include "lib/base/array.h"
#include "view/model/bodies.h"

enum { END_STATIONS = 3, ARCH_STATIONS = 8, UNDERSIDE_STATIONS = 48, MAX_STATIONS = 128 };

/* The points of half a cross-section, from the keel round to the middle of the top. */
enum { KEEL, BILGE, WELL, SILL, DOOR, SHOULDER, CROWN = SHOULDER + 3, SECTION_POINTS };

static const struct rgba chassis = {30, 31, 35, 0};
static const struct rgba glass_top = {70, 130, 170, 200};

struct car_hull {
    float from, to, top;
    float rounding; /* how far its corners are cut back */
};

/* Close together wherever the outline bends. Each end comes twice: once to close it. Returns how
 * many there are. */
static uint32_t choose_stations(const struct body_shape *form, const struct car_hull *part,
                                bool plain, double x[MAX_STATIONS]) {
    const float hair = 0.001F;
    const int32_t steps = plain ? ARCH_STATIONS / 2 : ARCH_STATIONS;
    uint32_t count = 0;
    x[count++] = (part->from + part->to) / 2;
    for (uint32_t i = 1; i <= END_STATIONS; i++) {
        const float in = part->rounding * (1 - cosf(GLM_PI_2f * (float)i / (float)END_STATIONS));
        x[count++] = part->from + in;
        x[count++] = part->to - in;
    }
    for (int32_t i = -1; i <= steps + 1; i++) {
        const float out = cosf(GLM_PIf * glm_clamp_zo((float)i / (float)steps));
        const float beyond = i < 0 || i > steps ? hair : -hair;
        for (uint32_t axle = 0; axle < form->axle_count; axle++) {
            x[count++] = form->axles[axle].x + (form->axles[axle].arch + beyond) * out;
        }
    }
    const uint32_t stride = 1 + form->underside_count / (UNDERSIDE_STATIONS / 2);
    for (uint32_t i = 0; i < form->underside_count; i += stride) {
        x[count++] = shape_point(form, i).x - hair;
        x[count++] = shape_point(form, i).x + hair;
    }
    uint32_t kept = 0;
    for (uint32_t i = 0; i < count; i++) {
        x[kept] = x[i];
        kept += x[i] > part->from && x[i] < part->to;
    }
    x[kept] = x[kept + 1] = part->from;
    x[kept + 2] = x[kept + 3] = part->to;
    sort_numbers(x, kept + 4);
    return kept + 4;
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
    const float corner = 1 - glm_clamp_zo(fminf(x - part->from, part->to - x) / part->rounding);
    const float cut = part->rounding * (1 - sqrtf(1 - corner * corner));
    const float side = form->half_width - 0.55F * cut;
    const float inner = glm_clamp(form->track / 2 - 0.6F * form->axles[0].tyre, 0.02F, side);
    const float keel = shape_underside(form, x);
    const float sill = fmaxf(keel + 0.004F, arch_height(form, x));
    const float door = fmaxf(keel + 0.035F, sill);
    const float round = fminf(0.055F, 0.6F * part->rounding);
    const float shoulder = fmaxf(part->top - round - 0.25F * cut, door + 0.002F);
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
    double stations[MAX_STATIONS];
    const uint32_t count = choose_stations(form, &part, shape->plain, stations);
    vec3s rows[SECTION_POINTS * MAX_STATIONS];
    for (uint32_t i = 0; i < count; i++) {
        vec3s section[SECTION_POINTS];
        cross_section(form, &part, (float)stations[i], section);
        for (uint32_t row = 0; row < SECTION_POINTS; row++) {
            section[row].z *= i == 0 || i + 1 == count ? 0.0F : 1.0F;
            rows[row * count + i] = section[row];
        }
    }
    shape->colour = chassis;
    mesh_grid(shape, rows, SILL - KEEL + 1, count);
    shape->colour = trim;
    mesh_grid(shape, &rows[SILL * count], 2, count);
    shape->colour = paint;
    mesh_grid(shape, &rows[DOOR * count], CROWN - DOOR + 1, count);
}

static void add_mudguard(struct mesh *shape, const struct body_shape *form,
                         const struct axle_shape *axle) {
    const mat4s placement = shape->placement;
    const float x = axle->x;
    const float side = form->half_width;
    const float width = fminf(0.03F, 0.22F * axle->arch);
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
    for (uint32_t i = 0; i < count; i++) {
        add_hull(shape, form, hulls[i]);
    }
    for (uint32_t i = 0; i < form->axle_count; i++) {
        if (hulls[0].from < form->axles[i].x) {
            add_mudguard(shape, form, &form->axles[i]);
        }
    }
    const float lamp_z = form->half_width - 0.105F;
    add_headlamp(shape, xyz(form->nose - 0.008F, form->belt - 0.105F, lamp_z), 0.038F);
    add_block(shape, tail_lamp, xyz(hulls[0].from + 0.012F, hulls[0].top - 0.11F, lamp_z),
              xyz(0.024F, 0.034F, 0.036F));
    add_block(shape, trim, xyz(cabin.y - 0.11F, form->belt + 0.03F, form->half_width),
              xyz(0.012F, 0.02F, 0.036F));
    add_block(shape, chrome,
              xyz(glm_lerp(cabin.x, cabin.y, 0.53F), form->belt - 0.075F, form->half_width),
              xyz(0.03F, 0.007F, 0.009F));
}

/* Bumpers, plates and grille. They stay above the underside, and all but inside its ends. */
static void add_ends(struct mesh *shape, const struct body_shape *form) {
    const float ends[] = {form->tail + 0.025F, form->nose - 0.025F};
    for (uint32_t i = 0; i < COUNT(ends); i++) {
        const float keel =
            fmaxf(shape_underside(form, ends[i] - 0.025F), shape_underside(form, ends[i] + 0.025F));
        add_block(shape, chrome, xyz(ends[i], keel + 0.04F, 0),
                  xyz(0.04F, 0.026F, form->half_width - 0.03F));
        shape->colour = cream;
        mesh_box(shape, xyz(ends[i], keel + (i == 0 ? 0.105F : 0.04F), 0),
                 xyz((i == 0 ? 0.03F : 0.045F), 0.02F, 0.07F), 0);
    }
    shape->colour = trim;
    for (int32_t bar = -1; bar <= 1; bar++) {
        mesh_box(shape, xyz(form->nose, form->belt - (0.11F + 0.026F * (float)bar), 0),
                 xyz(0.008F, 0.009F, fmaxf(form->half_width - 0.17F, 0.01F)), 0);
    }
}

/* Glass all round, from cabin.x to cabin.y, with pillars over it and a roof on top. */
static void add_cabin(struct mesh *shape, const struct body_shape *form, vec2s cabin) {
    const float low = form->belt - 0.02F;
    const float high = form->height - 0.02F;
    const float rake = (form->build == add_car ? 0.62F : 0.2F) * (high - low);
    const vec3s base = xyz((cabin.x + cabin.y) / 2, low, 0);
    const vec2s base_size = xy((cabin.y - cabin.x) / 2, form->half_width - 0.028F);
    const vec3s top = xyz(base.x - 0.25F * rake, high, 0);
    const vec2s top_size = xy(base_size.x - 0.75F * rake, base_size.y - 0.035F);
    vec3s rings[2 * RING_POINTS];
    mesh_ring(rings, base, base_size, 0.04F);
    mesh_ring(rings + RING_POINTS, top, top_size, 0.035F);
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
    mesh_box(shape, top, xyz(top_size.x + 0.012F, 0.022F, top_size.y + 0.01F), 1);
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
    const struct car_hull hull = {form->tail, form->nose, form->belt, 0.11F};
    add_coachwork(shape, form, &hull, 1,
                  xy(glm_lerp(hull.from, hull.to, 0.07F), glm_lerp(hull.from, hull.to, 0.71F)));
}

void add_bus(struct mesh *shape, const struct body_shape *form) {
    const struct car_hull hull = {form->tail, form->nose, form->belt, 0.06F};
    add_coachwork(shape, form, &hull, 1, xy(hull.from + 0.02F, hull.to - 0.02F));
}

static struct car_hull cab_of(const struct body_shape *form) {
    const float back = form->wheelbase - form->axles[FRONT_AXLE].arch - 0.3F;
    return (struct car_hull){back, form->nose, form->belt, 0.08F};
}

void add_lorry(struct mesh *shape, const struct body_shape *form) {
    const struct axle_shape *rear = &form->axles[REAR_AXLE];
    const struct car_hull cab = cab_of(form);
    const float bogie = form->tandem / 2 + rear->arch + 0.1F;
    const float deck = shape_underside(form, form->wheelbase / 2) + 0.09F;
    const struct car_hull hulls[] = {{form->tail, bogie, rear->height + rear->arch + 0.07F, 0.05F},
                                     {bogie - 0.05F, cab.from + 0.05F, deck, 0.02F},
                                     cab};
    add_crates(shape, form, xy(hulls[1].from, deck), hulls[1].to);
    add_coachwork(shape, form, hulls, COUNT(hulls), xy(cab.from + 0.03F, cab.to - 0.05F));
}

/* Behind the cab there is only a bare frame, for a trailer to lie over. */
void add_tractor_unit(struct mesh *shape, const struct body_shape *form) {
    const struct car_hull cab = cab_of(form);
    add_bare_frame(shape, form, cab.from + 0.05F);
    add_coachwork(shape, form, &cab, 1, xy(cab.from + 0.03F, cab.to - 0.05F));
}
