/* Ground that is straight lines through points. A wheel's centre path is the upper envelope of one
 * capsule for each line. */
#include "model.h"

#include "lib/base/search.h"

#include <stdlib.h>
#include <string.h>

/* ---- Capsules ----
 *
 * A capsule is one line of a profile, grown by the wheel's radius. A wheel that knew of that line
 * alone would follow its upper outline: an arc about one end, a line, and an arc about the other.
 * A place on the outline is its length s from the start of the line, negative on the first arc. */

struct capsule {
    struct vector a, b; /* a.x < b.x, or they are one point */
    double radius, length;
    struct vector direction;
    double angle; /* of the direction */
};

static struct capsule capsule_between(struct vector a, struct vector b, double radius) {
    struct capsule shape = {
        a, b, radius, distance_between(a, b), {1, 0}, atan2(b.y - a.y, b.x - a.x)};
    if (shape.length > 0) {
        shape.direction = (struct vector){(b.x - a.x) / shape.length, (b.y - a.y) / shape.length};
    }
    return shape;
}

/* NULL if the wheel is on the line. */
static const struct vector *pivot_at(const struct capsule *shape, double x) {
    double lean = -shape->radius * shape->direction.y;
    if (x - shape->a.x <= lean) {
        return &shape->a;
    }
    return x - shape->b.x >= lean ? &shape->b : NULL;
}

/* This and the next take an x from a.x - radius to b.x + radius. */
static double capsule_height(const struct capsule *shape, double x) {
    const struct vector *pivot = pivot_at(shape, x);
    if (pivot) {
        return pivot->y + half_chord(shape->radius, x - pivot->x);
    }
    /* a.y + slope (x - a.x) + R / cos, arranged so that nothing cancels on a cliff. */
    double run = shape->b.x - shape->a.x;
    double rise = shape->b.y - shape->a.y;
    return shape->a.y + rise * (x - shape->a.x + copysign(shape->radius, rise)) / run +
           shape->radius * run / (shape->length + fabs(rise));
}

/* The place where an arc about this capsule's end `pivot` heads at an angle. */
static double capsule_place_heading(const struct capsule *shape, const struct vector *pivot,
                                    double angle) {
    return (pivot == &shape->a ? 0 : shape->length) + shape->radius * (shape->angle - angle);
}

static double capsule_place(const struct capsule *shape, double x) {
    const struct vector *pivot = pivot_at(shape, x);
    if (pivot) {
        double behind = pivot->x - x;
        return capsule_place_heading(shape, pivot,
                                     atan2(behind, half_chord(shape->radius, behind)));
    }
    return (x - shape->a.x) * shape->direction.x +
           (capsule_height(shape, x) - shape->a.y) * shape->direction.y;
}

/* Leaves `along` at 0. */
static struct reference_wheel capsule_wheel(const struct capsule *shape, double s) {
    struct reference_wheel wheel = {.shape = REFERENCE_LINE, .a = shape->a, .b = shape->b};
    struct vector heading = shape->direction;
    if (shape->length == 0 || (shape->radius > 0 && (s < 0 || s > shape->length))) {
        double on_arc = s < 0 ? s : s - shape->length;
        double angle = shape->radius > 0 ? shape->angle - on_arc / shape->radius : 0;
        heading = (struct vector){cos(angle), sin(angle)};
        wheel.shape = REFERENCE_ARC;
        wheel.contact = wheel.a = s < 0 ? shape->a : shape->b;
    } else {
        wheel.contact = (struct vector){shape->a.x + s * heading.x, shape->a.y + s * heading.y};
    }
    wheel.centre = (struct vector){wheel.contact.x - shape->radius * heading.y,
                                   wheel.contact.y + shape->radius * heading.x};
    return wheel;
}

/* ---- Their envelope ----
 *
 * As a wheel rolls forward its contact never moves back. So once a later capsule is the higher of
 * two it stays so, bisection finds where, and a stack holds the envelope so far. */

/* Where one capsule is the highest. */
struct reference_span {
    const struct capsule *capsule;
    double first_x;
    double enter;      /* the place on the capsule where the path joins it */
    double leave_last; /* the place on the previous span's capsule where the path left that */
    double along;      /* the length of the path up to `enter` */
};

/* One line or arc of a span, or the vertical piece after it. */
struct reference_piece {
    const struct capsule *capsule;
    enum reference_shape shape;
    double start; /* the place on the capsule */
    double along, length;
    double climb; /* on a wall, 1 going up and -1 going down */
};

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

/* ---- Wheels on it ---- */

#define TOUCHING 1e-9 /* m */
#define HALVINGS 60

static double capsule_start(const void *model, size_t index) {
    return ((const struct reference *)model)->capsules[index].a.x;
}

static double span_start(const void *model, size_t index) {
    return ((const struct reference *)model)->spans[index].first_x;
}

static double piece_start(const void *model, size_t index) {
    return ((const struct reference *)model)->pieces[index].along;
}

static double piece_last_station(const void *model, size_t index) {
    return ((const struct reference *)model)->pieces[index].capsule->b.x;
}

/* The last item that is not past `value`, or else the first. */
static size_t last_up_to(const struct reference *model, size_t count, double value,
                         station_of_item *key) {
    size_t found = count_before(model, count, key, nextafter(value, INFINITY));
    return found > 0 ? found - 1 : 0;
}

static struct reference_sample sample(const struct reference *model, double x) {
    size_t i = last_up_to(model, model->capsule_count, x, capsule_start);
    const struct capsule *line = &model->capsules[i];
    double slope = (line->b.y - line->a.y) / (line->b.x - line->a.x);
    double height = line->a.y + slope * (x - line->a.x);
    for (; i > 0 && model->capsules[i - 1].b.x == x; i--) {
        height = fmax(height, model->capsules[i - 1].b.y);
    }
    return (struct reference_sample){height, slope};
}

/* To a line of the ground, and to the face between it and the next. */
static double distance_to_part(const struct reference *model, size_t index, struct vector point) {
    const struct capsule *line = &model->capsules[index];
    double distance = distance_to_line(point, line->a, line->b);
    if (index + 1 < model->capsule_count && line->b.y != line[1].a.y) {
        distance = fmin(distance, distance_to_line(point, line->b, line[1].a));
    }
    return distance;
}

static double distance_to(const struct reference *model, struct vector point) {
    size_t under = last_up_to(model, model->capsule_count, point.x, capsule_start);
    double least = INFINITY;
    for (size_t i = under; i < model->capsule_count && model->capsules[i].a.x - point.x < least;
         i++) {
        least = fmin(least, distance_to_part(model, i, point));
    }
    for (size_t i = under; i > 0 && point.x - model->capsules[i - 1].b.x < least; i--) {
        least = fmin(least, distance_to_part(model, i - 1, point));
    }
    return least;
}

static struct reference_wheel rest(const struct reference *model, double x) {
    const struct reference_span *owner =
        &model->spans[last_up_to(model, model->span_count, x, span_start)];
    double place = capsule_place(owner->capsule, x);
    struct reference_wheel wheel = capsule_wheel(owner->capsule, place);
    wheel.centre = (struct vector){x, capsule_height(owner->capsule, x)};
    wheel.along = owner->along + place - owner->enter;
    return wheel;
}

/* The wheel that has come `gone` metres along a piece. */
static struct reference_wheel wheel_on(const struct reference_piece *part, double gone) {
    bool wall = part->shape == REFERENCE_WALL;
    struct reference_wheel wheel = capsule_wheel(part->capsule, part->start + (wall ? 0 : gone));
    if (wall) {
        wheel.shape = REFERENCE_WALL;
        wheel.centre.y += part->climb * gone;
        wheel.contact =
            (struct vector){wheel.centre.x + part->climb * part->capsule->radius, wheel.centre.y};
    }
    wheel.along = part->along + gone;
    return wheel;
}

static bool touch(const struct reference *model, double x, struct reference_wheel *wheel) {
    size_t i = count_before(model, model->piece_count, piece_last_station, x);
    for (; i < model->piece_count && model->pieces[i].capsule->a.x <= x; i++) {
        const struct reference_piece *part = &model->pieces[i];
        const struct capsule *line = part->capsule;
        if (part->shape == REFERENCE_LINE) {
            double gone = (x - line->a.x) / line->direction.x - part->start;
            *wheel = wheel_on(part, fmin(fmax(gone, 0), part->length));
            if (gone > -TOUCHING && gone < part->length + TOUCHING) {
                return true;
            }
        } else if (part->shape == REFERENCE_ARC && x == (part->start < 0 ? line->a : line->b).x) {
            *wheel = wheel_on(part, 0);
            return true;
        }
    }
    return false;
}

/* How far along a piece, from `gone` on, the distance from a point has its last chance to peak. */
static double farthest_on(const struct reference_piece *part, double gone, struct vector from,
                          double reach) {
    if (part->shape == REFERENCE_ARC) {
        const struct capsule *line = part->capsule;
        const struct vector *pivot = part->start < 0 ? &line->a : &line->b;
        double opposite = atan2(from.x - pivot->x, pivot->y - from.y);
        double peak = capsule_place_heading(line, pivot, opposite) - part->start;
        if (peak > gone && peak < part->length &&
            distance_between(wheel_on(part, peak).centre, from) >= reach) {
            return peak;
        }
    }
    return part->length;
}

static struct reference_wheel bisect_piece(const struct reference_piece *part, double inside,
                                           double outside, struct vector from, double reach) {
    for (int i = 0; i < HALVINGS; i++) {
        double middle = (inside + outside) / 2;
        if (distance_between(wheel_on(part, middle).centre, from) < reach) {
            inside = middle;
        } else {
            outside = middle;
        }
    }
    return wheel_on(part, outside);
}

static struct reference_wheel ahead(const struct reference *model,
                                    const struct reference_wheel *start, struct vector from,
                                    double reach) {
    struct reference_wheel wheel = *start;
    double to_go = reach - distance_between(start->centre, from);
    for (size_t i = 0; i < model->piece_count; i++) {
        /* The distance grows no faster than the path's length, so half of what is left is safe. */
        double safe = wheel.along + to_go / 2;
        size_t skip_to = last_up_to(model, model->piece_count, safe, piece_start);
        i = skip_to > i ? skip_to : i;
        const struct reference_piece *part = &model->pieces[i];
        double gone = fmax(0, safe - part->along);
        double farthest = farthest_on(part, gone, from, reach);
        wheel = wheel_on(part, farthest);
        to_go = reach - distance_between(wheel.centre, from);
        if (to_go <= 0) {
            return bisect_piece(part, gone, farthest, from, reach);
        }
    }
    return wheel;
}

static double rolled(struct reference *model, const struct reference_wheel *wheel) {
    return wheel->along - model->origin;
}

static struct reference_wheel roll(struct reference *model, double distance) {
    double along = model->origin + distance;
    const struct reference_piece *part =
        &model->pieces[last_up_to(model, model->piece_count, along, piece_start)];
    return wheel_on(part, along - part->along);
}

static bool prepare(struct reference *model) {
    size_t count = model->input.point_count;
    model->points = calloc(count, sizeof *model->points);
    model->capsules = calloc(count + 1, sizeof *model->capsules);
    model->spans = calloc(count + 1, sizeof *model->spans);
    model->pieces = calloc(count + 1, 4 * sizeof *model->pieces);
    if (!model->points || !model->capsules || !model->spans || !model->pieces) {
        return false;
    }
    model->input.points = memcpy(model->points, model->input.points, count * sizeof *model->points);
    lay_capsules(model);
    stack_spans(model);
    for (size_t i = 0; i < model->span_count; i++) {
        cut_span(model, &model->spans[i], i + 1 < model->span_count ? &model->spans[i + 1] : NULL);
    }
    model->origin = rest(model, model->points[0].x).along;
    return true;
}

const struct reference_ground_kind reference_profile_kind = {prepare, sample, distance_to, rest,
                                                             touch,   ahead,  rolled,      roll};
