/* GDAL reads DXF drawings, but it leaves some shapes out without a word, bends others, and takes
 * dimensions for lines. So it is given a tidy copy, which holds only what it reads rightly.
 *
 *     entity.c  reads and writes the groups that a drawing is made of
 *     curves.c  redraws the curves that GDAL would get wrong
 *     tidy.c    decides what becomes of each entity */
#ifndef READ_DXF_DXF_H
#define READ_DXF_DXF_H

#include "lib/read/surface.h"

#include <glib.h>

/* The copy's line types are notes, which follow a shape through blocks and into its layer. Any but
 * these is on a point that stands for a shape which cannot be read, and says what that is. */
#define DXF_NOTE_WIDE "wide"       /* it is the middle of a line that has a width */
#define DXF_NOTE_NOTHING "nothing" /* it only keeps a block from being empty */

#define DXF_ANY_LAYER "*" /* of a note for what may be in any */

/* Of a source that has been read whole. It also sets the shapes' unit. */
bool dxf_tidy(const struct source *source, struct shapes *shapes, GString *copy);

#endif
