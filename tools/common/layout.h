/* Where a table keeps its profile, worked out from the first rows and the user's options. */
#ifndef COMMON_LAYOUT_H
#define COMMON_LAYOUT_H

#include "common/cells.h"
#include "lib/scene/request.h"

enum { LAYOUT_MAX_COLUMNS = 3 };

struct layout {
    size_t count; /* 2 for station and elevation; 3 for easting, northing and elevation */
    size_t columns[LAYOUT_MAX_COLUMNS];
    const struct unit *units[LAYOUT_MAX_COLUMNS];
    const struct row *header; /* in the table's sample; NULL if there is none */
    size_t first_row;         /* of data, in the sample */
    size_t width;             /* how many columns the header or the first row has */
};

bool layout_find(const struct table *table, const struct profile_format *format,
                 struct layout *layout);

#endif
