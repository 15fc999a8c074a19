/* A raster that `trundle map` wrote, as colours over the terrain. */
#ifndef VIEW_SURFACE_DRAPE_H
#define VIEW_SURFACE_DRAPE_H

#include "lib/map/legend.h"
#include "lib/site/surface_job.h"
#include "view/panel.h"
#include "view/settings.h"

/* Start from zero. */
struct drape {
    bool given;
    struct loaded_surface values;
    double scale; /* from its heights to what the legend counts */
    struct map_legend legend;
};

/* Does nothing if the settings name none. Free it either way. */
bool drape_load(struct drape *drape, const struct view_settings *settings,
                const struct surface_job *job);
void drape_free(struct drape *drape);

/* At a point in the files' own coordinates. Clear where the map has no value. */
struct rgba drape_colour(const struct drape *drape, struct vector own);

void drape_describe(const struct drape *drape, struct panel *panel);

#endif
