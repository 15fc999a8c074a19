/* What the parts of the judge on a surface share. */
#ifndef COMPARE_SURFACE_H
#define COMPARE_SURFACE_H

#include "compare/study.h"
#include "verify/newton/surface.h"

enum { EAST, NORTH, HEADING, STEER, TRAILER_HEADINGS };
enum {
    METHOD_SUBJECT,
    METHOD_TRAILER,
    METHOD_CORE,
    METHOD_NEWTON,
    METHOD_IDEAL,
    METHOD_PLANE,
    METHOD_BAND
};

/* After the keys come the elevation and six angles, then these, each trailer's, the centres and the
 * contacts. */
enum { STEP = 7, TIP_MARGIN, CLEARANCE, TRAILERS };
enum { TRAILER_PITCH = 3, TRAILER_ROLL, TRAILER_BOGIES, TRAILER_COLUMNS = TRAILER_BOGIES + 2 };

struct surface_state {
    size_t centres, contacts; /* the first column of each */
    const char *newton_lacks; /* why that peer cannot model this, or NULL */
    struct newton_surface newton;
    float *heights;
};

bool mark_surface(const struct study *study, size_t first, size_t count,
                  struct position_marks *marks);

#endif
