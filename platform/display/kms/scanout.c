#include "display/kms/scanout.h"

#include "display/backend.h"
#include "display/kms/node.h"

#include <errno.h>
#include <glob.h>
#include <poll.h>
#include <string.h>
#include <unistd.h>
#include <xf86drm.h>

#define FORMAT GBM_FORMAT_XRGB8888

/* Longer than the kernel's own ten seconds, after which it completes a stuck flip. */
enum { FLIP_TIMEOUT_MS = 30000 };

/* A Pi 4 or 5 draws on another device than the display's. Mesa needs its render node. */
static void check_render_nodes(void) {
    glob_t nodes = {0};
    (void)glob("/dev/dri/renderD*", 0, NULL, &nodes);
    for (size_t i = 0; i < nodes.gl_pathc; i++) {
        if (access(nodes.gl_pathv[i], R_OK | W_OK) != 0) {
            kms_node_warn(nodes.gl_pathv[i], errno, "the GPU may be out of reach");
            break;
        }
    }
    globfree(&nodes);
}

bool kms_scanout_open(struct kms_scanout *scanout, const struct kms_output *output,
                      struct display_error *error) {
    check_render_nodes();
    *scanout = (struct kms_scanout){.device = gbm_create_device(output->card)};
    if (scanout->device == NULL) {
        return display_fail(error, "GBM found no graphics driver; " DISPLAY_DRIVER_ADVICE);
    }
    scanout->surface =
        gbm_surface_create(scanout->device, output->mode.hdisplay, output->mode.vdisplay, FORMAT,
                           GBM_BO_USE_SCANOUT | GBM_BO_USE_RENDERING);
    if (scanout->surface == NULL) {
        return display_fail(error, "GBM cannot draw at %s; try a smaller --size",
                            output->mode.name);
    }
    const struct egl_target target = {.platform = EGL_PLATFORM_GBM_KHR,
                                      .native_display = scanout->device,
                                      .native_window = scanout->surface,
                                      .native_visual = FORMAT};
    return egl_open(&scanout->egl, &target, error);
}

/* GBM cycles through a few buffers. Each is registered with the card once, until the card closes.
 * Returns 0 on failure. */
static uint32_t framebuffer_of(struct gbm_bo *buffer, int card) {
    uint32_t id = (uint32_t)(uintptr_t)gbm_bo_get_user_data(buffer);
    if (id == 0) {
        const uint32_t handles[4] = {gbm_bo_get_handle(buffer).u32};
        const uint32_t strides[4] = {gbm_bo_get_stride(buffer)};
        const uint32_t offsets[4] = {0};
        drmModeAddFB2(card, gbm_bo_get_width(buffer), gbm_bo_get_height(buffer), FORMAT, handles,
                      strides, offsets, &id, 0);
        gbm_bo_set_user_data(buffer, (void *)(uintptr_t)id, NULL);
    }
    return id;
}

static bool set_mode(struct kms_output *output, uint32_t framebuffer) {
    return drmModeSetCrtc(output->card, output->crtc.crtc_id, framebuffer, 0, 0, &output->connector,
                          1, &output->mode) == 0;
}

static bool flip(const struct kms_output *output, uint32_t framebuffer) {
    if (drmModePageFlip(output->card, output->crtc.crtc_id, framebuffer, DRM_MODE_PAGE_FLIP_EVENT,
                        NULL) != 0) {
        return false;
    }
    struct pollfd card = {.fd = output->card, .events = POLLIN};
    if (TEMP_FAILURE_RETRY(poll(&card, 1, FLIP_TIMEOUT_MS)) == 0) {
        errno = ETIMEDOUT;
        return false;
    }
    /* The flip's is the only event asked for, so reading it needs no handler. */
    drmEventContext no_handlers = {.version = 2};
    return drmHandleEvent(output->card, &no_handlers) == 0;
}

bool kms_scanout_present(struct kms_scanout *scanout, struct kms_output *output,
                         struct display_error *error) {
    struct gbm_bo *next = eglSwapBuffers(scanout->egl.display, scanout->egl.surface)
                              ? gbm_surface_lock_front_buffer(scanout->surface)
                              : NULL;
    if (next == NULL) {
        return display_fail(error, "the driver has no memory for a frame; try a smaller --size");
    }
    const uint32_t framebuffer = framebuffer_of(next, output->card);
    const bool first = scanout->shown == NULL;
    if (framebuffer == 0 || !(first ? set_mode(output, framebuffer) : flip(output, framebuffer))) {
        display_fail(error, "cannot show a frame at %s: %s", output->mode.name, strerror(errno));
        gbm_surface_release_buffer(scanout->surface, next);
        return false;
    }
    if (!first) {
        gbm_surface_release_buffer(scanout->surface, scanout->shown);
    }
    scanout->shown = next;
    return true;
}

void kms_scanout_forget(struct kms_scanout *scanout) {
    if (scanout->shown != NULL) {
        gbm_surface_release_buffer(scanout->surface, scanout->shown);
    }
    scanout->shown = NULL;
}

void kms_scanout_close(struct kms_scanout *scanout) {
    kms_scanout_forget(scanout);
    egl_close(&scanout->egl);
    if (scanout->surface != NULL) {
        gbm_surface_destroy(scanout->surface);
    }
    if (scanout->device != NULL) {
        gbm_device_destroy(scanout->device);
    }
}
