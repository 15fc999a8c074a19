/* Machines and trailers, from slabs, boxes and rods. A body keeps to its underside; the rest is
 * decoration. */
#include "view/model/bodies.h"

enum { SLAB_STATIONS = 48 };

static const struct rgba lamp = {255, 252, 225, 120};
static const struct rgba timber = {196, 152, 98, 0};
static const struct rgba teal = {16, 128, 132, 90};
static const struct rgba cab_glass = {52, 98, 130, 200};
static const struct rgba solar_cell = {24, 40, 84, 150};

/* ---- Pieces ---- */

void add_block(struct mesh *shape, struct rgba colour, vec3s middle, vec3s half_size) {
    shape->colour = colour;
    mesh_box(shape, middle, half_size, 0.8F * glms_vec3_min(half_size));
}

void add_rod(struct mesh *shape, struct rgba colour, vec3s from, vec3s to, float radius) {
    shape->colour = colour;
    mesh_rod(shape, from, to, radius);
}

/* A box across the middle of the body, from one corner of its side to the other. */
static void add_case(struct mesh *shape, struct rgba colour, vec2s low, vec2s high,
                     float half_width, float rounding) {
    const vec2s middle = glms_vec2_lerp(low, high, 0.5F);
    shape->colour = colour;
    mesh_box(shape, xyz(middle.x, middle.y, 0),
             xyz(fabsf(high.x - middle.x), fabsf(high.y - middle.y), half_width), rounding);
}

/* The face that a line of the side sweeps across the body. Its outside is on the line's left. */
static void add_face(struct mesh *shape, vec2s a, vec2s b, float z) {
    mesh_quad(shape, xyz(a.x, a.y, z), xyz(b.x, b.y, z), xyz(a.x, a.y, -z), xyz(b.x, b.y, -z));
}

/* A slab from span.x to span.y, whose lower face is the underside. It reaches up to `top`, or is at
 * least so thick, and to z each side. */
static void add_slab(struct mesh *shape, const struct body_shape *form, struct rgba colour,
                     vec2s span, float z, float top, float thickness) {
    const uint32_t count = form->underside_count;
    vec2s a = xy(span.x, shape_underside(form, span.x));
    vec2s c = xy(a.x, fmaxf(top, a.y + thickness));
    shape->colour = colour;
    add_face(shape, a, c, z);
    for (uint32_t i = 0; a.x < span.y; i += 1 + count / SLAB_STATIONS) {
        const bool is_inside = i < count && shape_point(form, i).x < span.y;
        const vec2s b =
            is_inside ? shape_point(form, i) : xy(span.y, shape_underside(form, span.y));
        const vec2s d = xy(b.x, fmaxf(top, b.y + thickness));
        if (b.x > span.x) {
            add_face(shape, c, d, z);
            add_face(shape, b, a, z);
            mesh_quad(shape, xyz(a.x, a.y, z), xyz(b.x, b.y, z), xyz(c.x, c.y, z),
                      xyz(d.x, d.y, z));
            mesh_quad(shape, xyz(b.x, b.y, -z), xyz(a.x, a.y, -z), xyz(d.x, d.y, -z),
                      xyz(c.x, c.y, -z));
            a = b;
            c = d;
        }
    }
    add_face(shape, c, a, z);
}

void add_headlamp(struct mesh *shape, vec3s at, float r) {
    const mat4s placement = shape->placement;
    const vec2s bezel[] = {xy(1.25F * r, -1.5F * r), xy(1.25F * r, 0.2F * r), xy(r, 0.3F * r)};
    const vec2s bulb[] = {xy(r, 0.25F * r), xy(0.6F * r, 0.5F * r), xy(0, 0.6F * r)};
    shape->placement = glms_rotate_y(glms_translate(placement, at), GLM_PI_2f);
    shape->colour = trim;
    mesh_lathe(shape, bezel, COUNT(bezel), 10);
    shape->colour = lamp;
    mesh_lathe(shape, bulb, COUNT(bulb), 10);
    shape->placement = placement;
}

/* A mudguard that stands free over each rear wheel. */
static void add_wings(struct mesh *shape, const struct body_shape *form, struct rgba colour) {
    const struct axle_shape *axle = &form->axles[REAR_AXLE];
    const float in = 0.97F * axle->arch;
    const float out = 1.05F * axle->arch;
    const float z = 0.6F * axle->tyre;
    const vec2s section[] = {xy(in, -z), xy(out, -z), xy(out, -0.8F * z), xy(out, 0.8F * z),
                             xy(out, z), xy(in, z),   xy(in, -z)};
    shape->colour = colour;
    for (uint32_t i = 0; i < (form->tandem > 0 ? 4 : 2); i++) {
        shape->placement = glms_translate_make(
            xyz(i < 2 ? axle->x : -axle->x, axle->height, (i % 2 ? 0.5F : -0.5F) * form->track));
        mesh_arc(shape, section, COUNT(section), 0.35F, GLM_PIf - 0.15F, 10);
    }
    shape->placement = glms_mat4_identity();
}

void add_crates(struct mesh *shape, const struct body_shape *form, vec2s from, float to) {
    enum { CRATES = 3 };
    const float pitch = (to - from.x) / (CRATES + 1);
    for (uint32_t i = 1; i <= CRATES; i++) {
        const float x = from.x + ((float)i - 0.44F) * pitch;
        const float top = from.y + fminf(i == 2 ? 0.44F : 0.32F, 1.2F * pitch);
        add_case(shape, timber, xy(x, from.y), xy(x + 0.88F * pitch, top), 0.62F * form->half_width,
                 0.012F);
    }
}

void add_hitch(struct mesh *shape, const struct body_shape *form) {
    const vec3s hitch = xyz(form->hitch.x, form->hitch.y, 0);
    const float x = fmaxf(form->tail, hitch.x) + 0.08F;
    if (hitch.x > -form->axles[REAR_AXLE].arch) {
        const float foot = fminf(form->axles[REAR_AXLE].height, hitch.y / 2);
        add_case(shape, steel, xy(hitch.x - 0.13F, foot), xy(hitch.x + 0.13F, hitch.y), 0.13F,
                 0.03F);
    } else {
        add_rod(shape, trim, xyz(x, shape_underside(form, x) + 0.03F, 0), hitch, 0.012F);
        add_block(shape, chrome, hitch, glms_vec3_fill(0.017F));
    }
}

/* The half width that clears the rear wheels. */
static float inside_wheels(const struct body_shape *form) {
    return fmaxf(form->track / 2 - 0.65F * form->axles[REAR_AXLE].tyre, 0.08F);
}

void add_bare_frame(struct mesh *shape, const struct body_shape *form, float to) {
    const float top = 1.7F * form->axles[REAR_AXLE].height;
    add_slab(shape, form, trim, xy(form->tail, to), inside_wheels(form), top, 0.05F);
    add_wings(shape, form, trim);
}

/* ---- Working machines, whose wheels stand clear of a narrow chassis ---- */

/* The half width that leaves the wheels room to steer. */
static float between_wheels(const struct body_shape *form) {
    return fmaxf(form->track / 2 - 1.1F * form->axles[FRONT_AXLE].tyre, 0.1F);
}

/* A panel of cells on top, and a mast with two cameras. Between rockers, the hull is only as long
 * as the underside, and leaves them in sight. */
void add_rover(struct mesh *shape, const struct body_shape *form) {
    const bool slung = form->has_rockers;
    const bool cut_short = slung && form->underside_count > 0;
    const float half = slung ? fmaxf(rocker_plane(form) - 0.45F * form->axles[0].height, 0.05F)
                             : between_wheels(form);
    const float tail = cut_short ? shape_point(form, 0).x : form->tail;
    const float nose = cut_short ? shape_point(form, form->underside_count - 1).x : form->nose;
    const float length = nose - tail;
    const float deck = fmaxf(form->belt - 0.02F, form->pivot.y + 0.08F);
    const vec3s head = xyz(tail + 0.82F * length, fmaxf(form->height + 0.05F, deck + 0.25F), 0);
    add_slab(shape, form, steel, xy(tail, nose), half, 0, 0.04F);
    add_slab(shape, form, cream, xy(tail + 0.06F * length, head.x), 0.9F * half, deck - 0.1F, 0);
    add_case(shape, paint, xy(tail + 0.02F * length, deck - 0.12F), xy(nose - 0.03F * length, deck),
             1.03F * half, 0.03F);
    for (uint32_t i = 0; i < 3; i++) {
        const float x = tail + 0.246F * length * (float)i;
        add_case(shape, solar_cell, xy(x, deck), xy(x + 0.2337F * length, deck + 0.02F),
                 (slung ? 0.9F : 1.25F) * half, 0);
    }
    add_rod(shape, chrome, xyz(head.x, deck, 0), head, 0.018F);
    add_block(shape, cream, head, xyz(0.045F, 0.04F, 0.11F));
    add_headlamp(shape, xyz(head.x + 0.045F, head.y, -0.055F), 0.02F);
    add_headlamp(shape, xyz(head.x + 0.045F, head.y, 0.055F), 0.02F);
}

/* Glass between four posts, under a roof. */
static void add_cab(struct mesh *shape, vec2s low, vec2s high, float half) {
    add_case(shape, cab_glass, low, xy(high.x, high.y - 0.02F), half, 0.02F);
    for (uint32_t i = 0; i < 4; i++) {
        const vec3s foot = xyz(i % 2 == 0 ? low.x : high.x, low.y, i < 2 ? half : -half);
        add_rod(shape, trim, foot, xyz(foot.x, high.y - 0.02F, foot.z), 0.016F);
    }
    add_case(shape, cream, xy(low.x - 0.05F, high.y - 0.05F), xy(high.x + 0.07F, high.y),
             half + 0.04F, 0.025F);
}

/* A cab between the big wheels, and a long bonnet with an exhaust stack. */
void add_farm_tractor(struct mesh *shape, const struct body_shape *form) {
    const struct axle_shape *rear = &form->axles[REAR_AXLE];
    const float cab_half = fmaxf(form->track / 2 - 0.6F * rear->tyre, 0.12F);
    const float half = fminf(between_wheels(form), 0.15F);
    const float floor = fmaxf(1.25F * rear->height, shape_underside(form, 0) + 0.06F);
    const float bonnet = floor + 0.24F;
    const float dash = 0.42F * form->wheelbase;
    const float nose = fminf(form->nose, form->wheelbase + 1.1F * form->axles[FRONT_AXLE].arch);
    const vec3s stack = xyz(dash + 0.14F, floor, 1.2F * half);
    add_slab(shape, form, trim, xy(form->tail, form->nose), half, 0, 0.07F);
    add_slab(shape, form, steel, xy(-0.3F * rear->arch, nose), 0.85F * half, floor, 0);
    add_case(shape, paint, xy(dash - 0.05F, floor), xy(nose, bonnet), 1.1F * half, 0.06F);
    add_case(shape, trim, xy(nose - 0.05F, floor + 0.03F), xy(nose + 0.008F, bonnet - 0.05F),
             0.7F * half, 0.01F);
    add_case(shape, paint, xy(-0.5F * rear->arch, floor), xy(dash, bonnet), cab_half, 0.03F);
    add_cab(shape, xy(-0.45F * rear->arch, bonnet - 0.02F),
            xy(dash - 0.02F, fmaxf(form->height, bonnet + 0.2F)), 0.94F * cab_half);
    add_wings(shape, form, paint);
    add_rod(shape, chrome, stack, xyz(stack.x, bonnet + 0.36F, stack.z), 0.018F);
    add_headlamp(shape, xyz(nose + 0.01F, bonnet - 0.08F, -half / 2), 0.022F);
    add_headlamp(shape, xyz(nose + 0.01F, bonnet - 0.08F, half / 2), 0.022F);
}

/* ---- Trailers: a frame that follows the underside to the coupling, and what it carries ---- */

static float over_wheels(const struct body_shape *form) {
    return form->axles[REAR_AXLE].height + form->axles[REAR_AXLE].arch;
}

/* The highest that the underside is between two stations. */
static float highest_underside(const struct body_shape *form, float from, float to) {
    float highest = 0;
    for (uint32_t i = 0; i <= 16; i++) {
        highest = fmaxf(highest, shape_underside(form, glm_lerp(from, to, (float)i / 16)));
    }
    return highest;
}

static void add_tail_lamps(struct mesh *shape, const struct body_shape *form) {
    const float y = shape_underside(form, form->tail) + 0.035F;
    const float z = 0.8F * inside_wheels(form);
    add_block(shape, tail_lamp, xyz(form->tail, y, -z), xyz(0.008F, 0.018F, 0.04F));
    add_block(shape, tail_lamp, xyz(form->tail, y, z), xyz(0.008F, 0.018F, 0.04F));
}

/* A bed as far as `front`, and from there an A-frame to the coupling. Returns the bed's height. */
static float add_drawbar_frame(struct mesh *shape, const struct body_shape *form, float front) {
    const float half = inside_wheels(form);
    const float y = shape_underside(form, front) + 0.018F;
    const vec3s coupling = xyz(form->coupling.x, form->coupling.y, 0);
    add_slab(shape, form, steel, xy(form->tail, front), half, 0, 0.035F);
    add_slab(shape, form, steel, xy(front, form->nose), 0.015F, 0, 0.03F);
    add_rod(shape, steel, xyz(front, y, -0.9F * half), coupling, 0.013F);
    add_rod(shape, steel, xyz(front, y, 0.9F * half), coupling, 0.013F);
    add_block(shape, trim, coupling, xyz(0.04F, 0.02F, 0.02F));
    add_tail_lamps(shape, form);
    return highest_underside(form, form->tail, front) + 0.035F;
}

void add_flat_trailer(struct mesh *shape, const struct body_shape *form) {
    const float front = 0.62F * form->wheelbase;
    const float top = add_drawbar_frame(shape, form, front) + 0.08F;
    const float half = 0.98F * inside_wheels(form);
    add_slab(shape, form, teal, xy(0.98F * form->tail, 0.99F * front), half, top, 0);
    add_crates(shape, form, xy(form->tail, top), front);
    add_wings(shape, form, steel);
}

/* A hull from the transom at stern.x to the bow, with its keel at stern.y. */
static void add_boat(struct mesh *shape, vec2s stern, float bow, float depth, float beam) {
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
    for (int32_t side = -1; side <= 1; side += 2) {
        shape->placement = mesh_side((float)side);
        shape->colour = cream;
        mesh_grid(shape, points, 4, STATIONS);
        mesh_grid(shape, &points[4 * STATIONS], 2, STATIONS);
        shape->colour = teal;
        mesh_grid(shape, &points[3 * STATIONS], 2, STATIONS);
    }
}

/* With a winch post, a cabin and an outboard motor. */
void add_boat_trailer(struct mesh *shape, const struct body_shape *form) {
    const float bed = add_drawbar_frame(shape, form, 0.45F * form->wheelbase);
    const float keel = fmaxf(bed, 0.8F * over_wheels(form));
    const float stern = form->tail + 0.1F;
    const float bow = 0.86F * form->wheelbase;
    const float deck = keel + 0.308F;
    const float helm = (stern + bow) / 2;
    add_wings(shape, form, steel);
    add_rod(shape, steel, xyz(bow, shape_underside(form, bow), 0),
            xyz(bow - 0.03F, keel + 0.21F, 0), 0.015F);
    add_case(shape, glass, xy(helm - 0.2F, deck - 0.05F), xy(helm + 0.1F, deck + 0.12F),
             0.57F * form->half_width, 0.05F);
    add_case(shape, trim, xy(stern - 0.1F, deck - 0.06F), xy(stern + 0.07F, deck + 0.1F), 0.06F,
             0.04F);
    add_case(shape, trim, xy(stern - 0.07F, keel), xy(stern - 0.02F, deck), 0.015F, 0.01F);
    add_boat(shape, xy(stern, keel), bow, 0.28F, 0.95F * form->half_width);
}

void add_caravan(struct mesh *shape, const struct body_shape *form) {
    const float tail = form->tail;
    const float front = 0.72F * form->wheelbase;
    const float half = form->half_width;
    const float floor = fmaxf(add_drawbar_frame(shape, form, front), over_wheels(form));
    const float sill = glm_lerp(floor, form->height, 0.42F);
    const float head = glm_lerp(floor, form->height, 0.74F);
    const float arch = form->tandem / 2 + form->axles[REAR_AXLE].arch;
    add_slab(shape, form, teal, xy(tail, -arch), 0.97F * half, floor + 0.06F, 0);
    add_slab(shape, form, teal, xy(arch, front), 0.97F * half, floor + 0.06F, 0);
    add_case(shape, cream, xy(tail, floor - 0.02F), xy(front, form->height), half, 0.08F);
    add_case(shape, glass, xy(tail - 0.003F, sill), xy(front + 0.003F, head), 0.65F * half, 0);
    for (uint32_t i = 0; i < 2; i++) {
        const float x = glm_lerp(tail, front, 0.12F + 0.48F * (float)i);
        add_case(shape, glass, xy(x, sill), xy(x + 0.27F * (front - tail), head), half + 0.003F, 0);
    }
}

void add_box_trailer(struct mesh *shape, const struct body_shape *form) {
    const float tail = form->tail;
    const float nose = fmaxf(form->nose, form->wheelbase + 0.15F);
    const float floor = fmaxf(fmaxf(form->coupling.y, over_wheels(form)),
                              highest_underside(form, tail, form->nose));
    add_slab(shape, form, trim, xy(tail, form->nose), inside_wheels(form), floor + 0.02F, 0);
    add_case(shape, teal, xy(tail, floor), xy(nose, floor + 0.08F), form->half_width, 0);
    add_case(shape, cream, xy(tail, floor + 0.08F), xy(nose, form->height), form->half_width, 0);
    add_tail_lamps(shape, form);
}

/* A well between the axle and a gooseneck, which rises to the coupling. */
void add_low_loader(struct mesh *shape, const struct body_shape *form) {
    const float half = form->half_width;
    const float bogie = form->tandem / 2 + form->axles[REAR_AXLE].arch + 0.04F;
    const float neck = 0.72F * form->wheelbase;
    const float rear = over_wheels(form);
    const float deck = highest_underside(form, 0.25F * form->wheelbase, neck) + 0.08F;
    const float top = form->coupling.y + 0.08F;
    add_slab(shape, form, teal, xy(form->tail, bogie), inside_wheels(form), rear, 0.08F);
    add_case(shape, teal, xy(form->tail, rear), xy(bogie, rear + 0.03F), half, 0.008F);
    add_slab(shape, form, teal, xy(bogie, neck), half, deck, 0.08F);
    add_slab(shape, form, teal, xy(neck, form->nose), 0.6F * half, top, 0.08F);
    add_case(shape, teal, xy(neck, form->coupling.y), xy(form->wheelbase + 0.1F, top + 0.02F),
             0.612F * half, 0.02F);
    add_crates(shape, form, xy(bogie, deck), neck);
    add_tail_lamps(shape, form);
}
