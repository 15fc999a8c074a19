/* The rule for steps: a drive is blocked where a wheel rises with a step above its limit.
 *
 * The core gives each wheel's step at a pose. A span is halved until its wheel cannot rise, or
 * cannot touch a face that is tall enough, or until its poses are neighbours. */
#include "lib/base/array.h"
#include "lib/check/surface/search.h"

/* m. A wheel that leans on a wall has a height that is less sure than its place, so a rise under
 * this is not a climb. Half of it may lie hidden between poses. */
#define LEAST_RISE 1e-3

/* A step that is meant to equal the limit is not above it. */
static bool is_above(double step, double limit) {
    return step > limit + 2 * ROUNDING;
}

static double height_of(const struct passage_pose *pose, size_t body, size_t wheel) {
    return metres_of(passage_wheel(pose, body, wheel)->centre.y);
}

static double lowest_point(const struct build *build, const trundle_wheel3 *own, size_t wheel) {
    struct vector3 axis = vector3_of_direction(own->axis);
    return metres_of(own->centre.y) - build->radii[wheel] * length_in_plan(axis) -
           build->body.tyre_width / 2 * fabs(axis.y);
}

static double change_that_counts(const struct course_search *search, double rise) {
    return search->request->counts_drops ? fabs(rise) : rise;
}

/* ---- Between poses ---- */

static bool note_face(void *context, const struct vector3 triangle[3]) {
    double *top = context;
    struct vector3 normal =
        cross3(minus3(triangle[1], triangle[0]), minus3(triangle[2], triangle[0]));
    if (normal.x * normal.x + normal.z * normal.z > normal.y * normal.y) {
        *top = greater(*top, greater(triangle[0].y, greater(triangle[1].y, triangle[2].y)));
    }
    return false;
}

/* Whether the wheel may touch a face that passes a height. A face goes on through triangles that
 * the wheel does not touch, but it rises by 1 in 2 at least. So it passes the limit within twice
 * that distance, and the width of a ledge, or never. */
static bool may_touch_face_above(struct course_search *search, const struct span *span, size_t body,
                                 size_t wheel, struct wheel_doubt *doubt, double height) {
    double top = -INFINITY;
    struct triangle_source source = {&search->pile, doubt->triangles,
                                     .scene = search->passage->train->scene};
    source_sift(&source, note_face, &top, 0);
    if (isinf(top) || top > height) {
        return top > height;
    }
    if (!doubt->knows_top) {
        const struct build *build = &search->builds[body];
        struct vector3 centre = vector3_of(passage_wheel(span->poses[MIDDLE], body, wheel)->centre);
        double limit = lesser(search->request->max_steps[body][wheel], build->body.length);
        source.list.is_made = false;
        source.floors[0] = source.floors[1] = (struct plane){{0, 1, 0}, height};
        source_surround(&source, &centre, 1,
                        1.5 * build->radii[wheel] + build->body.tyre_width / 2 + span->length +
                            2.25 * limit);
        doubt->top = top;
        doubt->knows_top = true;
        source_sift(&source, note_face, &doubt->top, 0);
    }
    return doubt->top > height;
}

static bool may_climb(struct course_search *search, const struct span *span, size_t body,
                      size_t wheel, struct wheel_doubt *doubt) {
    double limit = search->request->max_steps[body][wheel];
    double from = height_of(span->poses[FROM], body, wheel);
    double to = height_of(span->poses[TO], body, wheel);
    struct wander wander = span->wanders[body][wheel];
    double rise = greater(0, change_that_counts(search, to - from)) + wander.dip + wander.rise;
    if (isinf(limit) || rise <= greater(LEAST_RISE / 2, search->request->length_slack)) {
        return false;
    }
    int pressed = 0;
    for (int pose = FROM; pose <= TO; pose++) {
        pressed += is_above(metres_of(passage_wheel(span->poses[pose], body, wheel)->step), limit);
    }
    if (pressed > 0 || is_above(rise, limit)) {
        /* There is no more to learn from the middle of a climb that is already listed. */
        return pressed < SPAN_POSES || !search->ascents[body][wheel].is_listed;
    }
    if (doubt->is_gentle) {
        return false;
    }
    const struct build *build = &search->builds[body];
    double lowest =
        lesser(lowest_point(build, passage_wheel(span->poses[FROM], body, wheel), wheel),
               lowest_point(build, passage_wheel(span->poses[TO], body, wheel), wheel)) -
        wander.dip - build->body.tyre_width / 2 * span->sways[body].axle_roll;
    return may_touch_face_above(search, span, body, wheel, doubt,
                                lowest + limit + greater(ROUNDING, search->request->length_slack));
}

bool climbs_may_hide(struct course_search *search, const struct span *span, struct doubts *doubts) {
    bool may_hide = false;
    for (size_t body = 0; body < search->body_count; body++) {
        for (size_t wheel = 0; wheel < search->builds[body].body.wheel_count; wheel++) {
            struct wheel_doubt *doubt = &doubts->wheels[body][wheel];
            doubt->cannot_climb =
                doubt->cannot_climb || !may_climb(search, span, body, wheel, doubt);
            may_hide |= !doubt->cannot_climb;
        }
    }
    return may_hide;
}

/* ---- From pose to pose ---- */

static void list_climb(struct course_search *search, struct wheel_ascent *ascent) {
    struct passage_result *result = search->result;
    const struct passage_climb *climb = &ascent->climb;
    ascent->is_listed = true;
    if (!ARRAY_RESERVE(result->climbs, result->climb_capacity, result->climb_count + 1)) {
        search->pile.is_out_of_memory = true;
        return;
    }
    size_t place = result->climb_count++;
    for (; place > 0 && result->climbs[place - 1].progress > climb->progress; place--) {
        result->climbs[place] = result->climbs[place - 1];
    }
    result->climbs[place] = *climb;
    /* No wheel rolls over what is higher than its hub. */
    if (search->request->wants_only_verdict ||
        climb->step > search->builds[climb->body].radii[climb->wheel]) {
        search_stop(search, climb->progress);
    }
}

static void take_pose(struct course_search *search, const struct passage_pose *pose, size_t body,
                      size_t wheel, double step) {
    struct wheel_ascent *ascent = &search->ascents[body][wheel];
    double limit = search->request->max_steps[body][wheel];
    double height = height_of(pose, body, wheel);
    if (ascent->is_pressed && !ascent->is_listed && height > ascent->foot + LEAST_RISE) {
        list_climb(search, ascent);
    }
    if (step == 0 || (height < ascent->foot - LEAST_RISE && !is_above(step, limit))) {
        *ascent = (struct wheel_ascent){0};
    } else if (is_above(step, limit) && !ascent->is_listed &&
               (!ascent->is_pressed || height <= ascent->foot)) {
        struct vector3 contact = vector3_of(passage_wheel(pose, body, wheel)->contact);
        *ascent = (struct wheel_ascent){
            true, false, height, {pose->progress, body, wheel, contact, step, limit}};
        if (search->request->counts_drops) {
            list_climb(search, ascent);
        }
    }
}

/* A wheel may jump up a face, with no pose that touches it on the way. */
static double step_of_jump(const struct course_search *search, const trundle_wheel3 *before,
                           const trundle_wheel3 *after, size_t body, size_t wheel) {
    struct vector3 jump = minus3(vector3_of(after->centre), vector3_of(before->centre));
    if (change_that_counts(search, jump.y) <= greater(LEAST_RISE, length_in_plan(jump))) {
        return 0;
    }
    const struct build *build = &search->builds[body];
    return fabs(lowest_point(build, after, wheel) - lowest_point(build, before, wheel)) +
           metres_of(jump.y > 0 ? after->step : before->step);
}

void climbs_follow(struct course_search *search, const struct passage_pose *from,
                   const struct passage_pose *to, bool are_neighbours) {
    for (size_t body = 0; body < search->body_count; body++) {
        for (size_t wheel = 0; wheel < search->builds[body].body.wheel_count; wheel++) {
            const trundle_wheel3 *before = passage_wheel(from, body, wheel);
            const trundle_wheel3 *after = passage_wheel(to, body, wheel);
            double jump = are_neighbours ? step_of_jump(search, before, after, body, wheel) : 0;
            take_pose(search, from, body, wheel, greater(metres_of(before->step), jump));
            take_pose(search, to, body, wheel, metres_of(after->step));
        }
    }
}

void climbs_end_short(struct course_search *search) {
    for (size_t body = 0; body < search->body_count; body++) {
        for (size_t wheel = 0; wheel < TRUNDLE_MAX_WHEELS; wheel++) {
            struct wheel_ascent *ascent = &search->ascents[body][wheel];
            if (ascent->is_pressed && !ascent->is_listed) {
                list_climb(search, ascent);
            }
        }
    }
}
