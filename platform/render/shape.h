/* The proportions of a body that suits a vehicle's wheels and underside. Lengths are metres in the
 * vehicle's frame: x forward of the rear axle, y above level ground. */
#ifndef RENDER_SHAPE_H
#define RENDER_SHAPE_H

#include "render/mesh.h"
#include "render/render.h"

struct car_shape {
    const trundle_vehicle *vehicle;
    struct render_extent extent;
    bool lorry; /* too long for its width to be a car */
    float wheelbase, track, radius;
    float axle;   /* height of the wheel arches' centres: the radius, unless that is 0 */
    float arch;   /* their radius */
    float tyre;   /* width */
    float module; /* every detail is a share of this */
    float belt;   /* height of the bonnet */
};

struct car_shape shape_for(const trundle_vehicle *vehicle);

/* The height of the vehicle's own underside, where it has one. */
float shape_underside(const struct car_shape *form, float x);

/* In body.c and wheel.c. A wheel is centred on the origin, and its outside faces +z. */
void shape_add_body(struct mesh *shape, const struct car_shape *form);
void shape_add_wheel(struct mesh *shape, const struct car_shape *form);

#endif
