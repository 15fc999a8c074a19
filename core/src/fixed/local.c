#include "local.h"

HOT local trundle_to_local(q16 value, q16 origin) {
    q16 apart = wrapping_sub(value, origin);
    if (value < origin) {
        return local_length(0U - (uint32_t)apart < LOCAL_LIMIT ? apart : -LOCAL_LIMIT);
    }
    return local_length((uint32_t)apart < LOCAL_LIMIT ? apart : LOCAL_LIMIT);
}
