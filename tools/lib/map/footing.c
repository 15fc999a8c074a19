#include "lib/map/map.h"

static struct pose_fault fault_of_status(trundle_status status) {
    bool is_off = status == TRUNDLE_OFF_SURFACE || status == TRUNDLE_OUT_OF_SPAN;
    return (struct pose_fault){.kind = is_off ? FAULT_OFF_SURFACE : FAULT_NO_POSE};
}

static void note_fault(struct rig_footing *footing, struct pose_fault fault) {
    if (fault.kind > footing->fault.kind) {
        footing->fault = fault;
    }
}

/* The steer is left out, since the ground has no say in it. */
static void try_angles(const struct passage_request *check, struct rig_footing *footing) {
    footing->spare_angle = footing->spare_angles[PASSAGE_STEER] = INFINITY;
    for (size_t body = 0; body <= check->passage.train->count; body++) {
        for (enum passage_angle angle = PASSAGE_ARTICULATION; angle < PASSAGE_ANGLES; angle++) {
            double limit = check->limits[body][angle];
            double value =
                isinf(limit) ? 0 : passage_angle(&check->passage, &footing->pose, body, angle);
            double *spare = &footing->spare_angles[angle];
            *spare = body == 0 ? limit - value : lesser(*spare, limit - value);
            footing->spare_angle = lesser(footing->spare_angle, *spare);
            if (value > limit) {
                note_fault(footing, (struct pose_fault){FAULT_PAST_LIMIT, body, .angle = angle,
                                                        .value = value, .limit = limit});
            }
        }
    }
}

static void try_gaps(const struct passage_request *check, struct rig_footing *footing) {
    for (enum passage_side side = 0; side < PASSAGE_SIDES; side++) {
        struct passage_gap gap = passage_gap(&check->passage, &footing->pose, side);
        double margin = check->margins[side];
        footing->spare_gaps[side] = gap.clearance - margin;
        if (gap.status != TRUNDLE_OK) {
            note_fault(footing, fault_of_status(gap.status));
        } else if (gap.clearance < margin) {
            note_fault(footing, (struct pose_fault){FAULT_TOO_NEAR, gap.body, .side = side,
                                                    .value = gap.clearance, .limit = margin});
        }
    }
}

bool footing_try(const struct passage_request *check, const struct course_pose *plan,
                 struct rig_footing *footing) {
    footing->pose = passage_stand(&check->passage, plan);
    footing->fault = (struct pose_fault){.kind = FAULT_NONE};
    if (footing->pose.status != TRUNDLE_OK) {
        footing->fault = fault_of_status(footing->pose.status);
        return false;
    }
    try_angles(check, footing);
    try_gaps(check, footing);
    return footing->fault.kind == FAULT_NONE;
}

/* ---- Cliffs ---- */

double height_under(const trundle_surface_scene *scene, struct vector point) {
    q16 height = 0;
    bool has_height = greater(fabs(point.x), fabs(point.y)) < metres_of(TRUNDLE_SURFACE_SPAN) &&
                      trundle_surface_height(scene, (q16)(point.x * Q16_ONE),
                                             (q16)(-point.y * Q16_ONE), &height) == TRUNDLE_OK;
    return has_height ? metres_of(height) : NAN;
}

/* A wheel is at least as high as the ground under the ends of its tread. This is how much that
 * differs among the corner wheels, if a tilt draws them in to a share of their distances. */
static double spread_of_wheels(const trundle_surface_scene *scene, const struct course_pose *plan,
                               double share) {
    const trundle_vehicle *vehicle = &scene->vehicle;
    const struct vector along = {cos(plan->headings[0]), sin(plan->headings[0])};
    double lowest = INFINITY;
    double highest = -INFINITY;
    for (int wheel = 0; wheel < 4; wheel++) {
        bool is_front = wheel >= 2;
        double radius = metres_of(is_front ? trundle_front_radius(vehicle) : vehicle->radius);
        double outward = (wheel % 2 ? -share : share) / 2;
        double hub = is_front ? share * metres_of(vehicle->wheelbase) : 0;
        const struct vector places[] = {
            {hub - 0.9 * radius, outward * metres_of(vehicle->track + vehicle->tyre_width)},
            {hub + 0.9 * radius, outward * metres_of(vehicle->track + vehicle->tyre_width)},
            {hub, outward * metres_of(vehicle->track - vehicle->tyre_width)}};
        double level = -INFINITY;
        for (size_t i = 0; i < 3; i++) {
            double height = height_under(scene, plus(plan->axles[0], turned(places[i], along)));
            if (isnan(height)) {
                return 0;
            }
            level = greater(level, height);
        }
        lowest = lesser(lowest, level);
        highest = greater(highest, level);
    }
    return highest - lowest;
}

/* Within its limits, no wheel is higher than another by more than the diagonal times the sine of
 * the tilt and what the joints add. A wheel's diameter allows for the ground between the samples.
 * The second look is for a vehicle on a slope, whose wheels stop short of where level ones would
 * be; on ground that is nearly level, they cannot. */
bool footing_straddles_cliff(const struct passage_request *check, const struct course_pose *plan) {
    const trundle_surface_scene *scene = check->passage.train->scene;
    const trundle_vehicle *vehicle = &scene->vehicle;
    const double *limits = check->limits[0];
    double joints = lesser(limits[PASSAGE_TWIST] / 2, limits[PASSAGE_ROCKER]) +
                    (vehicle->middle_axle || vehicle->tandem ? limits[PASSAGE_BOGIE] / 2 : 0);
    if (!(limits[PASSAGE_TILT] + joints < M_PI / 2)) {
        return false;
    }
    double diagonal =
        hypot(metres_of(vehicle->wheelbase + vehicle->tandem), metres_of(vehicle->track));
    double most = diagonal * sin(limits[PASSAGE_TILT] + joints) +
                  2 * greater(metres_of(vehicle->radius), metres_of(trundle_front_radius(vehicle)));
    if (spread_of_wheels(scene, plan, 1) <= most) {
        return false;
    }
    double inner = spread_of_wheels(scene, plan, cos(limits[PASSAGE_TILT]));
    return inner > most || inner < diagonal / 10;
}
