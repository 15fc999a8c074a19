/* The three cameras. Each is a function of the pose alone, so any frame can be drawn again. */
#ifndef VIEW_CAMERA_H
#define VIEW_CAMERA_H

#include "render/render.h"
#include "view/settings.h"

struct camera {
    int mode;
    float bearing, elevation; /* radians, of the orbit camera */
    float zoom;
};

struct camera camera_from(const struct settings *settings);

/* Radians. Any other camera becomes the orbit camera, starting from where it stood. */
void camera_orbit(struct camera *camera, float around, float up);

void camera_zoom(struct camera *camera, float factor);

/* Within what the camera in use allows. */
float camera_zoom_of(const struct camera *camera);

/* Fills in a frame's lens, given its car and its size in pixels. */
void camera_aim(const struct camera *camera, const trundle_scene *scene,
                struct render_extent car_size, struct render_frame *frame);

#endif
