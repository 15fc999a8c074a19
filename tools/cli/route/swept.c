#include "cli/route/swept.h"

#include <stdlib.h>

double ground_under(const struct route *route, struct vector point) {
    q16 height = 0;
    bool known = greater(fabs(point.x), fabs(point.y)) < metres_of(Q16_MAX) &&
                 trundle_height_map_at(&route->train->scene->map, (q16)lround(point.x * Q16_ONE),
                                       (q16)lround(-point.y * Q16_ONE), &height) == TRUNDLE_OK;
    return known ? metres_of(height) : NAN;
}

/* Columns and rows, from the middle of the first pixel. */
static struct vector in_pixels(const struct swept_area *area, struct vector3 point) {
    struct vector offset = minus(plan_of(point), area->north_west);
    return (struct vector){offset.x / area->pixel - 0.5, -offset.y / area->pixel - 0.5};
}

static size_t index_within(double value, size_t count) {
    return (size_t)greater(0, lesser(value, (double)count));
}

static void lower_pixel(struct swept_area *area, size_t index, double gap) {
    area->gaps[index] = (float)fmin(area->gaps[index], gap);
}

/* The parallelogram corner + s along + t across, for s and t from 0 to 1. */
static void sweep_plate(struct swept_area *area, struct vector3 corner, struct vector3 along,
                        struct vector3 across) {
    struct vector origin = in_pixels(area, corner);
    struct vector a = minus(in_pixels(area, plus3(corner, along)), origin);
    struct vector b = minus(in_pixels(area, plus3(corner, across)), origin);
    double determinant = cross(a, b);
    struct vector middle = plus(origin, scaled(plus(a, b), 0.5));
    struct vector reach = {(fabs(a.x) + fabs(b.x)) / 2, (fabs(a.y) + fabs(b.y)) / 2};
    size_t west = index_within(ceil(middle.x - reach.x), area->columns);
    size_t east = index_within(middle.x + reach.x + 1, area->columns);
    size_t south = index_within(middle.y + reach.y + 1, area->rows);
    for (size_t row = index_within(ceil(middle.y - reach.y), area->rows);
         row < south && determinant != 0; row++) {
        for (size_t column = west; column < east; column++) {
            struct vector at = minus((struct vector){(double)column, (double)row}, origin);
            double s = cross(at, b) / determinant;
            double t = cross(a, at) / determinant;
            size_t index = row * area->columns + column;
            if (s >= 0 && s <= 1 && t >= 0 && t <= 1) {
                lower_pixel(area, index,
                            corner.y + s * along.y + t * across.y - area->ground[index]);
            }
        }
    }
}

static void sweep_body_over(struct swept_area *area, const struct route_body *body,
                            const trundle_transform3 *frame) {
    struct vector3 across = scaled3(vector3_of_direction(frame->right), body->width);
    struct vector3 last = {0};
    for (uint32_t i = 0; i < body->underside_count; i++) {
        struct vector point = vector_of(body->underside[i]);
        struct vector3 left =
            frame_to_world(frame, (struct vector3){point.x, point.y, -body->width / 2});
        if (i > 0) {
            sweep_plate(area, last, minus3(left, last), across);
        }
        last = left;
    }
}

/* A needle may stand between the middles of pixels, so its own gap is marked too. */
static void mark_least(struct swept_area *area, const struct route_gap *gap) {
    struct vector at = in_pixels(area, gap->on_ground);
    size_t column = index_within(at.x + 0.5, area->columns - 1);
    lower_pixel(area, index_within(at.y + 0.5, area->rows - 1) * area->columns + column,
                gap->clearance);
}

bool swept_area_fill(struct swept_area *area, const struct route *route,
                     const struct route_trace *trace) {
    area->ground = calloc(area->columns * area->rows, sizeof *area->ground);
    area->gaps = calloc(area->columns * area->rows, sizeof *area->gaps);
    if (!area->ground || !area->gaps) {
        return false;
    }
    for (size_t row = 0; row < area->rows; row++) {
        for (size_t column = 0; column < area->columns; column++) {
            struct vector offset = {(double)column + 0.5, -((double)row + 0.5)};
            struct vector at = plus(area->north_west, scaled(offset, area->pixel));
            area->ground[row * area->columns + column] = (float)ground_under(route, at);
            area->gaps[row * area->columns + column] = INFINITY;
        }
    }
    for (size_t i = 0; i < trace->count; i++) {
        const struct traced_pose *traced = &trace->poses[i];
        if (traced->gap.status != TRUNDLE_OK) {
            continue;
        }
        for (size_t index = 0; index <= route->train->count; index++) {
            struct route_body body = route_body(route, index);
            sweep_body_over(area, &body, route_frame(&traced->pose, index));
        }
        mark_least(area, &traced->gap);
    }
    return true;
}

void swept_area_free(struct swept_area *area) {
    free(area->ground);
    free(area->gaps);
}
