#include "view/camera.h"

/* In perspective, the land ends in haze; the eye must stay well inside it. */
#define ZOOM_LEAST_IN_PERSPECTIVE 0.25F
#define ZOOM_MOST_IN_PERSPECTIVE 2.5F

struct camera camera_from(const struct settings *settings) {
    const struct look look = settings->look.given ? settings->look : (struct look){true, 35, 13};
    return (struct camera){settings->camera, glm_rad((float)look.bearing),
                           glm_rad((float)look.elevation), (float)settings->zoom};
}

/* Bearing and elevation. */
static vec2s angles_of(const struct camera *camera) {
    if (camera->mode == CAMERA_CHASE) {
        return xy(glm_rad(-54), glm_rad(13));
    }
    return camera->mode == CAMERA_SIDE ? xy(0, 0) : xy(camera->bearing, camera->elevation);
}

float camera_zoom_of(const struct camera *camera) {
    return camera->mode == CAMERA_SIDE
               ? glm_clamp(camera->zoom, (float)ZOOM_LEAST, (float)ZOOM_MOST)
               : glm_clamp(camera->zoom, ZOOM_LEAST_IN_PERSPECTIVE, ZOOM_MOST_IN_PERSPECTIVE);
}

void camera_orbit(struct camera *camera, float around, float up) {
    const vec2s angles = angles_of(camera);
    camera->mode = CAMERA_ORBIT;
    camera->bearing = remainderf(angles.x + around, 2 * GLM_PIf);
    camera->elevation = glm_clamp(angles.y + up, 0, glm_rad((float)ELEVATION_MOST));
}

void camera_zoom(struct camera *camera, float factor) {
    camera->zoom = camera_zoom_of(camera) * factor;
}

/* Raises the eye until it looks over the ground between it and the car. */
static void clear_the_ground(struct lens *view, const trundle_scene *scene, float height) {
    enum { SAMPLES = 24 };
    for (int32_t i = SAMPLES / 8; i <= SAMPLES; i++) {
        const float share = (float)i / SAMPLES;
        const q16 x =
            within_span(view->anchor.x + to_lsb(glm_lerp(view->target.x, view->eye.x, share)));
        trundle_sample ground;
        if (trundle_ground_at(scene, x, &ground) == TRUNDLE_OK) {
            const float least = lens_local(view, (trundle_point){x, ground.height}, 0).y +
                                height * (0.1F + 0.25F * share);
            view->eye.y = fmaxf(view->eye.y, view->target.y + (least - view->target.y) / share);
        }
    }
}

void camera_aim(const struct camera *camera, const trundle_scene *scene,
                struct render_extent car_size, struct render_frame *frame) {
    struct lens *view = &frame->view;
    const trundle_point3 rear = frame->car.centres[TRUNDLE_REAR_LEFT];
    const float pitch = to_metres(frame->car.pitch);
    const float radius = to_metres(scene->vehicle.radius);
    const float middle = (car_size.tail + car_size.nose) / 2;
    const float lift =
        frame->diagram ? 0.3F * radius
                       : (camera->mode == CAMERA_CHASE ? 0.35F : 0.6F) * car_size.height - radius;
    view->anchor = (trundle_point){rear.x, rear.y};
    view->flat = camera->mode == CAMERA_SIDE;
    view->target = xyz(middle * cosf(pitch), middle * sinf(pitch) + lift, 0);

    /* A narrow window fits the car to its width instead. */
    const float room = view->flat ? 0.56F : 0.74F;
    const float half_height = room * car_size.size / camera_zoom_of(camera);
    view->half_height = half_height * fmaxf(1, 1.3F / lens_aspect(view));

    const vec2s angles = angles_of(camera);
    const float distance = view->flat ? 4 * car_size.size : 2.6F * half_height;
    const vec3s away =
        xyz(sinf(angles.x) * cosf(angles.y), sinf(angles.y), cosf(angles.x) * cosf(angles.y));
    view->eye = glms_vec3_add(view->target, glms_vec3_scale(away, distance));
    if (!view->flat) {
        clear_the_ground(view, scene, car_size.height);
    }
}
