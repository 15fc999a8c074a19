#include "view/model/bodies.h"

enum { SLAB_STATIONS = 48 };

static const struct rgba lamp = {255, 252, 225, 120};
static const struct rgba timber = {196, 152, 98, 0};

void add_block(struct mesh *shape, struct rgba colour, vec3s middle, vec3s half_size) {
    shape->colour = colour;
    mesh_box(shape, middle, half_size, 0.8F * glms_vec3_min(half_size));
}

void add_case(struct mesh *shape, struct rgba colour, vec2s low, vec2s high, float half_width,
              float rounding) {
    const vec2s middle = glms_vec2_lerp(low, high, 0.5F);
    shape->colour = colour;
    mesh_box(shape, xyz(middle.x, middle.y, 0),
             xyz(fabsf(high.x - middle.x), fabsf(high.y - middle.y), half_width), rounding);
}

/* The face that a line of the side sweeps across the body. Its outside is on the line's left. */
static void add_face(struct mesh *shape, vec2s a, vec2s b, float z) {
    mesh_quad(shape, xyz(a.x, a.y, z), xyz(b.x, b.y, z), xyz(a.x, a.y, -z), xyz(b.x, b.y, -z));
}

/* The slab between two points of the underside. */
static void add_slab_section(struct mesh *shape, const struct slab *slab, vec2s a, vec2s b) {
    const float z = slab->half_width;
    const vec2s c = xy(a.x, fmaxf(slab->top, a.y + slab->thickness));
    const vec2s d = xy(b.x, fmaxf(slab->top, b.y + slab->thickness));
    add_face(shape, c, d, z);
    add_face(shape, b, a, z);
    mesh_quad(shape, xyz(a.x, a.y, z), xyz(b.x, b.y, z), xyz(c.x, c.y, z), xyz(d.x, d.y, z));
    mesh_quad(shape, xyz(b.x, b.y, -z), xyz(a.x, a.y, -z), xyz(d.x, d.y, -z), xyz(c.x, c.y, -z));
    if (a.x == slab->from) {
        add_face(shape, a, c, z);
    }
    if (b.x == slab->to) {
        add_face(shape, d, b, z);
    }
}

void add_slab(struct mesh *shape, const struct body_shape *form, struct rgba colour,
              struct slab slab) {
    vec2s last = xy(slab.from, shape_underside(form, slab.from));
    shape->colour = colour;
    for (uint32_t i = 0; i < form->underside_count;
         i += 1 + form->underside_count / SLAB_STATIONS) {
        const vec2s next = xy(to_metres(form->underside[i].x), to_metres(form->underside[i].y));
        if (next.x > slab.from && next.x < slab.to) {
            add_slab_section(shape, &slab, last, next);
            last = next;
        }
    }
    add_slab_section(shape, &slab, last, xy(slab.to, shape_underside(form, slab.to)));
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

void add_wings(struct mesh *shape, const struct body_shape *form, struct rgba colour) {
    const struct axle_shape *axle = &form->axles[REAR_AXLE];
    const mat4s placement = shape->placement;
    const float in = 0.97F * axle->arch;
    const float out = 1.05F * axle->arch;
    const float z = 0.6F * axle->tyre;
    const vec2s section[] = {xy(in, -z), xy(out, -z), xy(out, -0.8F * z), xy(out, 0.8F * z),
                             xy(out, z), xy(in, z),   xy(in, -z)};
    shape->colour = colour;
    for (uint32_t i = 0; i < (form->tandem > 0 ? 4 : 2); i++) {
        shape->placement =
            glms_translate(placement, xyz(i < 2 ? axle->x : -axle->x, axle->height,
                                          (i % 2 == 0 ? -0.5F : 0.5F) * form->track));
        mesh_arc(shape, section, COUNT(section), 0.35F, GLM_PIf - 0.15F, 10);
    }
    shape->placement = placement;
}

void add_crates(struct mesh *shape, const struct body_shape *form, vec2s from, float to) {
    enum { CRATES = 3 };
    const float pitch = (to - from.x) / (CRATES + 1);
    shape->colour = timber;
    for (uint32_t i = 1; i <= CRATES; i++) {
        const float half_height = fminf((i == 2 ? 0.22F : 0.16F) * form->module, 0.6F * pitch);
        mesh_box(shape, xyz(from.x + (float)i * pitch, from.y + half_height, 0),
                 xyz(0.44F * pitch, half_height, 0.62F * form->extent.half_width),
                 0.012F * form->module);
    }
}

void add_hitch(struct mesh *shape, const struct body_shape *form) {
    const float m = form->module;
    const vec3s hitch = xyz(form->hitch.x, form->hitch.y, 0);
    if (hitch.x > -form->axles[0].arch) {
        add_case(shape, steel, xy(hitch.x - 0.13F * m, fminf(form->axles[0].height, hitch.y / 2)),
                 xy(hitch.x + 0.13F * m, hitch.y), 0.13F * m, 0.03F * m);
        return;
    }
    const float x = fmaxf(form->extent.tail, hitch.x) + 0.08F * m;
    shape->colour = trim;
    mesh_rod(shape, xyz(x, shape_underside(form, x) + 0.03F * m, 0), hitch, 0.012F * m);
    add_block(shape, chrome, hitch, glms_vec3_fill(0.017F * m));
}
