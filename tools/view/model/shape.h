/* The proportions of a body that suits a vehicle's or a trailer's wheels and underside. Lengths are
 * metres in its own frame: x forward of the rear axle, y above level ground, z to the right. */
#ifndef VIEW_MODEL_SHAPE_H
#define VIEW_MODEL_SHAPE_H

#include "render/lens.h"

enum body_style {
    STYLE_UNSAID,
    STYLE_CAR,
    STYLE_LORRY,
    STYLE_BUS,
    STYLE_ROVER,
    STYLE_FARM_TRACTOR,
    STYLE_TRACTOR_UNIT,
    STYLE_FLAT_TRAILER,
    STYLE_BOAT_TRAILER,
    STYLE_CARAVAN,
    STYLE_BOX_TRAILER,
    STYLE_LOW_LOADER,
    STYLE_COUNT
};

/* What the core does not know of a body. Zero leaves each to its proportions. */
struct body_looks {
    enum body_style style;
    float height;
};

struct body_extent {
    float tail, nose, height, half_width;
    float size; /* the longest way */
};

struct axle_shape {
    float x, radius;
    float height; /* of the wheel arch's centre: the radius, unless that is 0 */
    float arch;   /* its radius */
    float tyre;   /* width */
};

struct body_shape {
    enum body_style style;
    const trundle_point *underside; /* borrowed */
    uint32_t underside_count;
    struct axle_shape axles[2]; /* rear, front */
    uint32_t axle_count;
    float wheelbase; /* of a trailer, to its coupling */
    float track;
    vec2s coupling; /* of a trailer */
    vec2s hitch;
    bool tows;
    struct body_extent extent;
    float module; /* every detail is a share of this */
    float belt;   /* height of the bonnet */
};

struct body_shape shape_of_vehicle(const trundle_vehicle *vehicle, struct body_looks looks,
                                   bool tows);
struct body_shape shape_of_trailer(const trundle_trailer *trailer, struct body_looks looks,
                                   bool tows);

/* The height of the body's own underside, where it has one. */
float shape_underside(const struct body_shape *form, float x);

float shape_size(struct body_extent extent);

#endif
