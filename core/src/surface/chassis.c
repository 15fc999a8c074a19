/* Where the parts of a chassis are, at given angles.
 *
 * With heading h and pitch p, an axle with no roll has these axes, and a roll turns up towards
 * right:
 *
 *     forward = ( cos p cos h, sin p, -cos p sin h)
 *     up      = (-sin p cos h, cos p,  sin p sin h)
 *     right   = (       sin h,     0,        cos h)
 */
#include "chassis.h"

#include "../fixed/angle.h"

HOT trundle_status trundle_chassis_open(struct chassis *chassis, const trundle_surface_scene *scene,
                                        const trundle_spine *spine, q16 x, q16 z, q16 heading) {
    chassis->spine = spine;
    trundle_direction_of(trundle_phase_of(heading), &chassis->heading);
    chassis->level.right.x = chassis->heading.sine;
    chassis->level.right.y = 0;
    chassis->level.right.z = chassis->heading.cosine;
    set_xyz(&chassis->heading_q15, round_to(chassis->heading.cosine, 30, 15), 0,
            round_to(-chassis->heading.sine, 30, 15));
    chassis->is_steered = 0;
    chassis->axle_count = 0;
    chassis->rounds = 0;
    return trundle_patch_open(&chassis->patch, &scene->map, &scene->grid, x, z);
}

HOT void trundle_chassis_add_axle(struct chassis *chassis, int32_t along, q16 track, q16 radius) {
    struct axle *axle = &chassis->axles[chassis->axle_count++];
    axle->along = along;
    axle->half_track = units_of(&chassis->patch, track) / 2;
    axle->discs[LEFT].radius = units_of(&chassis->patch, radius);
    axle->discs[RIGHT].radius = axle->discs[LEFT].radius;
    axle->discs[LEFT].axes = &axle->axes;
    axle->discs[RIGHT].axes = &axle->axes;
}

void trundle_chassis_pitch(struct chassis *chassis) {
    struct direction pitch;
    trundle_direction_of((uint32_t)chassis->pitch, &pitch);
    struct axes *level = &chassis->level;
    level->forward.x = trundle_scale_q30(pitch.cosine, chassis->heading.cosine);
    level->forward.y = pitch.sine;
    level->forward.z = -trundle_scale_q30(pitch.cosine, chassis->heading.sine);
    level->up.x = -trundle_scale_q30(pitch.sine, chassis->heading.cosine);
    level->up.y = pitch.cosine;
    level->up.z = trundle_scale_q30(pitch.sine, chassis->heading.sine);
    set_xyz(&chassis->spine_q15, round_to(level->forward.x, 30, 15),
            round_to(level->forward.y, 30, 15), round_to(level->forward.z, 30, 15));
    for (int32_t i = 0; i < chassis->axle_count; i++) {
        struct axle *axle = &chassis->axles[i];
        set_xyz(&axle->middle, chassis->patch.x, 0, chassis->patch.z);
        if (axle->along != 0) {
            trundle_advance(&axle->middle, &axle->middle, axle->along, &level->forward);
        }
    }
}

static void copy_axes(struct axes *to, const struct axes *from) {
    copy_direction(&to->forward, &from->forward);
    copy_direction(&to->up, &from->up);
    copy_direction(&to->right, &from->right);
}

NEVER_INLINE static void roll_axes(const struct chassis *chassis, int32_t roll, struct axes *axes) {
    struct direction angle;
    trundle_direction_of((uint32_t)roll, &angle);
    const struct axes *level = &chassis->level;
    const int32_t cosine = angle.cosine;
    const int32_t sine = angle.sine;
    copy_direction(&axes->forward, &level->forward);
    axes->up.x = trundle_mix_q30(level->up.x, cosine, level->right.x, sine);
    axes->up.y = trundle_scale_q30(level->up.y, cosine);
    axes->up.z = trundle_mix_q30(level->up.z, cosine, level->right.z, sine);
    axes->right.x = trundle_mix_q30(level->right.x, cosine, level->up.x, -sine);
    axes->right.y = trundle_scale_q30(level->up.y, -sine);
    axes->right.z = trundle_mix_q30(level->right.z, cosine, level->up.z, -sine);
}

/* From axes along the spine to axes that are level when the vehicle stands on level ground. */
static void level_axes(const trundle_spine *spine, struct axes *axes) {
    if (spine->level_pitch != 0) {
        struct direction angle;
        angle.cosine = spine->cosine;
        angle.sine = spine->sine;
        trundle_turn(&axes->up, &axes->forward, &angle);
    }
}

COMPACT static void steer(struct chassis *chassis, struct axle *axle) {
    struct steering *steering = &chassis->steering;
    copy_axes(&steering->axes[LEFT], &axle->axes);
    level_axes(chassis->spine, &steering->axes[LEFT]);
    copy_axes(&steering->axes[RIGHT], &steering->axes[LEFT]);
    for (int32_t side = LEFT; side <= RIGHT; side++) {
        struct axes *axes = &steering->axes[side];
        trundle_turn(&axes->right, &axes->forward, &steering->angles[side]);
        axle->discs[side].axes = axes;
    }
}

void trundle_chassis_move(struct chassis *chassis, struct axle *axle) {
    roll_axes(chassis, axle->roll, &axle->axes);
    if (chassis->is_steered && axle->along != 0) {
        steer(chassis, axle);
    }
    const struct xyz *middle = &axle->middle;
    struct xyz *right = &axle->discs[RIGHT].centre;
    trundle_advance(right, middle, axle->half_track, &axle->axes.right);
    set_xyz(&axle->discs[LEFT].centre, middle->x - (right->x - middle->x),
            middle->y - (right->y - middle->y), middle->z - (right->z - middle->z));
    trundle_disc_follow(&axle->discs[LEFT], &chassis->patch);
    trundle_disc_follow(&axle->discs[RIGHT], &chassis->patch);
}

/* ---- Results ---- */

static void to_world(const struct chassis *chassis, const struct xyz *vector,
                     trundle_point3 *point) {
    const struct patch *patch = &chassis->patch;
    point->x = patch->world_x + metres_of(patch, vector->x - patch->x);
    point->y = patch->datum + metres_of(patch, vector->y + chassis->height);
    point->z = patch->world_z + metres_of(patch, vector->z - patch->z);
}

void trundle_chassis_wheel(const struct chassis *chassis, int32_t index, trundle_wheel3 *wheel) {
    const struct disc *disc = &chassis->axles[index >> 1].discs[index & 1];
    to_world(chassis, &disc->centre, &wheel->centre);
    to_world(chassis, &disc->touch.point, &wheel->contact);
    copy_direction(&wheel->axis, &disc->axes->right);
    wheel->step = 0;
}

void trundle_chassis_body(const struct chassis *chassis, q16 radius, trundle_transform3 *body) {
    struct axes axes;
    roll_axes(chassis, roll_of_body(chassis), &axes);
    level_axes(chassis->spine, &axes);
    to_world(chassis, &chassis->axles[0].middle, &body->axle);
    body->radius = radius;
    copy_direction(&body->forward, &axes.forward);
    copy_direction(&body->up, &axes.up);
    copy_direction(&body->right, &axes.right);
}

q16 trundle_radians_of(int32_t turns) {
    return round_to(mul_high(turns, PI_Q29), 28, 16); /* half turns in Q31, times pi in Q29 */
}

int32_t trundle_turns_of(int32_t radians_q29) {
    const int32_t turns_in_8_radians_q30 = 1367130551;
    return trundle_mul_q30(radians_q29, turns_in_8_radians_q30);
}
