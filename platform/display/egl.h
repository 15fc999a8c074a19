/* An OpenGL ES 2.0 context through EGL, for the back ends that have no GLFW to make one. */
#ifndef DISPLAY_EGL_H
#define DISPLAY_EGL_H

#include "display/display.h"

#include <EGL/egl.h>
#include <EGL/eglext.h>

/* The advice that ends every message about a missing driver. */
#define DISPLAY_DRIVER_ADVICE "install Mesa's drivers: apt install libegl-mesa0 libgl1-mesa-dri"

struct egl_target {
    EGLenum platform;      /* EGL_PLATFORM_GBM_KHR, say */
    void *native_display;  /* a gbm_device, say */
    void *native_window;   /* a gbm_surface, say; NULL draws off screen */
    EGLint native_visual;  /* with a window: the pixel format that the config must have */
    int32_t width, height; /* without one */
};

struct egl_context {
    EGLDisplay display;
    EGLSurface surface;
    EGLContext context;
};

/* Makes the context current. A failure leaves it closed. */
bool egl_open(struct egl_context *egl, const struct egl_target *target,
              struct display_error *error);

/* Safe on a zeroed or closed context. */
void egl_close(struct egl_context *egl);

#endif
