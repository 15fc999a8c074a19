/* Ground that is straight lines through points. */
#include "envelope.h"

#include "lib/base/search.h"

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
    if (!envelope_build(model)) {
        return false;
    }
    model->origin = rest(model, model->points[0].x).along;
    return true;
}

const struct reference_ground_kind reference_profile_kind = {prepare, sample, distance_to, rest,
                                                             touch,   ahead,  rolled,      roll};
