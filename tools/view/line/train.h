/* A rig's trailers, prepared for a scene. */
#ifndef VIEW_LINE_TRAIN_H
#define VIEW_LINE_TRAIN_H

#include "lib/scene/rig.h"

/* It borrows both. NULL if the core refuses or memory runs out. Free it with free(). */
trundle_train *train_create(const trundle_scene *scene, const struct rig *rig,
                            struct diagnostics *diagnostics);

#endif
