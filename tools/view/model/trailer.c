/* Trailers: a frame that follows the underside to the coupling, and what it carries. */
#include "view/model/bodies.h"

static const struct rgba teal = {16, 128, 132, 90};

static float inside_wheels(const struct body_shape *form) {
    return fmaxf(form->track / 2 - 0.65F * form->axles[0].tyre, 0.08F * form->module);
}

static float over_wheels(const struct body_shape *form) {
    return form->axles[0].height + form->axles[0].arch;
}

/* The highest that the underside is between two stations. */
static float highest_underside(const struct body_shape *form, float from, float to) {
    enum { SAMPLES = 16 };
    float highest = 0;
    for (uint32_t i = 0; i <= SAMPLES; i++) {
        highest =
            fmaxf(highest, shape_underside(form, glm_lerp(from, to, (float)i / (float)SAMPLES)));
    }
    return highest;
}

static void add_tail_lamps(struct mesh *shape, const struct body_shape *form, float half_width) {
    const float m = form->module;
    const float x = form->extent.tail;
    for (int32_t side = -1; side <= 1; side += 2) {
        add_block(shape, tail_lamp,
                  xyz(x, shape_underside(form, x) + 0.035F * m, (float)side * 0.8F * half_width),
                  xyz(0.008F * m, 0.018F * m, 0.04F * m));
    }
}

/* A bed as far as `front`, and from there an A-frame to the coupling. Returns the bed's height. */
static float add_drawbar_frame(struct mesh *shape, const struct body_shape *form, float front) {
    const float m = form->module;
    const float half = inside_wheels(form);
    const float tail = form->extent.tail;
    const float bed = highest_underside(form, tail, front) + 0.035F * m;
    const vec3s coupling = xyz(form->coupling.x, form->coupling.y, 0);
    add_slab(shape, form, steel, (struct slab){tail, front, half, 0, 0.035F * m});
    add_slab(shape, form, steel, (struct slab){front, form->extent.nose, 0.015F * m, 0, 0.03F * m});
    for (int32_t side = -1; side <= 1; side += 2) {
        mesh_rod(shape,
                 xyz(front, shape_underside(form, front) + 0.018F * m, (float)side * 0.9F * half),
                 coupling, 0.013F * m);
    }
    add_block(shape, trim, coupling, xyz(0.04F * m, 0.02F * m, 0.02F * m));
    add_tail_lamps(shape, form, half);
    return bed;
}

void add_flat_trailer(struct mesh *shape, const struct body_shape *form) {
    const float front = 0.62F * form->wheelbase;
    const float top = add_drawbar_frame(shape, form, front) + 0.08F * form->module;
    add_slab(shape, form, teal,
             (struct slab){0.98F * form->extent.tail, 0.99F * front, 0.98F * inside_wheels(form),
                           top, 0});
    add_crates(shape, form, xy(form->extent.tail, top), front);
    add_wings(shape, form, steel);
}

/* Half of a hull, from the transom at stern.x to the bow, with its keel at stern.y. */
static void add_half_boat(struct mesh *shape, vec2s stern, float bow, float depth, float beam) {
    /* From the keel to the gunwale and in over the deck: shares of the beam, and of the depth. */
    static const vec2s section[] = {{{0, 0}},         {{0.55F, 0.16F}}, {{0.88F, 0.42F}},
                                    {{0.97F, 0.78F}}, {{1, 1}},         {{0, 1.08F}}};
    enum { STATIONS = 12, ROWS = COUNT(section) };
    vec3s points[ROWS * STATIONS];
    for (uint32_t i = 0; i < STATIONS; i++) {
        const float share = i == 0 ? 0 : sqrtf((float)(i - 1) / (STATIONS - 2));
        const float fine = powf(share, 4);
        const float keel = 0.75F * depth * fine * fine;
        for (uint32_t row = 0; row < ROWS; row++) {
            points[row * STATIONS + i] =
                xyz(glm_lerp(stern.x, bow, share),
                    stern.y + glm_lerp(keel, depth * (1 + 0.15F * share), section[row].y),
                    i == 0 ? 0 : beam * section[row].x * (1 - fine));
        }
    }
    shape->colour = cream;
    mesh_grid(shape, points, 4, STATIONS);
    mesh_grid(shape, &points[4 * STATIONS], 2, STATIONS);
    shape->colour = teal;
    mesh_grid(shape, &points[3 * STATIONS], 2, STATIONS);
}

void add_boat_trailer(struct mesh *shape, const struct body_shape *form) {
    const float m = form->module;
    const float bed = add_drawbar_frame(shape, form, 0.45F * form->wheelbase);
    const vec2s stern = xy(form->extent.tail + 0.1F * m, fmaxf(bed, 0.8F * over_wheels(form)));
    const float bow = 0.86F * form->wheelbase;
    const float depth = 0.28F * m;
    const float deck = stern.y + 1.1F * depth;
    const float helm = glm_lerp(stern.x, bow, 0.5F);
    const float beam = 0.95F * form->extent.half_width;
    add_wings(shape, form, steel);
    mesh_rod(shape, xyz(bow, shape_underside(form, bow), 0),
             xyz(bow - 0.03F * m, stern.y + 0.75F * depth, 0), 0.015F * m);
    add_case(shape, glass, xy(helm - 0.2F * m, deck - 0.05F * m),
             xy(helm + 0.1F * m, deck + 0.12F * m), 0.6F * beam, 0.05F * m);
    add_case(shape, trim, xy(stern.x - 0.1F * m, deck - 0.06F * m),
             xy(stern.x + 0.07F * m, deck + 0.1F * m), 0.06F * m, 0.04F * m);
    add_case(shape, trim, xy(stern.x - 0.07F * m, stern.y), xy(stern.x - 0.02F * m, deck),
             0.015F * m, 0.01F * m);
    for (int32_t side = -1; side <= 1; side += 2) {
        shape->placement = mesh_side((float)side);
        add_half_boat(shape, stern, bow, depth, beam);
    }
}

void add_caravan(struct mesh *shape, const struct body_shape *form) {
    const float m = form->module;
    const struct body_extent *size = &form->extent;
    const float front = 0.72F * form->wheelbase;
    const float floor = fmaxf(add_drawbar_frame(shape, form, front), over_wheels(form));
    const float sill = glm_lerp(floor, size->height, 0.42F);
    const float head = glm_lerp(floor, size->height, 0.74F);
    const float length = front - size->tail;
    const float arch = rear_arches(form);
    const float skirt = 0.97F * size->half_width;
    add_slab(shape, form, teal, (struct slab){size->tail, -arch, skirt, floor + 0.06F * m, 0});
    add_slab(shape, form, teal, (struct slab){arch, front, skirt, floor + 0.06F * m, 0});
    add_case(shape, cream, xy(size->tail, floor - 0.02F * m), xy(front, size->height),
             size->half_width, 0.08F * m);
    add_case(shape, glass, xy(size->tail - 0.003F * m, sill), xy(front + 0.003F * m, head),
             0.65F * size->half_width, 0.005F * m);
    for (uint32_t i = 0; i < 2; i++) {
        const float x = size->tail + (0.12F + 0.48F * (float)i) * length;
        add_case(shape, glass, xy(x, sill), xy(x + 0.27F * length, head),
                 size->half_width + 0.003F * m, 0.005F * m);
    }
}

void add_box_trailer(struct mesh *shape, const struct body_shape *form) {
    const float m = form->module;
    const struct body_extent *size = &form->extent;
    const float floor = fmaxf(fmaxf(form->coupling.y, over_wheels(form)),
                              highest_underside(form, size->tail, size->nose));
    const float nose = fmaxf(size->nose, form->wheelbase + 0.15F * m);
    add_slab(shape, form, trim,
             (struct slab){size->tail, size->nose, inside_wheels(form), floor + 0.02F * m, 0});
    add_case(shape, teal, xy(size->tail, floor), xy(nose, floor + 0.08F * m), size->half_width,
             0.005F * m);
    add_case(shape, cream, xy(size->tail, floor + 0.08F * m), xy(nose, size->height),
             size->half_width, 0.012F * m);
    add_tail_lamps(shape, form, inside_wheels(form));
}

/* A well between the axle and a gooseneck, which rises to the coupling. */
void add_low_loader(struct mesh *shape, const struct body_shape *form) {
    const float m = form->module;
    const struct body_extent *size = &form->extent;
    const float thickness = 0.08F * m;
    const float bogie = rear_arches(form) + 0.04F * m;
    const float neck = 0.72F * form->wheelbase;
    const float deck = highest_underside(form, 0.25F * form->wheelbase, neck) + thickness;
    const float top = form->coupling.y + thickness;
    const float narrow = 0.6F * size->half_width;
    add_slab(shape, form, teal,
             (struct slab){size->tail, bogie, inside_wheels(form), over_wheels(form), thickness});
    add_case(shape, teal, xy(size->tail, over_wheels(form)),
             xy(bogie, over_wheels(form) + 0.03F * m), size->half_width, 0.008F * m);
    add_slab(shape, form, teal, (struct slab){bogie, neck, size->half_width, deck, thickness});
    add_slab(shape, form, teal, (struct slab){neck, size->nose, narrow, top, thickness});
    add_case(shape, teal, xy(neck, form->coupling.y),
             xy(form->wheelbase + 0.1F * m, top + 0.02F * m), 1.02F * narrow, 0.02F * m);
    add_crates(shape, form, xy(bogie, deck), neck);
    add_tail_lamps(shape, form, inside_wheels(form));
}
