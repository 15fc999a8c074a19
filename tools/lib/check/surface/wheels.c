/* How far each wheel can dip or rise between poses.
 *
 * A wheel that does so turns the links, which moves the wheels in plan and can change their heights
 * again. So each is bounded twice, the second time with room for that, and is given the greater of
 * the second bound and twice the first. */
#include "lib/check/surface/search.h"

#define FEEDBACK 2.0

/* Of a body's length. A span in which a wheel may wander further is halved at once. */
#define MOST_WANDER 0.125

/* An axis may be given either way round. */
struct tyre_sweep span_tyre(const struct course_search *search, const struct span *span,
                            size_t body, size_t wheel) {
    const struct build *build = &search->builds[body];
    struct tyre_sweep tyre = {.radius = build->radii[wheel],
                              .half_width = build->body.tyre_width / 2};
    struct vector3 middle =
        vector3_of_direction(passage_wheel(span->poses[MIDDLE], body, wheel)->axis);
    for (int pose = FROM; pose <= TO; pose++) {
        const trundle_wheel3 *own = passage_wheel(span->poses[pose], body, wheel);
        struct vector3 axis = vector3_of_direction(own->axis);
        tyre.axes[pose] = scaled3(axis, copysign(1 / norm3(axis), dot3(axis, middle)));
        tyre.centres[pose] = vector3_of(own->centre);
        tyre.contacts[pose] = vector3_of(own->contact);
    }
    tyre.stray =
        BULGE * beyond_rounding(length_in_plan(bulge_of(tyre.centres)) +
                                (tyre.radius + tyre.half_width) * norm3(bulge_of(tyre.axes)));
    return tyre;
}

/* Its hub moves with its axle and its links, and its rim also swings about the hub. */
double span_tyre_stray(const struct course_search *search, const struct span *span, size_t body,
                       const struct tyre_sweep *tyre) {
    const struct build *build = &search->builds[body];
    const struct vector3 *frame = span->seen[body].frame;
    const struct sway *sway = &span->sways[body];
    const struct vector3 axis = tyre->axes[MIDDLE];
    const double steer = fabs(dot3(axis, frame[0]));
    const double swing = sway->axle_roll + sway->pitch * fabs(axis.y) + sway->joint * steer;
    return span_stray(span, body, minus3(tyre->centres[MIDDLE], frame[AXLE]), sway->axle_roll) +
           sway->joint * build->hinges * (build->pivot_height + sway->lean * build->lever) +
           swing * (tyre->radius + tyre->half_width * fabs(axis.y));
}

void tyre_corners(const struct tyre_sweep *tyre, struct vector3 corners[8]) {
    for (int i = 0; i < 8; i++) {
        struct vector3 axis = tyre->axes[i & 4 ? TO : FROM];
        double level = greater(length_in_plan(axis), 1e-9);
        double across = (i & 1 ? 1 : -1) * (tyre->half_width * level + tyre->radius * fabs(axis.y));
        double along = (i & 2 ? 1 : -1) * tyre->radius;
        struct vector3 offset = {axis.x * across - axis.z * along, 0,
                                 axis.z * across + axis.x * along};
        corners[i] = plus3(tyre->centres[i & 4 ? TO : FROM], scaled3(offset, 1 / level));
    }
}

/* Over more cells than this, the quick bound is too coarse to be of use. */
#define MOST_GENTLE_CELLS 9

struct wheel_trial {
    struct tyre_sweep tyre;
    struct wheel_doubt *doubt;
    struct wander wander;
    double room;              /* for sway, that the first round has already left; below 0 if none */
    struct plane sides[2][2]; /* of its latest source */
};

static struct triangle_source source_under(struct course_search *search, struct wheel_trial *trial,
                                           double room) {
    struct triangle_source source = {&search->pile, trial->doubt->triangles,
                                     .scene = search->passage->train->scene};
    struct vector3 corners[8];
    tyre_corners(&trial->tyre, corners);
    room += trial->tyre.stray + 3 * ROUNDING;
    source_surround(&source, corners, 8, room);
    /* A tyre that lies askew fills little of that box. */
    for (int side = 0; side < 2; side++) {
        struct vector3 axis = scaled3(trial->tyre.axes[MIDDLE], side ? -1 : 1);
        struct plane plane = {{axis.x, 0, axis.z}, INFINITY};
        for (int i = 0; i < 8; i++) {
            plane.floor = lesser(plane.floor, dot3(plane.normal, corners[i]) - room - LSB);
        }
        trial->sides[side][0] = trial->sides[side][1] = plane;
    }
    source.sides = trial->sides;
    source.side_count = 2;
    return source;
}

/* Passes over ground that stays under the tyre, even when that is `depth` below its chord. */
static void set_floors(struct triangle_source *source, const struct tyre_sweep *tyre,
                       double depth) {
    for (int end = 0; end < 2; end++) {
        int pose = end ? TO : FROM;
        double reach = tyre->radius + tyre->half_width * fabs(tyre->axes[pose].y);
        source->floors[end] = (struct plane){{0, 1, 0}, tyre->centres[pose].y - reach - depth};
    }
}

/* Takes the quick bound, if all within `room` of the tyre is a few gentle cells. */
static bool bound_if_gentle(struct course_search *search, struct wheel_trial *trial, double room) {
    struct triangle_source source = source_under(search, trial, room);
    struct vector3 size = minus3(source.high, source.low);
    double cell = (double)source.scene->map.spacing * 0x1p-32;
    bool has_few_cells = !source.scene->mesh && !source.list.is_made &&
                         (size.x + cell) * (size.z + cell) <= MOST_GENTLE_CELLS * cell * cell;
    double wander = has_few_cells ? tyre_wander_if_gentle(&trial->tyre, &source) : INFINITY;
    trial->doubt->is_gentle = isfinite(wander);
    if (trial->doubt->is_gentle) {
        trial->wander = (struct wander){greater(trial->wander.dip, wander),
                                        greater(trial->wander.rise, wander)};
        trial->room = room;
    }
    return trial->doubt->is_gentle;
}

static bool add_rise(void *context, const struct vector3 triangle[3]) {
    struct wheel_trial *trial = context;
    trial->wander.rise =
        greater(trial->wander.rise, tyre_rise(&trial->tyre, triangle, trial->wander.rise));
    return false;
}

static bool may_be_touched(void *context, const struct vector3 triangle[3]) {
    const struct wheel_trial *trial = context;
    return tyre_may_touch(&trial->tyre, triangle, trial->wander.dip);
}

static void bound_first(struct course_search *search, struct wheel_trial *trial, double length) {
    double lift = bulge_of(trial->tyre.centres).y;
    trial->wander = (struct wander){beyond_rounding(-lift), beyond_rounding(lift)};
    trial->room = trial->doubt->is_steady ? INFINITY : -1;
    if (trial->doubt->is_steady || bound_if_gentle(search, trial, length / 4)) {
        return;
    }
    struct triangle_source source = source_under(search, trial, 0);
    trial->wander.dip =
        greater(trial->wander.dip, tyre_dip(&trial->tyre, source.scene, trial->wander.dip));
    set_floors(&source, &trial->tyre, -trial->wander.rise);
    source_sift(&source, add_rise, trial, 0);
}

/* With room for the sway. It also narrows the shortlist. */
static void bound_again(struct course_search *search, struct wheel_trial *trial, double sway) {
    trial->wander = (struct wander){FEEDBACK * trial->wander.dip, FEEDBACK * trial->wander.rise};
    if (sway > trial->room && !(trial->doubt->is_gentle && bound_if_gentle(search, trial, sway))) {
        trial->tyre.stray += sway;
        struct triangle_source source = source_under(search, trial, 0);
        if (sway > 0) {
            trial->wander.dip =
                greater(trial->wander.dip, tyre_dip(&trial->tyre, source.scene, trial->wander.dip));
        }
        set_floors(&source, &trial->tyre, trial->wander.dip + 3 * ROUNDING);
        source.list = trial->doubt->triangles = source_sift(&source, may_be_touched, trial, 0);
        if (sway > 0) {
            source_sift(&source, add_rise, trial, 0);
        }
    }
    trial->doubt->is_steady |= trial->wander.dip == 0 && trial->wander.rise == 0;
}

static bool is_within(struct wander wander, double most) {
    return wander.dip < most && wander.rise < most;
}

bool span_bound(struct course_search *search, struct span *span, struct doubts *doubts) {
    struct wheel_trial trials[MAX_BODIES][TRUNDLE_MAX_WHEELS];
    for (size_t body = 0; body < search->body_count; body++) {
        const struct passage_body *shape = &search->builds[body].body;
        for (size_t wheel = 0; wheel < shape->wheel_count; wheel++) {
            struct wheel_trial *trial = &trials[body][wheel];
            trial->tyre = span_tyre(search, span, body, wheel);
            trial->doubt = &doubts->wheels[body][wheel];
            span->seen[body].lifts[wheel] = bulge_of(trial->tyre.centres).y;
            bound_first(search, trial, span->length);
            span->wanders[body][wheel] = trial->wander;
            if (!is_within(trial->wander, MOST_WANDER / FEEDBACK * shape->length)) {
                return false;
            }
        }
        span_observe(search, span, body);
    }
    span_find_sways(search, span);
    for (size_t body = 0; body < search->body_count; body++) {
        const struct passage_body *shape = &search->builds[body].body;
        for (size_t wheel = 0; wheel < shape->wheel_count; wheel++) {
            struct wheel_trial *trial = &trials[body][wheel];
            const double stray = span_tyre_stray(search, span, body, &trial->tyre);
            if (!(stray < MOST_WANDER / FEEDBACK * shape->length)) {
                return false;
            }
            bound_again(search, trial, stray);
            span->wanders[body][wheel] = trial->wander;
            if (!is_within(trial->wander, MOST_WANDER * shape->length)) {
                return false;
            }
        }
    }
    span_find_sways(search, span);
    return true;
}
