/* What a file cannot always say for itself. Zero leaves each to the file. */
#ifndef READ_READ_OPTIONS_H
#define READ_READ_OPTIONS_H

#include "lib/base/quantity.h"

enum { MARK_AUTO, MARK_POINT, MARK_COMMA };
enum { AS_AUTO, AS_POINTS, AS_CURVES, AS_GRADES, AS_RISES };

struct read_options {
    const struct unit *units[2]; /* level, then vertical */

    /* Tables */
    const char *columns; /* names or numbers, with commas between */
    int decimal_mark;
    uint32_t first_row, last_row;
    bool skip_missing;
    int as;
    struct given_length start_level; /* of grades or rises */

    const char *layer; /* which alignment or surface, where a file has several */
    bool shares_layer; /* the name may be meant for a path, walls or a ceiling, and not this file */

    /* Surfaces */
    struct given_length cell;
    struct given_length heights[2]; /* of a picture's black and white */
    const char *projection;         /* the text of the .prj file beside it */
};

#endif
