#include "view/line/line.h"

#include <stdlib.h>

static const struct rgba violet = {120, 30, 200, 255};

bool ghost_load(struct ghost *ghost, const trundle_scene *scene) {
    free(ghost->points);
    ghost->points = calloc(scene->ground.count + 1, sizeof *ghost->points);
    if (ghost->points == NULL) {
        return fail("out of memory");
    }
    textbook_float_load(&ghost->scene, scene, ghost->points);
    ghost->most = 0;
    return true;
}

static trundle_point rounded(struct float_vector point) {
    return (trundle_point){within_span(to_lsb(point.x)), within_span(to_lsb(point.y))};
}

static double distance(struct float_vector theirs, trundle_point ours) {
    return hypot(theirs.x - (double)ours.x / Q16_ONE, theirs.y - (double)ours.y / Q16_ONE);
}

void ghost_follow(struct ghost *ghost, const trundle_pose *ours) {
    struct textbook_float_pose pose;
    const float contact =
        textbook_float_contact_under(&ghost->scene, to_metres(ours->rear.centre.x));
    textbook_float_place(&ghost->scene, contact, &pose);
    ghost->pose = (trundle_pose){.rear.centre = rounded(pose.rear.centre),
                                 .front.centre = rounded(pose.front.centre)};
    const double rear = distance(pose.rear.centre, ours->rear.centre);
    const double front = distance(pose.front.centre, ours->front.centre);
    ghost->apart = fmax(rear, front);
    ghost->most = fmax(ghost->most, ghost->apart);
    ghost->front_is_further = front > rear;
}

void ghost_annotate(const struct ghost *ghost, struct pen *pen) {
    const vec2s centres[] = {pen_place(pen, ghost->pose.rear.centre),
                             pen_place(pen, ghost->pose.front.centre)};
    for (size_t i = 0; i < COUNT_OF(centres); i++) {
        pen_circle(pen, centres[i], ghost->scene.radius, 3, colour_ghost);
        pen_dot(pen, centres[i], colour_ghost);
    }
    pen_caption(pen,
                phrase("textbook float: %s wheel %.3f mm (%.0f LSB) away",
                       ghost->front_is_further ? "front" : "rear", 1000 * ghost->apart,
                       ghost->apart * Q16_ONE),
                violet);
    /* A trough is soon crossed. */
    if (ghost->most > ghost->apart) {
        pen_caption(pen, phrase("most so far: %.3f mm", 1000 * ghost->most), violet);
    }
}
