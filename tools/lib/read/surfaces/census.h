/* What a file of text holds, by a look of our own. GDAL passes over a shape that is mistyped, or of
 * a kind that it does not know, and then gives fewer points. The source has been read whole. */
#ifndef READ_SURFACES_CENSUS_H
#define READ_SURFACES_CENSUS_H

#include "lib/read/source.h"

#include <glib.h>

/* Each is worth the fewest points that GDAL gives if it leaves nothing out. */
size_t geojson_census(const struct source *source);

/* Of KML or GPX. GDAL makes a layer of each folder. So this also fills a table with each folder
 * that is inside one that the options ask for, and with that one's name. The texts are for g_free.
 */
size_t xml_census(const struct source *source, const struct read_options *options,
                  GHashTable *owners);

#endif
