/* Device nodes under /dev, and what to tell a user who may not open one. */
#ifndef DISPLAY_KMS_NODE_H
#define DISPLAY_KMS_NODE_H

#include "display/display.h"

/* Says why opening the node gave this errno. If permission is the cause, names the group. */
void kms_node_explain(const char *path, int cause, struct display_error *explanation);

/* The same on stderr, for a node that the program can do without. */
void kms_node_warn(const char *path, int cause, const char *consequence);

#endif
