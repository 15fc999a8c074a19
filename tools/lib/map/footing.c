#include "lib/map/map.h"

static struct pose_fault fault_of_status(trundle_status status) {
    bool is_off = status == TRUNDLE_OFF_SURFACE || status == TRUNDLE_OUT_OF_SPAN;
    return (struct pose_fault){.kind = is_off ? FAULT_OFF_SURFACE : FAULT_NO_POSE};
}

static void note_fault(struct footing *footing, struct pose_fault fault) {
    if (fault.kind > footing->fault.kind) {
        footing->fault = fault;
    }
}

/* The steer is left out, since the ground has no say in it. */
static void try_angles(const struct passage_request *check, struct footing *footing) {
    footing->spare_angle = INFINITY;
    for (size_t body = 0; body <= check->passage.train->count; body++) {
        for (enum passage_angle angle = PASSAGE_ARTICULATION; angle < PASSAGE_ANGLES; angle++) {
            double limit = check->limits[body][angle];
            double value =
                isinf(limit) ? 0 : passage_angle(&check->passage, &footing->pose, body, angle);
            footing->spare_angle = lesser(footing->spare_angle, limit - value);
            if (value > limit) {
                note_fault(footing, (struct pose_fault){FAULT_PAST_LIMIT, body, .angle = angle,
                                                        .value = value, .limit = limit});
            }
        }
    }
}

static void try_gaps(const struct passage_request *check, struct footing *footing) {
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
                 struct footing *footing) {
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
