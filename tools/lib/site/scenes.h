/* Prepared scenes and trains on the heap. A scene keeps its own copy of the waves and the
 * underside. */
#ifndef SITE_SCENES_H
#define SITE_SCENES_H

#include "lib/site/rig.h"

#include <trundle/trundle.h>

/* Borrows a profile's points. NULL if the core refuses or memory runs out. */
trundle_scene *scene_create(const trundle_ground *ground, const trundle_vehicle *vehicle,
                            struct diagnostics *diagnostics);

/* Hangs the rig's trailers, if it has any, from the scene's vehicle. Borrows both. */
trundle_train *train_create(const trundle_scene *scene, const struct rig *rig,
                            struct diagnostics *diagnostics);

/* These take NULL too. */
void scene_destroy(trundle_scene *scene);
void train_destroy(trundle_train *train);

#endif
