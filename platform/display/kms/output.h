/* Finds the screen: a card, one of its connectors, a CRTC to feed that, and a mode. */
#ifndef DISPLAY_KMS_OUTPUT_H
#define DISPLAY_KMS_OUTPUT_H

#include "display/display.h"

#include <xf86drmMode.h>

struct kms_output {
    int card; /* a descriptor, with DRM master */
    uint32_t connector;
    drmModeCrtc crtc; /* as it was found */
    drmModeModeInfo mode;
};

/* Changes nothing on the screen. The caller closes the card; a failure leaves none open. */
bool kms_output_open(struct kms_output *output, const struct display_options *options,
                     struct display_error *error);

/* Shows again what the screen showed when it was opened. */
void kms_output_restore(struct kms_output output);

#endif
