/* Where the parts of a chassis are, at given angles.
 *
 * With heading h and pitch p, the root has these axes:
 *
 *     forward = ( cos p cos h, sin p, -cos p sin h)
 *     up      = (-sin p cos h, cos p,  sin p sin h)
 *     right   = (       sin h,     0,        cos h)
 *
 * Each other hinge turns its parent's axes: forward towards up, or for a roll, up towards right. */
#include "chassis.h"

#include "../fixed/angle.h"
#include "step.h"

/* Q32 turns. What carries a bogie may be tilted, so it can pass a right angle and not stand on end.
 */
#define MOST_BOGIE (ONE(30) / 3 * 4)

trundle_status trundle_chassis_open(struct chassis *chassis, const trundle_surface_scene *scene,
                                    const trundle_linkage *linkage, q16 x, q16 z, q16 heading) {
    chassis->linkage = linkage;
    trundle_direction_of(trundle_phase_of(heading), &chassis->heading);
    chassis->steered = 0;
    chassis->unknowns[HEIGHT] = 0;
    chassis->rounds = 0;
    chassis->mirrored = linkage->suspension;
    for (int32_t i = 0; i < linkage->wheel_count; i++) {
        struct tyre *tyre = &chassis->tyres[i];
        tyre->radius = linkage->hubs[i].radius;
        tyre->half_width = linkage->half_width;
        tyre->kind = linkage->tyre;
    }
    return open_patch(&chassis->patch, scene, x, z);
}

/* ---- Frames ---- */

static void pitch_root(struct chassis *chassis) {
    const struct direction *heading = &chassis->heading;
    struct hinge_frame *root = &chassis->frames[ROOT];
    struct direction pitch;
    trundle_direction_of((uint32_t)chassis->unknowns[PITCH], &pitch);
    set_xyz(&root->pivot, chassis->patch.x, chassis->unknowns[HEIGHT], chassis->patch.z);
    set_direction(&root->axes.forward, trundle_scale_q30(pitch.cosine, heading->cosine), pitch.sine,
                  -trundle_scale_q30(pitch.cosine, heading->sine));
    set_direction(&root->axes.up, -trundle_scale_q30(pitch.sine, heading->cosine), pitch.cosine,
                  trundle_scale_q30(pitch.sine, heading->sine));
    set_direction(&root->axes.right, heading->sine, 0, heading->cosine);
}

static void pitch_axes(struct axes *to, const struct axes *from, int32_t cosine, int32_t sine) {
    struct direction angle;
    angle.cosine = cosine;
    angle.sine = sine;
    trundle_blend(&to->forward, &from->forward, &from->up, &angle);
    angle.sine = -sine;
    trundle_blend(&to->up, &from->up, &from->forward, &angle);
    copy_direction(&to->right, &from->right);
}

static void roll_axes(struct axes *to, const struct axes *from, int32_t roll, int32_t needs_up) {
    struct direction angle;
    trundle_direction_of((uint32_t)roll, &angle);
    copy_direction(&to->forward, &from->forward);
    if (needs_up) {
        trundle_blend(&to->up, &from->up, &from->right, &angle);
    }
    angle.sine = -angle.sine;
    trundle_blend(&to->right, &from->right, &from->up, &angle);
}

/* The spine may slope, so the axes are turned to lie along it first, and turned back after. */
HOT static void roll_about_spine(const struct chassis *chassis, int32_t roll, int32_t needs_up,
                                 struct axes *axes) {
    const trundle_linkage *linkage = chassis->linkage;
    const struct axes *root = &chassis->frames[ROOT].axes;
    if (linkage->spine_pitch == 0) {
        roll_axes(axes, root, roll, needs_up);
        return;
    }
    struct axes rolled;
    pitch_axes(axes, root, linkage->spine_cosine, linkage->spine_sine);
    roll_axes(&rolled, axes, roll, 1);
    pitch_axes(axes, &rolled, linkage->spine_cosine, -linkage->spine_sine);
}

/* Where a point that a hinge carries is now, given where it is on level ground. */
HOT static void locate(const struct chassis *chassis, int32_t carrier, int32_t x, int32_t y,
                       struct xyz *point) {
    const trundle_hinge *hinge = &chassis->linkage->hinges[carrier];
    const struct hinge_frame *frame = &chassis->frames[carrier];
    copy_xyz(point, &frame->pivot);
    if (x != hinge->x) {
        trundle_advance(point, point, x - hinge->x, &frame->axes.forward);
    }
    if (y != hinge->y) {
        trundle_advance(point, point, y - hinge->y, &frame->axes.up);
    }
}

static void turn_hinge(struct chassis *chassis, int32_t index) {
    const trundle_hinge *hinge = &chassis->linkage->hinges[index];
    struct hinge_frame *frame = &chassis->frames[index];
    const int32_t angle = chassis->unknowns[hinge->unknown];
    locate(chassis, hinge->parent, hinge->x, hinge->y, &frame->pivot);
    if (hinge->sense == LEFT_UP) {
        /* With no rockers or bogies, a beam carries only wheels, and they are on its own line. */
        const int32_t carries_hinges = chassis->linkage->hinge_count > 3;
        roll_about_spine(chassis, angle, carries_hinges, &frame->axes);
    } else {
        struct direction pitch;
        trundle_direction_of((uint32_t)angle, &pitch);
        pitch_axes(&frame->axes, &chassis->frames[hinge->parent].axes, pitch.cosine,
                   pitch.sine * hinge->sense);
    }
}

/* A left wheel and the right one. Their hinges have the same `right`, even where they are two. */
HOT static void carry_pair(struct chassis *chassis, int32_t first) {
    const trundle_hub *hubs = &chassis->linkage->hubs[first];
    struct tyre *tyres = &chassis->tyres[first];
    struct xyz *left = &tyres[LEFT].centre;
    struct xyz *right = &tyres[RIGHT].centre;
    const trundle_direction *axle = &chassis->frames[hubs[RIGHT].hinge].axes.right;
    struct xyz inner;
    locate(chassis, hubs[RIGHT].hinge, hubs->x, hubs->y, &inner);
    trundle_advance(right, &inner, hubs[RIGHT].z, axle);
    struct xyz out;
    subtract(&out, right, &inner);
    if (hubs[LEFT].hinge != hubs[RIGHT].hinge) {
        locate(chassis, hubs[LEFT].hinge, hubs->x, hubs->y, &inner);
    }
    subtract(left, &inner, &out);
    copy_direction(&tyres[LEFT].axis, axle);
    copy_direction(&tyres[RIGHT].axis, axle);
    for (int32_t side = LEFT; side <= RIGHT && (chassis->steered >> first & 1); side++) {
        trundle_blend(&tyres[side].axis, axle, &chassis->frames[hubs[side].hinge].axes.forward,
                      &chassis->steers[first + side]);
    }
}

HOT void trundle_chassis_move(struct chassis *chassis, const int32_t unknowns[]) {
    const trundle_linkage *linkage = chassis->linkage;
    if (!linkage->is_towed) {
        chassis->unknowns[HEIGHT] = clamp(unknowns[HEIGHT], -ONE(29), ONE(29));
    }
    /* Neither the body nor its spine may pass upright. */
    chassis->unknowns[PITCH] = clamp(unknowns[PITCH], -MOST_TILT - least(linkage->spine_pitch, 0),
                                     MOST_TILT - greatest(linkage->spine_pitch, 0));
    chassis->is_on_end = chassis->unknowns[PITCH] != unknowns[PITCH];
    for (int32_t i = ROLL; i < linkage->unknown_count; i++) {
        const int32_t most = i < first_bogie(linkage) ? MOST_TILT : MOST_BOGIE;
        chassis->unknowns[i] = clamp(unknowns[i], -most, most);
        chassis->is_on_end |= chassis->unknowns[i] != unknowns[i];
    }
    if (chassis->mirrored != NULL) {
        chassis->mirrored->mirror(chassis);
    }
    chassis->rounds++;
    pitch_root(chassis);
    for (int32_t i = BODY_HINGE; i < linkage->hinge_count; i++) {
        turn_hinge(chassis, i);
    }
    for (int32_t i = 0; i < linkage->wheel_count; i += 2) {
        carry_pair(chassis, i);
    }
}

/* ---- Results ---- */

static void to_world(const struct patch *patch, const struct xyz *vector, trundle_point3 *point) {
    point->x = patch->world_x + metres_of(patch, vector->x - patch->x);
    point->y = patch->datum + metres_of(patch, vector->y);
    point->z = patch->world_z + metres_of(patch, vector->z - patch->z);
}

/* The tyre is of no more use after this. */
COMPACT static q16 step_of(struct tyre *tyre, struct patch *patch) {
    const int32_t lean_q30 = (int32_t)least(ONE(30), (int32_t)magnitude(tyre->axis.y));
    const int32_t depth = trundle_mix_q30(tyre->radius, trundle_other_leg(ONE(30) - 1, lean_q30),
                                          tyre->half_width, lean_q30);
    const int32_t lowest = tyre->centre.y - depth;
    const q16 step = trundle_step_at(patch, &tyre->contact, lowest, tyre->radius);
    return tyre->may_touch_twice && trundle_tyre_take_steepest(tyre, patch)
               ? greatest(step, trundle_step_at(patch, &tyre->contact, lowest, tyre->radius))
               : step;
}

HOT void trundle_chassis_wheel(struct chassis *chassis, int32_t index, trundle_wheel3 *wheel) {
    struct patch *patch = &chassis->patch;
    struct tyre *tyre = &chassis->tyres[index];
    struct xyz centre;
    copy_xyz(&centre, &tyre->centre);
    /* A thin disc that leans on its side is stood 1 LSB clear, lest rounding push it through. */
    if (tyre->free_side != 0 && tyre->half_width == 0) {
        trundle_advance(&centre, &centre, tyre->free_side * units_of(patch, 1), &tyre->axis);
    }
    to_world(patch, &centre, &wheel->centre);
    to_world(patch, &tyre->contact, &wheel->contact);
    copy_direction(&wheel->axis, &tyre->axis);
    wheel->step = tyre->may_touch_face ? step_of(tyre, patch) : 0;
}

static int32_t has_two_beams(const trundle_linkage *linkage) {
    return !linkage->is_towed && !linkage->has_rockers;
}

int32_t trundle_chassis_roll(const struct chassis *chassis) {
    const int32_t *unknowns = chassis->unknowns;
    return has_two_beams(chassis->linkage) ? (unknowns[ROLL] + unknowns[TWIST_OR_ROCKER]) / 2
                                           : unknowns[ROLL];
}

HOT void trundle_chassis_body(const struct chassis *chassis, q16 radius, trundle_transform3 *body) {
    struct axes axes;
    roll_about_spine(chassis, trundle_chassis_roll(chassis), 1, &axes);
    to_world(&chassis->patch, &chassis->frames[BODY_HINGE].pivot, &body->axle);
    body->radius = radius;
    copy_direction(&body->forward, &axes.forward);
    copy_direction(&body->up, &axes.up);
    copy_direction(&body->right, &axes.right);
}

HOT void trundle_chassis_bogies(const struct chassis *chassis, q16 bogies[2]) {
    const int32_t first = first_bogie(chassis->linkage);
    const int32_t has_bogies = first < chassis->linkage->unknown_count;
    for (int32_t side = LEFT; side <= RIGHT; side++) {
        bogies[side] = has_bogies ? trundle_radians_of(chassis->unknowns[first + side]) : 0;
    }
}
