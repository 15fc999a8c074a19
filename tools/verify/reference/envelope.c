/* As a wheel rolls forward its contact never moves back. So once a later capsule is the higher of
 * two it stays so, bisection finds where, and a stack holds the envelope so far. */
#include "envelope.h"

#include <stdlib.h>

#define APRON 131072.0  /* m of level ground beyond each end: more than Q16.16 can reach */
#define NARROWEST 1e-14 /* m */
#define LEAST_WALL 1e-9 /* m: a smaller step between spans is rounding */

static void add_capsule(struct reference *model, struct vector a, struct vector b) {
    model->capsules[model->capsule_count++] = capsule_between(a, b, model->input.radius);
}

/* A vertical face bears no wheel, but a fin's tip does. */
static void lay_capsules(struct reference *model) {
    const struct vector *points = model->points;
    size_t count = model->input.point_count;
    struct vector last = {points[0].x - APRON, points[0].y};
    for (size_t i = 0; i < count;) {
        struct vector first = points[i];
        struct vector top = first;
        add_capsule(model, last, first);
        for (; i < count && points[i].x == first.x; i++) {
            last = points[i];
            top.y = fmax(top.y, last.y);
        }
        if (top.y > fmax(first.y, last.y)) {
            add_capsule(model, top, top);
        }
    }
    add_capsule(model, last, (struct vector){last.x + APRON, last.y});
}

static bool meet_in_a_crest(const struct capsule *back, const struct capsule *next) {
    return back->b.x == next->a.x && back->b.y == next->a.y &&
           (next->b.y - next->a.y) * (back->b.x - back->a.x) <=
               (back->b.y - back->a.y) * (next->b.x - next->a.x);
}

static bool is_higher(const struct capsule *next, const struct capsule *back, double x) {
    return capsule_height(next, x) >= capsule_height(back, x);
}

static struct reference_span take_over(const struct capsule *back, const struct capsule *next) {
    if (meet_in_a_crest(back, next)) {
        /* They share an arc, and part at a tangent where heights cannot tell them apart. */
        return (struct reference_span){.capsule = next,
                                       .first_x = back->b.x - back->radius * back->direction.y,
                                       .enter = capsule_place_heading(next, &next->a, back->angle),
                                       .leave_last = back->length};
    }
    double low = next->a.x - next->radius;
    double high = back->b.x + back->radius;
    double first_x = high;
    if (is_higher(next, back, low)) {
        first_x = high = low;
    } else if (!is_higher(next, back, high)) {
        low = high;
        first_x = nextafter(high, INFINITY);
    }
    double middle = (low + high) / 2;
    while (high - low > NARROWEST && middle > low && middle < high) {
        if (is_higher(next, back, middle)) {
            first_x = high = middle;
        } else {
            low = middle;
        }
        middle = (low + high) / 2;
    }
    return (struct reference_span){.capsule = next,
                                   .first_x = first_x,
                                   .enter = capsule_place(next, high),
                                   .leave_last = capsule_place(back, low)};
}

static void stack_spans(struct reference *model) {
    struct reference_span *spans = model->spans;
    size_t top = 0;
    spans[0] = (struct reference_span){.capsule = model->capsules, .first_x = -INFINITY};
    for (size_t i = 1; i < model->capsule_count; i++) {
        struct reference_span next = take_over(spans[top].capsule, &model->capsules[i]);
        while (top > 0 && next.first_x <= spans[top].first_x) {
            next = take_over(spans[--top].capsule, &model->capsules[i]);
        }
        spans[++top] = next;
    }
    model->span_count = top + 1;
}

static double length_so_far(const struct reference *model) {
    if (model->piece_count == 0) {
        return 0;
    }
    const struct reference_piece *last = &model->pieces[model->piece_count - 1];
    return last->along + last->length;
}

static void add_piece(struct reference *model, struct reference_piece next) {
    if (next.length > 0) {
        next.along = length_so_far(model);
        model->pieces[model->piece_count++] = next;
    }
}

static void cut_span(struct reference *model, struct reference_span *here,
                     const struct reference_span *next) {
    const struct capsule *shape = here->capsule;
    double leave = next ? next->leave_last : shape->length;
    const double joints[] = {-INFINITY, 0, shape->length, INFINITY};
    here->along = length_so_far(model);
    for (size_t part = 0; part < 3; part++) {
        double start = fmax(here->enter, joints[part]);
        add_piece(model,
                  (struct reference_piece){.capsule = shape,
                                           .shape = part == 1 ? REFERENCE_LINE : REFERENCE_ARC,
                                           .start = start,
                                           .length = fmin(leave, joints[part + 1]) - start});
    }
    if (!next) {
        return;
    }
    double step =
        capsule_wheel(next->capsule, next->enter).centre.y - capsule_wheel(shape, leave).centre.y;
    if (fabs(step) > LEAST_WALL) {
        add_piece(model, (struct reference_piece){.capsule = shape,
                                                  .shape = REFERENCE_WALL,
                                                  .start = leave,
                                                  .length = fabs(step),
                                                  .climb = copysign(1, step)});
    }
}

bool envelope_build(struct reference *model) {
    size_t most = model->input.point_count + 1;
    model->capsules = calloc(most, sizeof *model->capsules);
    model->spans = calloc(most, sizeof *model->spans);
    model->pieces = calloc(most, 4 * sizeof *model->pieces);
    if (!model->capsules || !model->spans || !model->pieces) {
        return false;
    }
    lay_capsules(model);
    stack_spans(model);
    for (size_t i = 0; i < model->span_count; i++) {
        cut_span(model, &model->spans[i], i + 1 < model->span_count ? &model->spans[i + 1] : NULL);
    }
    return true;
}
