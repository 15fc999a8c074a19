/* Every call on one scene, first in order of position and then shuffled. */
#include "suite.h"

/* The stride is odd, so that it visits every position once. */
enum { POSITIONS = 8, SHUFFLE_STRIDE = 3 };

static void fold_wheel(tally *sum, trundle_status status, const trundle_wheel *wheel) {
    if (succeeded(sum, status)) {
        fold_point(sum, &wheel->centre);
        fold_point(sum, &wheel->contact);
        fold(sum, (int32_t)wheel->on_wall);
    }
}

static void fold_pose(tally *sum, trundle_status status, const trundle_pose *pose) {
    fold_wheel(sum, status, &pose->rear);
    if (status == TRUNDLE_OK) {
        fold_point(sum, &pose->front.centre);
        fold_point(sum, &pose->front.contact);
        fold(sum, (int32_t)pose->front.on_wall);
        fold_result(sum, trundle_pitch(pose));
    }
}

static void fold_body(tally *sum, const trundle_scene *scene, const trundle_pose *pose) {
    trundle_point3 centres[4];
    int32_t count = succeeded(sum, trundle_wheel_centres(scene, pose, centres)) ? 4 : 0;
    for (int32_t i = 0; i < count; i++) {
        fold(sum, centres[i].x);
        fold(sum, centres[i].y);
        fold(sum, centres[i].z);
    }

    trundle_gap gap;
    trundle_point in_world;
    if (succeeded(sum, trundle_clearance(scene, pose, &gap))) {
        fold(sum, gap.clearance);
        fold_point(sum, &gap.on_body);
        fold_point(sum, &gap.on_ground);
        if (succeeded(sum, trundle_body_to_world(scene, pose, gap.on_body, &in_world))) {
            fold_point(sum, &in_world);
        }
    }
}

static void fold_rolling(tally *sum, const trundle_scene *scene, trundle_odometer *odometer,
                         const trundle_wheel *wheel) {
    trundle_q48 distance;
    trundle_q48 spin;
    trundle_pose pose;
    if (succeeded(sum, trundle_distance(scene, odometer, wheel, &distance))) {
        fold_wide(sum, distance);
        if (succeeded(sum, trundle_spin(scene, distance, &spin))) {
            fold_wide(sum, spin);
        }
        fold_pose(sum, trundle_place_at_distance(scene, odometer, distance, &pose), &pose);
        fold_pose(sum, trundle_bisect_at_distance(scene, odometer, distance, NULL, &pose), &pose);
    }
}

static void fold_position(tally *sum, const trundle_scene *scene, trundle_odometer *odometer,
                          q16 x) {
    trundle_sample sample;
    if (succeeded(sum, trundle_ground_at(scene, x, &sample))) {
        fold(sum, sample.height);
        fold(sum, sample.slope);
    }

    trundle_pose pose;
    fold_wheel(sum, trundle_rest(scene, x, &pose.rear), &pose.rear);
    fold_wheel(sum, trundle_rest_at_contact(scene, x, &pose.rear), &pose.rear);
    fold_pose(sum, trundle_bisect(scene, x, NULL, &pose), &pose);
    fold_pose(sum, trundle_bisect_at_contact(scene, x, NULL, &pose), &pose);
    fold_pose(sum, trundle_place_at_contact(scene, x, &pose), &pose);

    trundle_status status = trundle_place(scene, x, &pose);
    fold_pose(sum, status, &pose);
    if (status == TRUNDLE_OK) {
        fold_body(sum, scene, &pose);
        if (odometer != NULL) {
            fold_rolling(sum, scene, odometer, &pose.front);
        }
    }
}

/* Returns the sum of each position's own hash, which the order of visits must not change. */
static uint32_t visit_all(tally *sum, const trundle_scene *scene, q16 start, q16 span,
                          uint32_t stride) {
    trundle_odometer odometer;
    odometer.x = 0;
    odometer.length = 0;
    /* Only on a profile is a distance cheap to measure far from 0. */
    int32_t rolls = scene->ground.points != NULL || (start > Q16_INT(-100) && start < Q16_INT(100));

    uint32_t total = 0;
    for (uint32_t visit = 0; visit < POSITIONS; visit++) {
        int32_t index = (int32_t)(visit * stride % POSITIONS);
        uint32_t before = sum->hash;
        sum->hash = (uint32_t)index;
        fold_position(sum, scene, rolls ? &odometer : NULL, start + span / POSITIONS * index);
        total += sum->hash;
        sum->hash = mix(before, sum->hash);
    }
    return total;
}

void trundle_selftest_drive(tally *sum, const trundle_scene *scene, q16 start, q16 span) {
    uint32_t in_order = visit_all(sum, scene, start, span, 1);
    if (visit_all(sum, scene, start, span, SHUFFLE_STRIDE) != in_order) {
        sum->faults++;
    }
}
