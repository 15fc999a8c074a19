/* The meshes that a model is made of. */
#ifndef VIEW_MODEL_BODIES_H
#define VIEW_MODEL_BODIES_H

#include "gfx/mesh.h"
#include "view/model/model.h"

/* ---- fittings.c ----
 * The paints and pieces that bodies are made from. A colour's alpha is its gloss. */

static const struct rgba paint = {250, 104, 22, 95};
static const struct rgba cream = {246, 242, 230, 80};
static const struct rgba trim = {46, 48, 54, 25};
static const struct rgba chassis = {30, 31, 35, 0};
static const struct rgba steel = {112, 120, 130, 40};
static const struct rgba glass = {8, 18, 30, 200};
static const struct rgba chrome = {205, 210, 216, 170};
static const struct rgba tail_lamp = {170, 16, 44, 110};

/* A box with very round edges. */
void add_block(struct mesh *shape, struct rgba colour, vec3s middle, vec3s half_size);

/* A box across the middle of the body, from one corner of its side to the other. */
void add_case(struct mesh *shape, struct rgba colour, vec2s low, vec2s high, float half_width,
              float rounding);

/* A slab whose lower face is the underside. It reaches up to `top`, or is at least so thick. */
struct slab {
    float from, to, half_width, top, thickness;
};
void add_slab(struct mesh *shape, const struct body_shape *form, struct rgba colour,
              struct slab slab);

/* A round lamp that faces forward. */
void add_headlamp(struct mesh *shape, vec3s at, float r);

/* A mudguard that stands free over each rear wheel. */
void add_wings(struct mesh *shape, const struct body_shape *form, struct rgba colour);

/* How far the rear wheels' arches reach each way from x = 0. */
static inline float rear_arches(const struct body_shape *form) {
    return form->tandem / 2 + form->axles[REAR_AXLE].arch;
}

/* A row of crates on a deck, which runs from `from` to x = `to`. */
void add_crates(struct mesh *shape, const struct body_shape *form, vec2s from, float to);

/* What holds the next trailer: a fifth wheel over the axle, or a ball behind it. */
void add_hitch(struct mesh *shape, const struct body_shape *form);

/* ---- model.c, wheel.c and linkage.c ---- */

/* What is added next is on a new part. It is mirrored if `side` is -1, for the left. */
void start_part(struct mesh *shape, float side);

/* The frame whose z is `right`, and whose y is as near to `up` as that allows. */
mat4s frame_at(vec3s origin, vec3s up, vec3s right);

/* Centred on the origin, with its outside facing +z. */
void add_wheel(struct mesh *shape, const struct axle_shape *form);

/* These add a body's links, straight after the body itself and its wheels. */
void linkage_build(struct mesh *shape, const struct body_shape *form);
void linkage_place(const struct body_shape *form, const struct body_pose *pose,
                   struct placed_parts *parts);

/* The z of the right rocker. */
float linkage_plane(const struct body_shape *form);

/* ---- car.c, machine.c and trailer.c ----
 * The mesh of each style of body, in its own frame. A body keeps to its underside; the rest is
 * decoration. */

/* car.c */
void add_car(struct mesh *shape, const struct body_shape *form);
void add_lorry(struct mesh *shape, const struct body_shape *form);
void add_bus(struct mesh *shape, const struct body_shape *form);
void add_tractor_unit(struct mesh *shape, const struct body_shape *form);

/* machine.c */
void add_rover(struct mesh *shape, const struct body_shape *form);
void add_farm_tractor(struct mesh *shape, const struct body_shape *form);

/* trailer.c */
void add_flat_trailer(struct mesh *shape, const struct body_shape *form);
void add_boat_trailer(struct mesh *shape, const struct body_shape *form);
void add_caravan(struct mesh *shape, const struct body_shape *form);
void add_box_trailer(struct mesh *shape, const struct body_shape *form);
void add_low_loader(struct mesh *shape, const struct body_shape *form);

#endif
