/* A vehicle and its trailers as the renderer's parts: their shapes, and where each goes. A body's
 * own frame has x forward of the rear axle, y above level ground, and z to the right. */
#ifndef VIEW_MODEL_MODEL_H
#define VIEW_MODEL_MODEL_H

#include "lib/site/rig.h"
#include "render/render.h"

#include <trundle/surface_train.h>

enum { MOST_BODIES = 1 + TRUNDLE_MAX_TRAILERS };

/* In the order of the core's wheels. A trailer's second axle is the forward one of a tandem. */
enum { REAR_AXLE, FRONT_AXLE, MIDDLE_AXLE, MOST_AXLES_A_BODY };

struct axle_shape {
    float x, track, radius;
    float height; /* the radius as it is drawn, which differs for a knife edge */
    float arch;   /* the radius of the wheel arch */
    float tyre;   /* width */
};

/* The proportions of a body that suits some wheels and an underside. Its lengths count modules, so
 * that one design serves a toy and a lorry alike. */
struct body_shape {
    float module; /* m */
    void (*build)(struct mesh *shape, const struct body_shape *form);
    const trundle_point *underside; /* borrowed, and in metres */
    uint32_t underside_count;
    struct axle_shape axles[MOST_AXLES_A_BODY];
    uint32_t axle_count;
    float wheelbase; /* of a trailer, to its coupling */
    float track, tandem;
    float tail, nose, height, half_width;
    float belt;         /* height of the bonnet */
    vec2s pivot, bogie; /* of any rockers */
    vec2s coupling, hitch;
    bool is_trailer, has_rockers;
    bool has_forks; /* in which the corner wheels on its rockers steer */
};

/* In metres. */
struct body_extent {
    float tail, nose, height, half_width;
    float size; /* the longest way */
};

struct model {
    struct body_shape bodies[MOST_BODIES]; /* the vehicle, then each trailer */
    struct body_extent own[MOST_BODIES];
    uint32_t count;
    struct body_extent extent; /* of them all in line, in the vehicle's frame */
    bool has_underside;        /* some body has */
    float radius, wheelbase;   /* m, of the vehicle */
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

/* The vehicle may have been changed from the rig's own. It borrows the undersides. */
struct model model_of(const trundle_vehicle *vehicle, const struct rig *rig);

/* A plain one has fewer triangles. */
void model_build(const struct model *model, bool plain, struct mesh *shape);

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
