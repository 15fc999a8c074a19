/* The frame loop for files. Frames are a fixed time apart, so a picture can be made again. */
#ifndef VIEW_RECORD_H
#define VIEW_RECORD_H

#include "options/output.h"
#include "view/world.h"

/* Commits the output, if all went well. With a closed output it only draws the frames. If
 * `doubled`, the screen is twice the file's size each way, and is averaged down to smooth the
 * edges. */
bool record_run(struct world *world, struct output *output, bool doubled);

#endif
