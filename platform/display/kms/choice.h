/* Which connector and which mode to use. Nothing here touches a device. */
#ifndef DISPLAY_KMS_CHOICE_H
#define DISPLAY_KMS_CHOICE_H

#include <xf86drmMode.h>

/* Higher is better. 0 means that nothing can be shown on it. */
int32_t kms_rank_connector(const drmModeConnector *connector);

/* The best mode of this size, or NULL. With a width of 0, the best of any size that a Pi can draw.
 * `current` is the mode in use, or NULL: keeping it spares the monitor a resynchronisation. */
const drmModeModeInfo *kms_choose_mode(const drmModeConnector *connector,
                                       const drmModeModeInfo *current, int32_t width,
                                       int32_t height);

#endif
