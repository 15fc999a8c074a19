/* Buffers that OpenGL ES draws into and the screen shows, swapped on vertical sync. */
#ifndef DISPLAY_KMS_SCANOUT_H
#define DISPLAY_KMS_SCANOUT_H

#include "display/egl.h"
#include "display/kms/output.h"

#include <gbm.h>

struct kms_scanout {
    struct gbm_device *device;
    struct gbm_surface *surface;
    struct gbm_bo *shown; /* NULL until the first frame, which sets the mode */
    struct egl_context egl;
};

/* Makes a context current. Close it even after a failure. */
bool kms_scanout_open(struct kms_scanout *scanout, const struct kms_output *output,
                      struct display_error *error);

/* Returns once the frame is on the screen. */
bool kms_scanout_present(struct kms_scanout *scanout, struct kms_output *output,
                         struct display_error *error);

/* Call once something else is on the screen. The next frame sets the mode again. */
void kms_scanout_forget(struct kms_scanout *scanout);

/* Safe on a zeroed one. */
void kms_scanout_close(struct kms_scanout *scanout);

#endif
