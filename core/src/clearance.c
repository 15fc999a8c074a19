/* The least vertical gap under the body, within 1 LSB for the pose that is given.
 *
 * Along one straight edge of the underside, it is at an end, or where the ground comes nearest in
 * between: at one of a profile's points, or where the edge would touch smooth ground if lowered. */
#include "body.h"
#include "piece.h"
#include "smooth.h"

/* The most of an edge that is lowered at once. */
#define STRETCH (32 * FINE_ONE)

typedef struct edge {
    fine_point ends[2];           /* in the world, in order of x */
    const trundle_point *body[2]; /* the same two, in the vehicle's frame */
} edge;

typedef struct nearest {
    fine gap;
    trundle_point on_body, on_ground;
} nearest;

/* Looks below the place that is part / total of the way along an edge. */
COMPACT static void consider(const trundle_scene *scene, const edge *under, fine part, fine total,
                             nearest *least) {
    const trundle_point *const *body = under->body;
    ground_sample ground;
    fine x = under->ends[0].x + trundle_share(under->ends[1].x - under->ends[0].x, part, total);
    fine y = under->ends[0].y + trundle_share(under->ends[1].y - under->ends[0].y, part, total);
    scene->ground.kind->sample(scene, x, &ground);
    if (y - ground.height < least->gap) {
        least->gap = y - ground.height;
        least->on_ground.x = (q16)round_fine(x);
        least->on_ground.y = (q16)round_fine(ground.height);
        least->on_body.x = body[0]->x + (q16)trundle_share(body[1]->x - body[0]->x, part, total);
        least->on_body.y = body[0]->y + (q16)trundle_share(body[1]->y - body[0]->y, part, total);
    }
}

/* The point that reaches furthest along the edge's normal is also the nearest vertically. */
NEVER_INLINE static void consider_points(const trundle_scene *scene, const edge *under, fine run,
                                         nearest *least) {
    const trundle_point *point =
        scene->ground.points + trundle_points_up_to(&scene->ground, under->ends[0].x);
    const trundle_point *end =
        scene->ground.points + trundle_points_up_to(&scene->ground, under->ends[1].x);
    const trundle_point *highest = NULL;
    direction along = trundle_direction(run, under->ends[1].y - under->ends[0].y);
    int64_t most = INT64_MIN;
    for (; point != end; point++) {
        int64_t reach = trundle_product(point->y, along.x) - trundle_product(point->x, along.y);
        if (reach > most) {
            most = reach;
            highest = point;
        }
    }
    if (highest != NULL) {
        consider(scene, under, to_fine(highest->x) - under->ends[0].x, run, least);
    }
}

COMPACT static void consider_smooth(const trundle_scene *scene, const edge *under, fine run,
                                    nearest *least) {
    shape straight;
    straight.scene = scene;
    straight.radius = 0;
    straight.single_peak = 0;
    straight.slope = trundle_ratio(under->ends[1].y - under->ends[0].y, run);
    if (magnitude(straight.slope) >> 8 > (uint32_t)scene->prepared.max_slope) {
        return; /* steeper than the ground ever is, so nearest at an end */
    }
    for (fine done = 0; done < run; done += STRETCH) {
        probe best;
        straight.reach = (run - done < STRETCH ? (int32_t)(run - done) : STRETCH) / 2;
        straight.x = under->ends[0].x + done + straight.reach;
        trundle_lower(&straight, &best);
        consider(scene, under, done + straight.reach + best.offset, run, least);
    }
}

COMPACT trundle_status trundle_clearance(const trundle_scene *scene, const trundle_pose *pose,
                                         trundle_gap *gap) {
    body_frame frame;
    nearest least;
    trundle_status status = trundle_frame_of(scene, pose, gap, &frame);
    if (status != TRUNDLE_OK) {
        return status;
    }
    if (scene->vehicle.underside_count == 0) {
        return TRUNDLE_NO_UNDERSIDE;
    }
    least.gap = INT64_MAX;
    for (uint32_t i = 1; i < scene->vehicle.underside_count; i++) {
        const trundle_point *tail = &scene->vehicle.underside[i - 1];
        edge under;
        /* Pitch can put an edge's forward end behind its other one. */
        int32_t reversed = trundle_product(tail[1].x - tail->x, frame.forward.x) <
                           trundle_product(tail[1].y - tail->y, frame.forward.y);
        for (int32_t end = 0; end < 2; end++) {
            under.body[end] = tail + (end ^ reversed);
            if (!trundle_to_world(&frame, under.body[end], &under.ends[end])) {
                return TRUNDLE_OUT_OF_SPAN;
            }
        }
        fine run = under.ends[1].x - under.ends[0].x;
        consider(scene, &under, 0, 1, &least);
        consider(scene, &under, 1, 1, &least);
        (scene->prepared.pieces != NULL ? consider_points : consider_smooth)(scene, &under, run,
                                                                             &least);
    }
    if (!fits_32_bits(round_fine(least.gap))) {
        return TRUNDLE_OUT_OF_SPAN;
    }
    gap->clearance = (q16)round_fine(least.gap);
    gap->on_body.x = least.on_body.x;
    gap->on_body.y = least.on_body.y;
    gap->on_ground.x = least.on_ground.x;
    gap->on_ground.y = least.on_ground.y;
    return TRUNDLE_OK;
}
