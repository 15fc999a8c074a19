/* The meshes that a model is made of. Each is in its body's frame, and counts modules. */
#ifndef VIEW_MODEL_BODIES_H
#define VIEW_MODEL_BODIES_H

#include "view/model/model.h"

/* A colour's alpha is its gloss. */
static const struct rgba paint = {250, 104, 22, 95};
static const struct rgba cream = {246, 242, 230, 80};
static const struct rgba trim = {46, 48, 54, 25};
static const struct rgba steel = {112, 120, 130, 40};
static const struct rgba glass = {8, 18, 30, 200};
static const struct rgba chrome = {205, 210, 216, 170};
static const struct rgba tail_lamp = {170, 16, 44, 110};

/* ---- shape.c: a point of a body's underside, and the height of that anywhere ---- */

vec2s shape_point(const struct body_shape *form, uint32_t index);
float shape_underside(const struct body_shape *form, float x);

/* ---- bodies.c and car.c: each style of body, and the pieces that other files use too ---- */

typedef void body_style(struct mesh *shape, const struct body_shape *form);
body_style add_car, add_bus, add_lorry, add_tractor_unit, add_rover, add_farm_tractor;
body_style add_flat_trailer, add_boat_trailer, add_caravan, add_box_trailer, add_low_loader;

/* A box with very round edges, and a round bar. */
void add_block(struct mesh *shape, struct rgba colour, vec3s middle, vec3s half_size);
void add_rod(struct mesh *shape, struct rgba colour, vec3s from, vec3s to, float radius);

/* A round lamp that faces forward. */
void add_headlamp(struct mesh *shape, vec3s at, float r);

/* A row of crates on a deck, which runs from `from` to x = `to`. */
void add_crates(struct mesh *shape, const struct body_shape *form, vec2s from, float to);

/* The bare frame and mudguards of a tractor unit, as far forward as x = `to`. */
void add_bare_frame(struct mesh *shape, const struct body_shape *form, float to);

/* What holds the next trailer: a fifth wheel over the axle, or a ball behind it. */
void add_hitch(struct mesh *shape, const struct body_shape *form);

/* ---- gear.c: the wheels and links, which are the parts that come straight after a body ---- */

void gear_build(struct mesh *shape, const struct body_shape *form);
void gear_place(const struct body_shape *form, const struct lens *view,
                const struct body_pose *pose, struct placed_parts *parts);

/* The z of the right rocker. */
float rocker_plane(const struct body_shape *form);

/* The frame whose z is `right`, and whose y is as near to `up` as that allows. */
mat4s frame_at(vec3s origin, vec3s up, vec3s right);

#endif
