#include "lib/site/standing.h"

static void take_gap(struct standing *standing, const trundle_gap3 *gap) {
    if (!standing->has_clearance || gap->clearance < standing->clearance) {
        standing->clearance = gap->clearance;
    }
    standing->has_clearance = true;
}

static trundle_status find_clearance(const struct surface_job *job, struct standing *standing) {
    trundle_status status = TRUNDLE_OK;
    trundle_gap3 gap = {.clearance = 0};
    if (job->scene.vehicle.underside_count) {
        status = trundle_surface_clearance(&job->scene, &standing->car, &gap);
        take_gap(standing, &gap);
    }
    for (uint32_t i = 0; i < job->train.count && status == TRUNDLE_OK; i++) {
        if (job->train.trailers[i].underside_count) {
            status =
                trundle_surface_trailer_clearance(&job->train, i, &standing->trailers[i], &gap);
            take_gap(standing, &gap);
        }
    }
    return status;
}

void stand_at(const struct surface_job *job, const trundle_placement *placement,
              const q16 *trailer_headings, struct standing *standing) {
    standing->has_clearance = false;
    trundle_status status = trundle_surface_place(&job->scene, placement, &standing->car);
    if (status == TRUNDLE_OK && job->train.count) {
        status =
            trundle_surface_tow(&job->train, &standing->car, trailer_headings, standing->trailers);
    }
    if (status == TRUNDLE_OK) {
        status = find_clearance(job, standing);
    }
    if (status == TRUNDLE_OK) {
        standing->status = STANDING_OK;
    } else {
        standing->status = status == TRUNDLE_OFF_SURFACE ? STANDING_OFF : STANDING_STEEP;
    }
}

void stand_as_asked(const struct surface_job *job, const struct asked_pose *asked,
                    struct standing *standing) {
    trundle_placement placement;
    q16 headings[TRUNDLE_MAX_TRAILERS];
    for (size_t i = 0; i < TRUNDLE_MAX_TRAILERS; i++) {
        headings[i] = (q16)lround(asked->trailer_headings[i] * Q16_ONE);
    }
    *standing = (struct standing){.status = STANDING_OFF};
    if (surface_job_placement(job, asked, &placement)) {
        stand_at(job, &placement, headings, standing);
    }
}

static bool tilts_too_far(const trundle_transform3 *body, struct given_angle limit) {
    return limit.given && ldexp(body->up.y, -30) < cos(limit.radians);
}

bool standing_is_within_limits(const struct standing *standing, const struct rig *rig) {
    const struct vehicle_sizes *car = &rig->vehicle.sizes;
    for (uint32_t i = 0; i < rig->trailer_count; i++) {
        if (tilts_too_far(&standing->trailers[i].body, rig->trailers[i].sizes.max_tilt)) {
            return false;
        }
    }
    return !tilts_too_far(&standing->car.body, car->max_tilt) &&
           !(car->max_twist.given && fabs(metres_of(standing->car.twist)) > car->max_twist.radians);
}
