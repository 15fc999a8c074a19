/* Building a linkage, and the one that needs nothing named: beam axles. */
#include "linkage.h"

#include "../fixed/angle.h"

/* Units. A knife edge is given this radius, so that it rests outside the ground and not on it. */
#define LEAST_RADIUS 6
#define LEAST_WIDE_RADIUS 12

static int32_t in_units(const struct builder *builder, q16 metres) {
    TRUNDLE_ASSERT(magnitude(metres) <= 2 * TRUNDLE_MAX_SURFACE_LENGTH);
    return trundle_mul_q30(rescale(metres, 16, HEIGHT_Q), builder->to_units);
}

COMPACT int32_t trundle_add_hinge(struct builder *builder, int32_t parent, int32_t unknown,
                                  int32_t sense, q16 x, q16 y) {
    trundle_linkage *linkage = builder->linkage;
    TRUNDLE_ASSERT(linkage->hinge_count < TRUNDLE_MAX_WHEELS && unknown < MOST_UNKNOWNS);
    trundle_hinge *hinge = &linkage->hinges[linkage->hinge_count];
    hinge->x = in_units(builder, x - builder->origin.x);
    hinge->y = in_units(builder, y - builder->origin.y);
    hinge->parent = (int16_t)parent;
    hinge->unknown = (int16_t)unknown;
    hinge->sense = (int16_t)sense;
    linkage->unknown_count = greatest(linkage->unknown_count, unknown + 1);
    return linkage->hinge_count++;
}

COMPACT void trundle_add_wheel(struct builder *builder, int32_t wheel, int32_t hinge, q16 x,
                               q16 radius, q16 track) {
    trundle_hub *hub = &builder->linkage->hubs[wheel];
    const int32_t half_track = in_units(builder, track) / 2;
    hub->x = in_units(builder, x - builder->origin.x);
    hub->y = in_units(builder, radius - builder->origin.y);
    hub->z = wheel % 2 == LEFT ? -half_track : half_track;
    hub->radius = greatest(in_units(builder, radius),
                           builder->linkage->tyre != NULL ? LEAST_WIDE_RADIUS : LEAST_RADIUS);
    hub->hinge = hinge;
    builder->linkage->wheel_count++;
}

/* Q32 turns, for a direction that is at most upright. Adding the sine of what is left cubes the
 * error each time, and needs no table of arctangents in flash. */
static int32_t angle_of(const struct direction *direction) {
    int32_t angle = 0;
    for (int32_t i = 0; i < 5; i++) {
        struct direction so_far;
        trundle_direction_of((uint32_t)angle, &so_far);
        int32_t left_q30 =
            trundle_mix_q30(direction->sine, so_far.cosine, -direction->cosine, so_far.sine);
        angle += trundle_turns_of(rescale(left_q30, 30, 29));
    }
    return angle;
}

/* Beams roll about the spine, which runs from the middle of the rear axle to a point ahead. */
static void set_spine(trundle_linkage *linkage, q16 run, q16 rise) {
    TRUNDLE_ASSERT(run <= TRUNDLE_MAX_SURFACE_LENGTH && magnitude(rise) <= Q16_INT(127));
    struct direction slope;
    trundle_normalise(rescale(run, 16, 24), rescale(rise, 16, 24), &slope);
    linkage->spine_pitch = rise == 0 ? 0 : angle_of(&slope);
    linkage->spine_cosine = slope.cosine;
    linkage->spine_sine = slope.sine;
}

static void add_axle(struct builder *builder, int32_t first_wheel, int32_t hinge, q16 x,
                     q16 radius) {
    trundle_add_wheel(builder, first_wheel + LEFT, hinge, x, radius, builder->vehicle->track);
    trundle_add_wheel(builder, first_wheel + RIGHT, hinge, x, radius, builder->vehicle->track);
}

static trundle_status build_beam(struct builder *builder) {
    const trundle_vehicle *vehicle = builder->vehicle;
    add_axle(builder, TRUNDLE_REAR_LEFT, BODY_HINGE, 0, vehicle->radius);
    /* Sizes of a suspension that was not named would be passed over in silence. */
    const int32_t strays = vehicle->tandem | vehicle->pivot.x | vehicle->pivot.y |
                           vehicle->bogie.x | vehicle->bogie.y | vehicle->middle_axle |
                           vehicle->middle_track;
    return strays == 0 ? TRUNDLE_OK : TRUNDLE_BAD_SUSPENSION;
}

COMPACT trundle_status trundle_linkage_build(trundle_linkage *linkage,
                                             const trundle_vehicle *vehicle,
                                             const trundle_point *coupling,
                                             const trundle_grid *grid) {
    const trundle_suspension *suspension = vehicle->suspension;
    const int32_t has_rockers = suspension != NULL && suspension->has_rockers;
    const q16 front_y = coupling != NULL ? coupling->y : trundle_front_radius(vehicle);
    struct builder builder;
    builder.linkage = linkage;
    builder.vehicle = vehicle;
    builder.to_units = grid->to_units;
    builder.origin.x = coupling != NULL ? coupling->x : 0;
    builder.origin.y = coupling != NULL ? coupling->y : vehicle->radius;
    trundle_copy(linkage, NULL, sizeof *linkage);
    linkage->is_towed = coupling != NULL;
    linkage->has_rockers = has_rockers;
    linkage->suspension = suspension;
    linkage->half_width = in_units(&builder, vehicle->tyre_width) / 2;
    linkage->tyre = linkage->half_width != 0 ? vehicle->tyre : NULL;
    set_spine(linkage, vehicle->wheelbase, has_rockers ? 0 : front_y - vehicle->radius);

    trundle_add_hinge(&builder, ROOT, PITCH, NOSE_UP, builder.origin.x, builder.origin.y);
    trundle_add_hinge(&builder, ROOT, ROLL, LEFT_UP, 0, vehicle->radius);
    if (coupling == NULL && !has_rockers) {
        const int32_t front = trundle_add_hinge(&builder, ROOT, TWIST_OR_ROCKER, LEFT_UP,
                                                vehicle->wheelbase, front_y);
        add_axle(&builder, TRUNDLE_FRONT_LEFT, front, vehicle->wheelbase, front_y);
    }
    const trundle_status status =
        suspension != NULL ? suspension->build(&builder) : build_beam(&builder);
    if (status == TRUNDLE_OK) {
        const trundle_hub *rear = &linkage->hubs[RIGHT];
        linkage->inboard = least(rear->radius, rear->z) / 4 + rear->z / 32;
        trundle_linkage_weigh(linkage);
    }
    return status;
}
