/* For sanitized builds only. Mesa keeps a little memory in its own static variables, which looks
 * like a leak once the driver is unloaded. So nothing is unloaded, and real leaks still show. */
#include <dlfcn.h>

__attribute__((weak)) int dlclose(void *handle) {
    (void)handle;
    return 0;
}
