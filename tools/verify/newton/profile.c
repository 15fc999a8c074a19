/* On straight lines nothing needs iterating. A centre lies on a line moved out by R along its
 * normal, or on the arc of radius R about a crest. A wheel at x rests on the highest of those, and
 * the front wheel is the first of their crossings with the circle that cuts no other line.
 * Coordinates count from the wheel, so that float's error is that of the points alone. */
#include "verify/newton/newton.h"

#define SLACK 1e-6F /* of the vehicle's size: rounding that a test lets pass */

/* The lines near a wheel. Line i ends at point i; the first and last are level and long. */
struct near_lines {
    const struct newton_scene *scene;
    struct float_vector origin;
    float radius, slack;
    uint32_t first, last;
};

struct float_line {
    struct float_vector a, b;
};

static struct float_vector from_to(struct float_vector a, struct float_vector b) {
    return (struct float_vector){b.x - a.x, b.y - a.y};
}

static struct float_vector moved(struct float_vector a, struct float_vector along, float share) {
    return (struct float_vector){a.x + share * along.x, a.y + share * along.y};
}

static float float_dot(struct float_vector a, struct float_vector b) {
    return a.x * b.x + a.y * b.y;
}

uint32_t newton_points_before(const struct newton_scene *scene, float x) {
    uint32_t low = 0;
    for (uint32_t high = scene->given.point_count; low < high;) {
        uint32_t middle = low + (high - low) / 2;
        if (scene->given.points[middle].x < x) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low;
}

static struct near_lines lines_near(const struct newton_scene *scene, struct float_vector origin,
                                    float radius, float ahead) {
    struct near_lines near = {scene, origin, radius, SLACK * (radius + scene->given.wheelbase),
                              .first = newton_points_before(scene, origin.x - radius)};
    near.last = near.first;
    while (near.last < scene->given.point_count &&
           scene->given.points[near.last].x <= origin.x + ahead + radius) {
        near.last++;
    }
    return near;
}

static struct float_line line_of(const struct near_lines *near, uint32_t index) {
    const struct textbook_float_scene *given = &near->scene->given;
    bool is_last = index == given->point_count;
    struct float_line line = {from_to(near->origin, given->points[index > 0 ? index - 1 : 0]),
                              from_to(near->origin, given->points[is_last ? index - 1 : index])};
    if (index == 0) {
        line.a.x = -2 * (near->radius + given->wheelbase);
    } else if (is_last) {
        line.b.x = 2 * (near->radius + given->wheelbase);
    }
    return line;
}

static struct textbook_float_wheel in_world(const struct near_lines *near,
                                            struct textbook_float_wheel wheel) {
    return (struct textbook_float_wheel){moved(near->origin, wheel.centre, 1),
                                         moved(near->origin, wheel.contact, 1)};
}

struct textbook_float_wheel newton_profile_rest(const struct newton_scene *scene, float radius,
                                                float x) {
    const struct near_lines near = lines_near(scene, (struct float_vector){x, 0}, radius, 0);
    struct textbook_float_wheel best = {.centre.y = -INFINITY};
    for (uint32_t i = near.first; i <= near.last; i++) {
        struct float_line line = line_of(&near, i);
        struct float_vector along = from_to(line.a, line.b);
        struct float_vector contact = along.y > 0 ? line.b : line.a;
        if (along.x > 0) {
            contact.x = radius * along.y / sqrtf(float_dot(along, along));
            contact.x = float_lesser(float_greater(contact.x, line.a.x), line.b.x);
            contact.y = line.a.y + along.y * ((contact.x - line.a.x) / along.x);
        }
        float square = (radius - contact.x) * (radius + contact.x);
        float height = square >= 0 ? contact.y + sqrtf(square) : -INFINITY;
        if (height >= best.centre.y) {
            best = (struct textbook_float_wheel){{0, height}, contact};
        }
    }
    return in_world(&near, best);
}

/* Whether a wheel with this centre would cut a line, or lie under one. */
static bool is_in_ground(const struct near_lines *near, struct float_vector centre) {
    float least = float_greater(0, near->radius - near->slack);
    for (uint32_t i = near->first; i <= near->last; i++) {
        struct float_line line = line_of(near, i);
        if (line.b.x < centre.x - least || line.a.x > centre.x + least) {
            continue;
        }
        struct float_vector along = from_to(line.a, line.b);
        struct float_vector offset = from_to(line.a, centre);
        float share =
            float_lesser(1, float_greater(0, float_dot(offset, along) / float_dot(along, along)));
        struct float_vector gap = moved(offset, along, -share);
        bool is_under = line.a.x < centre.x && centre.x < line.b.x && gap.y < -near->slack;
        if (is_under || float_dot(gap, gap) < least * least) {
            return true;
        }
    }
    return false;
}

/* Keeps the wheel as the pose's front if it is ahead, rests, and is the first so far. */
static void offer(const struct near_lines *near, struct textbook_float_wheel wheel,
                  struct textbook_float_pose *pose) {
    if (wheel.centre.x >= -near->slack && wheel.centre.x < pose->front.centre.x &&
        !is_in_ground(near, wheel.centre)) {
        pose->front = wheel;
    }
}

/* Where the line, moved out by R, leaves the circle. */
static void cross_line(const struct near_lines *near, struct float_line line,
                       struct textbook_float_pose *pose) {
    struct float_vector along = from_to(line.a, line.b);
    float length = sqrtf(float_dot(along, along));
    along = (struct float_vector){along.x / length, along.y / length};
    struct float_vector normal = {-along.y, along.x};
    float across = float_dot(line.a, normal) + near->radius;
    float reach = near->scene->given.wheelbase;
    float half_chord = sqrtf(float_greater(0, (reach - across) * (reach + across)));
    float gone = half_chord - float_dot(line.a, along);
    if (half_chord > 0 && gone >= -near->slack && gone <= length + near->slack) {
        struct float_vector centre = {across * normal.x + half_chord * along.x,
                                      across * normal.y + half_chord * along.y};
        offer(near, (struct textbook_float_wheel){centre, moved(centre, normal, -near->radius)},
              pose);
    }
}

/* Where the arc about the start of a line, run clockwise, leaves the circle. */
static void cross_arc(const struct near_lines *near, struct float_line line,
                      struct textbook_float_pose *pose) {
    float reach = near->scene->given.wheelbase;
    float distance = sqrtf(float_dot(line.a, line.a));
    if (distance == 0 || fabsf(reach - distance) > near->radius) {
        return;
    }
    struct float_vector outward = {line.a.x / distance, line.a.y / distance};
    float out =
        ((reach - distance) * (reach + distance) - near->radius * near->radius) / (2 * distance);
    float up = sqrtf(float_greater(0, (near->radius - out) * (near->radius + out)));
    struct float_vector spoke = {out * outward.x - up * outward.y,
                                 out * outward.y + up * outward.x};
    if (up > 0 && float_dot(spoke, from_to(line.a, line.b)) <= 0) {
        offer(near, (struct textbook_float_wheel){moved(line.a, spoke, 1), line.a}, pose);
    }
}

bool newton_profile_reach(const struct newton_scene *scene, struct textbook_float_pose *pose) {
    float reach = scene->given.wheelbase;
    const struct near_lines near =
        lines_near(scene, pose->rear.centre, scene->given.front_radius, reach);
    pose->front.centre.x = INFINITY;
    /* No line that starts more than R past the best wheel can bear an earlier one. */
    for (uint32_t i = near.first; i <= near.last; i++) {
        struct float_line line = line_of(&near, i);
        if (line.a.x - near.radius > pose->front.centre.x) {
            break;
        }
        /* Nor can one that lies more than R inside the circle. */
        float inner = float_greater(0, reach - near.radius - near.slack);
        if (float_greater(float_dot(line.a, line.a), float_dot(line.b, line.b)) >= inner * inner) {
            cross_arc(&near, line, pose);
            cross_line(&near, line, pose);
        }
    }
    if (isinf(pose->front.centre.x)) {
        return false;
    }
    newton_count_round(scene, pose,
                       sqrtf(float_dot(pose->front.centre, pose->front.centre)) - reach);
    pose->front = in_world(&near, pose->front);
    return true;
}
