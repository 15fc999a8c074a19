/* The model that suits a rig, by the kind of body that each of its files names. */
#ifndef VIEW_LOOKS_H
#define VIEW_LOOKS_H

#include "lib/site/rig.h"
#include "view/model/model.h"

/* The vehicle may have been changed from the rig's own. It borrows from both. */
struct model model_of_rig(const struct rig *rig, const trundle_vehicle *vehicle);

bool rig_has_underside(const struct rig *rig);

#endif
