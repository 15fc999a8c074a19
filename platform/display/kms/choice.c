#include "display/kms/choice.h"

#include <stdbool.h>
#include <stdlib.h>

/* The most that vc4 can draw. Later Pis offer 4K, but at a quarter of the speed. */
enum { LARGEST_SIDE = 2048 };

int32_t kms_rank_connector(const drmModeConnector *connector) {
    if (connector->count_modes == 0 || connector->connection == DRM_MODE_DISCONNECTED ||
        connector->connector_type == DRM_MODE_CONNECTOR_WRITEBACK) {
        return 0;
    }
    /* Composite cannot sense a television, so its state is always unknown. */
    return connector->connection == DRM_MODE_CONNECTED ? 2 : 1;
}

static bool same_timing(const drmModeModeInfo *a, const drmModeModeInfo *b) {
    return a->hdisplay == b->hdisplay && a->vdisplay == b->vdisplay && a->clock == b->clock &&
           a->htotal == b->htotal && a->vtotal == b->vtotal && a->flags == b->flags;
}

/* The mode that has the screen's own shape: the preferred one, or else the largest. */
static const drmModeModeInfo *native_mode(const drmModeConnector *connector) {
    for (int32_t i = 0; i < connector->count_modes; i++) {
        if ((connector->modes[i].type & DRM_MODE_TYPE_PREFERRED) != 0) {
            return &connector->modes[i];
        }
    }
    return connector->modes;
}

/* To within a thirtieth, so that 1366x768 is as wide as 1920x1080, and 1920x1200 is not. */
static bool same_shape(const drmModeModeInfo *a, const drmModeModeInfo *b) {
    const int64_t one = (int64_t)a->hdisplay * b->vdisplay;
    const int64_t other = (int64_t)b->hdisplay * a->vdisplay;
    return 30 * llabs(one - other) <= one;
}

/* Each test outweighs all those after it. A screen stretches a mode of another shape, which makes
 * wheels oval. */
static int32_t rank_mode(const drmModeModeInfo *mode, const drmModeModeInfo *current,
                         const drmModeModeInfo *native) {
    const bool drawable = mode->hdisplay <= LARGEST_SIDE && mode->vdisplay <= LARGEST_SIDE;
    const bool in_use = current != NULL && same_timing(mode, current);
    const bool preferred = (mode->type & DRM_MODE_TYPE_PREFERRED) != 0;
    const bool progressive = (mode->flags & DRM_MODE_FLAG_INTERLACE) == 0;
    return 16 * drawable + 8 * same_shape(mode, native) + 4 * in_use + 2 * preferred + progressive;
}

const drmModeModeInfo *kms_choose_mode(const drmModeConnector *connector,
                                       const drmModeModeInfo *current, int32_t width,
                                       int32_t height) {
    /* The kernel lists larger and faster modes first, so the first of equals wins. */
    const drmModeModeInfo *best = NULL;
    const drmModeModeInfo *native = native_mode(connector);
    for (int32_t i = 0; i < connector->count_modes; i++) {
        const drmModeModeInfo *mode = &connector->modes[i];
        const bool wanted = width == 0 || (mode->hdisplay == width && mode->vdisplay == height);
        if (wanted &&
            (best == NULL || rank_mode(mode, current, native) > rank_mode(best, current, native))) {
            best = mode;
        }
    }
    return best;
}
