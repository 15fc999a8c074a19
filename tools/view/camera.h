/* The three cameras. Each is a function of the pose alone, so any frame can be drawn again. */
#ifndef VIEW_CAMERA_H
#define VIEW_CAMERA_H

#include "view/model/model.h"
#include "view/settings.h"

struct camera {
    int mode;
    float bearing, elevation; /* radians, of the orbit camera */
    float zoom;
    vec3s pan;    /* m from the subject to the target: along its heading, up, and to its right */
    bool in_open; /* on a surface, which no view cuts open */
};

/* What a camera looks at. Places are metres from the anchor. */
struct camera_subject {
    trundle_point3 anchor;
    vec3s middle; /* at the height of the axles */
    float radius; /* of the wheels */
    float heading;
    struct body_extent extent;
    bool diagram;

    /* Something small that a flat view must keep in sight, unless its size is 0. */
    vec3s detail;
    float detail_size;

    /* The ground's height at a place. False if there is none. */
    bool (*ground_at)(const void *context, q16 x, q16 z, q16 *height);
    const void *context;
};

/* The caller adds its ground. */
struct camera_subject camera_subject_of(const struct model *model, const struct body_pose *poses,
                                        uint32_t count);

struct camera camera_from(const struct view_settings *settings, bool in_open);

/* Radians. Any other camera becomes the orbit camera, starting from where it stood. */
void camera_orbit(struct camera *camera, float around, float up);

/* Within what the camera in use allows. */
float camera_zoom_of(const struct camera *camera);

/* Keeps what is at that pixel where it is. False if the zoom was at its limit. */
bool camera_zoom(struct camera *camera, const struct camera_subject *subject, struct lens view,
                 float factor, vec2s pixel);

/* Keeps the picture still, though the subject has moved. */
void camera_hold_still(struct camera *camera, const struct camera_subject *before,
                       const struct camera_subject *after);

/* Eases the target back, if it has been taken off the subject. */
void camera_return(struct camera *camera, const struct camera_subject *subject, float seconds);

/* Fills in a lens, given its size in pixels and how much of it is covered. */
void camera_aim(const struct camera *camera, const struct camera_subject *subject,
                struct lens *view);

#endif
