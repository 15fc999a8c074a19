/* Prepared scenes on the heap. Each keeps its own copy of the waves and the underside. */
#ifndef SCENE_SCENES_H
#define SCENE_SCENES_H

#include "lib/base/diagnostics.h"

#include <trundle/trundle.h>

/* Borrows a profile's points. NULL if the core refuses or memory runs out. */
trundle_scene *scene_create(const trundle_ground *ground, const trundle_vehicle *vehicle,
                            struct diagnostics *diagnostics);

/* The same vehicle on waves or a profile reflected in x = 0, which is the vehicle turned round. It
 * borrows nothing. A profile is reflected exactly, and so is a wave. */
trundle_scene *scene_create_mirrored(const trundle_scene *scene, struct diagnostics *diagnostics);

/* Takes NULL too. */
void scene_destroy(trundle_scene *scene);

#endif
