/* A vehicle on a height map or on triangles, with every wheel touching.
 *
 * With beam axles, the spine joins the middles of the two axles, and points along the heading in
 * plan. Each axle rolls about it by an angle of its own, and the body by the mean of the two. With
 * rockers, the body's forward axis points along the heading, and the body rolls about that.
 *
 * A wheel rests when it touches the ground and does not cut it. It may lean on a face, with its
 * tread or its side. Where it could stand either beside a face or on top, it stands beside.
 *
 * x runs east, y up and z south. In the vehicle's frame, x runs forward, y up and z to the right.
 * Results are pure functions of their arguments and the heights. Unless a call returns TRUNDLE_OK,
 * its result is left untouched. */
#ifndef TRUNDLE_SURFACE_H
#define TRUNDLE_SURFACE_H

#include "height_map.h"
#include "mesh.h"
#include "q16.h"
#include "status.h"
#include "vehicle.h"

#ifdef __cplusplus
extern "C" {
#endif

#define TRUNDLE_MIN_SURFACE_TRACK Q16_RATIO(1, 100)
#define TRUNDLE_MAX_STEER (Q16_PI / 2 + 1) /* 90 degrees, rounded */
#define TRUNDLE_MAX_DRIVE_STEER                                                                    \
    Q16_RATIO(14, 10) /* 80 degrees: at 90, the rear axle goes nowhere */

/* No length or coordinate of a vehicle may be more than this. */
#define TRUNDLE_MAX_SURFACE_LENGTH Q16_INT(64)

/* Nor may it span more cells than these, which bounds the work of a call. */
#define TRUNDLE_MAX_CELLS_SPANNED 4096
#define TRUNDLE_MAX_CELLS_IN_RADIUS 512

/* These wheels follow TRUNDLE_FRONT_RIGHT. The forward wheels of a tandem are its middle ones. */
enum { TRUNDLE_MIDDLE_LEFT = 4, TRUNDLE_MIDDLE_RIGHT, TRUNDLE_MAX_WHEELS };

/* ---- The scene ---- */

/* Private: a suspension, as hinges and the hubs that they carry. Places are those on level ground,
 * from the first hinge, in the grid's units. */
typedef struct trundle_hinge {
    int32_t x, y;
    int16_t parent, unknown, sense;
} trundle_hinge;

typedef struct trundle_hub {
    int32_t x, y, z, radius, hinge;
    int32_t changes[TRUNDLE_MAX_WHEELS]; /* of the height and angles, that lift this hub alone */
} trundle_hub;

typedef struct trundle_linkage {
    int32_t hinge_count, wheel_count, unknown_count, is_towed, has_rockers;
    int32_t spine_pitch, spine_cosine, spine_sine; /* Q32 turns and Q30, on level ground */
    int32_t half_width;
    const trundle_tyre_kind *tyre;
    const trundle_suspension *suspension;
    trundle_hinge hinges[TRUNDLE_MAX_WHEELS];
    trundle_hub hubs[TRUNDLE_MAX_WHEELS];
    int32_t inboard;
} trundle_linkage;

/* Read `map` and `vehicle` freely. It borrows the heights, which may change between calls, and the
 * underside, which may not. */
typedef struct trundle_surface_scene {
    trundle_height_map map;
    const trundle_mesh *mesh; /* in place of the map; else NULL */
    trundle_vehicle vehicle;
    uint32_t prepared; /* this and the rest are private */
    const struct trundle_mesh_calls *mesh_calls;
    trundle_grid grid;
    trundle_linkage linkage;
} trundle_surface_scene;

/* Checks every range and fills the scene. It reads no height, so it is quick for any map. */
trundle_status trundle_surface_prepare(trundle_surface_scene *scene, const trundle_height_map *map,
                                       const trundle_vehicle *vehicle);

/* The same on triangles. It borrows the mesh, which must have its index. */
trundle_status trundle_surface_prepare_mesh(trundle_surface_scene *scene, const trundle_mesh *mesh,
                                            const trundle_vehicle *vehicle);

/* ---- The ground, of either kind ---- */

typedef struct trundle_box {
    q16 west, north, east, south; /* m: the least x and z, then the greatest */
} trundle_box;

/* Returns 0 to stop. */
typedef int32_t trundle_triangle_visitor(void *context, const trundle_point3 corners[3]);

/* Visits, once each, every triangle that meets the box in plan, and maybe others near it. */
trundle_status trundle_surface_triangles(const trundle_surface_scene *scene, const trundle_box *box,
                                         trundle_triangle_visitor *visit, void *context);

/* The height of the ground at (x, z). TRUNDLE_OFF_SURFACE if there is none. */
trundle_status trundle_surface_height(const trundle_surface_scene *scene, q16 x, q16 z,
                                      q16 *height);

/* ---- The pose ---- */

typedef struct trundle_placement {
    q16 x, z;    /* m, of the middle of the rear axle */
    q16 heading; /* rad, anticlockwise from east, seen from above */
    /* rad, to the left, of an imagined wheel in the middle of the front axle, which fixes the
     * centre of the turn. The wheels that steer follow Ackermann. 90 degrees can be a turn on the
     * spot. */
    q16 steer;
} trundle_placement;

/* A unit vector in Q30. */
typedef struct trundle_direction {
    int32_t x, y, z;
} trundle_direction;

typedef struct trundle_wheel3 {
    trundle_point3 centre, contact;
    trundle_direction axis; /* square to the disc, to the right */
    /* m: where it touches a face, which is ground steeper than 45 degrees, or a face's top edge,
     * the height from its lowest point up to the top of that face. Otherwise 0. */
    q16 step;
} trundle_wheel3;

/* Point p of a body's frame is at axle + p.x forward + (p.y - radius) up + p.z right. */
typedef struct trundle_transform3 {
    trundle_point3 axle; /* the middle of the rear or only one */
    q16 radius;          /* m, of its wheels */
    trundle_direction forward, up, right;
} trundle_transform3;

typedef struct trundle_surface_pose {
    trundle_placement placement;
    uint32_t wheel_count;                      /* 4 or 6 */
    trundle_wheel3 wheels[TRUNDLE_MAX_WHEELS]; /* TRUNDLE_REAR_LEFT and so on */
    trundle_transform3 body;
    q16 pitch;     /* rad, nose up: that of the spine, less what it has on level ground */
    q16 roll;      /* rad, left side up: the mean of the axles' */
    q16 twist;     /* rad: the front axle's roll, less the rear's */
    q16 rocker;    /* rad, nose up: the left rocker's, against the body; the right's is minus it */
    q16 bogies[2]; /* rad, nose up: left and right, against the rocker or axle that carries it */
    uint32_t rounds; /* the work that it took; it may differ between releases */
} trundle_surface_pose;

/* TRUNDLE_OFF_SURFACE if a wheel is beyond the edge or over a missing height. TRUNDLE_STEEP if the
 * ground would stand the vehicle on its end or its side. It gives the pose whatever the vehicle's
 * limits. */
trundle_status trundle_surface_place(const trundle_surface_scene *scene,
                                     const trundle_placement *placement,
                                     trundle_surface_pose *pose);

trundle_status trundle_transform3_point(const trundle_transform3 *transform,
                                        const trundle_point3 *on_body, trundle_point3 *in_world);

/* The least angle, in radians, by which the vehicle must turn about an edge of its wheels' hull to
 * bring its centre of mass over that edge. At 0 or less it tips. */
trundle_status trundle_surface_tip_margin(const trundle_surface_scene *scene,
                                          const trundle_surface_pose *pose, q16 *margin);

/* ---- Clearance ---- */

typedef struct trundle_gap3 {
    q16 clearance;            /* m, vertical; negative is a scrape */
    trundle_point3 on_body;   /* in the body's frame */
    trundle_point3 on_ground; /* in the world, straight below that */
} trundle_gap3;

/* The least gap between the triangles and the underside, which is the same across its width.
 * TRUNDLE_OFF_SURFACE if some of it is beyond the edge or over a missing height. */
trundle_status trundle_surface_clearance(const trundle_surface_scene *scene,
                                         const trundle_surface_pose *pose, trundle_gap3 *gap);

/* ---- Driving ---- */

/* Private: a placement, held more finely. */
typedef struct trundle_plan {
    trundle_q32 x, z; /* m */
    uint32_t heading; /* Q32 turns */
} trundle_plan;

/* Private: what one step hands on to the next. */
typedef struct trundle_headway {
    trundle_plan plan;
    int32_t owed;                 /* Q22 m of the distance that are still to go */
    int32_t run, rise;            /* Q30: how much of the last move was in plan, and upward */
    q16 feet[TRUNDLE_MAX_WHEELS]; /* m: the height that each centre would climb from */
} trundle_headway;

/* A state that may be copied, to keep or to go back to. */
typedef struct trundle_surface_drive {
    trundle_surface_pose pose;
    int64_t distance; /* Q16 m: the sum of the steps, so reversing takes away */
    /* Q16 rad that each wheel has turned, not wrapped; 0 for a knife edge. */
    int64_t spins[TRUNDLE_MAX_WHEELS];
    /* Private: */
    int64_t rolled[TRUNDLE_MAX_WHEELS]; /* Q22 m */
    trundle_headway headway;
} trundle_surface_drive;

/* A drive may start at any pose, even one that is past a limit. */
trundle_status trundle_surface_drive_start(const trundle_surface_scene *scene,
                                           const trundle_placement *placement,
                                           trundle_surface_drive *drive);

/* Steers, then moves the middle of the turning line a signed distance along the ground, of at most
 * a wheelbase. With front steering, that is the middle of the rear axle. Where the slope changes,
 * the pose may be up to half a step ahead or behind, or more after an upright drop, and later steps
 * make that up. Moves under 0.5 mm are saved up. On a tile, a drive that is 16 km out moves back by
 * whole tiles.
 *
 * A step that fails leaves the drive where it was, free to go another way. It fails with
 * - TRUNDLE_STEP_TOO_HIGH if, anywhere on the way, a wheel would rise with a step above max_step;
 * - TRUNDLE_TILTED, TRUNDLE_JOINT_AT_LIMIT or TRUNDLE_TIPS if it would pass a limit that the
 *   vehicle names, or go further past one. A scrape does not stop it. */
trundle_status trundle_surface_drive_step(const trundle_surface_scene *scene,
                                          trundle_surface_drive *drive, q16 distance, q16 steer);

/* Turns on the spot, to the left, by at most a quarter of a turn. It stops as a step does.
 * TRUNDLE_BAD_STEER unless the vehicle has corner or skid steering. */
trundle_status trundle_surface_drive_turn(const trundle_surface_scene *scene,
                                          trundle_surface_drive *drive, q16 angle);

/* ---- Looking ahead ---- */

typedef struct trundle_arc {
    q16 distance; /* m along the ground, as for a step, but up to 64; negative reverses */
    q16 steer;    /* rad, as for a step */
    q16 margin;   /* m: a smaller gap under the body ends the arc */
} trundle_arc;

typedef struct trundle_arc_end {
    q16 distance; /* m: how much of the arc is safe, with the arc's sign */
    /* TRUNDLE_OK if all of it is. Otherwise what would stop a drive, or TRUNDLE_SCRAPES. */
    trundle_status reason;
} trundle_arc_end;

/* Tries an arc from a pose. What lies between the poses that it takes is bounded, so it may end a
 * little early, but every pose up to its end keeps every limit. The one thing that it can miss is
 * a tyre's side brushing a face, by less than 1/128 of the wheelbase. */
trundle_status trundle_surface_try_arc(const trundle_surface_scene *scene,
                                       const trundle_surface_pose *pose, const trundle_arc *arc,
                                       trundle_arc_end *end);

#ifdef __cplusplus
}
#endif

#endif
