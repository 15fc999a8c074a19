#include "display/egl.h"

#include "display/backend.h"

#include <stddef.h>

enum { MAX_CONFIGS = 256 };

/* EGL sorts deeper colour first, but a window takes only a config in its own format. */
static bool suits(EGLDisplay connection, EGLConfig config, const struct egl_target *target) {
    const bool windowed = target->native_window != NULL;
    EGLint value = 0;
    eglGetConfigAttrib(connection, config, windowed ? EGL_NATIVE_VISUAL_ID : EGL_RED_SIZE, &value);
    return value == (windowed ? target->native_visual : 8);
}

static EGLConfig find_config(EGLDisplay connection, const struct egl_target *target,
                             EGLint depth_bits) {
    const EGLint surface = target->native_window != NULL ? EGL_WINDOW_BIT : EGL_PBUFFER_BIT;
    const EGLint wanted[] = {EGL_RENDERABLE_TYPE, EGL_OPENGL_ES2_BIT, EGL_SURFACE_TYPE, surface,
                             EGL_DEPTH_SIZE,      depth_bits,         EGL_NONE};
    EGLConfig configs[MAX_CONFIGS];
    EGLint count = 0;
    eglChooseConfig(connection, wanted, configs, MAX_CONFIGS, &count);
    for (EGLint i = 0; i < count; i++) {
        if (suits(connection, configs[i], target)) {
            return configs[i];
        }
    }
    return NULL;
}

static EGLSurface create_surface(EGLDisplay connection, EGLConfig config,
                                 const struct egl_target *target) {
    if (target->native_window != NULL) {
        return eglCreatePlatformWindowSurface(connection, config, target->native_window, NULL);
    }
    const EGLint size[] = {EGL_WIDTH, target->width, EGL_HEIGHT, target->height, EGL_NONE};
    return eglCreatePbufferSurface(connection, config, size);
}

/* The best config that the driver can really make a surface for. */
static EGLConfig choose_surface(struct egl_context *egl, const struct egl_target *target) {
    for (EGLint depth_bits = 24; depth_bits >= 16; depth_bits -= 8) {
        EGLConfig config = find_config(egl->display, target, depth_bits);
        egl->surface = config != NULL ? create_surface(egl->display, config, target) : NULL;
        if (egl->surface != EGL_NO_SURFACE) {
            return config;
        }
    }
    return NULL;
}

static bool give_up(struct egl_context *egl, const char *cause, struct display_error *error) {
    const unsigned code = (unsigned)eglGetError();
    egl_close(egl);
    return display_fail(error, "%s (EGL error 0x%04x); " DISPLAY_DRIVER_ADVICE, cause, code);
}

bool egl_open(struct egl_context *egl, const struct egl_target *target,
              struct display_error *error) {
    *egl = (struct egl_context){
        .display = eglGetPlatformDisplay(target->platform, target->native_display, NULL)};
    if (egl->display == EGL_NO_DISPLAY || !eglInitialize(egl->display, NULL, NULL)) {
        return give_up(egl, "EGL found no graphics driver", error);
    }
    EGLConfig config = eglBindAPI(EGL_OPENGL_ES_API) ? choose_surface(egl, target) : NULL;
    if (config == NULL) {
        return give_up(egl, "the driver offers no OpenGL ES 2.0 surface of this size", error);
    }
    const EGLint version[] = {EGL_CONTEXT_CLIENT_VERSION, 2, EGL_NONE};
    egl->context = eglCreateContext(egl->display, config, EGL_NO_CONTEXT, version);
    if (egl->context == EGL_NO_CONTEXT ||
        !eglMakeCurrent(egl->display, egl->surface, egl->surface, egl->context)) {
        return give_up(egl, "the driver refused an OpenGL ES 2.0 context", error);
    }
    return true;
}

void egl_close(struct egl_context *egl) {
    if (egl->display != EGL_NO_DISPLAY) {
        /* Once they are not current, terminating frees the surface and the context too. */
        eglMakeCurrent(egl->display, EGL_NO_SURFACE, EGL_NO_SURFACE, EGL_NO_CONTEXT);
        eglTerminate(egl->display);
        eglReleaseThread();
    }
    *egl = (struct egl_context){0};
}
