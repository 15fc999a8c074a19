#include "model.h"

#include <stdlib.h>

struct reference *reference_create(const struct reference_input *input) {
    struct reference *model = g_new0(struct reference, 1);
    model->kind = input->point_count > 0 ? &reference_profile_kind : &reference_waves_kind;
    model->input = *input;
    model->axle_distance = hypot(input->wheelbase, input->front_rise);
    model->front = input->front_rise == 0
                       ? model
                       : reference_resized(input, input->radius + input->front_rise);
    if (!model->front || !model->kind->prepare(model)) {
        reference_destroy(model);
        return NULL;
    }
    return model;
}

struct reference *reference_resized(const struct reference_input *ground, double radius) {
    struct reference_input input = *ground;
    input.radius = radius;
    input.front_rise = 0;
    return reference_create(&input);
}

struct reference *reference_of_scene(const trundle_scene *scene) {
    const trundle_ground *ground = &scene->ground;
    struct reference_input input = {.radius = metres_of(scene->vehicle.radius),
                                    .wheelbase = metres_of(scene->vehicle.wheelbase)};
    input.front_rise = metres_of(trundle_front_radius(&scene->vehicle)) - input.radius;
    struct vector *points = ground->function ? NULL : calloc(ground->count + 1, sizeof *points);
    if (!points) {
        return NULL;
    }
    for (uint32_t i = 0; i < ground->count; i++) {
        if (ground->points) {
            points[input.point_count++] = vector_of(ground->points[i]);
        } else {
            const trundle_wave *wave = &ground->waves[i];
            input.waves[input.wave_count++] = (struct reference_wave){
                metres_of(wave->amplitude), metres_of(wave->wavenumber), metres_of(wave->phase)};
        }
    }
    input.points = ground->points ? points : NULL;
    struct reference *model = reference_create(&input);
    free(points);
    return model;
}

void reference_destroy(struct reference *model) {
    if (model) {
        if (model->front != model) {
            reference_destroy(model->front);
        }
        free(model->ahead.lengths);
        free(model->behind.lengths);
        free(model->points);
        free(model->capsules);
        free(model->spans);
        free(model->pieces);
        g_free(model);
    }
}

const struct reference_input *reference_input_of(const struct reference *model) {
    return &model->input;
}

struct reference *reference_front(const struct reference *model) {
    return model->front;
}

struct reference_sample reference_ground_at(const struct reference *model, double x) {
    return model->kind->sample(model, x);
}

double reference_gap(const struct reference *model, struct vector centre) {
    double distance = model->kind->distance_to(model, centre);
    bool buried = centre.y < reference_ground_at(model, centre.x).height;
    return (buried ? -distance : distance) - model->input.radius;
}

struct reference_wheel reference_rest(const struct reference *model, double x) {
    return model->kind->rest(model, x);
}

bool reference_reach(const struct reference *model, struct vector from, double reach,
                     struct reference_wheel *wheel) {
    *wheel = reference_rest(model, from.x);
    if (distance_between(wheel->centre, from) >= reach) {
        return false;
    }
    *wheel = model->kind->ahead(model, wheel, from, reach);
    return true;
}

double reference_distance(struct reference *model, const struct reference_wheel *wheel) {
    return model->kind->rolled(model, wheel);
}

struct reference_pose reference_place(struct reference *model, enum reference_by by,
                                      double position) {
    struct reference_pose pose = {.by = by, .position = position, .reachable = true};
    if (by == REFERENCE_BY_DISTANCE) {
        pose.rear = model->kind->roll(model, position);
    } else if (by == REFERENCE_BY_CONTACT && model->input.radius > 0) {
        pose.reachable = model->kind->touch(model, position, &pose.rear);
    } else {
        pose.rear = reference_rest(model, position);
    }
    if (pose.reachable && model->front == model) {
        pose.front = reference_ahead(model, &pose.rear, model->axle_distance);
    } else if (pose.reachable) {
        pose.reachable =
            reference_reach(model->front, pose.rear.centre, model->axle_distance, &pose.front);
        pose.hangs = !pose.reachable;
    }
    return pose;
}
