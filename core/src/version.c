#include "../include/trundle/trundle.h"

uint32_t trundle_version(void) {
    return TRUNDLE_VERSION;
}
