/* Finds the screen: a card, one of its connectors, a CRTC to feed that, and a mode. */
#ifndef DISPLAY_KMS_OUTPUT_H
#define DISPLAY_KMS_OUTPUT_H

#include "display/display.h"

#include <xf86drmMode.h>

typedef struct kms_output {
    int card; /* a descriptor, with DRM master */
    uint32_t connector;
    drmModeCrtc crtc; /* as it was found */
    drmModeModeInfo mode;
} kms_output;

/* Changes nothing on the screen. The caller closes the card; a failure leaves none open. */
bool kms_output_open(kms_output *output, const display_options *options, display_error *error);

#endif
