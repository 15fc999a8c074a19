/* The least vertical gap under the body. For the pose that is given, it is within 2 LSB where the
 * ground's slope is up to 1, and the error grows with the slope.
 *
 * Along one straight edge of the underside, it is at an end, or where the ground comes nearest in
 * between: at one of a profile's points, or where the edge would touch smooth ground if lowered. */
#include "piece.h"
#include "smooth.h"

/* The most of an edge that is lowered at once. */
#define STRETCH Q16_INT(8)

typedef struct edge {
    const trundle_scene *scene;
    const trundle_point *body; /* its two ends, in the vehicle's frame */
    trundle_point start;       /* the first of those, in the world */
    q16 run, rise;             /* from there to the second */
    trundle_gap least;         /* under this edge or any before it */
} edge;

/* Looks below the place that is part / total of the way along the edge. */
COMPACT static void consider(edge *under, q16 part, q16 total) {
    const trundle_point *body = under->body;
    trundle_sample ground;
    q16 x = under->start.x + trundle_scale(under->run, part, total);
    trundle_ground_at(under->scene, x, &ground);
    q16 gap = q16_sub(under->start.y + trundle_scale(under->rise, part, total), ground.height);
    if (gap < under->least.clearance) {
        under->least.clearance = gap;
        under->least.on_ground.x = x;
        under->least.on_ground.y = ground.height;
        under->least.on_body.x = body->x + trundle_scale(body[1].x - body->x, part, total);
        under->least.on_body.y = body->y + trundle_scale(body[1].y - body->y, part, total);
    }
}

/* The point that reaches furthest along the edge's normal is also the nearest vertically. */
ALWAYS_INLINE void consider_points(edge *under, q16 left, q16 width) {
    const trundle_point *end = trundle_point_after(&under->scene->ground, left + width);
    q16 fall = under->run < 0 ? under->rise : -under->rise;
    q16 nearest = under->start.x;
    int64_t most = INT64_MIN;
    for (const trundle_point *point = trundle_point_after(&under->scene->ground, left);
         point != end; point++) {
        int64_t reach = trundle_product(point->y, width) + trundle_product(point->x, fall);
        if (reach > most) {
            most = reach;
            nearest = point->x;
        }
    }
    consider(under, nearest - under->start.x, under->run);
}

COMPACT static void consider_smooth(edge *under, q16 left, q16 width) {
    shape straight;
    trundle_sample ground;
    straight.scene = under->scene;
    straight.x = 0;
    straight.from = 0;
    straight.radius = 0;
    straight.slope = trundle_scale(under->rise, Q24_ONE, under->run);
    if (magnitude(straight.slope) >> 8 > (uint32_t)under->scene->prepared.max_slope) {
        return; /* steeper than the ground ever is, so nearest at an end */
    }
    for (; width > 0; width -= STRETCH) {
        straight.origin_x = left;
        trundle_ground_at(under->scene, left, &ground);
        straight.origin_y = ground.height;
        straight.to = (width < STRETCH ? width : STRETCH) * LOCAL_LSB;
        trundle_lower(&straight);
        consider(under, from_local(straight.best.offset, left) - under->start.x, under->run);
        left = from_local(straight.to, left);
    }
}

COMPACT trundle_status trundle_clearance(const trundle_scene *scene, const trundle_pose *pose,
                                         trundle_gap *gap) {
    edge under;
    trundle_point end;
    trundle_status status = check_call(scene, gap);
    if (status != TRUNDLE_OK) {
        return status;
    }
    under.scene = scene;
    under.least.clearance = Q16_MAX;
    for (uint32_t i = 0; i < scene->vehicle.underside_count; i++) {
        status = trundle_body_to_world(scene, pose, scene->vehicle.underside[i], &end);
        if (status != TRUNDLE_OK) {
            return status;
        }
        if (i > 0) {
            under.body = &scene->vehicle.underside[i - 1];
            under.run = end.x - under.start.x;
            under.rise = end.y - under.start.y;
            consider(&under, 0, 1);
            consider(&under, 1, 1);
            /* Pitch can put an edge's forward end behind its other one. */
            q16 left = under.run < 0 ? end.x : under.start.x;
            q16 width = (q16)magnitude(under.run);
            if (width > 0) {
                scene->prepared.pieces != NULL ? consider_points(&under, left, width)
                                               : consider_smooth(&under, left, width);
            }
        }
        under.start.x = end.x;
        under.start.y = end.y;
    }
    if (magnitude(under.least.clearance) >= Q16_MAX) {
        return scene->vehicle.underside_count == 0 ? TRUNDLE_NO_UNDERSIDE : TRUNDLE_OUT_OF_SPAN;
    }
    trundle_copy(gap, &under.least, sizeof *gap);
    return TRUNDLE_OK;
}
