#include "view/viewer.h"

/* In perspective, the land ends in haze; the eye must stay well inside it. */
#define ZOOM_LEAST_IN_PERSPECTIVE 0.25F
#define ZOOM_MOST_IN_PERSPECTIVE 2.5F
#define PAN_MOST_IN_PERSPECTIVE 3.0F /* times the subject's size */

static bool is_flat(const struct camera *camera) {
    return camera->mode == CAMERA_SIDE && !camera->in_open;
}

/* Bearing and elevation. A driver who steers needs to see ahead. */
static vec2s angles_of(const struct camera *camera) {
    if (camera->mode == CAMERA_CHASE) {
        return camera->in_open ? xy(glm_rad(-66), glm_rad(17)) : xy(glm_rad(-54), glm_rad(13));
    }
    if (camera->mode == CAMERA_SIDE) {
        return xy(0, camera->in_open ? glm_rad(5) : 0);
    }
    return xy(camera->bearing, camera->elevation);
}

float camera_zoom_of(const struct camera *camera) {
    return is_flat(camera)
               ? glm_clamp(camera->zoom, (float)ZOOM_LEAST, (float)ZOOM_MOST)
               : glm_clamp(camera->zoom, ZOOM_LEAST_IN_PERSPECTIVE, ZOOM_MOST_IN_PERSPECTIVE);
}

void camera_orbit(struct camera *camera, float around, float up) {
    const vec2s angles = angles_of(camera);
    camera->mode = CAMERA_ORBIT;
    camera->bearing = remainderf(angles.x + around, 2 * GLM_PIf);
    camera->elevation = glm_clamp(angles.y + up, 0, glm_rad((float)ELEVATION_MOST));
}

static vec3s yawed(vec3s vector, float heading) {
    return glms_vec3_rotate(vector, heading, xyz(0, 1, 0));
}

bool camera_zoom(struct camera *camera, float heading, const struct lens *view, float factor,
                 vec2s pixel) {
    const struct sight_line sight = lens_sight(view, pixel);
    const vec3s pointed =
        along(sight.from, sight.direction, glms_vec3_distance(view->eye, view->target));
    const float before = camera_zoom_of(camera);
    camera->zoom = before * factor;
    const float after = camera_zoom_of(camera);
    camera->pan = along(camera->pan, yawed(glms_vec3_sub(pointed, lens_subject(view)), -heading),
                        1 - before / after);
    return after != before;
}

void camera_return(struct camera *camera, const struct body_extent *size, float seconds) {
    const vec3s most = xyz((size->nose - size->tail) / 2, size->height / 2, size->half_width);
    const vec3s on = glms_vec3_maxv(glms_vec3_minv(camera->pan, most), glms_vec3_negate(most));
    camera->pan = glms_vec3_lerp(on, camera->pan, expf(-3 * seconds));
}

/* The ground's height under a place, from the anchor; far down if there is none. */
static float ground_under(const struct camera_subject *subject, vec3s at) {
    const trundle_point3 anchor = subject->poses[0].axle;
    q16 height = 0;
    return subject->ground_at(subject->context, within_span(anchor.x + to_lsb(at.x)),
                              within_span(anchor.z + to_lsb(at.z)), &height)
               ? to_metres((int64_t)height - anchor.y)
               : -FLT_MAX;
}

/* Raises the eye until it looks over the ground between it and the target, and is above that all
 * round it, where the lens starts to see. */
static void clear_the_ground(struct lens *view, const struct camera_subject *subject) {
    enum { SAMPLES = 24, AROUND = 8 };
    const float height = subject->model->extent.height;
    const float near = glms_vec3_distance(view->eye, view->target) / 8;
    for (int32_t i = SAMPLES / 8; i <= SAMPLES; i++) {
        const float share = (float)i / (float)SAMPLES;
        const float least = ground_under(subject, glms_vec3_lerp(view->target, view->eye, share)) +
                            height * (0.1F + 0.25F * share);
        view->eye.y = fmaxf(view->eye.y, view->target.y + (least - view->target.y) / share);
    }
    for (int32_t i = 0; i < AROUND; i++) {
        const vec3s out = yawed(xyz(1, 0, 0), 2 * GLM_PIf * (float)i / (float)AROUND);
        view->eye.y =
            fmaxf(view->eye.y, ground_under(subject, along(view->eye, out, near)) + height / 4);
    }
}

static float open_half_width(const struct lens *view) {
    return (1 - view->covered) * lens_half_width(view);
}

/* The scale changes in a few large steps, so that the detail is seen to shrink between them. */
static void keep_detail_in_sight(struct lens *view, const struct camera_subject *subject) {
    const float size = subject->detail_size;
    const float usual = view->half_height;
    while (size < view->half_height / 5) {
        view->half_height /= 6;
    }
    while (size > 1.8F * open_half_width(view)) {
        view->half_height *= 2;
    }
    const vec3s off = glms_vec3_abs(glms_vec3_sub(subject->detail, view->target));
    if (view->half_height != usual || off.x + size / 2 > open_half_width(view) ||
        off.y > 0.8F * usual) {
        view->target = subject->detail;
    }
}

static vec3s target_of(const struct camera *camera, const struct camera_subject *subject) {
    const float share = camera->mode == CAMERA_CHASE && !camera->in_open ? 0.35F : 0.6F;
    const float radius = subject->model->radius;
    const float lift =
        subject->diagram ? 0.3F * radius : share * subject->model->extent.height - radius;
    const vec3s middle = along(model_middle(subject->model, subject->poses, subject->poses[0].axle),
                               xyz(0, 1, 0), lift);
    const float pan = glms_vec3_norm(camera->pan);
    if (is_flat(camera) || pan == 0) {
        return glms_vec3_add(middle, xyz(camera->pan.x, camera->pan.y, 0));
    }
    vec3s target = along(middle, yawed(camera->pan, subject->heading),
                         fminf(1, PAN_MOST_IN_PERSPECTIVE * subject->model->extent.size / pan));
    target.y = fmaxf(target.y, ground_under(subject, target));
    return target;
}

void camera_aim(const struct camera *camera, const struct camera_subject *subject,
                struct lens *view) {
    const float size = subject->model->extent.size;
    view->anchor = subject->poses[0].axle;
    view->flat = is_flat(camera);
    view->target = target_of(camera, subject);

    /* A narrow window fits the subject to its width instead. A long train needs less room above. */
    const float room = view->flat ? 0.56F : camera->in_open ? 0.85F : 0.74F;
    const float slimness = glm_clamp(0.5F + 2 * subject->model->extent.height / size, 0.75F, 1);
    const float half_height = room * slimness * size / camera_zoom_of(camera);
    view->half_height =
        half_height * fmaxf(1, 1.3F / slimness / lens_aspect(view) / (1 - view->covered));
    if (view->flat && subject->detail_size > 0) {
        keep_detail_in_sight(view, subject);
    }

    const vec2s angles = angles_of(camera);
    const vec3s away =
        xyz(sinf(angles.x) * cosf(angles.y), sinf(angles.y), cosf(angles.x) * cosf(angles.y));
    view->eye = along(view->target, yawed(away, subject->heading),
                      view->flat ? 4 * size : 2.6F * half_height);
    /* It steps to the left, which puts the subject in the middle of what the panel leaves. */
    const vec3s aside = glms_vec3_sub(view->target, lens_subject(view));
    view->eye = glms_vec3_add(view->eye, aside);
    if (!view->flat) {
        clear_the_ground(view, subject);
    }
    view->target = glms_vec3_add(view->target, aside);
}
