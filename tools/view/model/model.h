/* A vehicle and its trailers as the renderer's parts: their shapes, and where each goes. */
#ifndef VIEW_MODEL_MODEL_H
#define VIEW_MODEL_MODEL_H

#include "render/render.h"

#include <trundle/surface_train.h>

/* ---- shape.c ----
 * The proportions of a body that suits a vehicle's or a trailer's wheels and underside. Lengths are
 * metres in its own frame: x forward of the rear axle, y above level ground, z to the right. */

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

/* In the order of the core's wheels. A trailer's second axle is the forward one of a tandem. */
enum { REAR_AXLE, FRONT_AXLE, MIDDLE_AXLE, MOST_AXLES_A_BODY };

struct axle_shape {
    float x, track, radius;
    float height; /* the radius as it is drawn, which differs for a knife edge */
    float arch;   /* the radius of the wheel arch */
    float tyre;   /* width */
};

struct body_shape {
    enum body_style style;
    const trundle_point *underside; /* borrowed */
    uint32_t underside_count;
    struct axle_shape axles[MOST_AXLES_A_BODY];
    uint32_t axle_count;
    float wheelbase; /* of a trailer, to its coupling */
    float track, tandem;
    bool is_trailer, has_rockers;
    bool has_forks;     /* in which the corner wheels on its rockers steer */
    vec2s pivot, bogie; /* of those rockers */
    vec2s coupling;     /* of a trailer */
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

/* ---- model.c ---- */

enum { MOST_BODIES = 1 + TRUNDLE_MAX_TRAILERS };

struct model {
    struct body_shape bodies[MOST_BODIES]; /* the vehicle, then each trailer */
    uint32_t count;
    struct body_extent extent; /* of them all in line, in the vehicle's frame */
};

struct wheel_pose {
    trundle_point3 centre;
    vec3s axis; /* to the right */
    trundle_q48 spin;
};

struct body_pose {
    trundle_point3 axle; /* the middle of the rear one */
    vec3s forward, up;
    struct wheel_pose wheels[TRUNDLE_MAX_WHEELS]; /* in the core's order */
    float rocker, bogies[2];                      /* radians, as the core gives them */
    double distance; /* m gone, which turns the wheel that is drawn on a knife edge */
};

/* There are looks for each body. It borrows the undersides. */
struct model model_of(const trundle_vehicle *vehicle, const trundle_trailer *trailers,
                      uint32_t trailer_count, const struct body_looks *looks);

/* A plain one has fewer triangles. */
void model_build(const struct model *model, bool plain, struct mesh *shape);

static inline vec3s unit_vector(trundle_direction direction) {
    return glms_vec3_scale(xyz((float)direction.x, (float)direction.y, (float)direction.z),
                           0x1p-30F);
}

/* Each body of a drive on a surface. */
void model_poses(const trundle_surface_train_drive *drive, uint32_t trailer_count,
                 struct body_pose bodies[MOST_BODIES]);

/* Places the parts of the first `count` bodies. */
struct placed_parts model_place(const struct model *model, const struct lens *view,
                                const struct body_pose *poses, uint32_t count);

/* Half way from the nose of the first to the tail of the last, at the height of their axles. It
 * counts metres from the anchor. */
vec3s model_middle(const struct model *model, const struct body_pose *poses, trundle_point3 anchor);

/* Where a line of sight first meets the box round a body. False if it misses them all. */
bool model_pick(const struct model *model, const struct lens *view, const struct body_pose *poses,
                struct sight_line sight, vec3s *touched);

#endif
