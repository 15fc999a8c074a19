/* The kernel's key codes as the display interface's keys. */
#ifndef DISPLAY_KMS_KEYS_H
#define DISPLAY_KMS_KEYS_H

#include <stdbool.h>
#include <stdint.h>

/* 0 for a key that has no name there. */
int32_t kms_keys_translate(uint16_t code, bool shifted);

#endif
